"""Vectors in space for kernels. They are tuples, so that arithmetic on them allocates nothing."""

from __future__ import annotations

from typing import NamedTuple

from locopt.core.compiled import inlined
from locopt.core.scores import Array

Vector = tuple[float, float, float]


class WeightedPoints(NamedTuple):
    """Demand points aᵢ in space, one a row, with their weights wᵢ."""

    points: Array
    weight: Array


@inlined
def row(points: Array, index: int) -> Vector:
    return points[index, 0], points[index, 1], points[index, 2]


@inlined
def set_row(points: Array, index: int, point: Vector) -> None:
    points[index, 0] = point[0]
    points[index, 1] = point[1]
    points[index, 2] = point[2]


@inlined
def minus(a: Vector, b: Vector) -> Vector:
    return a[0] - b[0], a[1] - b[1], a[2] - b[2]


@inlined
def scaled(factor: float, a: Vector) -> Vector:
    return factor * a[0], factor * a[1], factor * a[2]


@inlined
def plus_scaled(a: Vector, factor: float, b: Vector) -> Vector:
    """a + factor · b."""
    return a[0] + factor * b[0], a[1] + factor * b[1], a[2] + factor * b[2]


@inlined
def dot(a: Vector, b: Vector) -> float:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
