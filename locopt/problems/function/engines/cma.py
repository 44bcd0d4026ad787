"""CMA-ES (Hansen, 2016), from the package cmaes."""

from __future__ import annotations

import math
from collections import deque
from typing import Any

import cmaes
import numpy as np

from locopt.core.run import Run
from locopt.core.scores import COST, VIOLATION, Array, best_first
from locopt.problems.function.engines.trail import Trail

FULL_COVARIANCE = 60  # variables, beyond which only a diagonal is kept
LEAST_SPREAD = 1e-14  # of a generation, in ranges: below it the search has converged
MOST_SPREAD = 1e3  # and above it, diverged
STALL_CHECK_INTERVAL = 5  # generations
FLAT = 1e-12  # relative


def cma_search(
    run: Run, start: Array, sigma: float, population_factor: float = 1.0, most_evaluations: float = math.inf
) -> Array:
    """The best point met until the search stalls. `sigma` is the first step size, as a share of the range."""
    trail = Trail(run, start)
    size = len(start)
    population = int(population_factor * (4 + 3 * math.log(max(size, 2))))  # λ = 4 + 3 ln n
    method: Any = cmaes.CMA if size <= FULL_COVARIANCE else cmaes.SepCMA
    strategy = method(trail.unit_point, sigma, seed=int(run.rng.integers(2**31)), population_size=population)
    patience = 10 + int(30 * size / population)  # 10 + 30 n / λ generations
    quartiles: deque[Array] = deque(maxlen=2 * patience)
    while trail.evaluations < most_evaluations:
        samples = np.array([strategy.ask() for _ in range(population)])
        if not LEAST_SPREAD < np.ptp(samples, axis=0).max() < MOST_SPREAD:
            break
        mirrored_into_cube = 1 - np.abs(samples % 2 - 1)
        scores = trail.evaluate(mirrored_into_cube)
        order = best_first(scores)
        with np.errstate(all="ignore"):
            strategy.tell(list(zip(samples[order], range(population), strict=True)))
        quartiles.append(scores[order[population // 4]])
        is_due = len(quartiles) == quartiles.maxlen and strategy.generation % STALL_CHECK_INTERVAL == 0
        if is_due and _has_stalled(np.array(quartiles), patience):
            break
    return trail.point


def _has_stalled(scores: Array, patience: int) -> bool:
    """Whether the population's level is flat, or no lower in the later half of a window than in the earlier."""
    levels = scores[:, VIOLATION if scores[:, VIOLATION].any() else COST]
    if not np.isfinite(levels).all():
        return not np.isfinite(levels).any()
    earlier = levels[:patience]
    later = levels[patience:]
    return bool(np.ptp(later) <= FLAT * np.abs(levels).max() or np.median(later) >= np.median(earlier))
