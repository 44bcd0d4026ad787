"""Flight in compiled form: the ground under whole segments, threats, and a local search on the waypoints."""

from __future__ import annotations

import math
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from locopt.core.compiled import hot, inlined, switch
from locopt.core.scores import Array
from locopt.problems.path.collisions import Field, intrusion

Point = tuple[float, float, float]


class Sky(NamedTuple):
    heights: Array  # the ground at the nodes of a grid, plus the height to keep; NaN where it is unknown
    origin: tuple[float, float]
    cell: tuple[float, float]
    relief: float  # what flying over unknown ground counts for, as a depth below it
    slope: float  # the steepest allowed
    threats: Array  # x, y and radius
    threat_weight: float


@inlined
def at(points: Array, row: int) -> Point:
    return points[row, 0], points[row, 1], points[row, 2]


@hot
def too_low(sky: Sky, a: Point, b: Point) -> float:
    """0 if a segment stays above the ground, and otherwise about the area by which it dips below.

    Within one cell the bilinear ground under a straight line is a parabola, so its highest point is known.
    """
    x, y = (a[0] - sky.origin[0]) / sky.cell[0], (a[1] - sky.origin[1]) / sky.cell[1]
    run, rise, climb = (b[0] - a[0]) / sky.cell[0], (b[1] - a[1]) / sky.cell[1], b[2] - a[2]
    next_x = (math.floor(x) + (run > 0) - x) / run if run else np.inf
    next_y = (math.floor(y) + (rise > 0) - y) / rise if rise else np.inf
    first = total = 0.0
    while first < 1:
        last = min(next_x, next_y, 1.0)
        if last > first:
            column = min(max(int(x + run * (first + last) / 2), 0), sky.heights.shape[1] - 2)
            row = min(max(int(y + rise * (first + last) / 2), 0), sky.heights.shape[0] - 2)
            corner, u, v = sky.heights[row, column], x + run * first - column, y + rise * first - row
            east, north = sky.heights[row, column + 1] - corner, sky.heights[row + 1, column] - corner
            twist = sky.heights[row + 1, column + 1] - corner - east - north
            depth = corner + east * u + north * v + twist * u * v - a[2] - climb * first
            rate, bend, span = (
                (east + twist * v) * run + (north + twist * u) * rise - climb,
                twist * run * rise,
                last - first,
            )
            peak = (
                min(max(-rate / (2 * bend), 0.0), span)
                if bend < 0
                else span
                if rate + bend * span > 0
                else 0.0
            )
            depth += (rate + bend * peak) * peak - 1e-12 * sky.relief
            total += (sky.relief if math.isnan(twist) else max(depth, 0.0)) * (span + 0.01)
        first = last
        next_x += 1 / abs(run) if next_x <= last else 0.0
        next_y += 1 / abs(rise) if next_y <= last else 0.0
    return total


@hot
def exposure(threats: Array, a: Point, b: Point) -> float:
    """The mean along a segment of 1 − (d / radius)², summed over the threats within whose radius it is."""
    total, run, rise = 0.0, b[0] - a[0], b[1] - a[1]
    for k in range(len(threats)):
        x, y, radius2 = a[0] - threats[k, 0], a[1] - threats[k, 1], threats[k, 2] ** 2
        square, linear, inside = (
            (run * run + rise * rise) / radius2,
            (x * run + y * rise) / radius2,
            1 - (x * x + y * y) / radius2,
        )
        if square < 1e-12:
            total += max(inside, 0.0)
        elif linear * linear + square * inside > 0:
            half = math.sqrt(linear * linear + square * inside)
            first, last = (
                min(max((-linear - half) / square, 0.0), 1.0),
                min(max((-linear + half) / square, 0.0), 1.0),
            )
            total += (
                inside * (last - first) - linear * (last**2 - first**2) - square * (last**3 - first**3) / 3
            )
    return total


@hot
def cost_of(sky: Sky, a: Point, b: Point) -> float:
    length = math.sqrt((b[0] - a[0]) ** 2 + (b[1] - a[1]) ** 2 + (b[2] - a[2]) ** 2)
    return length * (1 + sky.threat_weight * exposure(sky.threats, a, b))


@hot
def fault_of(field: Field, sky: Sky, a: Point, b: Point) -> float:
    steep = (
        max(abs(b[2] - a[2]) - sky.slope * math.hypot(b[0] - a[0], b[1] - a[1]), 0.0)
        if sky.slope < np.inf
        else 0.0
    )
    return steep + too_low(sky, a, b) + intrusion(field, a, b, switch(False))


@hot
def measure(field: Field, sky: Sky, origins: Array, targets: Array, out: Array) -> None:
    for k in range(len(origins)):
        a, b = at(origins, k), at(targets, k)
        out[0, k], out[1, k] = cost_of(sky, a, b), fault_of(field, sky, a, b)


@hot
def propose(
    line: Array, trial: Array, free: Array, low: Array, high: Array, rng: Generator
) -> tuple[int, int]:
    """Change a few waypoints in `trial`, and return the first and the last of them."""
    first = last = 1 + int(rng.random() * (len(line) - 2))
    if not free[first]:
        return first, first - 1
    while free[last + 1] and rng.random() < 0.4:
        last += 1
    kind, size = rng.random(), 10 ** (-3.5 * rng.random())
    reach = size * (abs(line[last + 1, 0] - line[first - 1, 0]) + abs(line[last + 1, 1] - line[first - 1, 1]))
    reach += size * abs(line[first, 2] - line[first - 1, 2])
    toward, lift = rng.random(), 1.0 if rng.random() < 0.3 else 0.2
    step = reach * (rng.random() - 0.5), reach * (rng.random() - 0.5), reach * lift * (rng.random() - 0.5)
    for row in range(first, last + 1):
        for axis in range(3):
            here, before, after = line[row, axis], line[first - 1, axis], line[last + 1, axis]
            if kind < 0.25:  # toward the chord
                here += size**0.5 * (
                    before + (row - first + toward) / (last - first + 1) * (after - before) - here
                )
            elif kind < 0.4 and last > first:  # give up the first waypoint, to split the last segment
                here = line[row + 1, axis] if row < last else here + toward * (after - here)
            elif kind < 0.55:  # along a segment's own line, which keeps that segment's height over the ground
                here += (
                    (step[0] / (reach + 1e-300))
                    * size**0.5
                    * (line[row + (1 if toward < 0.5 else -1), axis] - here)
                )
            else:
                here += step[axis]
            trial[row, axis] = min(max(here, low[axis]), high[axis])
    return first, last


@hot
def relax(
    field: Field,
    sky: Sky,
    line: Array,
    trial: Array,
    state: Array,
    free: Array,
    low: Array,
    high: Array,
    tries: int,
    rng: Generator,
) -> int:
    """Keep the changes that lessen the fault, or else the cost. Returns the segments checked against the ground.

    `state` holds each segment's cost and fault, then scratch rows for the trial's.
    """
    checked = 0
    for _ in range(tries):
        first, last = propose(line, trial, free, low, high, rng)
        saving = fault = 0.0
        for k in range(first - 1, last + 1):
            state[2, k] = cost_of(sky, at(trial, k), at(trial, k + 1))
            saving, fault = saving + state[0, k] - state[2, k], fault + state[1, k]
        better = fault > 0 or saving >= 0
        for k in range(first - 1, last + 1 if better else 0):
            state[3, k] = fault_of(field, sky, at(trial, k), at(trial, k + 1))
            fault, checked = fault - state[3, k], checked + 1
            if fault < 0:
                break
        better = better and (fault > 0 or (fault == 0 and saving >= 0))
        for k in range(first - 1, last + 1):
            if better:
                state[0, k], state[1, k] = state[2, k], state[3, k]
            for axis in range(3):
                line[k, axis] = trial[k, axis] = trial[k, axis] if better else line[k, axis]
    return checked
