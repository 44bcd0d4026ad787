"""What all solvers that search without proving have in common."""

from __future__ import annotations

from typing import Any, Self

from locopt.core.budget import Budget
from locopt.core.errors import InputError
from locopt.core.model import Model, Solver
from locopt.core.run import Run
from locopt.core.scores import Array
from locopt.core.text import Text
from locopt.solvers.rankings import AnyRanking, FeasibleFirst
from locopt.solvers.starts import STARTS, Start, starting_points

PLAIN_BUDGET = Budget(iterations=500)
Parameter = tuple[Text, Text | str, Text]


class Heuristic(Solver):
    """`start` picks the first points, `guess` adds the user's own plans, and `ranking` orders points."""

    start: Start = "uniform"
    guess: tuple[Any, ...] = ()
    ranking: AnyRanking = FeasibleFirst()

    @property
    def width(self) -> int:
        """The number of points that the search begins with."""
        return 1

    def move_options(self, model: Model) -> tuple[str, ...]:
        return ()

    def preset(self, model: Model) -> dict[str, Any]:
        return ({"ranking": "dominance"} if model.front_size else {}) | model.settings(self.kind)

    def check(self, model: Model) -> None:
        self.ranking.check(model)
        for key in set(model.swarm_keys) - set(self.move_options(model)):
            raise InputError(f"problem.{key} acts only on a swarm that moves by velocities.")
        if len(self.guess) > self.width:
            raise InputError(f"guess: {len(self.guess)} plans are more than the {self.width} that fit.")
        for plan in self.guess:
            model.encode(plan)

    def fitted(self, model: Model) -> Self:
        solver = self.parse(self.preset(model) | self.given())
        solver.check(model)
        return solver

    def usual_budget(self, model: Model) -> Budget:
        return PLAIN_BUDGET

    def first_points(self, run: Run) -> Array:
        return starting_points(self.start, self.guess, self.width, run)

    def setup(self) -> list[Text]:
        made = Text("Draw {} starting solutions by {}", "用{1}生成 {0} 个初始解")
        if self.width == 1:
            made = Text("Draw a starting solution by {1}", "用{1}生成初始解")
        given = Text("Put in the {} given solutions", "加入给定的 {} 个初始解").format(len(self.guess))
        return [made.format(self.width, STARTS[self.start]), *([given] if self.guess else [])]

    def ranking_parameter(self) -> Parameter:
        return (
            Text("Ranking", "优劣比较"),
            self.ranking.describe(),
            Text("Decides how broken constraints count", "决定违反约束的解如何参与比较"),
        )
