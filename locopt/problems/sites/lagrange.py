"""The Lagrangian bound (Beasley, 1993), for objectives that are a sum over places and sites.

The rule that each place is served once is priced instead of kept. Each site is then worth a knapsack of the
places that it would gain from. Other limits are dropped, which can only lower the bound.
"""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from locopt.core.compiled import kernel
from locopt.core.run import Run
from locopt.core.scores import Array
from locopt.problems.sites.formulation import usable_pairs
from locopt.problems.sites.terms import Terms

NODE_ROUNDS = 40
ROUNDING = 1e-13  # the error of a sum, as a share of its terms


class Bound(NamedTuple):
    """`favour` is the share of the last steps at which each site was among the `chosen`."""

    value: float
    prices: Array
    worth: Array
    chosen: Array
    favour: Array


@kernel
def _gains(costs: Array, prices: Array, load: Array, capacity: float, taken: Array) -> float:
    """What one site gains from the places, by a fractional knapsack. Adds their shares to `taken`."""
    places = np.flatnonzero(costs < prices)
    gains = costs[places] - prices[places]
    gain, room = 0.0, capacity
    order = np.argsort(gains / load[places]) if load[places].sum() > capacity else np.arange(len(places))
    for k in order:
        share = 1.0 if load[places[k]] <= room else room / load[places[k]]
        gain, room = gain + share * gains[k], max(room - load[places[k]], 0.0)
        taken[places[k]] += share
    return gain


def _summed(costs: Array, prices: Array, load: Array, capacity: Array, worth: Array) -> None:
    unused = np.zeros(len(prices))
    for site in range(len(costs)):
        gain = carried = 0.0
        for place in range(len(prices)):
            gain += min(costs[site, place] - prices[place], 0.0)
            carried += load[place] * (costs[site, place] < prices[place])
        fits = carried <= capacity[site]
        worth[site] = gain if fits else _gains(costs[site], prices, load, capacity[site], unused)


@kernel
def _shares(costs: Array, prices: Array, load: Array, capacity: Array, chosen: Array) -> Array:
    taken = np.zeros(len(prices))
    for site in chosen:
        _gains(costs[site], prices, load, capacity[site], taken)
    return taken


_worth = kernel(_summed, fastmath={"reassoc", "nsz", "nnan"})


@dataclass(frozen=True)
class Relaxation:
    """Over some `sites`, with one row of `costs` each. Those that are `forced` are open."""

    terms: Terms
    sites: Array
    costs: Array
    forced: Array

    @classmethod
    def of(cls, terms: Terms) -> Relaxation:
        if terms.objective in ("total", "cost"):
            costs = np.where(usable_pairs(terms), terms.distance, np.inf)
            costs *= np.where(terms.weight > 0, terms.weight, 1e-300)
        else:
            costs = np.where(terms.distance <= terms.reach, 0.0, np.inf)
        return cls(terms, np.arange(len(costs)), costs, terms.fixed)

    def only(self, kept: Array) -> Relaxation:
        return Relaxation(self.terms, self.sites[kept], self.costs[kept], self.forced[kept])

    @cached_property
    def left(self) -> int | None:
        """How many more sites are to be opened."""
        count = self.terms.count
        return None if count is None else int(count + self.terms.fixed.sum() - self.forced.sum())

    def first_prices(self, point: Array) -> Array:
        if self.terms.objective == "coverage":
            return self.terms.weight / 2
        return self.costs[np.flatnonzero(point[: len(self.costs)])].min(axis=0)

    def raised(self, prices: Array, run: Run, rounds: int, patience: int, enough: float) -> Bound:
        """The best bound met by subgradient steps toward the run's own cost, or the first that is `enough`."""
        terms, free, forced = self.terms, np.flatnonzero(~self.forced), np.flatnonzero(self.forced)
        opening = terms.opening[self.sites]
        # The price of a place cannot pass what it costs to leave it out.
        dearest, offset = (
            (terms.weight, -terms.weight.sum()) if terms.objective == "coverage" else (np.inf, 0)
        )
        capacity, step, failures, direction = terms.capacity[self.sites], 1.0, 0, np.zeros(len(prices))
        best, favour = Bound(-math.inf, prices, opening, forced, opening), np.zeros(len(self.sites))
        for _ in range(rounds):
            _worth(self.costs, prices, terms.load, capacity, worth := np.empty(len(self.sites)))
            worth += opening
            new = free[worth[free] < 0] if self.left is None else free[worth[free].argsort()[: self.left]]
            chosen = np.concatenate((forced, new))
            value, failures = offset + prices.sum() + worth[chosen].sum(), failures + 1
            # Huge prices cancel in that sum, and what rounding leaves of them must not count as a bound.
            value -= ROUNDING * (prices.sum() + np.abs(worth[chosen]).sum())
            favour *= 0.9
            favour[new] += 0.1
            if value > best.value:
                failures *= value - best.value < 1e-3 * (run.cost - value)
                best = Bound(value, prices, worth, chosen, favour)
            if failures >= patience:
                step, failures = step / 2, 0
            slope = 1 - _shares(self.costs, prices, terms.load, capacity, chosen)
            slope[(prices >= dearest) & (slope > 0)] = 0
            direction = slope + 0.7 * direction  # remembering the last steps damps the zigzag
            if step < 1e-4 or not slope.any() or best.value >= enough or not run.seconds_left:
                break
            stride = step * (run.cost - value) / ((direction * direction).sum() or 1)
            prices = np.minimum(np.maximum(prices + stride * direction, 0), dearest)
        return best

    def floors(self, bound: Bound) -> Array:
        """For each site, a bound on any plan that opens it."""
        new = bound.chosen[~self.forced[bound.chosen]]
        displaced = 0 if self.left is None else bound.worth[new].max(initial=-np.inf)
        return bound.value + np.where(self.forced, 0, np.maximum(bound.worth - displaced, 0))


def branch(
    root: Relaxation, bound: Bound, run: Run, offer: Callable[[Array], None], slack: float, work: float
) -> float:
    """Branch on single sites, depth first. Returns a bound: the run's cost less `slack`, if the work sufficed."""
    waiting = [(root, bound)]
    while waiting and work > 0 and run.seconds_left:
        node, bound = waiting.pop()
        offer(node.sites[bound.chosen])
        kept = node.forced | (node.floors(bound) < run.cost - slack)
        undecided = np.flatnonzero(~node.forced[kept])
        if bound.value >= run.cost - slack or not len(undecided):
            continue
        node, site = node.only(kept), undecided[np.abs(bound.favour[kept][undecided] - 0.6).argmin()]
        others = np.arange(len(node.sites)) != site
        for child in (node.only(others), replace(node, forced=node.forced | ~others)):
            if 0 <= (child.left or 0) <= (~child.forced).sum() and np.isfinite(child.costs).any(axis=0).all():
                waiting.append((child, child.raised(bound.prices, run, NODE_ROUNDS, 6, run.cost - slack)))
                work -= NODE_ROUNDS * (child.costs.size + 50_000)
    return min([run.cost - slack, *(bound.value for _, bound in waiting)])
