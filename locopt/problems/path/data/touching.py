"""Telling a path that only touches obstacles from one that collides.

The search keeps a thin margin from every obstacle. A user's polyline need not: it may run exactly along an edge,
and rounding moves a path that was written out. Such a path *touches* if moving its vertices by no more than the
tolerance makes it free. That cannot take it through a wall, or between two obstacles that touch each other.
"""

from __future__ import annotations

import numpy as np

from locopt.core.scores import Array
from locopt.problems.path.data.collisions import are_free, intrusions
from locopt.problems.path.data.instance import Instance
from locopt.problems.path.data.obstacles import Obstacles
from locopt.problems.path.data.polyline import NO_STOP, Polyline
from locopt.problems.path.data.vectors import FULL_TURN, nearest_shares, norms, unit_vectors, vectors

DIRECTIONS = 16  # in which a vertex is moved


def collisions(instance: Instance, obstacles: Obstacles, polyline: Polyline) -> Array:
    """The intrusion of each segment, or 0 where it is free or only touches.

    Along the blocked segments it keeps the moved copies of each vertex that a free path can reach.
    """
    vertices = polyline.planned
    depths = intrusions(obstacles, vertices[:-1], vertices[1:])
    is_blocked = np.append(depths > 0, False)  # so it is False before the first segment, and after the last
    reached = vertices[:0]
    for segment in np.flatnonzero(is_blocked).tolist():
        if not is_blocked[segment - 1]:
            start = _fixed(instance, polyline, segment)
            reached = _reachable(obstacles, start, _moved(instance, polyline, segment))
        reached = _with_grazed_corners(instance, obstacles, reached, vertices[segment], vertices[segment + 1])
        targets = _moved(instance, polyline, segment + 1)
        reached = _reachable(obstacles, reached, targets)
        if not is_blocked[segment + 1]:
            reached = _reachable(obstacles, reached, _fixed(instance, polyline, segment + 1))

        if len(reached):
            depths[segment] = 0
        else:  # it collides, and the next segment starts afresh
            reached = targets
    return depths


def _with_grazed_corners(
    instance: Instance, obstacles: Obstacles, sources: Array, tail: Array, head: Array
) -> Array:
    """The sources at a segment's tail, and the points at its last grazed corner that they reach by way of each."""
    reached = sources
    for point in _grazed(instance, tail, head):
        reached = _reachable(obstacles, reached, _ring(instance, point))
        if not len(reached):
            break
    return np.unique(np.vstack((sources, reached)), axis=0)


def _fixed(instance: Instance, polyline: Polyline, vertex: int) -> Array:
    """Where a stretch of blocked segments begins or ends. At an end of the path, any side of the stop will do."""
    stop = polyline.stop[vertex]
    if stop != NO_STOP and vertex in (0, len(polyline.stop) - 1):
        return instance.sides[stop]
    return polyline.planned[[vertex]]


def _moved(instance: Instance, polyline: Polyline, vertex: int) -> Array:
    """The points that may stand for a vertex."""
    ring = _ring(instance, polyline.planned[vertex])
    stop = polyline.stop[vertex]
    return ring if stop == NO_STOP else np.vstack((ring, instance.sides[stop]))


def _ring(instance: Instance, point: Array) -> Array:
    """A point, and others round it at the same altitude."""
    points = np.tile(point, (DIRECTIONS + 1, 1))
    points[1:, :2] += instance.tolerance * unit_vectors(np.arange(DIRECTIONS) * FULL_TURN / DIRECTIONS)
    return points


def _grazed(instance: Instance, tail: Array, head: Array) -> Array:
    """The points between a segment's ends at which it touches a corner, in order. It may have to bend there."""
    centres = vectors(instance.corners)
    shares = nearest_shares(centres, tail[:2], head[:2])
    points = tail + shares[:, None] * (head - tail)
    gaps = norms(points[:, :2] - centres) - instance.corners["radius"]
    grazed = np.flatnonzero((np.abs(gaps) <= instance.tolerance) & (shares > 0) & (shares < 1))
    return points[grazed[shares[grazed].argsort()]]


def _reachable(obstacles: Obstacles, sources: Array, targets: Array) -> Array:
    """The targets that a free path reaches from some source, directly or by way of other targets."""
    is_reached = np.zeros(len(targets), bool)
    while len(sources) and not is_reached.all():
        remaining = np.flatnonzero(~is_reached)
        tails = np.repeat(sources, len(remaining), axis=0)
        heads = np.tile(targets[remaining], (len(sources), 1))
        is_seen = are_free(obstacles, tails, heads).reshape(len(sources), -1).any(axis=0)
        is_reached[remaining[is_seen]] = True
        sources = targets[remaining[is_seen]]
    return targets[is_reached]
