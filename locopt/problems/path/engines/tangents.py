"""The edges of a tangent graph: free tangents between circles, and free arcs along them.

A path runs round a circle on one of two *sides*: +1 has the centre on its left, and −1 on its right. The signed
radius is the side times the radius. At a heading (ux, uy), the path is at centre + signed radius · (uy, −ux).
"""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from locopt.core.compiled import hot, inlined, switch
from locopt.core.scores import Array
from locopt.problems.path.data.arcs import Arcs
from locopt.problems.path.data.collisions import cell_of, distance_outside, intrusion
from locopt.problems.path.data.obstacles import EPSILON, Obstacles
from locopt.problems.path.data.vectors import FULL_TURN, TINY, records

LEFT = 1
RIGHT = -1
TANGENTS_A_PAIR = 4
CHECK_INTERVAL = 16  # circles between two looks at the limits
RIGHT_ANGLE = 1e-9  # the cosine up to which an angle is not acute

TANGENT = np.dtype(
    [
        ("source", np.int64),  # the circle that it leaves
        ("target", np.int64),
        ("source_side", np.int64),
        ("target_side", np.int64),
        ("heading", float),
        ("length", float),
    ]
)


class WorkLimitReached(Exception):
    """A tangent graph would take more work or time than it may."""


def free_tangents(obstacles: Obstacles, circles: Array, may_go_on: Callable[[], bool]) -> Array:
    """Every common tangent of two circles that meets no obstacle, in both directions."""
    room = TANGENTS_A_PAIR * len(circles)  # for the tangents from one circle
    found = np.empty(2 * room, TANGENT)
    count = 0
    for source in range(len(circles)):
        if count + room > len(found):
            found = np.concatenate((found, np.empty_like(found)))
        count = _add_tangents(obstacles, circles, source, found, count)
        if (source + 1) % CHECK_INTERVAL == 0 and not may_go_on():
            raise WorkLimitReached
    forwards = found[:count]
    backwards = records(
        TANGENT,
        count,
        source=forwards["target"],
        target=forwards["source"],
        source_side=-forwards["target_side"],
        target_side=-forwards["source_side"],
        heading=forwards["heading"] + np.pi,
        length=forwards["length"],
    )
    return np.concatenate((forwards, backwards))


@inlined
def _is_exposed(circle: Any, x: float, y: float) -> bool:
    """Whether the circle's point in this direction is outside the capsules of the two edges at its corner."""
    along_edge1 = x * circle.edge1_x + y * circle.edge1_y
    along_edge2 = x * circle.edge2_x + y * circle.edge2_y
    return max(along_edge1, along_edge2) <= RIGHT_ANGLE


@hot
def _add_tangents(obstacles: Obstacles, circles: Array, source: int, found: Array, count: int) -> int:
    """Append the free tangents from one circle to the later ones, and return the new count.

    With d from centre to centre, and Δ the second signed radius less the first, a tangent exists if |d| ≥ |Δ|:

        its length is L = √(|d|² − Δ²), and its direction is u = (L d + Δ (d_y, −d_x)) / |d|².
    """
    epsilon = EPSILON * obstacles.scale
    first = circles[source]
    for target in range(source + 1, len(circles)):
        second = circles[target]
        dx = second.x - first.x
        dy = second.y - first.y
        squared_distance = dx * dx + dy * dy
        if squared_distance == 0 and (first.radius > 0 or second.radius > 0):
            continue
        for source_side, target_side in ((LEFT, LEFT), (LEFT, RIGHT), (RIGHT, LEFT), (RIGHT, RIGHT)):
            if (source_side == RIGHT and first.radius == 0) or (target_side == RIGHT and second.radius == 0):
                continue  # a point has only one side
            first_radius = source_side * first.radius
            second_radius = target_side * second.radius
            delta = second_radius - first_radius
            if squared_distance < delta * delta - 2 * epsilon * abs(delta):
                continue
            length = math.sqrt(max(squared_distance - delta * delta, 0.0))
            if squared_distance > 0:
                ux = (length * dx + delta * dy) / squared_distance
                uy = (length * dy - delta * dx) / squared_distance
            else:  # two stops at one spot are joined in any direction
                ux = 1.0
                uy = 0.0

            if not _is_exposed(first, source_side * uy, -source_side * ux):
                continue
            if not _is_exposed(second, target_side * uy, -target_side * ux):
                continue
            tail = (first.x + first_radius * uy, first.y - first_radius * ux, 0.0)
            head = (second.x + second_radius * uy, second.y - second_radius * ux, 0.0)
            if intrusion(obstacles, tail, head, switch(True)) > 0:
                continue

            tangent = found[count]
            tangent.source = source
            tangent.target = target
            tangent.source_side = source_side
            tangent.target_side = target_side
            tangent.heading = math.atan2(uy, ux)
            tangent.length = length
            count += 1
    return count


def are_free_arcs(obstacles: Obstacles, arcs: Arcs) -> Array:
    """Whether each arc meets no obstacle, given that its two ends are free."""
    # Seen from the centre, each arc runs anticlockwise from this angle.
    starts = np.where(arcs.radii > 0, arcs.headings - np.pi / 2, arcs.headings + np.pi / 2 - arcs.sweeps)
    is_free = np.empty(len(starts), bool)
    _fill_free(obstacles, arcs.centres, np.abs(arcs.radii), starts, arcs.sweeps, is_free)
    return is_free


@hot
def _fill_free(
    obstacles: Obstacles, centres: Array, radii: Array, starts: Array, sweeps: Array, is_free: Array
) -> None:
    for row in range(len(is_free)):
        x = centres[row, 0]
        y = centres[row, 1]
        is_free[row] = radii[row] == 0 or _is_free_arc(obstacles, x, y, radii[row], starts[row], sweeps[row])


@inlined
def _is_within(x: float, y: float, start: float, sweep: float) -> bool:
    """Whether the direction x, y lies within `sweep` anticlockwise of the angle `start`."""
    return (math.atan2(y, x) - start) % FULL_TURN <= sweep


@hot
def _is_free_arc(obstacles: Obstacles, x: float, y: float, radius: float, start: float, sweep: float) -> bool:
    """Between free ends, an arc can leave the bounds only where its circle is farthest along an axis.

    It comes nearest to a capsule's segment at an end of that segment, at the foot of the perpendicular from the
    centre, or where the segment crosses the circle.
    """
    epsilon = EPSILON * obstacles.scale
    for ux, uy in ((1.0, 0.0), (0.0, 1.0), (-1.0, 0.0), (0.0, -1.0)):
        is_outside = distance_outside(obstacles.bounds, x + radius * ux, y + radius * uy, epsilon) > 0
        if is_outside and _is_within(ux, uy, start, sweep):
            return False

    first_column, first_row = cell_of(obstacles.grid, x - radius, y - radius)
    last_column, last_row = cell_of(obstacles.grid, x + radius, y + radius)
    for row in range(first_row, last_row + 1):
        first_slot = obstacles.cell_starts[row * obstacles.grid.columns + first_column]
        end_slot = obstacles.cell_starts[row * obstacles.grid.columns + last_column + 1]
        for slot in range(first_slot, end_slot):
            # The segment is tail + t d, seen from the centre.
            capsule = obstacles.capsules[obstacles.members[slot]]
            tail_x = capsule.x1 - x
            tail_y = capsule.y1 - y
            dx = capsule.x2 - capsule.x1
            dy = capsule.y2 - capsule.y1
            squared_length = dx * dx + dy * dy + TINY
            t_foot = -(tail_x * dx + tail_y * dy) / squared_length
            squared_offset = (tail_x + t_foot * dx) ** 2 + (tail_y + t_foot * dy) ** 2
            half_chord = math.sqrt(max(radius * radius - squared_offset, 0.0) / squared_length)
            for t in (0.0, 1.0, t_foot, t_foot - half_chord, t_foot + half_chord):
                if not 0 <= t <= 1:
                    continue
                near_x = tail_x + t * dx
                near_y = tail_y + t * dy
                distance_to_circle = abs(math.hypot(near_x, near_y) - radius)
                if distance_to_circle < capsule.radius - epsilon and _is_within(near_x, near_y, start, sweep):
                    return False
    return True
