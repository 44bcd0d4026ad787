"""A tour as an array of cities and its inverse. Every move is a few reversals, and a journal can undo them."""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np

from locopt.core.compiled import hot, inlined_subroutine, subroutine, wide
from locopt.core.scores import Array

# The directions along the array. They are no literals, for each of which numba would compile a kernel anew.
FORWARD = wide(1)
BACKWARD = wide(-1)
JOURNAL_LENGTH = 4000
CITIES_PER_WORK = 8  # reversed in the time of one look at an edge

REVERSAL = np.dtype([("start", np.int64), ("length", np.int64)])
JOURNAL_STATE = np.dtype((np.record, [("length", np.int64)]))


class ArrayTour(NamedTuple):
    order: Array  # the city at each position
    position: Array  # of each city
    reversals: Array  # the journal's entries
    journal: Any  # its `length`, which goes on counting once the journal is full
    work: Array  # a `WorkMeter`'s counter, in edges looked at

    @classmethod
    def empty(cls, size: int, work: Array) -> ArrayTour:
        return cls(
            order=np.zeros(size, np.int32),
            position=np.zeros(size, np.int32),
            reversals=np.zeros(JOURNAL_LENGTH, REVERSAL),
            journal=np.zeros(1, JOURNAL_STATE)[0],
            work=work,
        )


@hot
def load(tour: ArrayTour, cycle: Array) -> None:
    for position in range(len(cycle)):
        tour.order[position] = cycle[position]
        tour.position[cycle[position]] = position
    tour.journal.length = 0


@inlined_subroutine
def wrapped(position: int, size: int) -> int:
    """position mod size, for a position that is less than one round out."""
    if position < 0:
        return position + size
    if position >= size:
        return position - size
    return position


@inlined_subroutine
def next_city(tour: ArrayTour, city: int, direction: int) -> int:
    return wide(tour.order[wrapped(tour.position[city] + direction, len(tour.order))])


@inlined_subroutine
def steps_between(tour: ArrayTour, origin: int, city: int, direction: int) -> int:
    return wrapped((tour.position[city] - tour.position[origin]) * direction, len(tour.order))


@inlined_subroutine
def are_adjacent(tour: ArrayTour, a: int, b: int) -> bool:
    apart = abs(tour.position[a] - tour.position[b])
    return apart == 1 or apart == len(tour.order) - 1


@subroutine
def reverse(tour: ArrayTour, start: int, length: int) -> None:
    """Reverse `length` cities from the position `start`, round the end of the array if need be."""
    entry = tour.reversals[min(tour.journal.length, JOURNAL_LENGTH - 1)]
    entry.start = start
    entry.length = length
    tour.journal.length += 1
    tour.work[0] += length // CITIES_PER_WORK

    size = len(tour.order)
    left = start % size
    right = (start + length - 1) % size
    swaps_left = length // 2
    while swaps_left:
        # Runs that do not wrap, with unsigned indices, compile to a tight loop.
        swaps = min(swaps_left, size - left, right + 1)
        for k in range(swaps):
            i = np.uint32(left + k)
            j = np.uint32(right - k)
            a = np.uint32(tour.order[i])
            b = np.uint32(tour.order[j])
            tour.order[i] = b
            tour.order[j] = a
            tour.position[b] = i
            tour.position[a] = j
        left = (left + swaps) % size
        right = (right - swaps) % size
        swaps_left -= swaps


@subroutine
def undo(tour: ArrayTour) -> None:
    """Take back the journal's reversals, the last first. Its entries stay, for `redo`."""
    for entry in range(tour.journal.length - 1, -1, -1):
        tour.journal.length = entry  # so the reversal is noted over itself
        reverse(tour, tour.reversals[entry].start, tour.reversals[entry].length)
    tour.journal.length = 0


@inlined_subroutine
def redo(tour: ArrayTour, count: int) -> None:
    """Repeat the reversals that were just undone."""
    for entry in range(count):
        reverse(tour, tour.reversals[entry].start, tour.reversals[entry].length)


@subroutine
def two_opt_move(tour: ArrayTour, t1: int, t2: int, t4: int) -> None:
    """Replace the edges (t1, t2) and (t4, t3) by (t2, t3) and (t1, t4).

    That reverses the path from t2 to t4, or the rest of the tour if it is shorter.
    """
    size = len(tour.order)
    runs_forward = next_city(tour, t1, FORWARD) == t2
    first = t2 if runs_forward else t4
    last = t4 if runs_forward else t2
    length = steps_between(tour, first, last, FORWARD) + 1
    if 2 * length <= size:
        reverse(tour, wide(tour.position[first]), length)
    else:
        reverse(tour, tour.position[last] + 1, size - length)


@subroutine
def reorder_segments(tour: ArrayTour, start: int, first: int, second: int, third: int) -> None:
    """A B C → C B A, for the segments of these lengths from the position `start`. Each still runs forward."""
    reverse(tour, start, first)
    reverse(tour, start + first, second)
    reverse(tour, start + first + second, third)
    reverse(tour, start, first + second + third)
