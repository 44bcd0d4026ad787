"""Giant tours, with a move that knows their routes and their depots."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.random import Generator

from locopt.core.scores import Array
from locopt.core.space import Move, Pulls
from locopt.core.text import Text
from locopt.problems.fleet.savings import by_savings
from locopt.problems.fleet.search import is_siting
from locopt.problems.fleet.split import giant_tour, memberships, split
from locopt.problems.fleet.terms import Terms, plan_of, routes_of
from locopt.spaces.permutation import MOVES, Permutation
from locopt.spaces.subset import Subset

ROUTES = Move(
    Text(
        "taking over some of the guide's routes and depots",
        "吸收引导解的部分路线及其车场",
    ),
    options=(),
)
SHORT = 1e200  # the estimate for depots that cannot hold the load
LARGE = 600  # stops beyond which a search has no time to recover from a random start
DRAWS = 12  # sets of depots weighed by a rough estimate, for each one that gets a route search


@dataclass(frozen=True, eq=False, kw_only=True)
class FleetSpace(Permutation):
    terms: Terms
    moves = MOVES | {"routes": ROUTES}

    @property
    def price(self) -> float:
        return 2 + DRAWS * is_siting(self.terms) if self.move == "routes" else 0

    @cached_property
    def _round_trips(self) -> Array:
        """One row a depot."""
        size = len(self.terms.prize)
        return self.terms.distance[size:, :size] + self.terms.distance[:size, size:].T

    @cached_property
    def _depots(self) -> Subset:
        return Subset(fixed=self.terms.depot_cost[len(self.terms.prize) :] == 0)

    def _estimate(self, is_open: Array, haul: float) -> float:
        """The depots' costs, and each stop's share of a round trip from the nearest (Daganzo, 1984)."""
        terms, size = self.terms, len(self.terms.prize)
        lacking = terms.load[:size][np.isinf(terms.prize)].sum() - terms.depot_capacity[size:][is_open].sum()
        if not is_open.any() or lacking > 0:
            return SHORT * (1 + max(lacking, 0) / terms.usual_load)
        shares = np.maximum(terms.load[:size] / terms.capacity.max(), 1 / size)
        return (
            terms.depot_cost[size:][is_open].sum()
            + haul * (shares * self._round_trips[is_open].min(axis=0)).sum()
        )

    def _best_of(self, sets: Array, rng: Generator) -> Array:
        haul = rng.lognormal(0, 0.4)  # the estimate is rough, so it is trusted loosely
        return min(sets, key=lambda depots: self._estimate(depots > 0, haul))

    def _rehomed(self, stops: Array, groups: Array, was_open: Array, is_open: Array) -> Array:
        """A stop changes depot if its own closes, or if the nearest is new."""
        terms, types = self.terms, len(self.terms.cost)
        nearest = np.flatnonzero(is_open)[self._round_trips[is_open][:, stops].argmin(axis=0)]
        moves = ~is_open[groups // types] | ~was_open[nearest]
        return giant_tour(terms, stops, np.where(moves, nearest * types + groups % types, groups))

    def _just_enough(self, rng: Generator) -> Array:
        """Depots in any order, until they can hold the load."""
        terms, order = self.terms, rng.permutation(self._depots.size)
        needed = (
            np.searchsorted(terms.depot_capacity[len(terms.prize) :][order].cumsum(), terms.load.sum()) + 1
        )
        return 1.0 * (self._depots.fixed | (order.argsort() < needed))

    def seeded(self, rng: Generator) -> Array:
        """The stops in any order, or by savings, each at its nearest depot of a promising set."""
        terms, depots = self.terms, np.ones(len(self._round_trips))
        if len(terms.prize) == self.size > LARGE and not terms.timed:
            return by_savings(terms, rng)
        if (
            is_siting(terms) and rng.random() < 0.7
        ):  # steps alone could never reach a set that only just suffices
            depots = self._best_of(np.array([self._just_enough(rng) for _ in range(10 * DRAWS)]), rng)
        for _ in range(3 * len(depots) if is_siting(terms) else 0):
            depots = self._best_of(
                np.r_[[depots], self._depots.mutate(np.tile(depots, (DRAWS, 1)), rng)], rng
            )
        room = terms.available * np.minimum(terms.capacity, terms.load.sum() or 1)
        kinds = rng.choice(len(room), len(terms.prize), p=room / room.sum())
        return self._rehomed(rng.permutation(len(kinds)), kinds, depots < 0, depots > 0)

    def _exchanged(self, own: Array, lead: Array, rng: Generator) -> Array:
        """A plan with some neighbouring routes of another put in (after Nagata and Kobayashi, 2010)."""
        terms, offered = self.terms, routes_of(self.terms, lead)
        centre = terms.distance[rng.integers(len(terms.prize))]
        offered.sort(key=lambda route: centre[route[1]].mean())
        offered = offered[: rng.integers(1, max(len(offered) // 2, 1) + 1)]
        taken = np.concatenate([np.empty(0, int), *(stops for _, stops in offered)])
        return plan_of(
            terms,
            [*((group, stops[~np.isin(stops, taken)]) for group, stops in routes_of(terms, own)), *offered],
        )

    def _toward(self, best: Array, guide: Array, rng: Generator) -> Array:
        terms, size = self.terms, len(self.terms.prize)
        plans = split(terms, best), split(terms, guide)
        if not is_siting(terms):
            return self.mutate(
                giant_tour(terms, *memberships(terms, self._exchanged(*plans, rng)))[None], rng
            )[0]
        own, lead = (
            np.isin(size + np.arange(self._depots.size), terms.home[plan[plan >= size] - size])
            for plan in plans
        )
        sets = self._depots.cross(np.tile(1.0 * own, (DRAWS, 1)), np.tile(1.0 * lead, (DRAWS, 1)), rng)
        if rng.random() < 0.6:
            sets = self._depots.mutate(sets, rng)
        chosen = self._best_of(sets, rng) > 0
        if self._estimate(chosen, 1) >= min(SHORT, (1 + rng.exponential(0.05)) * self._estimate(own, 1)):
            chosen = own | ~own.any()
        plan = (
            self._exchanged(*plans, rng)
            if (own == lead).all()
            else plans[int((chosen != lead).sum() < (chosen != own).sum())]
        )
        stops, groups = memberships(terms, plan)
        return self._rehomed(stops, groups, np.isin(np.arange(len(own)), groups // len(terms.cost)), chosen)

    def fly(
        self, position: Array, velocity: Array, best: Array, guide: Array, pulls: Pulls, rng: Generator
    ) -> tuple[Array, Array]:
        if self.move != "routes":
            return super().fly(position, velocity, best, guide, pulls, rng)
        return np.array([self._toward(*pair, rng) for pair in zip(best, guide, strict=True)]), velocity
