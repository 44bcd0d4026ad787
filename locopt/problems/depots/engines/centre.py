"""The 1-center problem: min maxᵢ d(aᵢ, x), with x anywhere."""

from __future__ import annotations

import numpy as np

from locopt.core.compiled import hot, inlined
from locopt.core.scores import Array
from locopt.problems.depots.data.surface import Surface, onto_surface, squared_chord
from locopt.problems.depots.data.vectors import Vector, dot, minus, plus_scaled, row

COLLINEAR = 1e-14  # three points are in line if twice the squared sine of their angle is below this
ON_THE_CIRCLE = 1 + 1e-12  # a squared distance may pass the squared radius by this factor
MOST_CIRCLES = 50  # each is larger than the last, and a handful is usual


@inlined
def circumcentre(a: Vector, b: Vector, c: Vector) -> Vector:
    """a + (v² (u² − u·v) u + u² (v² − u·v) v) / (2 (u² v² − (u·v)²)), with u = b − a and v = c − a.

    Where the three are in line, it is the middle of a and b.
    """
    u = minus(b, a)
    v = minus(c, a)
    uu = dot(u, u)
    uv = dot(u, v)
    vv = dot(v, v)
    divisor = 2 * (uu * vv - uv * uv)
    if divisor <= COLLINEAR * uu * vv:
        return plus_scaled(a, 0.5, u)
    return plus_scaled(plus_scaled(a, vv * (uu - uv) / divisor, u), uu * (vv - uv) / divisor, v)


@hot
def euclidean_centre(surface: Surface, points: Array) -> Vector:
    """The centre of the smallest enclosing circle (Elzinga and Hearn, 1972).

    Up to three points define the circle. While a point lies outside, the farthest one and one or two of those
    three define the next: the smallest circle that holds all four.
    """
    centre = row(points, 0)
    support = (centre, centre, centre)
    squared_radius = 0.0
    for _ in range(MOST_CIRCLES):
        farthest = centre
        greatest = 0.0
        for i in range(len(points)):
            squared = squared_chord(surface, row(points, i), centre)
            if squared > greatest:
                farthest = row(points, i)
                greatest = squared
        if greatest <= squared_radius * ON_THE_CIRCLE:
            break

        previous = support
        squared_radius = np.inf
        for first in range(3):
            for second in range(first, 3):
                trial = circumcentre(farthest, previous[first], previous[second])
                needed = squared_chord(surface, trial, farthest)
                for held in range(3):
                    needed = max(needed, squared_chord(surface, trial, previous[held]))
                if needed < squared_radius:
                    centre = trial
                    support = (farthest, previous[first], previous[second])
                    squared_radius = needed
    return onto_surface(surface, centre)


@hot
def manhattan_centre(points: Array) -> Vector:
    """In u = x + y and v = x − y a Manhattan circle is a square, so take the middle of the range of each."""
    least_u = np.inf
    least_v = np.inf
    most_u = -np.inf
    most_v = -np.inf
    for i in range(len(points)):
        x, y, _ = row(points, i)
        least_u = min(least_u, x + y)
        least_v = min(least_v, x - y)
        most_u = max(most_u, x + y)
        most_v = max(most_v, x - y)
    u = (least_u + most_u) / 2
    v = (least_v + most_v) / 2
    return (u + v) / 2, (u - v) / 2, 0.0
