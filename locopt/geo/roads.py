"""Distances along a road network."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import shapely
from scipy.spatial import KDTree

from locopt.core.errors import InputError
from locopt.core.exhibits import Layer, Source
from locopt.core.scores import Array
from locopt.core.text import Text, figure, listed
from locopt.geo.distances import Metric, Units
from locopt.geo.network import Network
from locopt.geo.places import Places
from locopt.geo.shortest import Graph, Tree, trees

PATHS = Text("shortest paths along the roads", "路网上的最短路长度")
ACCESS = Text("{}, with a straight way from each place to them", "{}（含各点到路网的直线接入段）")
FAR_OFF = 0.1  # as a share of the network's extent: the default limit on a place's way to the roads


class Roads(Metric):
    """`junctions` are the network's first nodes. Only where edges are `drawn` as they run can one be joined midway.

    `access` is the longest way from a place to the roads, in the unit of the coordinates.
    """

    def __init__(
        self,
        network: Network,
        junctions: Places,
        units: Units,
        sources: tuple[Source, ...],
        drawn: bool,
        access: float | None,
    ) -> None:
        self.network, self.junctions, self.units, self.sources = network, junctions, units, sources
        timed = units.label == "min"
        self.name = self._paths = (
            Text("the quickest times along the roads", "路网上的最短通行时间") if timed else PATHS
        )
        self._original, self._drawn, self._access = network, drawn, access
        self._doors: dict[tuple[float, ...], int] = {}  # the node of each place that was joined
        self._graphs: dict[bool, Graph] = {}

    def locate(self, places: Places) -> Places:
        """A place is at its `node`, or else joined by its coordinates, or else at the node with its id."""
        if places.nodes is None and places.xy is not None and self.network.xy is not None:
            return replace(places, nodes=self._joined(places))
        labels = places.ids if places.nodes is None else places.nodes
        if unknown := [label for label in labels if label not in self.junctions.row_of]:
            raise InputError(
                f"{places.label}: {listed(unknown)} is no node of {self.sources[0].file}. Name the column of "
                'road nodes, as in node = "...", or give both the places and the nodes their coordinates.'
            )
        nodes = np.array([self.junctions.row_of[label] for label in labels], int)
        if self.network.xy is None:
            return replace(places, nodes=nodes)
        return replace(places, nodes=nodes, xy=self.network.xy[nodes], system=self.junctions.system)

    def every_node(self) -> Places:
        return replace(self.junctions, nodes=np.arange(len(self.junctions)))

    def _feet(self, xy: Array) -> tuple[Network, Array]:
        """The network with a node where it comes nearest to each point, and those nodes."""
        network = self.network
        if not self._drawn:
            used = np.unique(self._original.ends)
            return network, used[
                KDTree(network.points[used] * network.squeeze).query(xy * network.squeeze)[1]
            ]
        roads = np.flatnonzero(network.joinable)
        tree = shapely.STRtree(network[roads].segments())
        edges = roads[tree.nearest(shapely.points(xy * network.squeeze))]
        share, (start, end) = network.along(edges, xy), network.ends[edges].T
        inside = (share > 1e-9) & (share < 1 - 1e-9)
        spots = network.points[start] + share[:, None] * (network.points[end] - network.points[start])
        spots, first, which = np.unique(spots[inside], axis=0, return_index=True, return_inverse=True)
        network, added = network.with_nodes(spots)
        feet = np.where(share < 0.5, start, end)
        feet[inside] = added[which.ravel()]
        return network.cut(edges[inside][first], added), feet

    def _joined(self, places: Places) -> Array:
        """Each place gets a node of its own, and a straight way from there to the roads."""
        keys = list(map(tuple, places.points.tolist()))
        rows = list({key: row for row, key in enumerate(keys) if key not in self._doors}.values())
        if rows:
            xy, spans = places.points[rows], self._original.spans
            network, feet = self._feet(xy)
            ways = network.apart(xy, network.points[feet])
            self._refuse_far_off(places[rows], ways, spans)
            # Lengths need not be in the map's unit, so the way is measured as the usual road is.
            usual = (spans > 0) & np.isfinite(self._original.length)
            pace = np.median(self._original.length[usual] / spans[usual]) if usual.any() else 1.0
            network, doors = network.with_nodes(xy)
            self.network = replace(
                network,
                ends=np.r_[network.ends, np.c_[feet, doors]],
                length=np.r_[network.length, pace * ways],
                oneway=np.r_[network.oneway, np.zeros(len(doors), bool)],
                joinable=np.r_[network.joinable, np.zeros(len(doors), bool)],
            )
            self._doors |= {keys[row]: door for row, door in zip(rows, doors.tolist(), strict=True)}
            self._graphs.clear()
            if ways.max() > 1e-6 * spans.max():
                self.name = ACCESS.format(self._paths)
        return np.array([self._doors[key] for key in keys], int)

    def _refuse_far_off(self, places: Places, ways: Array, spans: Array) -> None:
        points = self._original.points
        extent = float(self._original.apart(points.min(axis=0), points.max(axis=0)))
        limit = max(FAR_OFF * extent, np.median(spans) / 2) if self._access is None else self._access
        if len(far := np.flatnonzero(ways > limit)):
            unit = " km" if self.network.geographic else ""
            named = (
                f"{name} ({figure(ways[row], 3)}{unit})"
                for row, name in zip(far, places.titles(far), strict=True)
            )
            raise InputError(
                f"{places.label}: more than {figure(limit, 3)}{unit} from the roads: {listed(named)}. "
                "Check their coordinates and `crs`, and that x and y are not swapped; or raise distance.access."
            )

    def _graph(self, backward: bool) -> Graph:
        if backward not in self._graphs:
            tails, heads, lengths = self.network.arcs()
            ends = (heads, tails) if backward else (tails, heads)
            self._graphs[backward] = Graph.of(self.network.size, *ends, lengths)
        return self._graphs[backward]

    @staticmethod
    def _sides(origins: Places, targets: Places) -> tuple[bool, Array, Array]:
        """Search from the side with fewer nodes: whether that is backward, its nodes, and the other's."""
        assert origins.nodes is not None and targets.nodes is not None
        backward = len(np.unique(targets.nodes)) < len(np.unique(origins.nodes))
        return (True, targets.nodes, origins.nodes) if backward else (False, origins.nodes, targets.nodes)

    def raw_matrix(self, origins: Places, targets: Places) -> Array:
        backward, near, far = self._sides(origins, targets)
        found = np.empty((len(near), len(far)))
        for row, tree in enumerate(trees(self._graph(backward), near, [far] * len(near))):
            found[row] = tree.distance[far]
        return found.T if backward else found

    def _ways(self, origins: Places, targets: Places) -> Iterator[tuple[int, int, Tree, bool]]:
        backward, near, far = self._sides(origins, targets)
        order = near.argsort(kind="stable")
        sources, first = np.unique(near[order], return_index=True)
        groups = np.split(order, first[1:]) if len(order) else []
        for rows, tree in zip(
            groups, trees(self._graph(backward), sources, [far[r] for r in groups]), strict=True
        ):
            yield from ((row, far[row], tree, backward) for row in rows)

    def raw_pairs(self, origins: Places, targets: Places) -> Array:
        found = np.empty(len(origins))
        for row, end, tree, _ in self._ways(origins, targets):
            found[row] = tree.distance[end]
        return found

    def lines(self, origins: Places, targets: Places) -> Array:
        lines = super().lines(origins, targets)
        for row, end, tree, backward in self._ways(origins, targets) if self.network.xy is not None else ():
            nodes = [end]
            while np.isfinite(tree.distance[end]) and tree.parent[nodes[-1]] >= 0:
                nodes.append(tree.parent[nodes[-1]])
            if len(nodes) > 1:
                lines[row] = shapely.linestrings(self.network.points[nodes if backward else nodes[::-1]])
        return lines

    def backdrop(self) -> list[Layer]:
        if self._original.xy is None:
            return []
        edges = shapely.linestrings(self._original.xy[self._original.ends])
        return [Layer(role="road", shapes=[shapely.line_merge(shapely.multilinestrings(edges))])]
