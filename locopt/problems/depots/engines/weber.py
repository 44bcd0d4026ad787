"""The Weber problem for one depot: min Σ wᵢ d(aᵢ, x), with x anywhere."""

from __future__ import annotations

import math

import numpy as np

from locopt.core.compiled import hot, wide
from locopt.core.scores import Array
from locopt.problems.depots.data.surface import (
    Surface,
    arc_derivative,
    onto_surface,
    squared_chord,
    unit_normal,
)
from locopt.problems.depots.data.vectors import Vector, WeightedPoints, dot, minus, plus_scaled, row

LEAST_CHORD = 1e-150  # added to a chord before dividing by it


@hot
def weiszfeld_step(surface: Surface, demand: WeightedPoints, x: Vector) -> Vector:
    """Weiszfeld's (1937) step, with the term of the nearest place aₖ kept exact.

        x ← aₖ + (1 − wₖ / ‖R‖)⁺ R / Σ ηᵢ,   where R = Σ ηᵢ (aᵢ − aₖ) and ηᵢ = wᵢ / ‖x − aᵢ‖, over i ≠ k

    That extends Vardi and Zhang's (2000) step for a depot on a place to a depot near one, where the plain step
    would crawl. On the globe ηᵢ has the arc's derivative as a factor, and R is projected onto the tangent plane.
    """
    points, weight = demand
    k = 0
    least = np.inf
    for i in range(len(points)):
        squared = squared_chord(surface, row(points, i), x)
        if squared < least:
            k = i
            least = squared
    nearest = row(points, k)

    resultant = (0.0, 0.0, 0.0)
    eta_sum = 0.0
    for i in range(len(points)):
        if i != k:
            chord = math.sqrt(squared_chord(surface, row(points, i), x))
            eta = weight[i] * arc_derivative(surface, chord) / (chord + LEAST_CHORD)
            resultant = plus_scaled(resultant, eta, minus(row(points, i), nearest))
            eta_sum += eta
    if surface.radius:
        normal = unit_normal(surface, x)
        resultant = plus_scaled(resultant, -dot(resultant, normal), normal)

    magnitude = math.sqrt(dot(resultant, resultant))
    if magnitude <= weight[k]:
        return nearest
    return onto_surface(surface, plus_scaled(nearest, (1 - weight[k] / magnitude) / eta_sum, resultant))


@hot
def weighted_median(points: Array, weight: Array, axis: int) -> float:
    """A coordinate with at most half of the weight on either side. It is found by bisection, with no sorting."""
    low = -np.inf
    high = np.inf
    pivot = points[0, axis]
    while True:
        below = 0.0
        above = 0.0
        total = 0.0
        for i in range(len(points)):
            below += weight[i] if points[i, axis] < pivot else 0.0
            above += weight[i] if points[i, axis] > pivot else 0.0
            total += weight[i]
        if 2 * max(below, above) <= total:
            return pivot
        if below > above:
            high = pivot
        else:
            low = pivot

        # The next pivot is the value nearest the middle of (low, high), or any value in it while it is unbounded.
        previous = pivot
        for i in range(len(points)):
            value = points[i, axis]
            middle = (low + high) / 2 if high - low < np.inf else value
            if low < value < high and (pivot == previous or abs(value - middle) < abs(pivot - middle)):
                pivot = value
        if pivot == previous:
            return pivot


@hot
def weber_point(
    surface: Surface, demand: WeightedPoints, x: Vector, tolerance: float, most_steps: int
) -> Vector:
    """Weiszfeld steps from x, until one is within `tolerance`. Manhattan distance separates by axis, exactly."""
    if surface.manhattan:
        median_x = weighted_median(demand.points, demand.weight, wide(0))
        median_y = weighted_median(demand.points, demand.weight, wide(1))
        return median_x, median_y, 0.0
    for _ in range(most_steps):
        previous = x
        x = weiszfeld_step(surface, demand, x)
        if squared_chord(surface, previous, x) <= tolerance**2:
            break
    return x
