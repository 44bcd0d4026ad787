"""Exact tests of whole segments against obstacles. No point along a segment is merely sampled."""

from __future__ import annotations

import math
from typing import Any

import numpy as np

from locopt.core.compiled import hot, inlined
from locopt.core.scores import Array
from locopt.problems.path.data.obstacles import EPSILON, Grid, Obstacles, Rectangle
from locopt.problems.path.data.vectors import TINY, Point

CONTACT_PENALTY = 0.05  # what any contact counts for, however shallow, as a share of the scene's size

Flat = tuple[float, float]


@inlined
def _orientation(tail: Flat, head: Flat, point: Flat) -> float:
    """(head − tail) × (point − tail), which is positive where the point is on the left."""
    return (head[0] - tail[0]) * (point[1] - tail[1]) - (head[1] - tail[1]) * (point[0] - tail[0])


@inlined
def _squared_distance(point: Flat, tail: Flat, head: Flat) -> float:
    """The least |tail + t (head − tail) − point|² for t in [0, 1]."""
    dx = head[0] - tail[0]
    dy = head[1] - tail[1]
    t = ((point[0] - tail[0]) * dx + (point[1] - tail[1]) * dy) / (dx * dx + dy * dy + TINY)
    t = min(max(t, 0.0), 1.0)
    return (tail[0] + t * dx - point[0]) ** 2 + (tail[1] + t * dy - point[1]) ** 2


@inlined
def distance_outside(bounds: Rectangle, x: float, y: float, epsilon: float) -> float:
    """How far a point is outside the bounds, along the axis on which it is farthest."""
    beyond = max(bounds.xmin - x, x - bounds.xmax, bounds.ymin - y, y - bounds.ymax)
    return max(beyond - epsilon, 0.0)


@inlined
def cell_of(grid: Grid, x: float, y: float) -> tuple[int, int]:
    """The column and the row of the cell nearest to a point."""
    column = int((x - grid.x) / grid.cell)
    row = int((y - grid.y) / grid.cell)
    return min(max(column, 0), grid.columns - 1), min(max(row, 0), grid.rows - 1)


@hot
def _penetration(capsule: Any, a: Point, b: Point, epsilon: float) -> tuple[float, float]:
    """How deep the segment ab goes into a capsule, and where it crosses a polygon's edge.

    The depth is (radius − distance between the two segments)⁺. Where they cross, the height by which the
    crossing is under the top is added, which leads a search upwards.

    The second number is +t where a + t (b − a) leaves a polygon that fills all altitudes, −t where it enters
    one, and otherwise 0.
    """
    if max(a[2], b[2]) <= capsule.base or min(a[2], b[2]) >= capsule.top:
        return 0.0, 0.0

    # Only the part pq that is at the capsule's altitudes counts.
    climb = b[2] - a[2]
    t_p = 0.0
    t_q = 1.0
    if climb != 0:
        t_base = (capsule.base - a[2]) / climb
        t_top = (capsule.top - a[2]) / climb
        t_p = max(min(t_base, t_top), 0.0)
        t_q = min(max(t_base, t_top), 1.0)
    p = (a[0] + t_p * (b[0] - a[0]), a[1] + t_p * (b[1] - a[1]))
    q = (a[0] + t_q * (b[0] - a[0]), a[1] + t_q * (b[1] - a[1]))
    tail = (capsule.x1, capsule.y1)
    head = (capsule.x2, capsule.y2)

    # Two segments cross if the ends of each are on opposite sides of the other.
    side_of_p = _orientation(tail, head, p)
    side_of_q = _orientation(tail, head, q)
    straddles_edge = (side_of_p > 0) != (side_of_q > 0)
    if straddles_edge and (_orientation(p, q, tail) > 0) != (_orientation(p, q, head) > 0):
        t = side_of_p / (side_of_p - side_of_q)
        crossing = (p[0] + t * (q[0] - p[0]), p[1] + t * (q[1] - p[1]))
        # Rounding can make segments in one line seem to cross, so the crossing itself must lie on the edge.
        if _squared_distance(crossing, tail, head) < capsule.radius**2:
            if capsule.top < np.inf:
                under_top = capsule.top - a[2] - (t_p + t * (t_q - t_p)) * climb
                return capsule.radius + max(under_top, 0.0), 0.0
            if capsule.of_polygon and capsule.base == -np.inf:
                return capsule.radius, t if side_of_p > 0 else -t
            return capsule.radius, 0.0

    # Segments that do not cross are nearest at one of the four ends.
    squared_distance = min(
        _squared_distance(p, tail, head),
        _squared_distance(q, tail, head),
        _squared_distance(tail, p, q),
        _squared_distance(head, p, q),
    )
    return max(capsule.radius - epsilon - math.sqrt(squared_distance), 0.0), 0.0


@hot
def _pierces(edges: Array, a: Point, b: Point) -> bool:
    """Whether the segment ab passes through the floor or the roof of the polygon with these capsules.

    The point at which it reaches either level is inside if a ray from there crosses an odd number of edges.
    """
    for level, inwards in ((edges[0].base, 1.0), (edges[0].top, -1.0)):
        if (inwards * (a[2] - level) > 0) == (inwards * (b[2] - level) > 0):
            continue
        t = (level - a[2]) / (b[2] - a[2])
        x = a[0] + t * (b[0] - a[0])
        y = a[1] + t * (b[1] - a[1])
        inside = False
        for index in range(len(edges)):
            edge = edges[index]
            if (edge.y1 > y) != (edge.y2 > y):
                x_on_edge = edge.x1 + (y - edge.y1) / (edge.y2 - edge.y1) * (edge.x2 - edge.x1)
                if x < x_on_edge:
                    inside = not inside
        if inside:
            return True
    return False


@inlined
def _next_cell(
    grid: Grid, cell: tuple[int, int], last: tuple[int, int], a: Point, b: Point
) -> tuple[int, int]:
    """The next cell on the way from a to b: across the grid line that comes first (Amanatides and Woo, 1987)."""
    column, row = cell
    last_column, last_row = last
    dx = b[0] - a[0]
    dy = b[1] - a[1]
    next_x = grid.x + (column + 1 if dx > 0 else column) * grid.cell
    next_y = grid.y + (row + 1 if dy > 0 else row) * grid.cell
    # |next_x − x| / |dx| < |next_y − y| / |dy|, without the divisions
    column_comes_first = abs((next_x - a[0]) * dy) < abs((next_y - a[1]) * dx)
    if row == last_row or (column != last_column and column_comes_first):
        return (column + 1 if last_column > column else column - 1), row
    return column, (row + 1 if last_row > row else row - 1)


@hot
def intrusion(obstacles: Obstacles, a: Point, b: Point, stop_at_contact: bool) -> float:
    """0 if the segment ab is free, and otherwise a length that grows as it cuts deeper:

        its ends' distances outside the bounds + Σ over contacts (depth + penalty) + its length inside polygons

    With `stop_at_contact`, all that it tells is whether the segment is free.
    """
    grid = obstacles.grid
    epsilon = EPSILON * obstacles.scale
    penalty = CONTACT_PENALTY * obstacles.scale
    work = obstacles.work[0]
    work.queries += 1

    total = distance_outside(obstacles.bounds, a[0], a[1], epsilon)
    total += distance_outside(obstacles.bounds, b[0], b[1], epsilon)
    exits_less_entries = 0.0
    cell = cell_of(grid, a[0], a[1])
    last_cell = cell_of(grid, b[0], b[1])
    while not (stop_at_contact and total > 0):
        column, row = cell
        number = row * grid.columns + column
        for slot in range(obstacles.cell_starts[number], obstacles.cell_starts[number + 1]):
            capsule = obstacles.members[slot]
            if obstacles.last_query[capsule] == work.queries:
                continue
            obstacles.last_query[capsule] = work.queries
            work.tests += 1
            depth, crossing = _penetration(obstacles.capsules[capsule], a, b, epsilon)
            if depth > 0:
                total = total + depth + penalty
                exits_less_entries += crossing
        if column == last_cell[0] and row == last_cell[1]:
            break
        cell = _next_cell(grid, cell, last_cell, a, b)

    for index in range(len(obstacles.prisms)):
        prism = obstacles.prisms[index]
        if _pierces(obstacles.capsules[prism.start : prism.end], a, b):
            total += penalty

    if abs(exits_less_entries) > EPSILON:
        share_inside = exits_less_entries % 1.0  # a segment that ends inside lacks its exit, at t = 1
        total += share_inside * math.hypot(b[0] - a[0], b[1] - a[1])
    return total


@inlined
def point_at(points: Array, row: int) -> Point:
    altitude = points[row, 2] if points.shape[1] > 2 else 0.0
    return points[row, 0], points[row, 1], altitude


@hot
def _fill_intrusions(
    obstacles: Obstacles, tails: Array, heads: Array, stop_at_contact: bool, out: Array
) -> None:
    for row in range(len(out)):
        out[row] = intrusion(obstacles, point_at(tails, row), point_at(heads, row), stop_at_contact)


def intrusions(obstacles: Obstacles, tails: Array, heads: Array, stop_at_contact: bool = False) -> Array:
    """The `intrusion` of each segment."""
    out = np.empty(len(tails))
    _fill_intrusions(
        obstacles, np.ascontiguousarray(tails), np.ascontiguousarray(heads), stop_at_contact, out
    )
    return out


def are_free(obstacles: Obstacles, tails: Array, heads: Array | None = None) -> Array:
    """Whether each segment, or each point, meets no capsule. One deep inside a polygon meets none either."""
    return intrusions(obstacles, tails, tails if heads is None else heads, stop_at_contact=True) == 0
