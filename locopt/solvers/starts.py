"""Where a search begins: `start(count, bounds, rng) -> positions`, with one row of `bounds` a variable."""

from __future__ import annotations

from collections.abc import Callable

import numpy as np
from numpy.random import Generator

from locopt.core.scores import Array

Start = Callable[[int, Array, Generator], Array]
FIXED_POINT_MARGIN = 1e-9  # rounding can land the logistic map on 0 or 1, where it would stay for ever


def _scaled(units: Array, bounds: Array) -> Array:
    low, high = bounds.T
    return low + units * (high - low)


def uniform(count: int, bounds: Array, rng: Generator) -> Array:
    """Independent uniform positions.

    >>> uniform(3, np.array([[0, 1], [5, 6]]), np.random.default_rng(0)).shape
    (3, 2)
    """
    return _scaled(rng.random((count, len(bounds))), bounds)


def latin(count: int, bounds: Array, rng: Generator) -> Array:
    """A Latin hypercube (McKay, Beckman and Conover, 1979): each variable is once in each of `count` strata.

    >>> sorted(latin(3, np.array([[0, 3]]), np.random.default_rng(0)).astype(int).ravel().tolist())
    [0, 1, 2]
    """
    offsets = rng.random((count, len(bounds)))
    strata = rng.permuted(np.indices(offsets.shape)[0], axis=0)
    return _scaled((strata + offsets) / count, bounds)


def logistic(values: Array) -> Array:
    """One step of the logistic map, z ← 4 z (1 − z).

    >>> logistic(np.array([0.25])).tolist()
    [0.75]
    """
    return np.clip(4 * values * (1 - values), FIXED_POINT_MARGIN, 1 - FIXED_POINT_MARGIN)


def chaotic(count: int, bounds: Array, rng: Generator) -> Array:
    """A uniform position, and after it the orbit of the logistic map.

    >>> chaotic(3, np.array([[0, 1]]), np.random.default_rng(0)).round(2).ravel().tolist()
    [0.64, 0.92, 0.28]
    """
    units = rng.random((count, len(bounds)))
    for row in range(1, count):
        units[row] = logistic(units[row - 1])
    return _scaled(units, bounds)


STARTS: dict[str, Start] = {"uniform": uniform, "chaotic": chaotic, "latin": latin}
