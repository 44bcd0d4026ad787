"""The sides from which a path may reach a stop that touches an obstacle.

Obstacles are a margin thicker than they are drawn, so such a stop is not itself free. A point a few margins away
stands for it in each free sector round it. A path may start or end in any sector, but it leaves a via point by
the one that it came in, or it would pass through the obstacle.
"""

from __future__ import annotations

import numpy as np
import shapely

from locopt.core.scores import Array
from locopt.problems.path.data.collisions import are_free
from locopt.problems.path.data.obstacles import Obstacles
from locopt.problems.path.data.vectors import FULL_TURN, angles_of, nearest_shares, norms, unit_vectors

# In margins.
DISTANCES = 3 * 2.0 ** np.arange(18)  # tried in turn: the narrower a sector, the farther out it has room
DEEPEST_TOUCH = 8  # a stop that is deeper in a capsule is inside it

AXES = np.arange(4) * np.pi / 2  # the directions of the bounds, which can close a sector too
RIM_DIRECTIONS = 64


def free_sides(obstacles: Obstacles, polygons: Array, stop: Array, tolerance: float) -> Array:
    """One point for each free sector round a stop, the nearest first. `tolerance` is what counts as touching."""
    margin = obstacles.margin
    apex = _snapped(obstacles, stop, tolerance)
    polygons = polygons[shapely.dwithin(polygons, shapely.Point(apex), DISTANCES[-1] * margin)]
    if len(itself := _free_among(apex[None], obstacles, polygons)):
        return itself

    to_segments = _nearest_points(obstacles, apex) - apex
    radii = obstacles.capsules["radius"]
    gaps = norms(to_segments) - radii
    if gaps.min(initial=0) < -DEEPEST_TOUCH * margin:
        return np.empty((0, 2))
    touches = gaps <= margin
    is_edge = touches & (radii <= margin)
    is_rim = touches & (radii > margin)
    to_ends = np.concatenate((obstacles.tails[is_edge], obstacles.heads[is_edge])) - apex
    edge_angles = angles_of(to_ends[norms(to_ends) > margin])
    room = max(gaps[~touches].min(initial=np.inf), DISTANCES[0] * margin)  # beyond it lie other obstacles

    sides = []
    tried = np.empty((0, 2))
    for distance in margin * DISTANCES[margin * DISTANCES <= room]:
        rim_angles = _rim_angles(to_segments[is_rim], radii[is_rim], distance)
        directions = _bisectors(np.concatenate((edge_angles, rim_angles, AXES)))
        for point in _free_among(apex + distance * directions, obstacles, polygons):
            in_known_sector = are_free(obstacles, tried, np.tile(point, (len(tried), 1))).any()
            if not in_known_sector:
                sides.append(point)
            tried = np.vstack((tried, point))
    return np.reshape(sides, (-1, 2))


def step_off_rim(obstacles: Obstacles, polygons: Array, stop: Array, depth: float) -> Array:
    """A free point near a stop that may be up to `depth` inside a capsule, or none."""
    ring = unit_vectors(np.arange(RIM_DIRECTIONS) * FULL_TURN / RIM_DIRECTIONS)
    points = stop + depth * np.concatenate((2 * ring, 8 * ring))
    polygons = polygons[shapely.dwithin(polygons, shapely.Point(stop), 20 * depth)]
    return _free_among(points, obstacles, polygons)[:1]


def _free_among(points: Array, obstacles: Obstacles, polygons: Array) -> Array:
    inside = shapely.contains_xy(polygons[:, None], *points.T).any(axis=0)
    return points[~inside & are_free(obstacles, points)]


def _nearest_points(obstacles: Obstacles, point: Array) -> Array:
    """The nearest point on each capsule's segment."""
    tails = obstacles.tails
    heads = obstacles.heads
    return tails + nearest_shares(point, tails, heads)[:, None] * (heads - tails)


def _snapped(obstacles: Obstacles, stop: Array, tolerance: float) -> Array:
    """The corner, or else the point of an edge, that the stop is meant to be on. The stop itself if none."""
    is_thin = obstacles.capsules["radius"] <= obstacles.margin
    corners = np.concatenate((obstacles.tails[is_thin], obstacles.heads[is_thin]))
    on_edges = _nearest_points(obstacles, stop)[is_thin]
    for points in (corners, on_edges):
        distances = norms(points - stop)
        if distances.min(initial=np.inf) <= tolerance:
            return points[distances.argmin()]
    return stop


def _rim_angles(to_segments: Array, radii: Array, distance: float) -> Array:
    """The directions in which rims through the origin may cross the circle of radius d = `distance` round it.

    A rim is straight, or it is a circle of radius r, whose chords of length d are acos(d / 2r) off its radius.
    """
    inwards = angles_of(to_segments)
    chord = np.arccos(np.minimum(distance / (2 * radii), 1))
    return np.concatenate((inwards + np.pi / 2, inwards - np.pi / 2, inwards + chord, inwards - chord))


def _bisectors(angles: Array) -> Array:
    """Unit vectors midway between neighbouring directions."""
    borders = np.unique(angles % FULL_TURN)
    following = np.append(borders[1:], borders[0] + FULL_TURN)
    return unit_vectors((borders + following) / 2)
