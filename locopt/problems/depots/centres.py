"""The best place for one depot, given its towns. `members` holds x, y, z and weight, one row a town."""

from __future__ import annotations

import math

import numpy as np

from locopt.core.compiled import hot, inlined
from locopt.core.scores import Array
from locopt.problems.depots.ground import (
    Ground,
    Point,
    allowed_near,
    arc,
    arc_slope,
    at,
    dot,
    grounded,
    minus,
    shifted,
    squared,
    upward,
)

GOLDEN_ANGLE = math.pi * (3 - 5**0.5)


@hot
def weiszfeld_step(ground: Ground, members: Array, point: Point) -> Point:
    """Weiszfeld's step, with the nearest town's term kept exact.

    That extends Vardi and Zhang's (2000) fix for a depot on a town to a depot near one, where the plain
    step would crawl.
    """
    nearest, least = 0, np.inf
    for i in range(len(members)):
        gap = squared(ground, at(members, i), point)
        if gap < least:
            nearest, least = i, gap
    anchor, pull, stiffness = at(members, nearest), (0.0, 0.0, 0.0), 0.0
    for i in range(len(members)):
        if i != nearest:
            chord = math.sqrt(squared(ground, at(members, i), point))
            spring = members[i, 3] * arc_slope(ground, chord) / (chord + 1e-150)
            pull, stiffness = shifted(pull, spring, minus(at(members, i), anchor)), stiffness + spring
    if ground.radius:
        up = upward(ground, point)
        pull = shifted(pull, -dot(pull, up), up)
    force = math.sqrt(dot(pull, pull))
    if force <= members[nearest, 3]:
        return anchor
    return grounded(ground, shifted(anchor, (1 - members[nearest, 3] / force) / stiffness, pull))


@hot
def weighted_median(members: Array, axis: int) -> float:
    low, high, pivot = -np.inf, np.inf, members[0, axis]
    while True:
        below = above = total = 0.0
        for i in range(len(members)):
            below += members[i, 3] * (members[i, axis] < pivot)
            above += members[i, 3] * (members[i, axis] > pivot)
            total += members[i, 3]
        if 2 * max(below, above) <= total:
            return pivot
        low, high = (low, pivot) if below > above else (pivot, high)
        last = pivot
        for i in range(len(members)):  # the value nearest the middle of what is left
            value = members[i, axis]
            middle = (low + high) / 2 if high - low < np.inf else value
            if low < value < high and (pivot == last or abs(value - middle) < abs(pivot - middle)):
                pivot = value
        if pivot == last:
            return pivot


@hot
def median(ground: Ground, members: Array, point: Point, tolerance: float, steps: int) -> Point:
    if ground.manhattan:
        return weighted_median(members, 0), weighted_median(members, 1), 0.0
    for _ in range(steps):
        last, point = point, weiszfeld_step(ground, members, point)
        if squared(ground, last, point) <= tolerance**2:
            break
    return point


@inlined
def circumcentre(a: Point, b: Point, c: Point) -> Point:
    """Of a triangle, or the middle of a and b where c lies in line with them."""
    u, v = minus(b, a), minus(c, a)
    uu, uv, vv = dot(u, u), dot(u, v), dot(v, v)
    area = 2 * (uu * vv - uv * uv)
    if area <= 1e-14 * uu * vv:
        return shifted(a, 0.5, u)
    return shifted(shifted(a, vv * (uu - uv) / area, u), uu * (vv - uv) / area, v)


@hot
def farthest(ground: Ground, members: Array, point: Point) -> tuple[int, float]:
    far, most = 0, -1.0
    for i in range(len(members)):
        gap = squared(ground, at(members, i), point)
        if gap > most:
            far, most = i, gap
    return far, most


@hot
def centre(ground: Ground, members: Array) -> Point:
    """The centre of the smallest circle round the towns (Elzinga and Hearn, 1972)."""
    if ground.manhattan:  # turned by 45°, the circles are squares
        low_sum = low_difference = np.inf
        high_sum = high_difference = -np.inf
        for i in range(len(members)):
            total, difference = members[i, 0] + members[i, 1], members[i, 0] - members[i, 1]
            low_sum, high_sum = min(low_sum, total), max(high_sum, total)
            low_difference, high_difference = (
                min(low_difference, difference),
                max(high_difference, difference),
            )
        total, difference = (low_sum + high_sum) / 4, (low_difference + high_difference) / 4
        return total + difference, total - difference, 0.0
    point = at(members, 0)
    rim, reach = (point, point, point), 0.0
    for _ in range(50):
        far, most = farthest(ground, members, point)
        if most <= reach * (1 + 1e-12):
            break
        new, old, reach = at(members, far), rim, np.inf
        for first in range(3):
            for second in range(first, 3):
                trial = circumcentre(new, old[first], old[second])
                size = squared(ground, trial, new)
                for held in range(3):
                    size = max(size, squared(ground, trial, old[held]))
                if size < reach:
                    point, rim, reach = trial, (new, old[first], old[second]), size
    return grounded(ground, point)


@hot
def service(ground: Ground, members: Array, point: Point, cap: float) -> tuple[float, float]:
    """The longest chord to a town, or `cap` if that is more, and the total weighted distance."""
    longest, total = cap, 0.0
    for i in range(len(members)):
        chord = math.sqrt(squared(ground, at(members, i), point))
        longest, total = max(longest, chord), total + members[i, 3] * arc(ground, chord)
    return longest, total


@hot
def slide(
    ground: Ground,
    members: Array,
    sites: Array,
    depot: int,
    point: Point,
    cap: float,
    step: float,
    tolerance: float,
) -> tuple[Point, int]:
    """Pattern search over allowed places, which slides along edges and round other depots.

    It first brings the farthest town within `cap`, then lowers the total. Also returns the places tried.
    """
    up = upward(ground, point)
    east = (-up[1], up[0], 0.0) if abs(up[2]) < 0.99 else (up[2], 0.0, -up[0])
    east = shifted((0.0, 0.0, 0.0), 1 / math.sqrt(dot(east, east)), east)
    north = (
        -up[2] * east[1] + up[1] * east[2],
        up[2] * east[0] - up[0] * east[2],
        up[0] * east[1] - up[1] * east[0],
    )
    best, angle, misses, tries = service(ground, members, point, cap), 0.0, 0, 0
    patience = 5 if tolerance > 1e-6 * step else 40  # a corner leaves only a narrow way on
    while step > tolerance and tries < 3000:
        trial = shifted(shifted(point, step * math.cos(angle), east), step * math.sin(angle), north)
        trial, found = allowed_near(ground, sites, depot, grounded(ground, trial))
        value = service(ground, members, trial, cap)
        tries += 1
        if found and (value[0] < best[0] or (value[0] == best[0] and value[1] < best[1])):
            point, best, misses = trial, value, 0
        else:
            angle, misses = angle + GOLDEN_ANGLE, misses + 1
            if misses == patience:
                step, misses = step / 3, 0
    return point, tries
