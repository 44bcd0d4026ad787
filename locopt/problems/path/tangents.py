"""The tangent graph. A shortest path runs along circles round the obstacles' corners, and their tangents."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra

from locopt.core.compiled import hot, switch
from locopt.core.scores import Array
from locopt.problems.path.arcs import SWEEP
from locopt.problems.path.collisions import TOLERANCE, Field, arc_is_free, intrusion

TURN = 2 * np.pi


class Gates(NamedTuple):
    """The ways to pass the stops. Rows of one `state` are one position and heading on different circles."""

    stop: Array
    circle: Array
    side: Array
    heading: Array
    state: Array


@hot
def faces_out(circles: Array, circle: int, x: float, y: float) -> bool:
    """Whether a touch in this direction is clear of the two edges that meet at the circle's corner."""
    return (
        max(x * circles[circle, 3] + y * circles[circle, 4], x * circles[circle, 5] + y * circles[circle, 6])
        <= 1e-9
    )


@hot
def fill_tangents(field: Field, circles: Array, first: int, out: Array) -> int:
    """The free tangents from one circle to the later ones: both circles, both sides, heading and length."""
    count = 0
    for second in range(first + 1, len(circles)):
        east, north = circles[second, 0] - circles[first, 0], circles[second, 1] - circles[first, 1]
        apart2 = east * east + north * north
        for way in range(4):
            side, other_side = 1 - 2 * (way // 2), 1 - 2 * (way % 2)
            radius, other = side * circles[first, 2], other_side * circles[second, 2]
            change = other - radius
            if (side < 0 and not radius) or (other_side < 0 and not other):
                continue
            if not apart2 and (radius or other):
                continue
            if apart2 < change * change - 2 * TOLERANCE * field.scale * abs(change):
                continue
            length = math.sqrt(max(apart2 - change * change, 0.0))
            x, y = 1.0, 0.0  # two stops at one spot are joined by no length, in any direction
            if apart2:
                x, y = (length * east + change * north) / apart2, (length * north - change * east) / apart2
            if not (
                faces_out(circles, first, side * y, -side * x)
                and faces_out(circles, second, other_side * y, -other_side * x)
            ):
                continue
            a = circles[first, 0] + radius * y, circles[first, 1] - radius * x, 0.0
            b = circles[second, 0] + other * y, circles[second, 1] - other * x, 0.0
            if not intrusion(field, a, b, switch(True)):
                out[count, 0], out[count, 1], out[count, 2], out[count, 3] = first, second, side, other_side
                out[count, 4], out[count, 5] = math.atan2(y, x), length
                count += 1
    return count


@hot
def fill_free(field: Field, arcs: Array, free: Array) -> None:
    for k in range(len(arcs)):
        radius, sweep = arcs[k, 2], arcs[k, 4]
        start = arcs[k, 3] - math.pi / 2 if radius > 0 else arcs[k, 3] + math.pi / 2 - sweep
        free[k] = not radius or arc_is_free(field, arcs[k, 0], arcs[k, 1], abs(radius), start, sweep)


def free_tangents(field: Field, circles: Array, going_on: Callable[[], object]) -> Array:
    """In both directions. Raises TimeoutError if told to stop."""
    found, out = [], np.empty((4 * len(circles), 6))
    for first in range(len(circles)):
        found.append(out[: fill_tangents(field, circles, first, out)].copy())
        if first % 16 == 15 and not going_on():
            raise TimeoutError
    forward = np.concatenate(found)
    return np.r_[forward, forward[:, [1, 0, 3, 2, 4, 5]] * (1, 1, -1, -1, 1, 1) + (0, 0, 0, 0, np.pi, 0)]


def shortest(
    field: Field, circles: Array, gates: Gates, smooth: bool, going_on: Callable[[], object]
) -> tuple[Array | None, Array, int]:
    """The arcs of the shortest path through a gate of each stop, and their circles; or the stop not reached.

    `circles` holds centres, radii, and the directions of the two edges at each corner.
    """
    tangents = free_tangents(field, circles, going_on)
    if smooth:  # coming back to the start, or leaving the goal, would be a sharp turn
        ends = gates.circle[[gates.stop.argmin(), gates.stop.argmax()]]
        tangents = tangents[(tangents[:, 1] != ends[0]) & (tangents[:, 0] != ends[1])]
    # A node is a heading on a circle that is run one way round: a departure, an arrival or a gate.
    count = len(tangents)
    circle = np.r_[tangents[:, 0], tangents[:, 1], gates.circle].astype(int)
    side = np.where(circles[circle, 2] > 0, np.r_[tangents[:, 2], tangents[:, 3], gates.side], 1)
    heading = np.r_[tangents[:, 4], tangents[:, 4], gates.heading]
    node = np.r_[np.arange(2 * count), 2 * count + gates.state]
    nudge = np.repeat([1e-12, -1e-12, 0], [count, count, len(gates.stop)])  # arrive before leaving
    ring, angle = 2 * circle + (side > 0), (side * heading + nudge) % TURN
    here = np.lexsort((angle, ring))
    last = np.r_[ring[here][1:] != ring[here][:-1], True]
    there = np.where(last, here[np.searchsorted(ring[here], ring[here])], np.roll(here, -1))
    arcs = np.c_[
        circles[circle[here], :2],
        (side * circles[circle, 2])[here],
        heading[here],
        (angle[there] - angle[here]) % TURN,
    ]
    fill_free(field, arcs, free := np.empty(len(arcs), bool))
    free &= node[here] != node[there]
    here, there, arcs = here[free], there[free], arcs[free]
    tails, heads = np.r_[np.arange(count), node[here]], np.r_[count + np.arange(count), node[there]]
    lengths = np.r_[tangents[:, 5], np.abs(arcs[:, 2]) * arcs[:, SWEEP]]
    steps, missed = _through_gates(tails, heads, lengths, 2 * count + gates.state, gates.stop)
    if missed:
        return None, np.empty(0, int), missed
    rows, used = [], []
    for leg, edges in enumerate(steps):
        on_arc = edges >= count
        for run in np.split(edges, np.flatnonzero(np.diff(on_arc)) + 1):
            if run[0] >= count:
                rows.append([*arcs[run[0] - count, :SWEEP], arcs[run - count, SWEEP].sum(), leg])
                used.append(circle[here[run[0] - count]])
    return np.array(rows), np.array(used), 0


def _through_gates(
    tails: Array, heads: Array, lengths: Array, gates: Array, stops: Array
) -> tuple[list[Array], int]:
    """The edges of each leg. A leg starts from every gate of its stop, at the length that reaching it took."""
    source = int(max(gates.max(), heads.max(initial=0))) + 1
    reached, before = np.zeros(source + 1), []
    for stop in range(stops.max()):
        opened = np.unique(gates[stops == stop])
        opened = opened[np.isfinite(reached[opened])]
        ends = np.r_[tails, np.full(len(opened), source)], np.r_[heads, opened]
        graph = csr_array((np.r_[lengths, reached[opened]] + 1e-300, ends), (source + 1, source + 1))
        reached, predecessors = dijkstra(graph, indices=source, return_predecessors=True)
        before.append(predecessors)
        if np.isinf(reached[gates[stops == stop + 1]]).all():
            return [], stop + 1
    codes = tails * source + heads
    order = codes.argsort()
    arrivals = gates[stops == stops.max()]
    at = int(arrivals[reached[arrivals].argmin()])
    steps: list[Any] = []
    for predecessors in reversed(before):
        nodes = [at]
        while predecessors[nodes[-1]] != source:
            nodes.append(predecessors[nodes[-1]])
        path, at = np.array(nodes[::-1], np.int64), nodes[-1]
        steps.insert(0, order[np.searchsorted(codes, path[:-1] * source + path[1:], sorter=order)])
    return steps, 0
