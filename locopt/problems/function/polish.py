"""Local searches for a function. Each evaluates through the run, so the budget counts and ends them."""

from __future__ import annotations

import math
import warnings
from collections import deque
from contextlib import suppress
from typing import Any, cast

import cmaes
import numpy as np
from scipy.optimize import Bounds, minimize

from locopt.core.run import Run
from locopt.core.scores import COST, VIOLATION, Array, beats, best_first
from locopt.core.space import Continuous

STEP = 1e-8  # of a finite difference, as a share of the range
CHEAP = 0.3  # what the cheap searches may spend, as a share of what CMA-ES has
SWEEPS = 3
FULL_COVARIANCE = 60  # variables, beyond which CMA-ES keeps only a diagonal


class Stuck(Exception):
    """A gradient method met a point where the function is undefined, or used up its share."""


class Trail:
    """Evaluates points of the unit cube, and keeps the best one of this search."""

    def __init__(self, run: Run, start: Array) -> None:
        self.run = run
        self.model: Any = run.model
        self.box = cast(Continuous, run.model.space)
        self.point, self.score, self.began = start, run.evaluate(start[None])[0], run.evaluations

    @property
    def unit(self) -> Array:
        return self.box.unit(self.point)

    def __call__(self, units: Array) -> Array:
        points = self.box.place(units)
        scores = self.run.evaluate(points)
        first = best_first(scores)[0]
        if beats(scores[first], self.score):
            self.point, self.score = points[first], scores[first]
        return scores


def by_gradient(run: Run, start: Array, steps: int = 150) -> Array:
    """SciPy's L-BFGS-B, or SLSQP under constraints, on the real variables. Differences go as one batch."""
    trail = Trail(run, start)
    model, origin = trail.model, trail.unit
    real = np.flatnonzero(~model.integer & (trail.box.span > 0))
    if not len(real) or not np.isfinite(trail.score).all():
        return start
    budget = min(steps * (len(real) + 1), (run.horizon.evaluations or math.inf) / 5)
    scale: list[float] = []

    def full(x: Array) -> Array:
        units = np.tile(origin, (len(x), 1))
        units[:, real] = x.clip(0, 1)
        return units

    def cost(x: Array) -> tuple[float, Array]:
        step = np.where(x > 0.5, -STEP, STEP)
        costs = trail(full(np.r_[[x], x + np.diag(step)]))[:, COST]
        if not np.isfinite(costs).all() or run.evaluations - trail.began > budget:
            raise Stuck
        slope = (costs[1:] - costs[0]) / step
        scale[:] = scale or [10 * float(np.abs(slope).max()) or 1.0]  # so that the first step is a modest one
        return costs[0] / scale[0], slope / scale[0]

    limits = model.constraints

    def margin(x: Array, rows: Array, side: Array, sign: int) -> Array:
        return sign * (limits.values(model.variables(trail.box.place(full(x[None]))))[0, rows] - side[rows])

    equal = limits.low == limits.high
    sides = (("eq", equal, limits.low, 1), ("ineq", ~equal, limits.low, 1), ("ineq", ~equal, limits.high, -1))
    constraints = [
        {"type": kind, "fun": margin, "args": (rows & np.isfinite(side), side, sign)}
        for kind, rows, side, sign in sides
        if (rows & np.isfinite(side)).any()
    ]
    method, options = (
        ("SLSQP", {"ftol": 1e-14})
        if constraints
        else ("L-BFGS-B", {"ftol": 0, "gtol": 0, "maxls": 8, "maxcor": 20})
    )
    with suppress(Stuck), warnings.catch_warnings():
        warnings.filterwarnings("ignore", module="scipy")
        minimize(
            cost,
            origin[real],
            jac=True,
            method=method,
            bounds=Bounds(0, 1),
            constraints=constraints,
            options=options | {"maxiter": steps},
        )
    return trail.point


def by_coordinates(run: Run, start: Array, samples: int = 60) -> Array:
    """One variable at a time: scan its whole range, then zoom in on the few best dips."""
    trail = Trail(run, start)
    for count, axis in enumerate(run.rng.permutation(np.flatnonzero(trail.box.span > 0))):
        values, width = (np.arange(samples) + run.rng.random()) / samples, 1 / samples
        for keep in (4, 3, 2, 1, 1):
            units = np.tile(trail.unit, (len(values), 1))
            units[:, axis] = values.clip(0, 1)
            best = values[best_first(trail(units))[:keep]]
            values, width = (
                (best[:, None] + width * np.array([-0.67, -0.22, 0.22, 0.67])).ravel(),
                width / 2.5,
            )
        if count == 2 and trail.point is start:  # three variables in vain: they are not separable
            break
    return trail.point


def by_cma(run: Run, start: Array, step: float, growth: float = 1.0, limit: float = math.inf) -> Array:
    """CMA-ES (Hansen, 2016) from the package cmaes, until it stops improving. Samples fold back at the bounds."""
    trail, size = Trail(run, start), len(start)
    count = int(growth * (4 + 3 * math.log(max(size, 2))))
    method: Any = cmaes.CMA if size <= FULL_COVARIANCE else cmaes.SepCMA
    search = method(trail.unit, step, seed=int(run.rng.integers(2**31)), population_size=count)
    patience = 10 + int(30 * size / count)
    recent: deque[Array] = deque(maxlen=2 * patience)
    while run.evaluations - trail.began < limit:
        samples = np.array([search.ask() for _ in range(count)])
        if not 1e-14 < np.ptp(samples, axis=0).max() < 1e3:
            break
        scores = trail(1 - np.abs(samples % 2 - 1))
        order = best_first(scores)
        with np.errstate(all="ignore"):
            search.tell(list(zip(samples[order], range(count), strict=True)))
        recent.append(scores[order[count // 4], VIOLATION : COST + 1])
        if (
            len(recent) == recent.maxlen
            and search.generation % 5 == 0
            and _has_stalled(np.array(recent), patience)
        ):
            break
    return trail.point


def _has_stalled(levels: Array, patience: int) -> bool:
    """Whether the population's level is flat, or no lower in the later half of a window than in the earlier."""
    column = levels[:, COST if not levels[:, VIOLATION].any() else VIOLATION]
    if not np.isfinite(column).all():
        return not np.isfinite(column).any()
    flat = np.ptp(column[patience:]) <= 1e-12 * np.abs(column).max()
    return bool(flat or np.median(column[patience:]) >= np.median(column[:patience]))


class Portfolio:
    """Takes turns: cheap searches that suit smooth or separable functions, and CMA-ES, larger each time."""

    def __init__(self, run: Run) -> None:
        self.run, self.is_noisy = run, run.model.repeats > 1
        self.cheap = self.dear = 0  # evaluations spent on each side
        # A large population sees through ripples, but needs a budget that lets it converge.
        afforded = (run.horizon.evaluations or math.inf) / run.model.repeats / (400 * run.model.space.size)
        self.growth = min(max(afforded, 1), 5)

    def __call__(self, start: Array) -> Array:
        run, before = self.run, self.run.evaluations
        if self.is_noisy or self.cheap > CHEAP * self.dear:
            point = by_cma(run, start, 0.2, self.growth)
            self.growth = min(2 * self.growth, 100)
            self.dear += run.evaluations - before
            return point
        point = by_gradient(run, start)
        for _ in range(0 if self.cheap else SWEEPS):
            if (scanned := by_coordinates(run, point)) is point:
                break
            point = by_gradient(run, scanned, steps=20)
        if not self.cheap:  # finishes what a kink or rounding hides from a gradient
            point = by_cma(run, point, 1e-5, limit=100 * len(point))
        self.cheap += run.evaluations - before + 200
        return point


def descent(run: Run, start: Array) -> Array:
    """Take the best of a few neighbours, until several rounds bring nothing better."""
    point, score, failures = start, run.evaluate(start[None])[0], 0
    while failures < 2 + len(start) // 4 and failures < 30:
        trials = run.model.space.mutate(np.tile(point, (8, 1)), run.rng, 0.7**failures)
        scores = run.evaluate(trials)
        first = best_first(scores)[0]
        failures = 0 if beats(scores[first], score) else failures + 1
        if not beats(score, scores[first]):
            point, score = trials[first], scores[first]
    return point
