"""The compiled tour search, driven in short slices and charged to the run."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from locopt.core.run import Run
from locopt.core.scores import Array
from locopt.problems.tour.data.circuit import Circuit
from locopt.problems.tour.engines import lin_kernighan as lk
from locopt.problems.tour.engines.candidates import Candidates

SLICE = 3_000_000  # legs looked at between two looks at the clock
FRESH, STALE = 2, 4  # evaluations' worth of kicks for a tour with new legs, and for one with none
HOT, COLD = 0.7, 0.2  # the worsening that a kick may bring, in typical legs
LONGEST_DESCENT = 10_000  # evaluations' worth, or one for each city if that is more
ROUNDING = 1e-14  # the error in a sum of a few legs, as a share of the longest
MEMORY = 16  # legs remembered for each city


def candidates_of(circuit: Circuit, run: Run) -> Candidates:
    """Found once a run, on its clock and at its cost."""

    def find() -> Candidates:
        found = Candidates(circuit, lambda: run.seconds_left and run.progress < 0.15)
        run.charge(min(found.work / circuit.size, 0.15 * run.evaluations_left))
        return found

    return run.cached(Candidates, find)


class Moves(NamedTuple):
    depth: int
    segments: bool
    kicks: bool


LIN_KERNIGHAN = Moves(depth=8, segments=True, kicks=True)
OR_OPT = Moves(depth=2, segments=True, kicks=True)
TWO_OPT = Moves(depth=1, segments=False, kicks=False)


class TourSearch:
    """Improves one order a call. One evaluation is charged for as many legs as the tour has."""

    def __init__(self, circuit: Circuit, moves: Moves, run: Run) -> None:
        depth, segments, kicks = moves
        self.circuit, self.run, self.kicks = circuit, run, kicks
        self.candidates = found = candidates_of(circuit, run)
        tolerance = 1e-9 * found.typical + ROUNDING * circuit.offset
        self.rules = lk.Rules(
            found.near, found.near_cost, found.penalty, depth * circuit.symmetric, segments, tolerance
        )
        self.tour = lk.Tour.empty(circuit.size)
        self.known = np.full(circuit.size * MEMORY, -1, np.int32)

    def __call__(self, point: Array) -> Array:
        circuit, run, tour = self.circuit, self.run, self.tour
        limit = int(circuit.size * run.allowance(max(LONGEST_DESCENT, circuit.size)))
        # A gain within the rounding of the legs that it drops is none, and taking it could go on for ever.
        longest = float(circuit.leg_costs(point[None]).max())
        rules = self.rules._replace(tolerance=self.rules.tolerance + ROUNDING * longest)
        tour.order[:] = circuit.cycle(point)
        lk.wake_around_new_legs(tour, self.known)
        effort = FRESH if tour.counts[lk.QUEUED] else STALE
        while tour.counts[lk.QUEUED] and tour.counts[lk.WORK] < limit and run.seconds_left:
            lk.descend(circuit.legs, rules, tour, min(tour.counts[lk.WORK] + SLICE, limit), 0.0)
        lk.note_legs(tour, self.known)
        cycle = tour.order
        if self.kicks:
            best, state = cycle.copy(), np.zeros(2)
            heat = self.candidates.typical * HOT * (COLD / HOT) ** run.progress
            end = min(tour.counts[lk.WORK] + effort * max(circuit.size, 1000), limit)
            while tour.counts[lk.WORK] < end and run.seconds_left:
                stop = min(tour.counts[lk.WORK] + SLICE, end)
                lk.anneal(circuit.legs, rules, tour, best, state, heat, stop, run.rng)
            if state[1]:
                tour.order[:] = best
        run.charge(tour.counts[lk.WORK] / circuit.size + 1)
        return circuit.walk(tour.order)
