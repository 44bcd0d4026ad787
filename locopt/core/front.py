"""Pareto fronts: dominance, crowding, a bounded archive and the knee."""

from __future__ import annotations

import numpy as np

from locopt.core.scores import COSTS, VIOLATION, Array


def dominates(costs: Array) -> Array:
    """Entry i, j says whether point i is nowhere worse than point j, and somewhere better.

    >>> dominates(np.array([[1, 1], [1, 2]])).tolist()
    [[False, True], [False, False]]
    """
    no_worse = np.logical_and.reduce([column[:, None] <= column for column in costs.T])
    return no_worse & ~no_worse.T


def crowding(costs: Array) -> Array:
    """The crowding distance Σₘ (fₘ(next) − fₘ(previous)) / (max fₘ − min fₘ) (Deb et al., 2002).

    The neighbours are those in the order of objective m. At the ends of the front it is infinite.

    >>> crowding(np.array([[0.0, 4.0], [1.0, 2.0], [4.0, 0.0]])).tolist()
    [inf, 2.0, inf]
    """
    distance = np.zeros(len(costs))
    for column in costs.T:
        order = np.argsort(column)
        values = column[order]
        spread = values[-1] - values[0] or 1
        distance[order[1:-1]] += (values[2:] - values[:-2]) / spread
        distance[order[[0, -1]]] = np.inf
    return distance


def knee(costs: Array) -> int:
    """The point that bulges most toward the ideal: the least Σₘ (fₘ − min fₘ) / (max fₘ − min fₘ).

    >>> knee(np.array([[0.0, 10.0], [1.0, 2.0], [10.0, 0.0]]))
    1
    """
    spread = np.ptp(costs, axis=0)
    scaled = (costs - costs.min(axis=0)) / np.where(spread > 0, spread, 1)
    return int(scaled.sum(axis=1).argmin())


class Archive:
    """The feasible points that nothing seen dominates, thinned to `size` where they crowd."""

    def __init__(self, size: int) -> None:
        self.size = size
        self.points: Array = np.empty((0, 0))
        self.scores: Array = np.empty((0, 0))

    def add(self, points: Array, scores: Array) -> bool:
        """Take in a batch, and say whether any of it entered."""
        feasible = scores[:, VIOLATION] == 0
        if not feasible.any():
            return False
        points = points[feasible]
        scores = scores[feasible]
        held = len(self.points)
        if held:
            points = np.concatenate([self.points, points])
            scores = np.concatenate([self.scores, scores])
        costs = scores[:, COSTS]
        _, kept = np.unique(costs, axis=0, return_index=True)
        kept = kept[~dominates(costs[kept]).any(axis=0)]
        while len(kept) > self.size:
            kept = np.delete(kept, crowding(costs[kept]).argmin())
        self.points = points[kept]
        self.scores = scores[kept]
        return bool((kept >= held).any())
