"""The tangent graph (Liu and Arimoto, 1992). A shortest path runs along circles and their common tangents.

A node is a *contact*: a heading on one side of a circle. Each tangent has a contact at either end, and each way
to pass a stop is one too. The edges are the tangents, and the arcs from each contact to the next on its circle.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra

from locopt.core.scores import Array
from locopt.problems.path.data.arcs import Arcs
from locopt.problems.path.data.obstacles import Obstacles
from locopt.problems.path.data.vectors import FULL_TURN, TINY, runs_of, vectors
from locopt.problems.path.engines.tangents import LEFT, are_free_arcs, free_tangents

NUDGE = 1e-12  # radians, so that at one heading a path arrives on a circle before it leaves


class Gates(NamedTuple):
    """The ways to pass the stops. Gates of one `pose` are one position and heading on different circles."""

    stop: Array
    circle: Array
    side: Array
    heading: Array
    pose: Array


class Route(NamedTuple):
    """A path through a tangent graph, with the section and the circle of each of its arcs."""

    arcs: Arcs
    sections: Array
    circles: Array

    @property
    def stops(self) -> Array:
        """Where each section begins, and where the last one ends."""
        is_first = np.diff(self.sections, prepend=-1) > 0
        return np.vstack((self.arcs.entries[is_first], self.arcs.exits[-1]))


class Unreachable(Exception):
    """No path of the graph leads to this stop."""

    def __init__(self, stop: int) -> None:
        super().__init__(stop)
        self.stop = stop


class _Contacts(NamedTuple):
    node: Array
    circle: Array
    side: Array
    heading: Array
    angle: Array  # grows as a path runs round that side of the circle


class _Edges(NamedTuple):
    tails: Array
    heads: Array
    lengths: Array


def shortest_route(
    obstacles: Obstacles, circles: Array, gates: Gates, may_go_on: Callable[[], bool], *, smooth: bool
) -> Route:
    """The shortest path through a gate of each stop in turn. Raises Unreachable or WorkLimitReached."""
    tangents = free_tangents(obstacles, circles, may_go_on)
    if smooth:  # coming back to the start, or leaving the goal, would be a sharp turn
        start = gates.circle[gates.stop.argmin()]
        goal = gates.circle[gates.stop.argmax()]
        tangents = tangents[(tangents["target"] != start) & (tangents["source"] != goal)]

    # Tangent k runs from node k to node count + k, and is edge k. The gates' nodes and the arcs' edges follow.
    count = len(tangents)
    gate_nodes = 2 * count + gates.pose
    contacts = _contacts(circles, tangents, gates, gate_nodes)
    arcs, arc_starts, arc_ends = _free_arcs(obstacles, circles, contacts)
    edges = _Edges(
        tails=np.concatenate((np.arange(count), contacts.node[arc_starts])),
        heads=np.concatenate((count + np.arange(count), contacts.node[arc_ends])),
        lengths=np.concatenate((tangents["length"], np.abs(arcs.radii) * arcs.sweeps)),
    )

    # Arcs that follow each other in one section are on one circle, so they become one.
    first_arcs = []
    sweeps = []
    sections = []
    for section, used in enumerate(_shortest_through_gates(edges, gate_nodes, gates.stop)):
        for start, end in runs_of(used >= count):
            pieces = used[start:end] - count
            first_arcs.append(pieces[0])
            sweeps.append(arcs.sweeps[pieces].sum())
            sections.append(section)
    return Route(
        arcs=arcs.take(np.array(first_arcs))._replace(sweeps=np.array(sweeps)),
        sections=np.array(sections),
        circles=contacts.circle[arc_starts[first_arcs]],
    )


def _contacts(circles: Array, tangents: Array, gates: Gates, gate_nodes: Array) -> _Contacts:
    """The tangents' departures, then their arrivals, and then the gates."""
    count = len(tangents)
    circle = np.concatenate((tangents["source"], tangents["target"], gates.circle))
    side = np.concatenate((tangents["source_side"], tangents["target_side"], gates.side))
    side[circles["radius"][circle] == 0] = LEFT  # a point has only one side
    heading = np.concatenate((tangents["heading"], tangents["heading"], gates.heading))
    nudge = np.repeat([NUDGE, -NUDGE, 0], [count, count, len(gate_nodes)])
    return _Contacts(
        node=np.concatenate((np.arange(2 * count), gate_nodes)),
        circle=circle,
        side=side,
        heading=heading,
        angle=(side * heading + nudge) % FULL_TURN,
    )


def _free_arcs(obstacles: Obstacles, circles: Array, contacts: _Contacts) -> tuple[Arcs, Array, Array]:
    """The free arcs from each contact to the next on its side of its circle, and the contacts at their ends."""
    ring = 2 * contacts.circle + (contacts.side == LEFT)  # one number for each side of each circle
    starts = np.lexsort((contacts.angle, ring))
    ring = ring[starts]
    is_last_on_ring = np.diff(ring, append=-1) != 0
    first_on_ring = starts[np.searchsorted(ring, ring)]
    ends = np.where(is_last_on_ring, first_on_ring, np.roll(starts, -1))

    circle = contacts.circle[starts]
    arcs = Arcs(
        centres=vectors(circles)[circle],
        radii=contacts.side[starts] * circles["radius"][circle],
        headings=contacts.heading[starts],
        sweeps=(contacts.angle[ends] - contacts.angle[starts]) % FULL_TURN,
    )
    usable = are_free_arcs(obstacles, arcs) & (contacts.node[starts] != contacts.node[ends])
    return arcs.take(usable), starts[usable], ends[usable]


def _shortest_through_gates(edges: _Edges, gate_nodes: Array, gate_stops: Array) -> list[Array]:
    """The edges of each section, by one run of Dijkstra's algorithm for each.

    A section starts from an extra node, which leads to each gate of its stop at the length that reaching it took.
    """
    source = int(max(gate_nodes.max(), edges.heads.max(initial=0))) + 1
    goal = gate_stops.max()
    distances = np.zeros(source + 1)
    trees = []
    for stop in range(goal):
        entrances = np.unique(gate_nodes[gate_stops == stop])
        entrances = entrances[np.isfinite(distances[entrances])]
        tails = np.concatenate((edges.tails, np.full(len(entrances), source)))
        heads = np.concatenate((edges.heads, entrances))
        lengths = np.concatenate((edges.lengths, distances[entrances])) + TINY
        graph = csr_array((lengths, (tails, heads)), shape=(source + 1, source + 1))
        distances, predecessors = dijkstra(graph, indices=source, return_predecessors=True)
        trees.append(predecessors)
        if np.isinf(distances[gate_nodes[gate_stops == stop + 1]]).all():
            raise Unreachable(stop + 1)

    # Walk back from the goal. An edge is looked up by the one number that its two nodes make.
    keys = edges.tails * source + edges.heads
    by_key = keys.argsort()
    arrivals = gate_nodes[gate_stops == goal]
    node = arrivals[distances[arrivals].argmin()]
    sections = []
    for predecessors in reversed(trees):
        walked = [node]
        while predecessors[node] != source:
            node = predecessors[node]
            walked.append(node)
        nodes = np.array(walked[::-1], np.int64)
        sections.append(by_key[np.searchsorted(keys, nodes[:-1] * source + nodes[1:], sorter=by_key)])
    return sections[::-1]
