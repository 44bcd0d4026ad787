"""Coordinate search: one variable at a time, over its whole range. It solves separable functions."""

from __future__ import annotations

import numpy as np

from locopt.core.run import Run
from locopt.core.scores import Array, best_first
from locopt.problems.function.engines.trail import Trail

SAMPLES = 60  # in the first scan of a variable
KEPT = (4, 3, 2, 1, 1)  # the best values that each round zooms in on
OFFSETS = np.array([-0.67, -0.22, 0.22, 0.67])  # round a kept value, in spacings of the round before
ZOOM = 2.5
PATIENCE = 3  # variables scanned in vain, after which the function is taken not to be separable


def coordinate_search(run: Run, start: Array) -> Array:
    """A better point, or else `start` itself."""
    trail = Trail(run, start)
    for scanned, axis in enumerate(run.rng.permutation(np.flatnonzero(trail.box.span > 0)), 1):
        values = (np.arange(SAMPLES) + run.rng.random()) / SAMPLES
        spacing = 1 / SAMPLES
        for kept in KEPT:
            units = np.tile(trail.unit_point, (len(values), 1))
            units[:, axis] = values.clip(0, 1)
            best = values[best_first(trail.evaluate(units))[:kept]]
            values = (best[:, None] + spacing * OFFSETS).ravel()
            spacing /= ZOOM
        if scanned == PATIENCE and trail.point is start:
            break
    return trail.point
