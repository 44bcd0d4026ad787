"""The sides from which a path may reach a stop that touches an obstacle.

Obstacles are a hair thicker than they are drawn, so such a stop is not itself free. A point a few hairs away
stands for it in each free sector round it. A path may start or end in any sector, but it leaves a via point by
the one that it came in, or it would pass through the obstacle.
"""

from __future__ import annotations

import numpy as np
import shapely

from locopt.core.scores import Array
from locopt.problems.path.collisions import HAIR, RADIUS, Field, intrusions

DISTANCES = 3 * 2.0 ** np.arange(18)  # in hairs; the narrower a sector, the farther out it has room
AXES = np.arange(4) * np.pi / 2


def _feet(field: Field, point: Array) -> Array:
    """The nearest point on each capsule's segment."""
    tails = field.capsules[:, :2]
    along = field.capsules[:, 2:4] - tails
    share = ((point - tails) * along).sum(axis=1) / np.maximum((along**2).sum(axis=1), 1e-300)
    return tails + share.clip(0, 1)[:, None] * along


def _snapped(field: Field, stop: Array, tolerance: float) -> Array:
    """The corner, or else the point of an edge, that the stop is meant to be on. The stop itself if none."""
    bare = field.capsules[:, RADIUS] <= HAIR * field.scale
    for points in (field.capsules[bare, :4].reshape(-1, 2), _feet(field, stop)[bare]):
        away = np.hypot(*(points - stop).T)
        if away.min(initial=np.inf) <= tolerance:
            return points[away.argmin()]
    return stop


def _angles(vectors: Array) -> Array:
    return np.arctan2(vectors[:, 1], vectors[:, 0])


def _bisectors(capsules: Array, feet: Array, distance: float, hair: float) -> Array:
    """Unit vectors midway between the borders that may cross a circle of this radius round the origin."""
    bare = capsules[:, RADIUS] <= hair
    ends = capsules[bare, :4].reshape(-1, 2)
    edges = _angles(ends[np.hypot(*ends.T) > hair])
    # A rim through the origin is straight, or is a circle of radius r with chords at acos(distance / 2r).
    inward = _angles(feet[~bare])
    chord = np.arccos(np.minimum(distance / (2 * capsules[~bare, RADIUS]), 1))
    rims = np.r_[inward + np.pi / 2, inward - np.pi / 2, inward + chord, inward - chord]
    borders = np.unique(np.r_[edges, rims, AXES] % (2 * np.pi))  # the axes are for the scene's edge
    middle = (borders + np.r_[borders[1:], borders[0] + 2 * np.pi]) / 2
    return np.c_[np.cos(middle), np.sin(middle)]


def free_sides(field: Field, polygons: Array, stop: Array, tolerance: float) -> Array:
    """One point for each free sector round a stop, the nearest first. `tolerance` is what counts as touching."""
    hair = HAIR * field.scale
    apex = _snapped(field, stop, tolerance)
    near = polygons[shapely.dwithin(polygons, shapely.Point(apex), DISTANCES[-1] * hair)]

    def free(points: Array) -> Array:
        inside = shapely.contains_xy(near[:, None], *points.T).any(axis=0)
        return points[~inside & (intrusions(field, points, points, hasty=True) == 0)]

    if len(itself := free(apex[None])):
        return itself
    feet = _feet(field, apex) - apex
    gaps = np.hypot(*feet.T) - field.capsules[:, RADIUS]
    touching = gaps <= hair
    if gaps.min(initial=0) < -8 * hair:
        return np.empty((0, 2))
    capsules = field.capsules[touching]
    capsules[:, :4] -= np.tile(apex, 2)
    room = max(gaps[~touching].min(initial=np.inf), DISTANCES[0] * hair)  # beyond it lie other obstacles
    sides, seen = [], np.empty((0, 2))
    for distance in hair * DISTANCES[hair * DISTANCES <= room]:
        for point in free(apex + distance * _bisectors(capsules, feet[touching], distance, hair)):
            if intrusions(field, seen, np.tile(point, (len(seen), 1)), hasty=True).all():
                sides.append(point)
            seen = np.r_[seen, [point]]
    return np.reshape(sides, (-1, 2))
