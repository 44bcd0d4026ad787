"""The ground that depots stand on, in compiled form: distances, the allowed area and the spacing.

Points are triples in space (see `geo.embedding`). Areas are polygons on the chart: x and y, or lon and lat.
"""

from __future__ import annotations

import math
from typing import NamedTuple

import numpy as np

from locopt.core.compiled import hot, inlined
from locopt.core.scores import Array

Point = tuple[float, float, float]
ROOM = 1 + 1e-9  # spacing is kept with this factor to spare, so that rounding cannot break it


class Ground(NamedTuple):
    radius: float  # of the equator, or 0 on a plane
    eccentricity2: float
    diameter: float
    meridian: float
    manhattan: bool
    spacing: float
    edges: Array  # of the allowed area, as x1, y1, x2, y2; none where anywhere is allowed


@inlined
def at(points: Array, row: int) -> Point:
    return points[row, 0], points[row, 1], points[row, 2]


@inlined
def put(points: Array, row: int, point: Point) -> None:
    points[row, 0], points[row, 1], points[row, 2] = point


@inlined
def minus(a: Point, b: Point) -> Point:
    return a[0] - b[0], a[1] - b[1], a[2] - b[2]


@inlined
def shifted(a: Point, times: float, b: Point) -> Point:
    return a[0] + times * b[0], a[1] + times * b[1], a[2] + times * b[2]


@inlined
def dot(a: Point, b: Point) -> float:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


@inlined
def squared(ground: Ground, a: Point, b: Point) -> float:
    """The square of the chord, which orders distances as they are ordered on the ground."""
    offset = minus(a, b)
    return (abs(offset[0]) + abs(offset[1])) ** 2 if ground.manhattan else dot(offset, offset)


@inlined
def arc(ground: Ground, chord: float) -> float:
    if not ground.radius:
        return chord
    sine = chord / ground.diameter
    if sine < 0.02:  # the series is exact to 1e-11 here, and much faster
        return chord * (1 + sine * sine * (1 / 6 + sine * sine * 0.075))
    return ground.diameter * math.asin(min(sine, 1.0))


@inlined
def arc_slope(ground: Ground, chord: float) -> float:
    return 1 / math.sqrt(max(1 - (chord / ground.diameter) ** 2, 1e-12)) if ground.radius else 1.0


@inlined
def distance(ground: Ground, a: Point, b: Point) -> float:
    return arc(ground, math.sqrt(squared(ground, a, b)))


@inlined
def upward(ground: Ground, point: Point) -> Point:
    """The unit normal."""
    if not ground.radius:
        return 0.0, 0.0, 1.0
    normal = point[0], point[1], point[2] / (1 - ground.eccentricity2)
    return shifted((0.0, 0.0, 0.0), 1 / math.sqrt(dot(normal, normal) + 1e-300), normal)


@hot
def grounded(ground: Ground, point: Point) -> Point:
    """The point of the surface straight above or below."""
    if not ground.radius:
        return point
    if dot(point, point) < 1.0:
        return ground.radius, 0.0, 0.0
    for _ in range(3):
        size = math.sqrt(point[0] ** 2 + point[1] ** 2 + point[2] ** 2 / (1 - ground.eccentricity2))
        point = shifted(point, ground.radius - size, upward(ground, point))
    return shifted(
        (0.0, 0.0, 0.0),
        ground.radius / math.sqrt(point[0] ** 2 + point[1] ** 2 + point[2] ** 2 / (1 - ground.eccentricity2)),
        point,
    )


@hot
def lifted(ground: Ground, x: float, y: float) -> Point:
    if not ground.radius:
        return x, y, 0.0
    lon, lat = math.radians(x), math.radians(y)
    normal = ground.radius / math.sqrt(1 - ground.eccentricity2 * math.sin(lat) ** 2)
    across = normal * math.cos(lat)
    return across * math.cos(lon), across * math.sin(lon), normal * (1 - ground.eccentricity2) * math.sin(lat)


@hot
def charted(ground: Ground, point: Point) -> tuple[float, float]:
    if not ground.radius:
        return point[0], point[1]
    lon = math.degrees(math.atan2(point[1], point[0]))
    lat = math.degrees(math.atan2(point[2], (1 - ground.eccentricity2) * math.hypot(point[0], point[1])))
    return lon - 360 * math.floor((lon - ground.meridian) / 360 + 0.5), lat


@hot
def into_area(ground: Ground, point: Point) -> Point:
    """The point itself if it is in the allowed area, or else the nearest point of that area."""
    edges = ground.edges
    if not len(edges):
        return point
    x, y = charted(ground, point)
    inside = False
    for e in range(len(edges)):
        if (edges[e, 1] > y) != (edges[e, 3] > y):
            share = (y - edges[e, 1]) / (edges[e, 3] - edges[e, 1])
            inside ^= x < edges[e, 0] + share * (edges[e, 2] - edges[e, 0])
    if inside:
        return point
    squeeze = math.cos(math.radians(y)) ** 2 if ground.radius else 1.0
    least, nearest = np.inf, (x, y)
    for e in range(len(edges)):
        run, rise = edges[e, 2] - edges[e, 0], edges[e, 3] - edges[e, 1]
        along = squeeze * run * (x - edges[e, 0]) + rise * (y - edges[e, 1])
        share = min(max(along / (squeeze * run * run + rise * rise + 1e-300), 0.0), 1.0)
        foot = edges[e, 0] + share * run, edges[e, 1] + share * rise
        gap = squeeze * (foot[0] - x) ** 2 + (foot[1] - y) ** 2
        if gap < least:
            least, nearest = gap, foot
    return lifted(ground, nearest[0], nearest[1])


@hot
def allowed_near(ground: Ground, sites: Array, depot: int, point: Point) -> tuple[Point, bool]:
    """A place near `point` that is in the area and clear of the other sites, and whether one was found."""
    for _ in range(12):
        point = into_area(ground, point)
        clear = True
        for other in range(len(sites) if ground.spacing else 0):
            gap = distance(ground, point, at(sites, other))
            if other != depot and gap < ground.spacing * ROOM:
                clear = False
                if gap == 0:
                    return point, False
                away = minus(point, at(sites, other))
                point = grounded(ground, shifted(point, ground.spacing * ROOM**3 / gap - 1, away))
        if clear:
            return point, True
    return point, False


@hot
def measure(
    ground: Ground, towns: Array, plans: Array, sites: Array, nearest: Array, crowding: Array
) -> None:
    """For each plan: every town's distance to its nearest site, and how far the spacing falls short.

    `sites` is scratch space whose last rows hold the existing depots.
    """
    for plan in range(len(plans)):
        count = plans.shape[1] // 2
        for depot in range(count):
            put(sites, depot, lifted(ground, plans[plan, 2 * depot], plans[plan, 2 * depot + 1]))
        for town in range(len(towns)):
            least = np.inf
            for site in range(len(sites)):
                least = min(least, squared(ground, at(towns, town), at(sites, site)))
            nearest[plan, town] = arc(ground, math.sqrt(least))
        crowding[plan] = 0.0
        for depot in range(count if ground.spacing else 0):
            for other in range(depot + 1, len(sites)):
                crowding[plan] += max(
                    ground.spacing - distance(ground, at(sites, depot), at(sites, other)), 0.0
                )


@hot
def chart_all(ground: Ground, sites: Array, plan: Array) -> None:
    for depot in range(len(plan) // 2):
        plan[2 * depot], plan[2 * depot + 1] = charted(ground, at(sites, depot))
