"""A road network as arrays of nodes and straight edges, and the cutting of edges at new junctions."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

import numpy as np
import shapely
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from locopt.core.scores import Array
from locopt.geo.distances import euclidean, geodesic

# As shares of the network's extent: within these, two vertices are one, and a line's end lies on another line.
VERTEX_TOLERANCE = 1e-8
TOUCHING_TOLERANCE = 10 * VERTEX_TOLERANCE
LEAST_SQUARED_LENGTH = 1e-300  # keeps an edge of no length from dividing by 0


@dataclass(frozen=True, eq=False)
class Network:
    """Each edge runs from `ends[:, 0]` to `ends[:, 1]`, and back unless it is `oneway`.

    A place can join only an edge that is `joinable`, which a motorway or a tunnel is not.

    >>> network, _ = Network.of_lines(shapely.linestrings([[(0, 0), (3, 4)], [(3, 4), (3, 6)]]), False)
    >>> network.size, network.length.tolist()
    (3, [5.0, 2.0])
    """

    size: int
    ends: Array
    length: Array
    oneway: Array
    joinable: Array
    xy: Array | None = None
    geographic: bool = False

    @classmethod
    def of_lines(cls, lines: Array, geographic: bool) -> tuple[Network, Array]:
        """Lines joined where they share a vertex, and the line that each edge is part of."""
        vertices, line = shapely.get_coordinates(lines, return_index=True)
        extent = np.ptp(vertices, axis=0).max() or 1
        snapped = (vertices / (VERTEX_TOLERANCE * extent)).round()
        positions = snapped[:, 0] + 1j * snapped[:, 1]  # complex numbers sort faster than rows
        _, first, node = np.unique(positions, return_index=True, return_inverse=True)
        is_edge = (line[:-1] == line[1:]) & (node[:-1] != node[1:])
        network = cls.of_edges(len(first), _consecutive(node)[is_edge], vertices[first], geographic)
        return replace(network, length=network.spans), line[:-1][is_edge]

    @classmethod
    def of_edges(cls, size: int, ends: Array, xy: Array | None, geographic: bool) -> Network:
        """Two-way edges, as yet with no length."""
        return cls(
            size=size,
            ends=ends,
            length=np.zeros(len(ends)),
            oneway=np.zeros(len(ends), bool),
            joinable=np.ones(len(ends), bool),
            xy=xy,
            geographic=geographic,
        )

    def __getitem__(self, edges: Array) -> Network:
        return replace(
            self,
            ends=self.ends[edges],
            length=self.length[edges],
            oneway=self.oneway[edges],
            joinable=self.joinable[edges],
        )

    @property
    def points(self) -> Array:
        assert self.xy is not None
        return self.xy

    def straight_distance(self, origins: Array, targets: Array) -> Array:
        return geodesic(origins, targets) if self.geographic else euclidean(origins, targets)

    def _end_points(self, edges: Array | slice) -> tuple[Array, Array]:
        return self.points[self.ends[edges, 0]], self.points[self.ends[edges, 1]]

    @property
    def spans(self) -> Array:
        """The straight distance between each edge's ends."""
        return self.straight_distance(*self._end_points(slice(None)))

    @cached_property
    def aspect(self) -> Array:
        """Factors that make a step in x about as long as one in y: (cos φ, 1) at the mean latitude φ."""
        if not self.geographic:
            return np.ones(2)
        return np.array([np.cos(np.radians(self.points[:, 1].mean())), 1])

    def arcs(self) -> tuple[Array, Array, Array]:
        """The tails, heads and lengths of the directed arcs. A two-way edge gives two."""
        two_way = ~self.oneway
        tails, heads = np.concatenate([self.ends, self.ends[two_way, ::-1]]).T
        return tails, heads, np.concatenate([self.length, self.length[two_way]])

    def components(self, connection: Literal["weak", "strong"]) -> Array:
        """For each node, the number of its connected component. "weak" ignores one-way streets."""
        tails, heads, _ = self.arcs()
        adjacency = coo_array((np.ones(len(tails)), (tails, heads)), shape=(self.size, self.size))
        return connected_components(adjacency, connection=connection)[1]

    def segments(self) -> Array:
        """The edges as shapes, scaled by `aspect`."""
        return shapely.linestrings(self.points[self.ends] * self.aspect)

    def project(self, edges: Array, xy: Array) -> Array:
        """Where each edge from a to b is nearest to its point p: t = (p - a)·(b - a) / |b - a|², within [0, 1]."""
        start, end = self._end_points(edges)
        direction = (end - start) * self.aspect
        to_point = (xy - start) * self.aspect
        squared_length = np.maximum((direction**2).sum(axis=1), LEAST_SQUARED_LENGTH)
        return np.clip((to_point * direction).sum(axis=1) / squared_length, 0, 1)

    def interpolate(self, edges: Array, shares: Array) -> Array:
        """The points a + t (b - a), for each edge from a to b and its share t."""
        start, end = self._end_points(edges)
        return start + shares[:, None] * (end - start)

    def parallel_edges(self, edges: Array) -> tuple[Array, Array]:
        """Every edge between the same two nodes as one of `edges`, and which of those it matches."""
        node_pair = np.sort(self.ends, axis=1) @ [self.size, 1]
        order = node_pair.argsort(kind="stable")
        first = np.searchsorted(node_pair[order], node_pair[edges], "left")
        last = np.searchsorted(node_pair[order], node_pair[edges], "right")
        matches = np.repeat(np.arange(len(edges)), last - first)
        rank = np.arange(len(matches)) - np.searchsorted(matches, matches)
        return order[first[matches] + rank], matches

    def with_nodes(self, xy: Array) -> tuple[Network, Array]:
        """With further nodes that no edge reaches yet, and their numbers."""
        grown = replace(self, size=self.size + len(xy), xy=np.concatenate([self.points, xy]))
        return grown, np.arange(self.size, grown.size)

    def cut(self, edges: Array, nodes: Array) -> Network:
        """With each of some edges led through a node. The parts share the edge's length."""
        # Three lists of the same entries: every edge's start, the cuts, and every edge's end.
        count = len(self.ends)
        edge = np.concatenate([np.arange(count), edges, np.arange(count)])
        node = np.concatenate([self.ends[:, 0], nodes, self.ends[:, 1]])
        share = np.concatenate([np.zeros(count), self.project(edges, self.points[nodes]), np.ones(count)])

        order = np.lexsort((share, edge))
        is_part = np.diff(edge[order]) == 0
        whole_edge = edge[order][:-1][is_part]
        return replace(
            self[whole_edge],
            ends=_consecutive(node[order])[is_part],
            length=self.length[whole_edge] * np.diff(share[order])[is_part],
        )

    def with_touching_ends_joined(self) -> Network:
        """A line that ends on the side of another meets it there."""
        degree = np.bincount(self.ends.ravel(), minlength=self.size)
        dead_ends = np.flatnonzero(degree == 1)
        tolerance = TOUCHING_TOLERANCE * np.ptp(self.points, axis=0).max()
        tips = shapely.points(self.points[dead_ends] * self.aspect)
        touching, edges = shapely.STRtree(self.segments()).query(tips, "dwithin", tolerance)
        nodes = dead_ends[touching]
        is_other_edge = (self.ends[edges] != nodes[:, None]).all(axis=1)
        return self.cut(edges[is_other_edge], nodes[is_other_edge])

    def crossings(self) -> tuple[Array, Array]:
        """Pairs of edges that cross without a node, and where."""
        segments = self.segments()
        pairs = shapely.STRtree(segments).query(segments, "crosses").T
        pairs = pairs[pairs[:, 0] < pairs[:, 1]]
        meeting = shapely.centroid(shapely.intersection(segments[pairs[:, 0]], segments[pairs[:, 1]]))
        return pairs, shapely.get_coordinates(meeting) / self.aspect


def _consecutive(nodes: Array) -> Array:
    """Each node with the one after it."""
    return np.column_stack([nodes[:-1], nodes[1:]])
