"""Proving the optimum: a short swarm search for a first plan, then the kind's exact method."""

from __future__ import annotations

from typing import Self

from locopt.core.exhibits import Method
from locopt.core.model import Model, Solver
from locopt.core.run import Run
from locopt.core.text import Text
from locopt.solvers.swarm import Pso

WARM_SHARE = 0.25  # of the seconds, for the first plan


class Exact(Solver):
    """Returns the proved optimum, or its best plan and bound when `seconds` or `gap` ends it.

    Limits on evaluations, iterations and stalls apply to the search for the first plan.

    >>> Exact().kind
    'exact'
    """

    kind: str = "exact"

    def fitted(self, model: Model) -> Self:
        model.exact_method()
        return self

    def search(self, run: Run) -> None:
        budget = run.budget
        first = budget.changed(seconds=None).completed_by(run.model.usual_budget())
        with run.phase(first.changed(seconds=budget.seconds and WARM_SHARE * budget.seconds)):
            Pso().fitted(run.model).search(run)
        run.check()
        run.budget = budget.changed(evaluations=None)
        run.record()
        run.model.exact(run)
        run.check()

    def describe(self, model: Model) -> Method:
        return Method(
            name=Text("an exact method", "精确算法"),
            why=Text(
                "An exact method tightens a bound on the optimum until it meets the best plan.",
                "精确算法不断收紧最优值的界，直至其与当前最好方案的目标值重合。",
            ),
            parameters=[],
            setup=[Text("Find a first plan with the hybrid swarm", "用混合粒子群算法求得初始方案")],
            loop=[
                Text("Tighten the bound by {}", "用{}收紧最优值的界").format(model.exact_method()),
                Text("Keep any better plan that is met", "保留过程中得到的更优方案"),
            ],
        )
