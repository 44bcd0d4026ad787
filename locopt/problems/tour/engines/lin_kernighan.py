"""Lin and Kernighan's (1973) move, as a chain of 2-opt moves.

Breaking the edge (t1, t2) leaves a path from t2 to t1. A step adds an edge (t2, t3) and breaks (t4, t3), where
t4 comes just before t3. That flips the path's prefix from t2 to t4, and t4 is the next step's t2:

    t2 → … → t4 → t3 → … → t1     becomes     t4 → … → t2 → t3 → … → t1

With G the cost of the edges broken less that of the edges added, closing up by (t4, t1) gains G − d(t4, t1).
The best such gain so far is G*. A step is taken only while G − d(t2, t3) > G*, which is the gain criterion.

A chain is tried without touching the tour. A city's index is its place in the path, with 0 for t2, and the
flips so far tell how each index has changed.
"""

from __future__ import annotations

import numpy as np

from locopt.core.compiled import inlined_subroutine, subroutine
from locopt.core.scores import Array
from locopt.problems.tour.engines.active import ActiveCities, activate
from locopt.problems.tour.engines.array_tour import (
    ArrayTour,
    are_adjacent,
    next_city,
    steps_between,
    two_opt_move,
    wrapped,
)
from locopt.problems.tour.engines.neighbourhood import Neighbourhood, d

# The choices of t3 that are tried by backtracking. Deeper levels try one.
FIRST_BREADTH = 5
SECOND_BREADTH = 3
STEP_WORK = 2  # edges looked at for one choice of t3

LEVEL = np.dtype(
    [
        ("t2", np.int64),
        ("gain", np.float64),  # G, before this level's step
        ("tries_left", np.int64),
        ("tried", np.int64),  # a bit for each of t2's candidates
        ("t3", np.int64),
        ("t4", np.int64),
        ("flip", np.int64),  # t4's index, at which the flipped prefix ends
    ]
)


def empty_chain(depth: int) -> Array:
    return np.zeros(depth + 1, LEVEL)


@inlined_subroutine
def _flipped(index: int, flip: int) -> int:
    """An index once the prefix 0 … flip is reversed."""
    return flip - index if index <= flip else index


@inlined_subroutine
def _index_of(tour: ArrayTour, chain: Array, level: int, t1: int, direction: int, city: int) -> int:
    """A city's index in the path as it is at this level."""
    index = steps_between(tour, t1, city, direction) - 1
    for earlier in range(level):
        index = _flipped(index, chain[earlier].flip)
    return index


@inlined_subroutine
def _city_at(tour: ArrayTour, chain: Array, level: int, t1: int, direction: int, index: int) -> int:
    """The inverse of `_index_of`."""
    for earlier in range(level - 1, -1, -1):
        index = _flipped(index, chain[earlier].flip)
    return tour.order[wrapped(tour.position[t1] + (index + 1) * direction, len(tour.order))]


@inlined_subroutine
def _begin_level(chain: Array, level: int, t2: int, gain: float) -> None:
    step = chain[level]
    step.t2 = t2
    step.gain = gain
    step.tried = 0
    if level == 0:
        step.tries_left = FIRST_BREADTH
    elif level == 1:
        step.tries_left = SECOND_BREADTH
    else:
        step.tries_left = 1


@inlined_subroutine
def _choose_step(
    neighbourhood: Neighbourhood,
    tour: ArrayTour,
    chain: Array,
    level: int,
    t1: int,
    direction: int,
    best_gain: float,
) -> float:
    """Note the untried t3 and t4 that maximise G − d(t2, t3) + d(t3, t4). Returns that, or −∞ if there are none."""
    step = chain[level]
    t2 = step.t2
    chosen = -1
    chosen_gain = -np.inf
    work = 0
    for k in range(neighbourhood.candidates.shape[1]):
        t3 = neighbourhood.candidates[t2, k]
        gain = step.gain - neighbourhood.candidate_costs[t2, k]
        if gain <= best_gain or t3 == t1 or step.tried & (1 << k):
            continue
        index = _index_of(tour, chain, level, t1, direction, t3)
        if index < 2:  # the path has the edge (t2, t3) already
            continue
        t4 = _city_at(tour, chain, level, t1, direction, index - 1)
        work += STEP_WORK
        if not are_adjacent(tour, t3, t4):  # an edge that this chain added is never broken
            continue
        gain += d(neighbourhood, t3, t4)
        if gain > chosen_gain:
            chosen = k
            chosen_gain = gain
            step.t3 = t3
            step.t4 = t4
            step.flip = index - 1
    tour.work[0] += work
    if chosen >= 0:
        step.tried |= 1 << chosen
        step.tries_left -= 1
    return chosen_gain


@subroutine
def lin_kernighan_move(
    neighbourhood: Neighbourhood, tour: ArrayTour, active: ActiveCities, chain: Array, t1: int, direction: int
) -> float:
    """Seek a chain that begins by breaking t1's edge in this direction, and make it. Returns G*, or 0 if none."""
    t2 = next_city(tour, t1, direction)
    _begin_level(chain, 0, t2, d(neighbourhood, t1, t2))
    tour.work[0] += STEP_WORK
    best_gain = neighbourhood.tolerance
    best_length = 0
    level = 0
    while level >= 0:
        gain = -np.inf
        if level < neighbourhood.depth and chain[level].tries_left:
            gain = _choose_step(neighbourhood, tour, chain, level, t1, direction, best_gain)
        if gain == -np.inf:
            if best_length:  # backtracking is only for chains that have gained nothing
                break
            level -= 1
            continue
        t4 = chain[level].t4
        level += 1
        _begin_level(chain, level, t4, gain)
        closing_gain = gain - d(neighbourhood, t4, t1)
        if closing_gain > best_gain:
            best_gain = closing_gain
            best_length = level

    for level in range(best_length):
        step = chain[level]
        two_opt_move(tour, t1, step.t2, step.t4)
        activate(active, step.t2)
        activate(active, step.t3)
        activate(active, step.t4)
    return best_gain if best_length else 0.0
