"""Named tuples of floats as vectors, so that kernels can store and add them without naming their fields.

A tuple stays in the processor's registers, and a field that nobody reads costs nothing.
"""

from __future__ import annotations

from typing import TypeVar

from numba.cpython.unsafe.tuple import tuple_setitem

from locopt.core.compiled import inlined
from locopt.core.scores import Array

V = TypeVar("V", bound=tuple[float, ...])


@inlined
def store(row: Array, vector: tuple[float, ...]) -> None:
    for field in range(len(vector)):
        row[field] = vector[field]


@inlined
def replaced(vector: V, field: int, value: float) -> V:
    """A copy with one number changed, as numba has no `_replace`."""
    return tuple_setitem(vector, field, value)  # type: ignore[call-arg]


@inlined
def fetch(row: Array, like: V) -> V:
    """What `store` put in a row, as a tuple of the same type as `like`."""
    vector = like
    for field in range(len(like)):
        vector = replaced(vector, field, row[field])
    return vector


@inlined
def shifted(vector: V, old: V, new: V) -> V:
    """vector + (new − old)."""
    for field in range(len(vector)):
        vector = replaced(vector, field, vector[field] + (new[field] - old[field]))
    return vector


@inlined
def dot(weights: Array, vector: tuple[float, ...]) -> float:
    """Σ weightᵢ vectorᵢ."""
    total = 0.0
    for field in range(len(vector)):
        total += weights[field] * vector[field]
    return total
