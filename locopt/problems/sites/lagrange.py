"""The Lagrangian bound (Beasley, 1993), for objectives that are a sum over places and sites.

The rule that each place is served once is priced instead of kept. Each site is then worth a knapsack of the
places that it would gain from. Other limits are dropped, which can only lower the bound.
"""

from __future__ import annotations

import math
from typing import NamedTuple

import numpy as np

from locopt.core.compiled import kernel
from locopt.core.run import Run
from locopt.core.scores import Array
from locopt.problems.sites.formulation import usable_pairs
from locopt.problems.sites.terms import Terms

WORK = 1.5e10  # pairs that one bound may look at


class Relaxed(NamedTuple):
    """`floors[j, i]` is a bound on the cost of any plan in which site j serves the whole of place i."""

    bound: float
    floors: Array
    site_floors: Array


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


def relax(terms: Terms, run: Run) -> Relaxed:
    """Raise the bound by subgradient steps toward the run's own cost."""
    coverage, free = terms.objective == "coverage", np.flatnonzero(~terms.fixed)
    if terms.objective in ("total", "cost"):
        costs = np.where(usable_pairs(terms), np.minimum(terms.distance, terms.far), np.inf)
        costs *= np.where(terms.weight > 0, terms.weight, 1e-300)
    else:
        costs = np.where(terms.distance <= terms.reach, 0.0, np.inf)
    opening = {"cost": terms.cost, "fewest": 1.0}.get(terms.objective, 0.0) * ~terms.fixed
    dearest, offset = (
        (terms.weight, -terms.weight.sum()) if coverage else (np.inf, 0)
    )  # of leaving a place out
    worth = np.empty(len(costs))

    def relaxed(prices: Array) -> tuple[float, Array]:
        _worth(costs, prices, terms.load, terms.capacity, worth)
        np.add(worth, opening, out=worth)
        new = free[worth[free] < 0] if terms.count is None else free[worth[free].argsort()[: terms.count]]
        chosen = np.r_[np.flatnonzero(terms.fixed), new]
        return offset + prices.sum() + worth[chosen].sum(), chosen

    held = costs[np.flatnonzero(run.point[: len(costs)])].min(axis=0, initial=np.inf)
    best = prices = np.minimum(held, dearest) / (2 if coverage else 1)
    bound, step, failures, direction = -math.inf, 1.0, 0, np.zeros(len(prices))
    rounds = int(min(WORK / costs.size, 5000))
    for _ in range(rounds):
        value, chosen = relaxed(prices)
        failures += 1
        if value > bound:
            failures *= value - bound < 1e-3 * (run.cost - value)
            bound, best = value, prices
        if failures >= min(30, rounds // 30):
            step, failures = step / 2, 0
        slope = 1 - _shares(costs, prices, terms.load, terms.capacity, chosen)
        slope[(prices >= dearest) & (slope > 0)] = 0
        direction = slope + 0.7 * direction  # remembering the last steps damps the zigzag
        if step < 1e-4 or not slope.any() or run.cost - bound <= 1e-8 * abs(run.cost) or not run.seconds_left:
            break
        prices = np.clip(
            prices + step * (run.cost - value) * direction / ((direction**2).sum() or 1), 0, dearest
        )
    bound, chosen = relaxed(best)
    new = chosen[~terms.fixed[chosen]]
    displaced = 0 if terms.count is None else worth[new].max(initial=-np.inf)
    site_floors = bound + np.where(terms.fixed, 0, np.maximum(worth - displaced, 0))
    costs -= best
    np.maximum(costs, 0, out=costs)
    costs += site_floors[:, None]
    return Relaxed(bound, costs, site_floors)
