"""The swap search, driven in short slices and charged to the run."""

from __future__ import annotations

import math
from collections.abc import Callable

import numpy as np

from locopt.core.run import Run
from locopt.core.scores import Array
from locopt.problems.sites import swaps
from locopt.problems.sites.swaps import IDLE, NEXT, NOBODY, OPEN, WORK, Goal, Layout
from locopt.problems.sites.terms import HAIR, Terms

SLICE = 5e7  # distances between two looks at the clock
PATIENCE = 10  # passes over all the distances that one try at a tighter limit may take


def price(terms: Terms) -> float:
    """The distances that one evaluation looks at."""
    opened = terms.fixed.sum() + (math.isqrt(len(terms.fixed)) if terms.count is None else terms.count)
    return max(len(terms.weight) * opened, 10_000)


def goal_of(terms: Terms) -> Goal:
    limits = np.full(terms.backup + 1, terms.reach if terms.strict else math.inf)
    if terms.strict:  # a missing link is held as `far`, which no radius may reach
        limits = np.minimum(limits, terms.far / 2)
    limits[0] = math.inf if terms.optional else min(limits[0], terms.far / 2)
    scale = terms.opening.mean() or 1  # so that a fixed tolerance suits any unit
    return Goal(
        terms.distance,
        terms.apart,
        terms.weight,
        terms.cost,
        terms.opening / scale,
        terms.fixed,
        limits,
        min(terms.reach, terms.far / 2) if terms.radius < math.inf and not terms.strict else math.inf,
        terms.spare_weight,
        terms.min_spacing * (1 - HAIR),
        terms.spending * (1 + HAIR),
        (terms.objective == "cost") / scale,
        (terms.objective == "coverage") / (terms.weight.mean() or 1),
        terms.far,
        terms.count is None,
    )


class SwapSearch:
    """Improves one subset a call. For `worst`, `fewest` and `dispersion` it asks for ever tighter limits."""

    def __init__(self, terms: Terms, run: Run) -> None:
        self.terms, self.run, self.goal, self.price = terms, run, goal_of(terms), price(terms)
        self.layout = Layout.empty(len(terms.fixed), len(terms.weight), terms.backup + 1)
        self.limit = 0.0

    def __call__(self, point: Array) -> Array:
        self.limit = self.price * self.run.allowance(math.inf)
        if not self.limit or self.terms.count == 0:
            return point
        self.layout.counts[WORK] = 0
        self._load(self.goal, point > 0)
        self._descend(self.goal)
        kept = self.layout.is_open.copy()
        if self._force(self.goal):
            self._descend(self._tightened())
            kept = self.layout.is_open
        self.run.charge(self.layout.counts[WORK] / self.price)
        return kept.astype(float)

    def _load(self, goal: Goal, is_open: Array) -> None:
        self.layout.is_open[:], self.layout.urgency[:], self.layout.frozen_until[:] = is_open, 1, 0
        swaps.exchange(goal, self.layout, NOBODY, NOBODY)

    def _sliced(self, work: Callable[[float], bool], most: float = math.inf) -> bool:
        end = min(self.layout.counts[WORK] + most, self.limit)
        while not work(float(min(self.layout.counts[WORK] + SLICE, end))):
            if self.layout.counts[WORK] >= end or not self.run.seconds_left:
                return False
        return True

    def _descend(self, goal: Goal) -> None:
        layout = self.layout
        layout.counts[[IDLE, NEXT]], layout.frozen_until[:] = (0, self.run.rng.integers(len(goal.fixed))), 0
        swaps.tally(goal, layout)
        self._sliced(lambda work: swaps.descend(goal, layout, work))

    def _force(self, goal: Goal) -> bool:
        swaps.tally(goal, self.layout)
        most = PATIENCE * max(self.terms.distance.size, 10_000) * (1 + self.run.stalled)
        return self._sliced(lambda work: swaps.force(goal, self.layout, work, self.run.rng), most)

    def _holding(self, beyond: bool) -> Goal:
        """The goal with the layout's own longest distance or least gap as a limit, or with one just `beyond` it."""
        goal, layout = self.goal, self.layout
        if self.terms.objective == "worst":
            worst = layout.gap[0].max()
            return goal._replace(limits=np.r_[np.nextafter(worst, -1) if beyond else worst, goal.limits[1:]])
        if self.terms.objective == "dispersion":
            least = float(self.terms.gaps(layout.sites[: layout.counts[OPEN]]).min())
            return goal._replace(spacing=math.nextafter(least, math.inf) if beyond else least)
        return goal

    def _tightened(self) -> Goal:
        """Tighten while that succeeds, and return the goal that keeps what was won."""
        layout, objective = self.layout, self.terms.objective
        while objective in ("worst", "fewest", "dispersion"):
            kept, goal = layout.is_open.copy(), self._holding(beyond=True)
            if objective == "fewest":
                layout.frozen_until[:], goal = 0, goal._replace(any_number=False)
                if (least_missed := swaps.weigh(goal, layout, NOBODY, True)[1]) == NOBODY:
                    break
                swaps.exchange(goal, layout, NOBODY, least_missed)
            in_time = layout.counts[WORK] < self.limit and self.run.seconds_left
            if not (in_time and goal.spacing < math.inf and self._force(goal)):
                self._load(self.goal, kept)
                break
        return self._holding(beyond=False)
