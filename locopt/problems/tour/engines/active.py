"""Don't-look bits (Bentley, 1992), as a queue: a search starts only from cities whose edges have changed."""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np

from locopt.core.compiled import hot, inlined_subroutine, wide
from locopt.core.scores import Array
from locopt.problems.tour.engines.array_tour import wrapped

REMEMBERED_EDGES = 16  # for each city
RING = np.dtype((np.record, [("head", np.int64), ("length", np.int64)]))


class ActiveCities(NamedTuple):
    cities: Array  # first in, first out
    ring: Any  # the part of `cities` that is in use: its `head` and `length`
    is_active: Array

    @classmethod
    def empty(cls, size: int) -> ActiveCities:
        return cls(cities=np.zeros(size, np.int32), ring=np.zeros(1, RING)[0], is_active=np.zeros(size, bool))


@inlined_subroutine
def activate(active: ActiveCities, city: int) -> None:
    if not active.is_active[city]:
        active.is_active[city] = True
        active.cities[wrapped(active.ring.head + active.ring.length, len(active.cities))] = city
        active.ring.length += 1


@inlined_subroutine
def pop(active: ActiveCities) -> int:
    city = wide(active.cities[active.ring.head])
    active.ring.head = wrapped(active.ring.head + 1, len(active.cities))
    active.ring.length -= 1
    active.is_active[city] = False
    return city


def edge_memory(size: int) -> Array:
    """A hash table of the edges that a search has left in place. Edge i < j is kept as j, in row i."""
    return np.full((size, REMEMBERED_EDGES), -1, np.int32)


@hot
def remember_edges(memory: Array, order: Array) -> None:
    previous = order[-1]
    for city in order:
        high = max(previous, city)
        memory[min(previous, city), high % REMEMBERED_EDGES] = high
        previous = city


@hot
def activate_new_edges(active: ActiveCities, memory: Array, order: Array) -> None:
    """Start afresh, with the ends of the tour's edges that are not remembered."""
    while active.ring.length:
        pop(active)
    previous = wide(order[-1])
    for position in range(len(order)):
        city = wide(order[position])
        high = max(previous, city)
        if memory[min(previous, city), high % REMEMBERED_EDGES] != high:
            activate(active, previous)
            activate(active, city)
        previous = city
