"""The shortest path round a set of corners, with sharp turns or with a least turning radius."""

from __future__ import annotations

from collections.abc import Callable

import numpy as np

from locopt.core.scores import Array
from locopt.problems.path.collisions import RADIUS, SOLID, Field, intrusions
from locopt.problems.path.tangents import Gates, shortest

DIRECTIONS = (
    24  # first tried for a circle that is wider than its corner needs; each round then halves the step
)
ROUNDS = 9


def corners_of(field: Field) -> Array:
    """The circles that a path may bend round: centre, radius, and the directions of the corner's two edges."""
    tails, heads = field.capsules[:, :2], field.capsules[:, 2:4]
    along = (heads - tails) / np.maximum(np.hypot(*(heads - tails).T), 1e-300)[:, None]
    joined = np.r_[False, (heads[:-1] == tails[1:]).all(axis=1)][: len(tails)]
    joined &= (field.capsules[:, RADIUS:] == np.roll(field.capsules[:, RADIUS:], 1, axis=0)).all(axis=1)
    back = -np.roll(along, 1, axis=0) * joined[:, None]
    convex = back[:, 0] * along[:, 1] - back[:, 1] * along[:, 0] < 1e-12
    ends = ~np.roll(joined, -1) & (field.capsules[:, SOLID] == 0)
    at_tails = np.c_[tails, field.capsules[:, RADIUS], along, back][convex | (field.capsules[:, SOLID] == 0)]
    at_heads = np.c_[heads, field.capsules[:, RADIUS], -along, 0 * along][ends]
    circles = np.unique(np.r_[at_tails, at_heads], axis=0)
    low, high = np.reshape(field.box, (2, 2))
    return circles[
        ((circles[:, :2] + circles[:, 2:3] >= low) & (circles[:, :2] - circles[:, 2:3] <= high)).all(axis=1)
    ]


def _points(stops: Array) -> Array:
    return np.c_[stops, np.zeros((len(stops), 5))]


def sharp_path(
    field: Field, corners: Array, sides: list[Array], going_on: Callable[[], object]
) -> tuple[Array | None, int]:
    """Its arcs, or else the first stop that cannot be reached. It passes one of the `sides` of each stop."""
    points = np.concatenate(sides)
    index = np.arange(len(points))
    gates = Gates(
        stop=np.repeat(np.arange(len(sides)), [len(each) for each in sides]),
        circle=index,
        side=np.ones(len(points)),
        heading=np.zeros(len(points)),
        state=index,
    )
    arcs, _, missed = shortest(field, np.r_[_points(points), corners], gates, False, going_on)
    return arcs, missed


def smooth_path(
    field: Field, corners: Array, stops: Array, radius: float, going_on: Callable[[], object]
) -> Array | None:
    """A circle of the turning radius rests on each tight corner and passes through each via point.

    Its direction from there is free, so a few are tried, and then ever closer ones round those that were used.
    """
    wide = corners[:, 2] >= radius * (1 - 1e-12)
    anchors, vias = np.r_[_points(stops[1:-1]), corners[~wide]], len(stops) - 2
    step = 2 * np.pi / DIRECTIONS
    anchor, angle = (
        np.repeat(np.arange(len(anchors)), DIRECTIONS),
        np.tile(np.arange(DIRECTIONS) * step, len(anchors)),
    )
    fixed, best = np.r_[_points(stops[[0, -1]]), corners[wide]], None
    for _ in range(ROUNDS if len(anchors) else 1):
        outward, held = np.c_[np.cos(angle), np.sin(angle)], anchors[anchor]
        contact = held[:, :2] + held[:, 2:3] * outward
        usable = intrusions(field, contact, contact, hasty=True) == 0
        anchor, angle, centres = anchor[usable], angle[usable], (contact - radius * outward)[usable]
        turning = np.c_[centres, np.full(len(centres), radius), np.zeros((len(centres), 4))]
        if len(np.unique(anchor[anchor < vias])) < vias:
            return best
        gates = _gates(anchor, angle, vias, len(fixed))
        try:
            arcs, used, _ = shortest(field, np.r_[fixed, turning], gates, True, going_on)
        except TimeoutError:
            return best
        if arcs is None:
            return best
        best, step = arcs, step / 2
        used = used[used >= len(fixed)] - len(fixed)
        anchor, angle = np.repeat(anchor[used], 5), (angle[used, None] + step * np.arange(-2, 3)).ravel()
        anchor, angle = np.r_[anchor, anchor[anchor < vias]], np.r_[angle, angle[anchor < vias] + np.pi]
        distinct = np.unique(np.c_[anchor, np.round(angle / step) % round(2 * np.pi / step)], axis=0)
        anchor, angle = distinct[:, 0].astype(int), distinct[:, 1] * step
    return best


def _gates(anchor: Array, angle: Array, vias: int, offset: int) -> Gates:
    """A via point is passed on any of its circles, either way round."""
    circle = np.tile(np.flatnonzero(anchor < vias), 2)
    side = np.repeat([1, -1], len(circle) // 2)
    stop, heading = np.r_[0, anchor[circle] + 1, vias + 1], np.r_[0, angle[circle] + side * np.pi / 2, 0]
    state = np.unique(
        np.c_[stop, np.round(heading / np.pi * 3 * 2**20) % (6 * 2**20)], axis=0, return_inverse=True
    )[1]
    return Gates(stop, np.r_[0, circle + offset, 1], np.r_[1, side, 1], heading, state.ravel())
