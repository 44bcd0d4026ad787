"""A coefficient as a function of the run."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any, Literal, Self

from pydantic import model_validator

from locopt.core.options import Finite, Options
from locopt.core.run import Run
from locopt.core.text import Text

STALL_SPAN = 10  # iterations without improvement that bring a `stall` schedule back to its start


def _diversity(run: Run) -> float:
    return 1 - min(run.model.space.diversity(run.swarm), 1)


# How far each shape has come from `start` (0) toward `end` (1), and its wording.
SHAPES: dict[str, tuple[Callable[[Run], float], Text]] = {
    "fixed": (lambda run: 0, Text("{0:g}", "{0:g}")),
    "linear": (lambda run: run.progress, Text("from {:g} to {:g}, linearly", "由 {:g} 线性变化至 {:g}")),
    "exponential": (
        lambda run: math.expm1(-5 * run.progress) / math.expm1(-5),
        Text("from {:g} to {:g}, exponentially", "由 {:g} 按指数规律变化至 {:g}"),
    ),
    "gaussian": (
        lambda run: math.expm1(-6.25 * run.progress**2) / math.expm1(-6.25),
        Text("from {:g} to {:g}, along a Gaussian", "由 {:g} 按高斯曲线变化至 {:g}"),
    ),
    "cosine": (
        lambda run: (1 - math.cos(math.pi * run.progress)) / 2,
        Text("from {:g} to {:g}, along a cosine", "由 {:g} 按余弦曲线变化至 {:g}"),
    ),
    "random": (
        lambda run: run.rng.random(),
        Text("random between {:g} and {:g}", "在 {:g} 与 {:g} 之间随机取值"),
    ),
    "diversity": (
        _diversity,
        Text("from {:g} to {:g} as the swarm's diversity falls", "随种群多样性下降由 {:g} 变化至 {:g}"),
    ),
    "stall": (
        lambda run: run.progress * max(1 - run.stalled / STALL_SPAN, 0),
        Text("from {0:g} to {1:g}, and back toward {0:g} on a stall", "由 {0:g} 变化至 {1:g}，停滞时回升"),
    ),
}


class Schedule(Options):
    """A value that moves from `start` to `end`. A plain number is a fixed one, and a word is a shape.

    >>> str(Schedule.parse("cosine").describe())
    'from 0.9 to 0.4, along a cosine'
    """

    kind: Literal["fixed", "linear", "exponential", "gaussian", "cosine", "random", "diversity", "stall"] = (
        "linear"
    )
    start: Finite = 0.9
    end: Finite = 0.4

    @classmethod
    def spelt_out(cls, value: Any) -> Any:
        return {"kind": value} if isinstance(value, str) else {"kind": "fixed", "start": value}

    @model_validator(mode="after")
    def _fixed_has_no_end(self) -> Self:
        self.only_with(self.kind != "fixed", "a schedule that is not fixed", "end")
        return self

    def __call__(self, run: Run) -> float:
        if self.kind == "fixed":
            return self.start
        return self.start + (self.end - self.start) * SHAPES[self.kind][0](run)

    @property
    def last(self) -> float:
        """The value that the run ends with."""
        return self.start if self.kind == "fixed" else self.end

    def describe(self) -> Text:
        return SHAPES[self.kind][1].format(self.start, self.end)
