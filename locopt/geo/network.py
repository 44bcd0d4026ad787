"""A road network as arrays of nodes and straight edges, and the cutting of edges at new junctions."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import shapely
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from locopt.core.scores import Array
from locopt.geo.distances import euclidean, geodesic

TOUCHING = 1e-8  # as a share of the network's extent


@dataclass(frozen=True, eq=False)
class Network:
    """Each edge runs from `ends[:, 0]` to `ends[:, 1]`, and back unless it is `oneway`.

    A place can join only an edge that is `joinable`, which a motorway or a tunnel is not.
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
        xy, line = shapely.get_coordinates(lines, return_index=True)
        grain = TOUCHING * (np.ptp(xy, axis=0).max() or 1)
        _, first, node = np.unique((xy / grain).round() @ [1, 1j], return_index=True, return_inverse=True)
        kept = (line[:-1] == line[1:]) & (node[:-1] != node[1:])
        ends = np.c_[node[:-1], node[1:]][kept]
        network = cls.of_edges(len(first), ends, xy[first], geographic)
        return replace(network, length=network.spans), line[:-1][kept]

    @classmethod
    def of_edges(cls, size: int, ends: Array, xy: Array | None, geographic: bool) -> Network:
        """Two-way edges, as yet with no length."""
        return cls(
            size,
            ends,
            np.zeros(len(ends)),
            np.zeros(len(ends), bool),
            np.ones(len(ends), bool),
            xy,
            geographic,
        )

    def __getitem__(self, edges: Array) -> Network:
        keys = ("ends", "length", "oneway", "joinable")
        return replace(self, **{key: getattr(self, key)[edges] for key in keys})

    @property
    def points(self) -> Array:
        assert self.xy is not None
        return self.xy

    def apart(self, a: Array, b: Array) -> Array:
        return (geodesic if self.geographic else euclidean)(a, b)

    @property
    def spans(self) -> Array:
        """The straight distance between each edge's ends."""
        return self.apart(self.points[self.ends[:, 0]], self.points[self.ends[:, 1]])

    @cached_property
    def squeeze(self) -> Array:
        """Factors that make a step in x about as long as one in y."""
        return np.array([np.cos(np.radians(self.points[:, 1].mean())) if self.geographic else 1, 1])

    def arcs(self) -> tuple[Array, Array, Array]:
        both = ~self.oneway
        tails, heads = np.r_[self.ends, self.ends[both, ::-1]].T
        return tails, heads, np.r_[self.length, self.length[both]]

    def pieces(self, connection: str) -> Array:
        """For each node, the number of its piece: "weak" ignores one-way streets, and "strong" does not."""
        tails, heads, _ = self.arcs()
        links = coo_array((np.ones(len(tails)), (tails, heads)), shape=(self.size, self.size))
        return connected_components(links, connection=connection)[1]

    def segments(self) -> Array:
        return shapely.linestrings(self.points[self.ends] * self.squeeze)

    def along(self, edges: Array, xy: Array) -> Array:
        """How far along each edge, from 0 to 1, it comes nearest to a point."""
        start, end = (self.points[self.ends[edges, side]] for side in (0, 1))
        step, toward = (end - start) * self.squeeze, (xy - start) * self.squeeze
        return np.clip((toward * step).sum(axis=1) / np.maximum((step**2).sum(axis=1), 1e-300), 0, 1)

    def spots(self, edges: Array, shares: Array) -> Array:
        """The points that lie so far along some edges."""
        start, end = (self.points[self.ends[edges, side]] for side in (0, 1))
        return start + shares[:, None] * (end - start)

    def twins(self, edges: Array) -> tuple[Array, Array]:
        """Every edge between the same two nodes as one of `edges`, and which of those it matches."""
        pairs = np.sort(self.ends, axis=1) @ [self.size, 1]
        order = pairs.argsort(kind="stable")
        first, last = (np.searchsorted(pairs[order], pairs[edges], side) for side in ("left", "right"))
        matches = np.repeat(np.arange(len(edges)), last - first)
        rank = np.arange(len(matches)) - np.searchsorted(matches, matches)
        return order[first[matches] + rank], matches

    def with_nodes(self, xy: Array) -> tuple[Network, Array]:
        grown = replace(self, size=self.size + len(xy), xy=np.r_[self.points, xy])
        return grown, np.arange(self.size, grown.size)

    def cut(self, edges: Array, nodes: Array) -> Network:
        """With each of some edges led through a node. The parts share the edge's length."""
        every = np.arange(len(self.ends))
        edge = np.r_[every, edges, every]
        share = np.r_[np.zeros(len(every)), self.along(edges, self.points[nodes]), np.ones(len(every))]
        order = np.lexsort((share, edge))
        edge, share, node = edge[order], share[order], np.r_[self.ends[:, 0], nodes, self.ends[:, 1]][order]
        kept = edge[:-1] == edge[1:]
        ends, whole = np.c_[node[:-1], node[1:]][kept], edge[:-1][kept]
        length = self.length[whole] * np.diff(share)[kept]
        return replace(self[whole], ends=ends, length=length)

    def with_touching_ends_joined(self) -> Network:
        """A line that ends on the side of another meets it there."""
        loose = np.flatnonzero(np.bincount(self.ends.ravel(), minlength=self.size) == 1)
        near = 10 * TOUCHING * np.ptp(self.points, axis=0).max()
        tips = shapely.points(self.points[loose] * self.squeeze)
        tip, edge = shapely.STRtree(self.segments()).query(tips, "dwithin", near)
        other = (self.ends[edge] != loose[tip, None]).all(axis=1)
        return self.cut(edge[other], loose[tip[other]])

    def crossings(self) -> tuple[Array, Array]:
        """Pairs of edges that cross without a node, and where."""
        segments = self.segments()
        pairs = shapely.STRtree(segments).query(segments, "crosses").T
        pairs = pairs[pairs[:, 0] < pairs[:, 1]]
        meeting = shapely.centroid(shapely.intersection(segments[pairs[:, 0]], segments[pairs[:, 1]]))
        return pairs, shapely.get_coordinates(meeting) / self.squeeze
