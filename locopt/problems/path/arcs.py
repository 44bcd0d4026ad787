"""A path on the ground as arcs joined by their tangents. A plain waypoint is an arc of radius 0.

Each row holds the centre, the radius (positive turns left), the heading on entry, the angle turned, and the leg.
"""

from __future__ import annotations

import numpy as np

from locopt.core.scores import Array

X, Y, RADIUS, HEADING, SWEEP, LEG = range(6)
FINE = np.pi / 1000  # between samples: the polyline is then longer than its arc by less than 1e-6


def touch(arcs: Array, turned: Array | float, stretch: Array | float = 1.0) -> Array:
    """The point of each arc after turning by an angle."""
    heading = arcs[:, HEADING] + np.sign(arcs[:, RADIUS]) * turned
    return arcs[:, :2] + (stretch * arcs[:, RADIUS])[:, None] * np.c_[np.sin(heading), -np.cos(heading)]


def stops_of(arcs: Array) -> Array:
    """Where each leg begins, and where the last one ends."""
    first = np.flatnonzero(np.diff(arcs[:, LEG], prepend=-1))
    return np.r_[touch(arcs[first], 0), touch(arcs[-1:], arcs[-1:, SWEEP])]


def corners(arcs: Array, step: float) -> tuple[Array, Array]:
    """The corners of a polygon drawn round the outside of the arcs, and the arc that each belongs to."""
    counts = np.ceil(arcs[:, SWEEP] / step).astype(int) * (arcs[:, RADIUS] != 0)
    owner = np.repeat(np.arange(len(arcs)), counts)
    angle = (arcs[:, SWEEP] / np.maximum(counts, 1))[owner]
    index = np.arange(len(owner)) - (counts.cumsum() - counts)[owner]
    return touch(arcs[owner], (index + 0.5) * angle, 1 / np.cos(angle / 2)), owner


def polyline(arcs: Array, step: float, hair: float) -> Array:
    """Sampled from outside, so that it keeps the clearance that the arcs keep. A hair's arc is a corner."""
    sharp = np.abs(arcs[:, RADIUS]) <= 2 * hair
    ends = np.flatnonzero(~sharp | (arcs[:, RADIUS] == 0))
    fine, fine_owner = corners(arcs * np.where(sharp, 0, 1)[:, None], step)
    blunt, blunt_owner = corners(arcs * np.where(sharp, 1, 0)[:, None], 2.5)
    points = np.r_[touch(arcs[ends], 0), fine, blunt, touch(arcs[ends], arcs[ends, SWEEP])]
    points = points[np.argsort(np.r_[ends, fine_owner, blunt_owner, ends], kind="stable")]
    return points[np.r_[True, np.abs(np.diff(points, axis=0)).max(axis=1) > 1e-4 * hair]]


def through(points: Array, legs: Array, radius: float) -> tuple[Array, float]:
    """Round each waypoint by a circle through it. Also returns by how much circles overlap too far to join.

    The first point of each leg is a stop that must be passed, so its arc is split there.
    """
    steps = np.diff(points, axis=0)
    heading = np.unwrap(np.arctan2(steps[:, 1], steps[:, 0]))
    middle = np.r_[heading[0], (heading[:-1] + heading[1:]) / 2, heading[-1]]
    radii = radius * np.r_[0, np.where(np.diff(heading) < 0, -1, 1), 0]
    centres = points + radii[:, None] * np.c_[-np.sin(middle), np.cos(middle)]
    steps, change = np.diff(centres, axis=0), np.diff(radii)
    apart = np.hypot(*steps.T)
    tangent = np.arctan2(steps[:, 1], steps[:, 0]) - np.arcsin(
        np.clip(change / np.maximum(apart, 1e-300), -1, 1)
    )
    enters, leaves = np.append(tangent[0], tangent), np.append(tangent, tangent[-1])
    stop = np.r_[False, np.diff(legs) > 0]
    heading = np.where(stop, np.asarray(middle), leaves)
    halves = [
        np.c_[
            centres,
            radii,
            first,
            np.maximum((np.sign(radii) * (last - first) + 1e-9) % (2 * np.pi) - 1e-9, 0),
            leg,
        ]
        for first, last, leg in ((enters, heading, legs - stop), (heading, leaves, legs))
    ]
    kept = np.c_[np.ones(len(points), bool), stop & (radii != 0)]
    return np.stack(halves, axis=1)[kept], float(np.maximum(np.abs(change) - apart, 0).sum())
