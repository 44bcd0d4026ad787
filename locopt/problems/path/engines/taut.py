"""The shortest path round a set of corners, with sharp turns or with a least turning radius."""

from __future__ import annotations

from collections.abc import Callable

import numpy as np

from locopt.core.scores import Array
from locopt.problems.path.data.collisions import are_free
from locopt.problems.path.data.corners import bare_circles
from locopt.problems.path.data.obstacles import EPSILON, Obstacles
from locopt.problems.path.data.vectors import FULL_TURN, unit_vectors, vectors
from locopt.problems.path.engines.tangent_graph import Gates, Route, Unreachable, shortest_route
from locopt.problems.path.engines.tangents import LEFT, RIGHT, WorkLimitReached

FIRST_DIRECTIONS = 24  # tried for each turning circle
ROUNDS = 9  # each halves the angle between directions
NEARBY = np.arange(-2, 3)  # the steps, from a direction that was used, that the next round tries
HEADING_GRID = 6 * 2**20  # headings in a full turn; those of every round are among them


def sharp_route(
    obstacles: Obstacles, corners: Array, sides: list[Array], may_go_on: Callable[[], bool]
) -> Route:
    """It passes one of the `sides` of each stop. Raises Unreachable or WorkLimitReached."""
    points = np.concatenate(sides)
    gates = Gates(
        stop=np.repeat(np.arange(len(sides)), [len(each) for each in sides]),
        circle=np.arange(len(points)),
        side=np.full(len(points), LEFT),
        heading=np.zeros(len(points)),
        pose=np.arange(len(points)),
    )
    circles = np.concatenate((bare_circles(points), corners))
    return shortest_route(obstacles, circles, gates, may_go_on, smooth=False)


def smooth_route(
    obstacles: Obstacles, corners: Array, stops: Array, radius: float, may_go_on: Callable[[], bool]
) -> Route | None:
    """A short path whose turns have at least this radius, or None if none is found.

    A turning circle rests on each *anchor*: a via point, or a corner that is tighter than the radius. The
    direction in which it touches is free, so a few are tried, and then ever closer ones round those that were used.
    """
    via_count = len(stops) - 2
    is_wide = corners["radius"] >= radius * (1 - EPSILON)
    fixed = np.concatenate((bare_circles(stops[[0, -1]]), corners[is_wide]))
    anchors = np.concatenate((bare_circles(stops[1:-1]), corners[~is_wide]))

    # One entry for each turning circle: its anchor, and the direction from its centre to where it touches.
    step = FULL_TURN / FIRST_DIRECTIONS
    anchor = np.repeat(np.arange(len(anchors)), FIRST_DIRECTIONS)
    angle = np.tile(np.arange(FIRST_DIRECTIONS) * step, len(anchors))
    route = None
    for _ in range(ROUNDS):
        outwards = unit_vectors(angle)
        contacts = vectors(anchors)[anchor] + anchors["radius"][anchor, None] * outwards
        is_free = are_free(obstacles, contacts)
        anchor = anchor[is_free]
        angle = angle[is_free]
        if len(np.unique(anchor[anchor < via_count])) < via_count:
            break
        turning = bare_circles((contacts - radius * outwards)[is_free], radius)
        gates = _gates(anchor, angle, via_count, first_circle=len(fixed))
        try:
            route = shortest_route(obstacles, np.concatenate((fixed, turning)), gates, may_go_on, smooth=True)
        except (Unreachable, WorkLimitReached):
            break
        if not len(anchors):
            break
        step /= 2
        used = route.circles[route.circles >= len(fixed)] - len(fixed)
        anchor, angle = _directions_near(anchor[used], angle[used], step, via_count)
    return route


def _directions_near(anchor: Array, angle: Array, step: float, via_count: int) -> tuple[Array, Array]:
    """Each once. A via point also gets the opposite ones, since the path may change its way of turning there."""
    anchor = np.repeat(anchor, len(NEARBY))
    angle = (angle[:, None] + step * NEARBY).ravel()
    at_via = anchor < via_count
    anchor = np.concatenate((anchor, anchor[at_via]))
    angle = np.concatenate((angle, angle[at_via] + np.pi))
    in_steps = np.round(angle / step).astype(int) % round(FULL_TURN / step)
    anchor, in_steps = np.unique(np.column_stack((anchor, in_steps)), axis=0).T
    return anchor, in_steps * step


def _gates(anchor: Array, angle: Array, via_count: int, first_circle: int) -> Gates:
    """The start and the goal are circles 0 and 1. A via point is passed on any of its circles, either way."""
    at_via = np.flatnonzero(anchor < via_count)
    turning = np.tile(at_via, 2)
    side = np.repeat([LEFT, RIGHT], len(at_via))
    stop = np.concatenate(([0], anchor[turning] + 1, [via_count + 1]))
    heading = np.concatenate(([0], angle[turning] + side * np.pi / 2, [0]))
    on_grid = np.round(heading / FULL_TURN * HEADING_GRID) % HEADING_GRID
    _, pose = np.unique(np.column_stack((stop, on_grid)), axis=0, return_inverse=True)
    return Gates(
        stop=stop,
        circle=np.concatenate(([0], first_circle + turning, [1])),
        side=np.concatenate(([LEFT], side, [LEFT])),
        heading=heading,
        pose=pose.ravel(),
    )
