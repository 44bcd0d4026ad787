"""Pareto fronts: dominance, crowding, a bounded archive and the knee."""

from __future__ import annotations

import numpy as np

from locopt.core.scores import COSTS, VIOLATION, Array


def dominates(costs: Array) -> Array:
    """Entry i, j says whether point i is nowhere worse than point j, and somewhere better."""
    no_worse = np.logical_and.reduce([column[:, None] <= column for column in costs.T])
    return no_worse & ~no_worse.T


def crowding(costs: Array) -> Array:
    """Room around each point, infinite at the ends of the front (Deb et al., 2002)."""
    room = np.zeros(len(costs))
    for column in costs.T:
        order = np.argsort(column)
        values = column[order]
        room[order[1:-1]] += (values[2:] - values[:-2]) / (values[-1] - values[0] or 1)
        room[order[[0, -1]]] = np.inf
    return room


def knee(costs: Array) -> int:
    """The point that bulges most toward the ideal once each cost is scaled to [0, 1].

    >>> knee(np.array([[0.0, 10.0], [1.0, 2.0], [10.0, 0.0]]))
    1
    """
    spread = np.ptp(costs, axis=0)
    return int(((costs - costs.min(axis=0)) / np.where(spread > 0, spread, 1)).sum(axis=1).argmin())


class Archive:
    """The feasible points that nothing seen dominates, thinned to `size` where they crowd."""

    def __init__(self, size: int) -> None:
        self.size = size
        self.points: Array = np.empty((0, 0))
        self.scores: Array = np.empty((0, 0))

    def add(self, points: Array, scores: Array) -> bool:
        """Take in a batch, and say whether any of it entered."""
        feasible, held = scores[:, VIOLATION] == 0, len(self.points)
        if not feasible.any():
            return False
        points, scores = points[feasible], scores[feasible]
        if held:
            points, scores = np.concatenate([self.points, points]), np.concatenate([self.scores, scores])
        costs = scores[:, COSTS]
        kept = np.unique(costs, axis=0, return_index=True)[1]
        kept = kept[~dominates(costs[kept]).any(axis=0)]
        while len(kept) > self.size:
            kept = np.delete(kept, crowding(costs[kept]).argmin())
        self.points, self.scores = points[kept], scores[kept]
        return bool((kept >= held).any())
