"""Every variant of the problem as one closed tour over nodes."""

from __future__ import annotations

from functools import cached_property

import numpy as np

from locopt.core.scores import Array
from locopt.problems.tour.legs import MATRIX, Legs, costs


class Circuit:
    """A `walk` lists the stops from first to last. A `cycle` lists the nodes: the stops, and any hub."""

    def __init__(self, legs: Legs, closed: bool, start: int | None, end: int | None) -> None:
        self.closed, self.start, self.end = closed, start, end
        self.stops = len(legs.data)
        self.size = self.stops + (not closed)
        self.missing = np.inf  # the cost that stands for a missing link: more than any whole tour
        if legs.rule == MATRIX:
            matrix = legs.data.copy()
            np.fill_diagonal(matrix, 0)
            self.symmetric = bool(np.allclose(matrix, matrix.T, rtol=1e-12, atol=0))
            linked = np.isfinite(matrix)
            longest = matrix.max(where=linked, initial=0) or 1.0
            if not linked.all():
                longest = self.missing = matrix[~linked] = 2 * self.stops * longest
            self.whole = bool((matrix % 1 == 0).all())
            legs = legs._replace(data=matrix)
        else:
            self.symmetric, self.whole = True, bool(legs.rounding)
            longest = 2 * legs.scale * np.ptp(legs.data, axis=0).sum() + 2 * self.whole or 1.0
        fixed = [] if closed else [stop for stop in (start, end) if stop is not None]
        bonus = float(np.ceil(3 * longest) if self.whole else 3 * longest)
        self._bonus, self._fixed_ends = bonus, len(fixed)
        self.offset = bonus * len(fixed)  # what a cycle costs less than its walk
        self.has_free_end = not closed and len(fixed) < 2
        self.legs = legs if closed else self._with_hub(legs, bonus, fixed)

    def _with_hub(self, legs: Legs, bonus: float, fixed: list[int]) -> Legs:
        data = np.pad(legs.data, ((0, 1), (0, int(legs.rule == MATRIX))))
        if legs.rule != MATRIX:
            data[fixed, 3] = -bonus
            return legs._replace(data=data, hub=self.stops)
        data[-1, [stop for stop in fixed if self.symmetric or stop == self.start]] = -bonus
        data[[stop for stop in fixed if self.symmetric or stop == self.end], -1] = -bonus
        return legs._replace(data=data)

    def walks(self, orders: Array) -> Array:
        """Any orders of the stops as walks: the fixed ends move to their places."""
        if self.closed or (self.start is None and self.end is None):
            return orders
        rank = np.where(orders == self.start, -1, orders == self.end)
        return np.take_along_axis(orders, rank.argsort(axis=1, kind="stable"), axis=1)

    def cycle(self, order: Array) -> Array:
        walk = self.walks(order[None])[0]
        return (walk if self.closed else np.append(walk, self.stops)).astype(np.int32)

    def walk(self, cycle: Array) -> Array:
        walk = np.roll(cycle, -int((cycle == ((self.start or 0) if self.closed else self.stops)).argmax()))
        if self.closed:
            return walk.astype(np.int64)
        backward = self.symmetric and len(walk) > 2 and (walk[-1] == self.start or walk[1] == self.end)
        return (walk[:0:-1] if backward else walk[1:]).astype(np.int64)

    def leg_costs(self, orders: Array) -> Array:
        walks = self.walks(orders)
        if self.closed and self.stops > 1:
            return costs(self.legs, walks, np.concatenate((walks[:, 1:], walks[:, :1]), axis=1))
        return costs(self.legs, walks[:, :-1], walks[:, 1:])

    @cached_property
    def nodes(self) -> Array:
        return np.arange(self.size)

    def capped(self, cap: float) -> tuple[Array, float]:
        """The matrix with no leg or bonus above `cap`, and its offset.

        No walk is longer under it, so its bounds hold, and a huge number cannot drown the others in rounding.
        """
        legs = self.legs
        matrix = legs.data if legs.rule == MATRIX else costs(legs, self.nodes[:, None], self.nodes)
        return matrix.clip(-cap, cap), min(self._bonus, cap) * self._fixed_ends

    def length(self, cycle: Array) -> float:
        """Of the cycle's walk, with each missing link at its stand-in cost."""
        return float(self.leg_costs(self.walk(cycle)[None]).sum())
