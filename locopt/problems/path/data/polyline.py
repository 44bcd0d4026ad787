"""A path as the polyline that the user gets, measured in true distances."""

from __future__ import annotations

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from locopt.core.scores import Array
from locopt.problems.path.data.airspace import mean_exposure
from locopt.problems.path.data.arcs import Arcs, sampled
from locopt.problems.path.data.instance import Flight, Instance
from locopt.problems.path.data.vectors import Point, nearest_shares

NO_STOP = -1
# A vertex this near to a stop or to one of its sides, as a share of the scene's size, stands for the stop.
AT_STOP = 1e-11


class Polyline(NamedTuple):
    """One row a vertex. `length` and `exposure` are those of the segment that ends there, so the first are 0."""

    planned: Array  # on the plane, where a side may stand for a stop
    on_plane: Array  # the same with the stops themselves
    for_user: Array  # and in the user's system
    stop: Array  # the stop that each vertex is, or NO_STOP
    length: Array
    exposure: Array

    def segments(self, lift: float = 0.0) -> list[tuple[Point, Point]]:
        """The ends of each segment of a flight, raised by `lift`, as kernels take them."""
        return _segments(self.on_plane + np.array([0, 0, lift]))


def _segments(vertices: Array) -> list[tuple[Point, Point]]:
    return list(pairwise((x, y, z) for x, y, z in vertices.tolist()))


def polyline_of(instance: Instance, arcs: Arcs, step: float) -> Polyline:
    scene = instance.scene
    if isinstance(instance, Flight):
        planned = arcs.centres
    else:
        planned = scene.plane.dense(sampled(arcs, step, instance.obstacles.margin))

    stop = _stops_at(instance, planned)
    is_stop = stop != NO_STOP
    on_plane = np.where(is_stop[:, None], instance.stops[stop], planned)
    for_user = scene.to_user(on_plane)
    for vertex in np.flatnonzero(is_stop):
        for_user[vertex] = instance.stop_for_user(stop[vertex])  # to the last digit

    in_world = np.column_stack((scene.plane.world(on_plane[:, :2]), on_plane[:, 2:]))
    length = np.append(0, scene.plane.lengths(in_world))
    exposure = np.zeros(len(planned))
    if isinstance(instance, Flight):
        means = [mean_exposure(instance.airspace.threats, a, b) for a, b in _segments(on_plane)]
        exposure[1:] = length[1:] * means
    return Polyline(
        planned=planned, on_plane=on_plane, for_user=for_user, stop=stop, length=length, exposure=exposure
    )


def _stops_at(instance: Instance, vertices: Array) -> Array:
    stop = np.full(len(vertices), NO_STOP)
    for index, sides in enumerate(instance.sides):
        for point in np.vstack((sides, instance.stops[index])):
            is_there = np.abs(vertices - point) <= AT_STOP * instance.scene.scale
            stop[is_there.all(axis=1)] = index
    return stop


def passages(vertices: Array, points: Array, tolerance: float) -> tuple[Array, Array]:
    """Where a polyline passes some points in order, and how far it misses each, or 0.

    The position k + t is the share t along segment k. Each point is passed as early as it can be, which leaves
    the most room for the others. One that is missed gets the nearest position after the last one passed.

    >>> corner = np.array([[0.0, 0], [4, 0], [4, 4]])
    >>> [each.tolist() for each in passages(corner, np.array([[1, 0], [6, 2], [4, 1]]), 1e-9)]
    [[0.25, 1.5, 1.25], [0.0, 2.0, 0.0]]
    """
    positions = np.zeros(len(points))
    misses = np.zeros(len(points))
    segment = 0
    share = 0.0
    for index, point in enumerate(points):
        tails = vertices[segment:-1]
        heads = vertices[segment + 1 :]
        shares = nearest_shares(point, tails, heads)
        shares[0] = max(shares[0], share)
        distances = np.linalg.norm(tails + shares[:, None] * (heads - tails) - point, axis=1)
        best = int(np.maximum(distances, tolerance).argmin())
        positions[index] = segment + best + shares[best]
        if distances[best] > tolerance:
            misses[index] = distances[best]
        else:
            segment += best
            share = shares[best]
    return positions, misses
