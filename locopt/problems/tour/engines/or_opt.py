"""Or's (1976) move, for segments of any length. It is the one 3-opt move that reverses nothing.

    before [first … last] after … left right     becomes     before after … left [first … last] right

    gain = d(before, first) − d(before, after) + d(last, after) − d(last, right) + d(left, right) − d(left, first)

`after` is one of the candidates of `before`, and `right` one of those of `last`. As in Lin and Kernighan's gain
criterion, every partial sum must be positive.
"""

from __future__ import annotations

from locopt.core.compiled import inlined_subroutine, subroutine, wide
from locopt.problems.tour.engines.active import ActiveCities, activate
from locopt.problems.tour.engines.array_tour import (
    FORWARD,
    ArrayTour,
    next_city,
    reorder_segments,
    steps_between,
)
from locopt.problems.tour.engines.neighbourhood import Neighbourhood, d

SEGMENT_WORK = 6  # edges looked at, on average, to find a place for one segment
EMPTY = wide(0)


@inlined_subroutine
def _exchange(tour: ArrayTour, start: int, a: int, b: int) -> None:
    """A B C → B A C, for the segments of lengths a and b from the position `start`, and the rest of the tour.

    Exchanging any two of the three gives the same cycle, so the longest stays where it is.
    """
    c = len(tour.order) - a - b
    if a > max(b, c):
        reorder_segments(tour, start + a, b, c, EMPTY)
    elif b > c:
        reorder_segments(tour, start + a + b, c, a, EMPTY)
    else:
        reorder_segments(tour, start, a, b, EMPTY)


@subroutine
def or_opt_move(
    neighbourhood: Neighbourhood, tour: ArrayTour, active: ActiveCities, before: int, direction: int
) -> float:
    """Make the first gainful move of a segment that follows `before` in this direction. Returns its gain, or 0."""
    candidates = neighbourhood.candidates
    candidate_costs = neighbourhood.candidate_costs
    first = next_city(tour, before, direction)
    broken = d(neighbourhood, before, first)
    for i in range(candidates.shape[1]):
        after = wide(candidates[before, i])
        removal_gain = broken - candidate_costs[before, i]
        if removal_gain <= 0 or after == first:
            continue
        last = next_city(tour, after, -direction)
        removal_gain += d(neighbourhood, last, after)
        moved = steps_between(tour, first, after, direction)  # the cities of the segment
        tour.work[0] += SEGMENT_WORK

        for j in range(candidates.shape[1]):
            right = wide(candidates[last, j])
            passed = steps_between(tour, first, right, direction) - moved  # the cities from `after` to `left`
            gain = removal_gain - candidate_costs[last, j]
            if gain <= 0 or passed <= 0:
                continue
            left = next_city(tour, right, -direction)
            gain = gain + d(neighbourhood, left, right) - d(neighbourhood, left, first)
            if gain <= neighbourhood.tolerance:
                continue

            if direction == FORWARD:
                _exchange(tour, wide(tour.position[first]), moved, passed)
            else:
                _exchange(tour, wide(tour.position[left]), passed, moved)
            for city in (first, last, after, left, right):
                activate(active, city)
            return gain
    return 0.0
