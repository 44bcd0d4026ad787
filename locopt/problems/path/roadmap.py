"""Coarse searches along different routes, to seed the swarm."""

from __future__ import annotations

from collections.abc import Callable
from itertools import pairwise

import numpy as np
from numpy.random import Generator
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra
from scipy.spatial import Delaunay, KDTree

from locopt.core.scores import Array

Costs = Callable[[Array, Array], Array]  # of segments, and infinite where one is blocked
LOOK_AHEAD = 60  # nodes of a route that one shortcut may skip


def lattice(low: Array, high: Array, count: int) -> Array:
    return low + (high - low) * (np.indices((count, count)).reshape(2, -1).T + 0.5) / count


def beside(corners: Array, gap: float) -> Array:
    """Points just off each corner, close enough together to lead round it."""
    outward = np.c_[np.cos(angle := np.arange(8) * np.pi / 4 + np.pi / 8), np.sin(angle)]
    corner, way = np.nonzero(np.maximum(corners[:, 3:5] @ outward.T, corners[:, 5:7] @ outward.T) < 0.3)
    return corners[corner, :2] + (1.09 * corners[corner, 2:3] + gap) * outward[way]


def spread(route: Array, count: int) -> Array:
    """The `count` waypoints between a route's ends: its own, and more on its longest segments."""
    while len(route) < count + 2:
        longest = np.linalg.norm(np.diff(route, axis=0), axis=1).argmax()
        route = np.insert(route, longest + 1, route[longest : longest + 2].mean(axis=0), axis=0)
    return route[np.linspace(0, len(route) - 1, count + 2).round().astype(int)][1:-1]


class Roadmap:
    """Points joined to their neighbours where the way is free. The first points are the stops."""

    def __init__(self, stops: Array, points: Array, neighbours: int, costs: Costs) -> None:
        self.stops, self.points = len(stops), np.r_[stops, points]
        flat, size = self.points[:, :2], len(self.points)
        near = KDTree(flat).query(flat, min(neighbours + 1, size))[1]
        seen = KDTree(flat).query(stops[:, :2], min(40 * neighbours, size))[1]
        triangles = Delaunay(flat, qhull_options="QJ").simplices
        tails = np.r_[
            np.repeat(np.arange(size), near.shape[1]),
            np.repeat(np.arange(len(stops)), seen.shape[1]),
            triangles.ravel(),
        ]
        heads = np.r_[near.ravel(), seen.ravel(), np.roll(triangles, 1, axis=1).ravel()]
        tails, heads = np.divmod(np.unique(np.minimum(tails, heads) * size + np.maximum(tails, heads)), size)
        lengths = costs(self.points[tails], self.points[heads])
        free = np.isfinite(lengths) & (tails != heads)
        self.ends, self.lengths = (tails[free], heads[free]), lengths[free] + 1e-300

    def best_stops(self, counts: list[int]) -> Array:
        """The stops come in groups of these sizes. One from each group, so that the route is shortest."""
        graph = csr_array((self.lengths, self.ends), (len(self.points),) * 2)
        apart = dijkstra(graph, False, range(self.stops))[:, : self.stops]
        groups = np.split(np.arange(self.stops), np.cumsum(counts)[:-1])
        reached = [np.zeros(counts[0])]
        for before, after in pairwise(groups):
            reached.append((reached[-1][:, None] + apart[np.ix_(before, after)]).min(axis=0))
        chosen = [groups[-1][reached[-1].argmin()]]
        for group, lengths in zip(groups[-2::-1], reached[-2::-1], strict=True):
            chosen.append(group[(lengths + apart[group, chosen[-1]]).argmin()])
        return self.points[chosen[::-1]]

    def routes(self, costs: Costs, rng: Generator | None = None) -> list[Array] | None:
        """A polyline for each leg. With `rng`, random districts count as dearer, so that routes differ."""
        lengths = self.lengths
        if rng is not None:
            districts = KDTree(self.points[rng.integers(len(self.points), size=30), :2]).query(
                self.points[:, :2]
            )[1]
            lengths = lengths * rng.lognormal(0, 0.5, 30)[districts[self.ends[0]]]
        graph = csr_array((lengths, self.ends), (len(self.points),) * 2)
        legs = []
        for leg, before in enumerate(dijkstra(graph, False, range(self.stops - 1), True)[1]):
            nodes = [leg + 1]
            while nodes[-1] != leg:
                if before[nodes[-1]] < 0:
                    return None
                nodes.append(before[nodes[-1]])
            legs.append(_shortened(self.points[nodes[::-1]], costs))
        return legs


def _shortened(route: Array, costs: Costs) -> Array:
    """The cheapest way along a route when its points may be skipped."""
    first, skip = np.indices((len(route), LOOK_AHEAD)).reshape(2, -1)
    first, last = first[first + skip + 1 < len(route)], (first + skip + 1)[first + skip + 1 < len(route)]
    lengths = costs(route[first], route[last])
    free = np.isfinite(lengths)
    toll = 0.01 * lengths[last == first + 1].mean() + 1e-300  # prefers fewer waypoints
    before = dijkstra(
        csr_array((lengths[free] + toll, (first[free], last[free])), (len(route),) * 2), True, 0, True
    )[1]
    kept = [len(route) - 1]
    while kept[-1] > 0:
        kept.append(max(before[kept[-1]], 0))
    return route[kept[::-1]]
