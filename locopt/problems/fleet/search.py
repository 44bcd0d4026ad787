"""What both route searches share, and the one that drives ruin and recreate."""

from __future__ import annotations

import math
from abc import ABC, abstractmethod

import numpy as np

from locopt.core.run import Run
from locopt.core.scores import Array, beats
from locopt.problems.fleet import ruin
from locopt.problems.fleet.reasons import fewest_vehicles
from locopt.problems.fleet.routes import (
    BEST_SIZE,
    LENGTH,
    LOOSE,
    MOST_ROUTES,
    TOP,
    Routes,
    fault_units,
    refresh,
)
from locopt.problems.fleet.ruin import BATCH, Guide
from locopt.problems.fleet.split import giant_tour, memberships, split
from locopt.problems.fleet.terms import FEWEST, LONGEST, TOTAL, Terms, judge, routes_of

NEIGHBOURS = 64
HOT, COLD = 0.5, 0.02  # in mean legs of the plan
STEPS = 1200  # for each stop, in one annealing of the first iteration


def as_point(plan: Array) -> Array:
    """A plan itself as a point. The leading -1 tells it from a giant tour."""
    return np.r_[-1, plan]


def offer(terms: Terms, run: Run, plan: Array) -> Array:
    """Check a plan in real numbers and hand it to the run, as splitting a giant tour may not bring it back."""
    score = np.array(judge(terms, plan))
    run.offer(as_point(plan)[None], score[None])
    return score


class RouteSearch(ABC):
    """Improves one giant tour a call."""

    def __init__(self, terms: Terms, run: Run) -> None:
        self.terms, self.run = terms, run
        self.plan, self.score = np.empty(0, np.int64), np.full(3, math.inf)

    def __call__(self, point: Array) -> Array:
        if not self.run.allowance(1):
            return point
        self.plan, self.score = split(self.terms, point), np.full(3, math.inf)
        self.improve(self.plan)
        return giant_tour(self.terms, *memberships(self.terms, self.plan))

    def found(self, plan: Array) -> None:
        if beats(score := offer(self.terms, self.run, plan), self.score):
            self.plan, self.score = plan, score
            self.run.note()

    @abstractmethod
    def improve(self, plan: Array) -> None:
        """Search from a plan, and pass each better one to `found`."""


class RuinAndRecreate(RouteSearch):
    """One annealing a call, each longer than those before. A step is charged as one evaluation."""

    def __init__(self, terms: Terms, run: Run) -> None:
        super().__init__(terms, run)
        size, distance = len(terms.prize), terms.distance
        inward = distance if np.array_equal(distance, distance.T) else distance.T.copy()
        near = [
            np.argsort((distance[k] + inward[k])[:size], kind="stable")[:NEIGHBOURS].copy()
            for k in range(size)
        ]
        self.guide = Guide(
            inward, np.array(near), distance[size:, :size].min(axis=0), np.arange(len(terms.home))
        )
        self.routes, self.siting = Routes.empty(terms), is_siting(terms)
        self.stride = BATCH * max(2000 // (size + 50), 1)

    def _allowed(self, plan: Array) -> Array:
        """The groups at the depots that the plan opens or that cost nothing, and at more if those lack room."""
        terms, size = self.terms, len(self.terms.prize)
        is_open = (terms.depot_cost == 0) | (not self.siting) | (len(plan) == 0)
        is_open[terms.home[plan[plan >= size] - size]] = True
        for depot in size + self.run.rng.permutation(len(is_open) - size):
            is_open[depot] |= (
                terms.depot_capacity[is_open].sum() < terms.load[:size][np.isinf(terms.prize)].sum()
            )
        return np.flatnonzero(is_open[terms.home])

    def _load(self, plan: Array, most: int) -> None:
        """Routes for which there is no vehicle are broken up, the lightest first."""
        terms, routes = self.terms, self.routes
        for row in range(routes.counts[TOP]):
            refresh(terms, routes, row, 0, 0)
        routes.route_of[:], routes.sent[:], routes.counts[MOST_ROUTES] = -1, 0, most
        for group, stops in sorted(routes_of(terms, plan), key=lambda route: -terms.load[route[1]].sum()):
            row, kind = int(routes.used.sum()), terms.kind[group]
            if row < most and routes.used[kind] < terms.available[kind]:
                routes.stops[row, : len(stops)] = stops
                refresh(terms, routes, row, len(stops), group)
        loose = np.flatnonzero((routes.route_of < 0) & np.isinf(terms.prize))
        routes.loose[: len(loose)], routes.counts[LOOSE] = loose, len(loose)
        routes.prices[:] = 10 * terms.usual_leg / np.array(fault_units(terms))

    def _anneal(self, guide: Guide, steps: float, share: float = 1.0, until_valid: bool = False) -> None:
        """Cool over so many steps, or over a share of what is left of the budget if that ends sooner."""
        run, routes, began, done = self.run, self.routes, self.run.progress, 0
        size, spent = len(self.terms.prize), 0.0
        hot = HOT * (9 if self.terms.objective == LONGEST else 1)  # its longest route counts many times
        while spent < 1 and (stride := int(run.allowance(min(self.stride, steps - done + 1)))):
            driven = min(routes.facts[: routes.counts[TOP], LENGTH].sum(), routes.best_score[2])
            heat = (
                hot
                * min(driven / (size + routes.used.sum()), 3 * self.terms.usual_leg)
                * (COLD / HOT) ** spent
            )
            before = routes.best_score.copy()
            ruin.anneal(self.terms, guide, routes, heat, stride, run.rng)
            run.charge(stride)
            if beats(routes.best_score, before):
                self.found(routes.best[: routes.counts[BEST_SIZE]].copy())
            if until_valid and not self.score[0] and self.score[1] <= routes.counts[MOST_ROUTES]:
                return
            done += stride
            spent = max(done / steps, (run.progress - began) / (share * (1 - began) or 1))

    def improve(self, plan: Array) -> None:
        terms, run, routes = self.terms, self.run, self.routes
        guide, most = self.guide._replace(allowed=self._allowed(plan)), len(routes.size)
        steps = len(terms.prize) * STEPS * (1 + run.iteration) / (20 if self.siting else 1)
        routes.best_score[:] = math.inf
        self._load(plan, most)
        if terms.objective == FEWEST:
            self._anneal(guide, steps / 20, 0.05)
            while not self.score[0] and (fewer := int(self.score[1]) - 1) >= fewest_vehicles(terms):
                self._load(self.plan, fewer)
                self._anneal(guide, steps, 0.5, until_valid=True)
                if self.score[1] > fewer:
                    break
            self._load(self.plan, most if self.score[0] else int(self.score[1]))
        self._anneal(guide, steps, 0.1 if self.siting and run.progress < 0.7 else 1.0)


def is_siting(terms: Terms) -> bool:
    """Whether it pays to leave depots closed."""
    return (
        terms.objective == TOTAL and bool(terms.depot_cost.any()) and len(terms.load) - len(terms.prize) > 1
    )
