"""Every option of `sites` as one mixed-integer program.

y opens a site. x serves a place from a site, and is left out where only cover matters. z covers a place.
"""

from __future__ import annotations

import math

import numpy as np

from locopt.core.scores import Array
from locopt.engines.milp import Program
from locopt.problems.sites.terms import HAIR, Plan, Terms, plan_of


def usable_pairs(terms: Terms, longest: float = math.inf) -> Array:
    """For each site and place, whether the one may serve the other."""
    bounded = terms.strict or (terms.optional and terms.allocated)
    return terms.distance <= min(terms.reach if bounded else math.inf, longest, terms.far)


class Formulation:
    """The valid plans with no distance over `longest`. `pairs` are those that get an x, if any do."""

    def __init__(self, terms: Terms, pairs: Array | None, longest: float = math.inf) -> None:
        self.terms, self.program, self.size = terms, Program(), len(terms.weight)
        self.y = self.program.columns(0, terms.fixed, np.ones(len(terms.fixed)), integer=True)
        self.new = self.y[~terms.fixed]
        self.site, self.place = np.nonzero(np.zeros((0, 0)) if pairs is None else pairs)
        self.x = self.unserved = self.z = np.empty(0, np.int32)
        self._choose_sites()
        if pairs is not None:
            self._serve()
        elif not terms.optional and not (terms.strict and longest >= terms.reach):
            self._require(terms.distance <= min(longest, terms.far), 1)
        if terms.allocated:
            self._limit_loads()
        if terms.strict and (terms.backup or pairs is None):
            self._require(terms.distance <= terms.reach, terms.backup + 1)
        elif not terms.strict and terms.radius < math.inf:
            self._count_cover()

    def _choose_sites(self) -> None:
        terms, rows = self.terms, self.program.rows
        if terms.count is not None:
            rows(1, (0, self.new, 1), low=terms.count, high=terms.count)
        rows(1, (0, self.y, 1), low=1)
        if terms.spending < math.inf:
            unit = terms.cost.max() or 1
            rows(1, (0, self.new, terms.cost[self.new] / unit), high=terms.spending / unit)
        if terms.min_spacing:
            close = (terms.apart < terms.min_spacing * (1 - HAIR)) & ~np.outer(terms.fixed, terms.fixed)
            np.fill_diagonal(close, False)
            # Sites near one centre mostly exclude each other, and one row for all is tighter than one a pair.
            left = np.triu(close)
            for centre in range(len(close)):
                if left[centre].any():
                    clique, possible = [centre], close[centre].copy()
                    for other in terms.apart[centre].argsort():
                        if possible[other]:
                            clique.append(other)
                            possible &= close[other]
                    rows(1, (0, self.y[clique], 1), high=1)
                    left[np.ix_(clique, clique)] = False
            first, second = np.nonzero(left)
            rows(len(first), (np.arange(len(first)), [first, second], 1), high=1)

    def _require(self, covers: Array, need: int) -> None:
        site, place = np.nonzero(covers)
        self.program.rows(self.size, (place, site, 1), low=need)

    def _serve(self) -> None:
        terms, program, each = self.terms, self.program, np.arange(len(self.site))
        self.x = program.columns(np.zeros(len(each)), integer=terms.allocated and not terms.split)
        self.unserved = program.columns(np.zeros(self.size), high=float(terms.optional))
        program.rows(
            self.size, (self.place, self.x, 1), (np.arange(self.size), self.unserved, 1), low=1, high=1
        )
        program.rows(len(each), (each, self.x, 1), (each, self.site, -1), high=0)

    def _limit_loads(self) -> None:
        terms, rows, unit = self.terms, self.program.rows, self.terms.load.mean() or 1
        carried, whole = (self.site, self.x, terms.load[self.place] / unit), terms.load.sum() / unit
        rows(len(self.y), carried, (self.y, self.y, -np.minimum(terms.capacity / unit, whole)), high=0)
        if terms.imbalance < math.inf:  # every open site's load lies in a band that starts at `least`
            least = self.program.columns(0, 0, whole)
            rows(len(self.y), carried, (self.y, least, -1), high=terms.imbalance / unit)
            rows(len(self.y), carried, (self.y, least, -1), (self.y, self.y, -whole), low=-whole)

    def _count_cover(self) -> None:
        terms, program, each = self.terms, self.program, np.arange(self.size)
        site, place = np.nonzero(terms.distance <= terms.reach)
        self.z = backed = program.columns(np.zeros(self.size), integer=terms.backup > 0)
        program.rows(self.size, (each, backed, terms.backup + 1), (place, site, -1), high=0)
        if terms.allocated:
            self.z, near = (
                program.columns(np.zeros(self.size)),
                terms.distance[self.site, self.place] <= terms.reach,
            )
            served = (self.place[near], self.x[near], -1)
            program.rows(self.size, (each, self.z, 1), served, low=0 if terms.optional else -np.inf, high=0)
            program.rows(self.size, (each, self.z, 1), (each, backed, -1), high=0)
        if terms.share is not None:
            unit = terms.weight.mean() or 1
            program.rows(1, (0, self.z, terms.weight / unit), low=terms.share * terms.weight.sum() / unit)

    def costs(self, objective: str) -> Array:
        """The cost of each variable. A threshold objective has none: its program only asks for a valid plan."""
        terms, costs = self.terms, np.zeros(self.program.width)
        if objective in ("total", "cost"):
            costs[self.x] = terms.weight[self.place] * terms.distance[self.site, self.place]
            costs[self.unserved] = terms.weight * terms.far * terms.optional
        if objective == "coverage":
            costs[self.z] = -terms.weight
        costs[self.y] = terms.opening * (objective == terms.objective)
        return costs

    def plan(self, values: Array) -> Plan:
        terms, opened = self.terms, np.flatnonzero(values[self.y] > 0.5)
        if not terms.allocated:
            return terms.nearest(opened)
        share = values[self.x] if terms.split else values[self.x].round()
        kept = (share > 1e-9) & (values[self.site] > 0.5)
        return plan_of(opened, self.place[kept], self.site[kept], np.minimum(share[kept], 1))

    def start(self, plan: Plan) -> tuple[Array, Array]:
        """The whole-number variables of a known plan, for HiGHS to complete."""
        values = np.bincount(plan.opened, minlength=len(self.y))
        if not self.terms.allocated or self.terms.split:
            return self.y, values
        served = np.isin(self.site * self.size + self.place, plan.site * self.size + plan.place)
        return np.r_[self.y, self.x], np.r_[values, served]
