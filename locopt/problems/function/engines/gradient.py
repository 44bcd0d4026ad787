"""SciPy's L-BFGS-B, or SLSQP under constraints, on the real variables."""

from __future__ import annotations

import math
import warnings
from contextlib import suppress
from typing import Any

import numpy as np
from scipy.optimize import Bounds, minimize

from locopt.core.run import Run
from locopt.core.scores import COST, Array
from locopt.problems.function.data.instance import Instance
from locopt.problems.function.engines.trail import Trail

DIFFERENCE_STEP = 1e-8  # as a share of the range
MOST_STEPS = 150
BUDGET_SHARE = 0.2  # that one descent may take
FIRST_STEP = 0.1  # of the range, to which the cost is scaled
LBFGS_OPTIONS = {"ftol": 0, "gtol": 0, "maxls": 8, "maxcor": 20}
SLSQP_OPTIONS = {"ftol": 1e-14}


class Stuck(Exception):
    """The descent met a point where the function is undefined, or used up its share."""


class Subproblem:
    """The function of its real variables alone, on the unit cube, with the others held."""

    def __init__(self, instance: Instance, trail: Trail, steps: int) -> None:
        self.instance = instance
        self.trail = trail
        self.origin = trail.unit_point
        self.real = np.flatnonzero(~instance.variables.integer & (trail.box.span > 0))
        affordable = BUDGET_SHARE * (trail.run.horizon.evaluations or math.inf)
        self.most_evaluations = min(steps * (len(self.real) + 1), affordable)
        self.scale = 0.0

    def _whole(self, rows: Array) -> Array:
        units = np.tile(self.origin, (len(rows), 1))
        units[:, self.real] = rows.clip(0, 1)
        return units

    def cost_and_gradient(self, x: Array) -> tuple[float, Array]:
        """∂f/∂x_j ≈ (f(x + h e_j) − f(x)) / h, with h pointing inward. The differences go as one batch."""
        h = np.where(x > 0.5, -DIFFERENCE_STEP, DIFFERENCE_STEP)
        costs = self.trail.evaluate(self._whole(np.vstack((x, x + np.diag(h)))))[:, COST]
        if not np.isfinite(costs).all() or self.trail.evaluations > self.most_evaluations:
            raise Stuck
        gradient = (costs[1:] - costs[0]) / h
        if not self.scale:
            self.scale = float(np.abs(gradient).max()) / FIRST_STEP or 1.0
        return costs[0] / self.scale, gradient / self.scale

    def _margin(self, x: Array, rows: Array, limit: Array, sign: int) -> Array:
        point = self.instance.variables.at(self.trail.box.from_unit(self._whole(x[None])))
        return sign * (self.instance.constraints.values(point)[0, rows] - limit[rows])

    def constraints(self) -> list[dict[str, Any]]:
        """As SLSQP takes them: g(x) − a = 0, g(x) − a ≥ 0, and b − g(x) ≥ 0."""
        low = self.instance.constraints.low
        high = self.instance.constraints.high
        equal = low == high
        groups = (("eq", equal, low, 1), ("ineq", ~equal, low, 1), ("ineq", ~equal, high, -1))
        return [
            {"type": kind, "fun": self._margin, "args": (rows & np.isfinite(limit), limit, sign)}
            for kind, rows, limit, sign in groups
            if (rows & np.isfinite(limit)).any()
        ]


def gradient_descent(instance: Instance, run: Run, start: Array, steps: int = MOST_STEPS) -> Array:
    """The best point that a quasi-Newton method meets."""
    trail = Trail(run, start)
    problem = Subproblem(instance, trail, steps)
    if not len(problem.real) or not np.isfinite(trail.score).all():
        return start
    constraints = problem.constraints()
    options = SLSQP_OPTIONS if constraints else LBFGS_OPTIONS
    with suppress(Stuck), warnings.catch_warnings():
        warnings.filterwarnings("ignore", module="scipy")
        minimize(
            problem.cost_and_gradient,
            problem.origin[problem.real],
            jac=True,
            method="SLSQP" if constraints else "L-BFGS-B",
            bounds=Bounds(0, 1),
            constraints=constraints,
            options={**options, "maxiter": steps},
        )
    return trail.point
