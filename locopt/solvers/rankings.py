"""How a batch is ordered at this point of the run."""

from __future__ import annotations

from abc import abstractmethod
from typing import Annotated, Literal, Self

import numpy as np
from pydantic import BeforeValidator, SerializeAsAny, model_validator

from locopt.core.errors import InputError
from locopt.core.front import dominates
from locopt.core.model import Model
from locopt.core.options import Options, Positive, by_kind
from locopt.core.run import Run
from locopt.core.scores import COST, COSTS, TIE, VIOLATION, Array, best_first
from locopt.core.text import Text


class Ranking(Options):
    kind: str

    @abstractmethod
    def order(self, scores: Array, run: Run) -> Array:
        """Row numbers from best to worst. Equal rows keep their order."""

    @abstractmethod
    def describe(self) -> Text: ...

    def check(self, model: Model) -> None:
        if model.front_size:
            raise InputError(f"ranking: {self.kind!r} needs a single objective. Use 'dominance'.")

    def ranks(self, scores: Array, run: Run) -> Array:
        return self.order(scores, run).argsort()


class FeasibleFirst(Ranking):
    """Less violation wins, and then less cost (Deb, 2000)."""

    kind: str = "feasible-first"

    def order(self, scores: Array, run: Run) -> Array:
        return best_first(scores)

    def describe(self) -> Text:
        return Text("feasible first, then by objective", "可行解优先，其次比较目标值")


class Penalty(Ranking):
    """Cost plus a weight times the violation. The weight is in units of the problem's own scale."""

    kind: str = "penalty"
    schedule: Literal["geometric", "linear", "fixed"] = "geometric"
    start: Positive = 1.0
    end: Positive = 1000.0

    @model_validator(mode="after")
    def _fixed_has_no_end(self) -> Self:
        self.only_with(self.schedule != "fixed", "a growing penalty", "end")
        return self

    def weight(self, progress: float) -> float:
        if self.schedule == "geometric":
            return self.start * (self.end / self.start) ** progress
        return self.start + (self.end - self.start) * progress * (self.schedule == "linear")

    def order(self, scores: Array, run: Run) -> Array:
        run.penalty = self.weight(run.progress)
        priced = scores[:, COST] + run.penalty * run.model.penalty_scale * scores[:, VIOLATION]
        return np.lexsort((scores[:, TIE], priced))

    def describe(self) -> Text:
        return {
            "fixed": Text("a fixed penalty of {0:g}", "固定罚因子 {0:g}"),
            "linear": Text("a penalty growing linearly from {:g} to {:g}", "罚因子由 {:g} 线性增至 {:g}"),
            "geometric": Text(
                "a penalty growing geometrically from {:g} to {:g}", "罚因子由 {:g} 按几何级数增至 {:g}"
            ),
        }[self.schedule].format(self.start, self.end)


class Dominance(Ranking):
    """Feasible first, then by the number of points that dominate each one (Fonseca and Fleming, 1993)."""

    kind: str = "dominance"

    def check(self, model: Model) -> None:
        if not model.front_size:
            raise InputError("ranking: 'dominance' needs several objectives.")

    def order(self, scores: Array, run: Run) -> Array:
        feasible = scores[:, VIOLATION] == 0
        return np.lexsort((dominates(scores[:, COSTS])[feasible].sum(axis=0), scores[:, VIOLATION]))

    def describe(self) -> Text:
        return Text("feasible first, then by Pareto dominance", "可行解优先，其次按 Pareto 支配关系")


RANKINGS: dict[str, type[Options]] = {
    "feasible-first": FeasibleFirst,
    "penalty": Penalty,
    "dominance": Dominance,
}
AnyRanking = Annotated[SerializeAsAny[Ranking], BeforeValidator(lambda given: by_kind(RANKINGS, given))]
