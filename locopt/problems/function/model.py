"""A function, ready to be called."""

from __future__ import annotations

import copy
from collections.abc import Mapping
from functools import partial
from typing import TYPE_CHECKING, Any, Self

import numpy as np
import shapely

from locopt.core.budget import Budget
from locopt.core.errors import InputError, check_size
from locopt.core.exhibits import Layer, Statement
from locopt.core.model import LocalSearch, Model
from locopt.core.scores import Array, scored
from locopt.core.usercode import Guarded
from locopt.problems.function import polish, wording
from locopt.problems.function.classics import CLASSICS
from locopt.problems.function.constraints import Constraints
from locopt.problems.function.objective import Objective
from locopt.problems.function.solution import FunctionPlan
from locopt.spaces.box import Box
from locopt.spaces.permutation import Permutation

if TYPE_CHECKING:
    from locopt.problems.function.problem import Function

MOST_VARIABLES = 10_000
GOLDEN = (5**0.5 - 1) / 2


def _for_each(values: Any, size: int, key: str) -> Array:
    if len(values) not in (1, size):
        raise InputError(f"{key} has {len(values)} entries, for {size} variables.")
    return np.repeat(np.array(values), size // len(values), axis=0)


class FunctionModel(Model):
    """An integer variable is searched as a real one, half a unit past its bounds, and rounded for each call."""

    has_bound, own_variables = False, True

    def __init__(self, problem: Function) -> None:
        self.classic = CLASSICS[problem.objective] if isinstance(problem.objective, str) else None
        self.sense, self.repeats = -1 if problem.maximize else 1, problem.repeats
        self.ordered = problem.permutation is not None
        size = (
            problem.permutation
            or problem.dimensions
            or max(len(problem.pairs), len(problem.integrality or ()))
        )
        check_size("variables", size, MOST_VARIABLES)
        self.integer = _for_each(problem.integrality or [False], size, "integrality")
        self.names = problem.names or [f"x{i + 1}" for i in range(size)]
        if len(self.names) != size:
            raise InputError(f"names has {len(self.names)} entries, for {size} variables.")
        reach = self.classic.reach if self.classic else 0
        self.low, self.high = (
            _for_each(problem.pairs or [(-reach, reach)], size, "bounds").astype(float).T.copy()
        )
        self.low[self.integer], self.high[self.integer] = (
            np.ceil(self.low[self.integer]),
            np.floor(self.high[self.integer]),
        )
        for index in np.flatnonzero(self.low > self.high):
            raise InputError(f"bounds: x[{index}] is an integer, but no integer lies within its bounds.")
        self._rounds = bool(self.integer.any())
        self.space = (
            Permutation(length=size)
            if self.ordered
            else Box(low=self.low - self.integer / 2, high=self.high + self.integer / 2)
        )

        modules: dict[Any, Any] = {}
        function = Guarded(self.classic.function if self.classic else problem.objective, modules)
        self.objective = Objective(function, problem.vectorized or bool(self.classic))
        self._seeds, self._workers = np.random.SeedSequence(0), 1
        # Only a call shows the shape of what a function returns. More rows than variables could not hide a mix-up.
        rows = 1 if not problem.vectorized else 3 if size == 2 else 2
        probe = self.variables(
            self.space.place((np.arange(1, rows * size + 1) * GOLDEN % 1).reshape(rows, size))
        )
        self.constraints = Constraints(problem.constraints, probe[0], modules)
        self.objective.width = width = self.objective(probe, self._seeds).shape[1]
        self.spent = 0 if self.classic else rows
        problem.only_with(width > 1, "several objectives", "front")
        self.front_size = problem.front if width > 1 else 0

    def for_run(self, seed: int, workers: int) -> Self:
        model = copy.copy(self)
        model._seeds, model._workers = np.random.SeedSequence([seed, 1]), 1 if self.classic else workers
        return model

    def variables(self, points: Array) -> Array:
        if self.ordered:
            return points.astype(int)
        return (
            np.where(self.integer, points.round().clip(self.low, self.high) + 0.0, points)
            if self._rounds
            else points
        )

    def evaluate(self, points: Array) -> Array:
        x = self.variables(points)
        values = self.objective(
            x if self.repeats == 1 else x.repeat(self.repeats, axis=0), self._seeds, self._workers
        )
        if self.repeats > 1:
            values = values.reshape(len(x), self.repeats, -1).mean(axis=1)
        violation = (
            self.constraints.excess(self.constraints.values(x)).sum(axis=1) if len(self.constraints) else 0.0
        )
        return scored(values if self.sense > 0 else -values, violation)

    def decode(self, point: Array, score: Array) -> FunctionPlan:
        return FunctionPlan(self, self.variables(point[None])[0], score)

    def encode(self, plan: Any) -> Array:
        x = np.asarray(plan["x"] if isinstance(plan, dict) else plan, float)
        if x.shape != (self.space.size,):
            raise InputError(
                f"A point has {self.space.size} variables, but one given has the shape {x.shape}."
            )
        if self.ordered:
            if not np.array_equal(np.sort(x), np.arange(len(x))):
                raise InputError(f"{x.tolist()!r:.200} is no permutation of 0 to {len(x) - 1}.")
            return x.astype(int)
        if not ((self.low - self.integer / 2 <= x) & (x <= self.high + self.integer / 2)).all():
            raise InputError(f"The point {x.tolist()!r:.200} is outside the bounds.")
        return x

    def searches(self) -> Mapping[str, LocalSearch]:
        descent = {"descent": LocalSearch(wording.DESCENT, lambda run: partial(polish.descent, run))}
        if self.ordered or self.front_size:
            return descent
        gradient = wording.SLSQP if len(self.constraints) else wording.LBFGS
        return {
            "portfolio": LocalSearch(wording.portfolio(self, gradient), polish.Portfolio),
            "gradient": LocalSearch(gradient, lambda run: partial(polish.by_gradient, run)),
            "cma": LocalSearch(wording.CMA, lambda run: partial(polish.by_cma, run, step=0.05)),
            "coordinates": LocalSearch(wording.COORDINATES, lambda run: partial(polish.by_coordinates, run)),
        } | descent

    def settings(self, solver: str) -> dict[str, Any]:
        if solver == "sa":
            return {"cooling": 0.02} if self.ordered else {"heat": 0.1, "cooling": 1e-5}
        if solver != "pso":
            return {}
        if self.ordered:
            return {"particles": 10, "move": "pmx", "leaders": "ring", "polish": not self.front_size}
        if self.front_size:
            mutation = {"kind": "mutation", "style": "near", "chance": 0.3}
            pulls = {"inertia": 0.2, "cognitive": 1.5, "social": 2.0, "speed_limit": 0.5}
            return {"particles": 50, "polish": False, "steps": [mutation], "boundary": "clip"} | pulls
        restart = {"kind": "restart", "stall": 5}
        return {"particles": 16, "start": "latin", "polish": {"who": "best", "every": 12}, "steps": [restart]}

    def usual_budget(self) -> Budget:
        return Budget(evaluations=self.repeats * int(np.clip(3000 * self.space.size, 10_000, 100_000)))

    def sketch(self, points: Array, best: Array) -> list[Layer]:
        if self.ordered or self.space.size != 2:
            return super().sketch(points, best)
        return [
            Layer(role="particle", shapes=shapely.points(points)),
            Layer(role="best", shapes=[shapely.Point(best)]),
        ]

    def statement(self) -> Statement:
        return wording.statement(self)
