"""Compiled swap search, where each place goes to its nearest open site.

Each place remembers its nearest few sites, so one pass over the places prices a new site together with every
site that it could replace (Whitaker, 1983; Schubert and Rousseeuw, 2021). Limits that are hard to meet are
sought by forced swaps, with ever more urgency on the places left out (Zhang and others, 2020).
"""

from __future__ import annotations

import math
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from locopt.core.compiled import hot, inlined, wide
from locopt.core.scores import Array

DISTANCE, MISSED, BREACH = range(3)  # what is summed over the places
OPEN, WORK, STEP, NEXT, IDLE = range(5)  # the counters
NOBODY = -1
TRIED = 24  # sites weighed for each forced swap
Rating = tuple[float, float, float]  # the faults, the objective, and the total distance


class Goal(NamedTuple):
    """The objective is `per_distance` × distance + `per_missed` × uncovered weight + the sites' `opening`."""

    distance: Array
    apart: Array
    weight: Array
    cost: Array
    opening: Array
    fixed: Array
    limits: Array  # on the distance to each place's nearest open site, its second nearest, and so on
    radius: float
    spare_weight: float
    spacing: float
    spending: float
    per_distance: float
    per_missed: float
    far: float
    any_number: bool


class Layout(NamedTuple):
    """`near` and `gap` hold each place's nearest sites, one row a rank. `base` is the loss if one closes."""

    is_open: Array
    sites: Array
    near: Array
    gap: Array
    urgency: Array
    sums: Array
    base: Array
    trial_sums: Array
    trial_loss: Array
    clashes: Array
    frozen_until: Array
    counts: Array

    @classmethod
    def empty(cls, sites: int, places: int, ranks: int) -> Layout:
        return cls(
            is_open=np.zeros(sites, np.bool_),
            sites=np.zeros(sites, np.int64),
            near=np.zeros((ranks + 1, places), np.int64),
            gap=np.zeros((ranks + 1, places)),
            urgency=np.ones(places),
            sums=np.zeros(3),
            base=np.zeros((sites + 1, 3)),
            trial_sums=np.zeros(3),
            trial_loss=np.zeros((sites + 1, 3)),
            clashes=np.zeros(sites, np.int64),
            frozen_until=np.zeros(sites, np.int64),
            counts=np.zeros(5, np.int64),
        )


@inlined
def _account(
    goal: Goal, layout: Layout, place: int, offer: float, sign: float, sums: Array, loss: Array
) -> None:
    """Add a place's part in the sums and in the losses, were there one more site at the distance `offer`."""
    weight, before = sign * goal.weight[place], -1.0
    for rank in range(len(goal.limits)):
        held = layout.gap[rank, place]
        now, then = max(before, min(offer, held)), max(held, min(offer, layout.gap[rank + 1, place]))
        relied_on = rank + (offer >= held)
        if rank == 0:
            sums[DISTANCE] += weight * now
            loss[layout.near[0, place], DISTANCE] += relied_on * weight * (then - now)
        if then > goal.limits[rank]:
            sums[BREACH] += sign * layout.urgency[place] * (now > goal.limits[rank])
            for k in range(relied_on if now <= goal.limits[rank] else 0):
                loss[layout.near[k, place], BREACH] += sign * layout.urgency[place]
        if then > goal.radius and rank == len(goal.limits) - 1:
            sums[MISSED] += weight * (now > goal.radius)
            for k in range(relied_on if now <= goal.radius else 0):
                loss[layout.near[k, place], MISSED] += weight
        before = held


@inlined
def _clash(goal: Goal, a: int, b: int) -> bool:
    return a != b and goal.apart[a, b] < goal.spacing and not (goal.fixed[a] and goal.fixed[b])


@hot
def tally(goal: Goal, layout: Layout) -> None:
    """Renew the sums, the losses and the clashes."""
    for part in range(3):
        layout.sums[part] = 0
        for k in range(layout.counts[OPEN]):
            layout.base[layout.sites[k], part] = 0
    for place in range(len(goal.weight)):
        _account(goal, layout, place, math.inf, 1.0, layout.sums, layout.base)
    for k in range(layout.counts[OPEN]):
        layout.clashes[layout.sites[k]] = 0
        for other in range(layout.counts[OPEN] if goal.spacing else 0):
            layout.clashes[layout.sites[k]] += _clash(goal, layout.sites[k], layout.sites[other])
    layout.counts[WORK] += 8 * len(goal.weight)


@inlined
def _meet(layout: Layout, place: int, site: int, distance: float) -> None:
    rank = len(layout.gap) - 1
    if distance < layout.gap[rank, place]:
        while rank and distance < layout.gap[rank - 1, place]:
            layout.gap[rank, place] = layout.gap[rank - 1, place]
            layout.near[rank, place] = layout.near[rank - 1, place]
            rank -= 1
        layout.gap[rank, place], layout.near[rank, place] = distance, site


@hot
def exchange(goal: Goal, layout: Layout, enters: int, leaves: int) -> None:
    """Open one site and close another; either may be NOBODY. With both, the layout is built anew."""
    if enters != NOBODY:
        layout.is_open[enters] = True
    if leaves != NOBODY:
        layout.is_open[leaves] = False
    count = 0
    for site in range(len(layout.is_open)):
        if layout.is_open[site]:
            layout.sites[count] = site
            count += 1
    layout.counts[OPEN] = count
    for place in range(len(goal.weight)):
        stale = enters == leaves
        for rank in range(len(layout.near)):
            stale |= layout.near[rank, place] == leaves
        if stale:
            for rank in range(len(layout.near)):
                layout.gap[rank, place], layout.near[rank, place] = goal.far, len(layout.is_open)
            for k in range(count):
                _meet(layout, place, layout.sites[k], goal.distance[layout.sites[k], place])
            layout.counts[WORK] += count
        elif enters != NOBODY:
            _meet(layout, place, enters, goal.distance[enters, place])
    tally(goal, layout)


@inlined
def _rating(goal: Goal, sums: Rating, opening: float, spent: float, clashes: float) -> Rating:
    faults = sums[BREACH] + clashes
    if sums[MISSED] > goal.spare_weight:
        faults += 2 - goal.spare_weight / sums[MISSED]
    if spent > goal.spending:
        faults += 2 - goal.spending / spent
    return (
        faults,
        goal.per_distance * sums[DISTANCE] + goal.per_missed * sums[MISSED] + opening,
        sums[DISTANCE],
    )


@inlined
def _better(a: Rating, b: Rating) -> bool:
    for part in range(3):
        if abs(a[part] - b[part]) > 1e-11 * min(abs(a[part]), abs(b[part])) + (1e-9 if part < 2 else 0):
            return a[part] < b[part]
    return False


@hot
def weigh(goal: Goal, layout: Layout, enters: int, must_close: bool) -> tuple[Rating, int]:
    """The best rating with one more site, or with NOBODY more, and the site that then closes, or NOBODY."""
    sums, loss, last = layout.trial_sums, layout.trial_loss, len(layout.gap) - 1
    opening = spent = clashes = 0.0
    for part in range(3):
        sums[part] = layout.sums[part]
    for k in range(layout.counts[OPEN]):
        site = layout.sites[k]
        for part in range(3):
            loss[site, part] = layout.base[site, part]
        opening, spent = opening + goal.opening[site], spent + goal.cost[site]
        clashes += layout.clashes[site] / 2 + (
            enters != NOBODY and goal.spacing > 0 and _clash(goal, enters, site)
        )
    if enters != NOBODY:
        opening, spent = opening + goal.opening[enters], spent + goal.cost[enters]
        for place in range(len(goal.weight)):
            if goal.distance[enters, place] < layout.gap[last, place]:
                _account(goal, layout, place, math.inf, -1.0, sums, loss)
                _account(goal, layout, place, goal.distance[enters, place], 1.0, sums, loss)
                layout.counts[WORK] += 8
    best, leaves = (math.inf, math.inf, math.inf), NOBODY
    if not must_close:
        best = _rating(goal, (sums[0], sums[1], sums[2]), opening, spent, clashes)
    for k in range(layout.counts[OPEN]):
        site = layout.sites[k]
        if goal.fixed[site] or layout.frozen_until[site] > layout.counts[STEP]:
            continue
        eased = layout.clashes[site] + (enters != NOBODY and goal.spacing > 0 and _clash(goal, enters, site))
        after = sums[0] + loss[site, 0], sums[1] + loss[site, 1], sums[2] + loss[site, 2]
        rating = _rating(goal, after, opening - goal.opening[site], spent - goal.cost[site], clashes - eased)
        if _better(rating, best):
            best, leaves = rating, site
    layout.counts[WORK] += len(goal.weight) + 8 * layout.counts[OPEN]
    return best, leaves


@hot
def rate(goal: Goal, layout: Layout) -> Rating:
    opening = spent = clashes = 0.0
    for k in range(layout.counts[OPEN]):
        site = layout.sites[k]
        opening, spent = opening + goal.opening[site], spent + goal.cost[site]
        clashes += layout.clashes[site] / 2
    return _rating(goal, (layout.sums[0], layout.sums[1], layout.sums[2]), opening, spent, clashes)


@hot
def descend(goal: Goal, layout: Layout, work: float) -> bool:
    """Make every move that helps, site after site. Returns whether none is left."""
    size, rating = len(layout.is_open), rate(goal, layout)
    while layout.counts[IDLE] < size and layout.counts[WORK] < work:
        site = layout.counts[NEXT] = (layout.counts[NEXT] + 1) % size
        layout.counts[IDLE] += 1
        if not layout.is_open[site] or goal.any_number:
            enters = wide(NOBODY) if layout.is_open[site] else site
            found, leaves = weigh(goal, layout, enters, enters == NOBODY or not goal.any_number)
            if _better(found, rating):
                exchange(goal, layout, enters, leaves)
                rating, layout.counts[IDLE] = rate(goal, layout), 0
    return layout.counts[IDLE] >= size


@hot
def _press(goal: Goal, layout: Layout, rng: Generator) -> tuple[int, float]:
    """Make each place beyond a limit more urgent. Returns one of them, or NOBODY, and that limit."""
    chosen, limit, seen = NOBODY, math.inf, 0
    for rank in range(len(goal.limits)):
        for place in range(len(goal.weight)):
            if layout.gap[rank, place] > goal.limits[rank]:
                _account(goal, layout, place, math.inf, -1.0, layout.sums, layout.base)
                layout.urgency[place] += 1
                _account(goal, layout, place, math.inf, 1.0, layout.sums, layout.base)
                seen += 1
                if rng.random() * seen < 1:
                    chosen, limit = place, goal.limits[rank]
    return chosen, limit


@hot
def force(goal: Goal, layout: Layout, work: float, rng: Generator) -> bool:
    """Swap, for better or worse, until no limit is broken. Returns whether that was reached."""
    size = len(layout.is_open)
    while rate(goal, layout)[0] > 1e-9:
        if layout.counts[WORK] >= work:
            return False
        place, limit = _press(goal, layout, rng)
        best, enters, leaves, tried = (math.inf, math.inf, math.inf), wide(NOBODY), wide(NOBODY), 0
        first = int(rng.random() * size)
        for k in range(first, first + size):
            site = k % size
            if layout.is_open[site] or layout.frozen_until[site] > layout.counts[STEP]:
                continue
            if place == NOBODY or goal.distance[site, place] <= limit:
                found, closes = weigh(goal, layout, site, not goal.any_number)
                found = (found[0], rng.random(), 0.0)  # among equals, chance leads farther than distance
                if found < best:
                    best, enters, leaves = found, site, closes
                tried += 1
                if tried == TRIED:
                    break
        layout.counts[STEP] += 1
        layout.counts[WORK] += size + len(goal.weight)
        if best[0] < math.inf:
            exchange(goal, layout, enters, leaves)
            layout.frozen_until[enters] = layout.counts[STEP] + (rng.random() < 0.9)
            if leaves != NOBODY:
                layout.frozen_until[leaves] = layout.counts[STEP] + 1 + int(2 * rng.random())
    return True
