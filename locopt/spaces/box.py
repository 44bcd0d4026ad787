"""Real vectors between two corners."""

from __future__ import annotations

import math
from dataclasses import dataclass
from functools import cached_property
from typing import get_args

import numpy as np
from numpy.random import Generator

from locopt.core.compiled import hot
from locopt.core.scores import Array
from locopt.core.space import Boundary, Continuous, Move, Pulls
from locopt.core.text import Math, Text

CLIP, ABSORB, REFLECT, RESET = range(4)
DAMPING = 0.5  # the share of its speed that a reflected particle keeps

VELOCITY = Move(
    Text("velocity update", "速度—位置更新"),
    (
        (
            Math(r"v_i \leftarrow w v_i + c_1 r_1 (b_i - x_i) + c_2 r_2 (g_i - x_i)"),
            Text(
                "Particle i is at x with velocity v, remembers its best position b and follows the guide g. "
                "The numbers r are uniform on [0, 1], drawn anew for each particle and dimension.",
                "其中 x、v 为粒子 i 的位置与速度，b 为个体最优位置，g 为引导位置；"
                "r 为 [0, 1] 上的均匀随机数，对每个粒子的每一维独立抽取。",
            ),
        ),
        (Math(r"x_i \leftarrow x_i + v_i"), Text("", "")),
    ),
    ("inertia", "cognitive", "social", "constriction", "boundary", "speed_limit"),
)
QUANTUM = Move(
    Text("quantum-behaved move (QPSO)", "量子行为更新（QPSO）"),
    (
        (
            Math(r"x_i \leftarrow r b_i + (1 - r) g_i \pm \beta |m - x_i| \ln \frac{1}{u}"),
            Text(
                "Here b is the particle's best position, g its guide and m the mean of all best positions. "
                "The numbers r and u are uniform on (0, 1), and the factor before the bars falls from 1 to 0.5.",
                "其中 b 为个体最优位置，g 为引导位置，m 为平均最优位置，r、u 为 (0, 1) 上的均匀随机数，"
                "收缩—扩张系数由 1 线性降至 0.5。",
            ),
        ),
    ),
    ("boundary",),
)


@hot
def accelerate(
    position: Array, velocity: Array, best: Array, guide: Array, chance: Array,
    inertia: float, cognitive: float, social: float, top_speed: Array, out: Array,
) -> None:  # fmt: skip
    """The velocity update, with r₁ and r₂ in `chance`. Writes positions and velocities to `out`."""
    for i in range(position.shape[0]):
        for j in range(position.shape[1]):
            x = position[i, j]
            speed = (
                inertia * velocity[i, j]
                + cognitive * chance[0, i, j] * (best[i, j] - x)
                + social * chance[1, i, j] * (guide[i, j] - x)
            )
            speed = min(max(speed, -top_speed[j]), top_speed[j])
            out[0, i, j], out[1, i, j] = x + speed, speed


@hot
def confine(out: Array, low: Array, high: Array, rule: int, chance: Array) -> None:
    """Bring the positions in `out` back into the box, and adjust their velocities."""
    for i in range(out.shape[1]):
        for j in range(out.shape[2]):
            x = out[0, i, j]
            if low[j] <= x <= high[j]:
                continue
            wall = low[j] if x < low[j] else high[j]
            if rule == REFLECT:
                x = wall - DAMPING * (x - wall)
                out[1, i, j] *= -DAMPING
            elif rule == RESET:
                x = low[j] + chance[i, j] * (high[j] - low[j])
            elif rule == ABSORB:
                out[1, i, j] = 0.0
            out[0, i, j] = min(max(x, low[j]), high[j])


@hot
def variance(points: Array, span: Array) -> float:
    """The mean over dimensions, each in units of its range."""
    total = 0.0
    for j in range(points.shape[1]):
        first = second = 0.0
        for i in range(len(points)):
            first += points[i, j] - points[0, j]
            second += (points[i, j] - points[0, j]) ** 2
        total += max(second - first * first / len(points), 0.0) / span[j] ** 2 if span[j] else 0.0
    return total / points.size


@dataclass(frozen=True, eq=False, kw_only=True)
class Box(Continuous):
    """Speeds are limited to a share of each dimension's own range."""

    move: str = "velocity"
    boundary: Boundary = "absorb"
    speed_limit: float = 0.2
    moves = {"velocity": VELOCITY, "quantum": QUANTUM}

    @cached_property
    def _top_speed(self) -> Array:
        return self.speed_limit * self.span

    @cached_property
    def _rule(self) -> int:
        return get_args(Boundary).index(self.boundary)

    def place(self, unit: Array) -> Array:
        return self.clip(self.low + unit * self.span)

    def launch(self, count: int, rng: Generator) -> Array:
        return rng.uniform(-1, 1, (count, self.size)) * self._top_speed

    def fly(
        self, position: Array, velocity: Array, best: Array, guide: Array, pulls: Pulls, rng: Generator
    ) -> tuple[Array, Array]:
        chance = rng.random((2, *position.shape))
        out = np.empty_like(chance)
        if self.move == "quantum":  # Sun, Feng and Xu (2004)
            reach = (1 - pulls.progress / 2) * np.abs(best.mean(axis=0) - position)
            out[0] = guide + chance[0] * (best - guide) + reach * rng.laplace(size=position.shape)
            out[1] = out[0] - position
        else:
            accelerate(position, velocity, best, guide, chance, *pulls[:3], self._top_speed, out)
        confine(
            out,
            self.low,
            self.high,
            self._rule,
            rng.random(position.shape) if self._rule == RESET else chance[0],
        )
        return out[0], out[1]

    def mutate(self, points: Array, rng: Generator, reach: float = 1.0) -> Array:
        """Heavy-tailed steps, in one coordinate and now and then in more."""
        chance = rng.random(points.shape)
        chosen = (chance < 0.5 / self.size) | (chance == chance.min(axis=1, keepdims=True))
        scale = 0.1 * max(reach, 1e-3) ** 2
        return self.clip(points + chosen * scale * self.span * rng.standard_cauchy(points.shape))

    def reset(self, points: Array, rng: Generator) -> Array:
        chosen = np.arange(self.size) == rng.integers(self.size, size=(len(points), 1))
        return np.where(chosen, self.low + rng.random(points.shape) * self.span, points)

    def cross(self, mothers: Array, fathers: Array, rng: Generator) -> Array:
        """Simulated binary crossover (Deb and Agrawal, 1995)."""
        chance = rng.random(mothers.shape)
        spread = np.where(chance < 0.5, 2 * chance, 0.5 / (1 - chance)) ** (1 / 3)
        side = rng.choice([-1, 1], mothers.shape)
        return self.clip((mothers + fathers) / 2 + side * spread * (mothers - fathers) / 2)

    def diversity(self, points: Array) -> float:
        return math.sqrt(12 * variance(np.ascontiguousarray(points), self.span))
