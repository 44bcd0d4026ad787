"""Proofs for `worst` and `dispersion`, whose optimum is one of the distances.

The sorted distances are the levels that the cost can take. For each level, a decision problem asks whether some
plan costs no more: a covering problem for `worst` (Minieka, 1970), and a packing problem for `dispersion`. If the
answer is no, the next level is a bound. Bisection finds the least level at which it is yes.
"""

from __future__ import annotations

import math
from dataclasses import replace

import numpy as np

from locopt.core.run import Run
from locopt.core.scores import Array
from locopt.location.tables import DISTANCE_TOLERANCE
from locopt.problems.sites import wording
from locopt.problems.sites.data.instance import Instance
from locopt.problems.sites.engines import infeasibility
from locopt.problems.sites.engines.formulation import UNKNOWN, ProgramSolver, formulate_if_small
from locopt.problems.sites.engines.place_subsets import PlaceSubset
from locopt.problems.sites.features.program import SiteProgram

TOP_TRIES = 2  # the known plan is often optimal, so the first tries ask for the very next level
FEW_LEVELS = 4


class Bisection:
    """The levels before `low` are proved out of reach. Those from `high` on are reached, or are given up."""

    def __init__(self, instance: Instance, run: Run, *, exact: bool) -> None:
        self.instance = instance
        self.run = run
        self.exact = exact
        self.solver = ProgramSolver(run, exact=exact)
        self.subset = PlaceSubset(instance, self.solver)
        costs = instance.distance if instance.objective == "worst" else -instance.site_distance
        self.levels: Array = np.unique(costs[(costs >= run.bound) & (costs < self._cutoff)])
        self.low = 0
        self.high = len(self.levels)
        self.top_tries_left = TOP_TRIES

    @property
    def _cutoff(self) -> float:
        """A level below this is better than the run's plan."""
        cost = self.run.cost
        return cost - DISTANCE_TOLERANCE * abs(cost) if self.run.feasible else math.inf

    @property
    def _better_levels(self) -> int:
        return int(np.searchsorted(self.levels, self._cutoff))

    def prove(self) -> None:
        run = self.run
        while self.low < self.high and self.solver.may_go_on and not run.proof_may_stop:
            self._try_a_level()
        if self.low < self._better_levels:
            return
        if not run.feasible:
            raise infeasibility.explained(self.instance)
        needed_no_program = self.instance.objective == "worst" and self.low == 0
        run.prove(run.cost, wording.NEAREST if needed_no_program else wording.PROGRAM)

    def _try_a_level(self) -> None:
        index = self.high - 1 if self.top_tries_left > 0 else (self.low + self.high) // 2
        answer = UNKNOWN
        if program := self._decision_problem(self.levels[index]):
            answer = self.solver.find_plan(program)
        elif self.subset.is_usable:
            # Only a no is of use here, and the higher the level, the better the bound that it gives.
            few_are_left = self.high - self.low <= FEW_LEVELS
            index = self.high - 1 if few_are_left else (self.low + 3 * self.high) // 4
            answer = self.subset.decide(self.levels[index])

        if answer.bound == math.inf:
            self.low = index + 1
            bound = self.levels[self.low :].min(initial=self.run.cost)
            if bound < math.inf:
                self.run.prove(bound, wording.PROGRAM)
        else:
            self.high = min(index, self._better_levels)
            self.top_tries_left = 0 if answer.x is None else self.top_tries_left - 1

    def _decision_problem(self, level: float) -> SiteProgram | None:
        instance = self.instance
        if instance.objective == "worst":
            return formulate_if_small(instance, exact=self.exact, longest=level)
        spaced = replace(instance, min_spacing=max(-level, instance.min_spacing))
        return formulate_if_small(spaced, exact=self.exact)


def prove_by_bisection(instance: Instance, run: Run, *, exact: bool) -> None:
    Bisection(instance, run, exact=exact).prove()
