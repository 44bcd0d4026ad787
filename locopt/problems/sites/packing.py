"""Compiled annealing of whole places among sites of limited size.

A place moves, two places trade sites, or a site moves with its places. Broken limits have a price that rises
while the plan is invalid and falls while it is valid, so the walk keeps near the border, where the best plans are.
"""

from __future__ import annotations

import math
from typing import NamedTuple

from numpy.random import Generator

from locopt.core.compiled import hot, inlined
from locopt.core.scores import Array

PRICE, LEAST_FAULTS, LEAST_COST, LOW, HIGH = range(5)


class Rules(NamedTuple):
    """A slot is an open site. Where service is optional, the last slot is for the unserved, and its site is -1."""

    distance: Array
    weight: Array
    load: Array  # in mean loads, as are the capacities and the imbalance
    capacity: Array
    opening: Array
    fixed: Array
    limit: Array  # for each place, the longest distance allowed
    radius: Array  # and the longest at which it is covered
    near_slots: Array
    near_sites: Array  # with no columns where sites may not move
    unserved_cost: float
    spare_weight: float
    imbalance: float


class Packing(NamedTuple):
    sites: Array
    slot_of: Array
    members: Array
    sizes: Array
    seat: Array  # where each place stands among its slot's members
    loads: Array
    best_sites: Array
    best_slot_of: Array
    state: Array


@inlined
def _pair(rules: Rules, place: int, site: int) -> tuple[float, float, float]:
    """The cost, the fault and the uncovered weight of serving a place from a site."""
    weight = rules.weight[place]
    if site < 0:
        return weight * rules.unserved_cost, 0.0, weight
    distance = rules.distance[site, place]
    if distance > rules.limit[place]:
        return weight * min(distance, rules.unserved_cost), 1.0, weight
    return weight * distance, 0.0, weight * (distance > rules.radius[place])


@inlined
def _strain(rules: Rules, plan: Packing, site: int, load: float) -> float:
    if site < 0:
        return 0.0
    return max(load - min(rules.capacity[site], plan.state[HIGH]), plan.state[LOW] - load, 0.0)


@inlined
def _shortfall(rules: Rules, missed: float) -> float:
    return 2 - rules.spare_weight / missed if missed > rules.spare_weight else 0.0


@inlined
def _move(rules: Rules, plan: Packing, place: int, slot: int) -> None:
    old = plan.slot_of[place]
    plan.sizes[old] -= 1
    last = plan.members[old, plan.sizes[old]]
    plan.members[old, plan.seat[place]], plan.seat[last] = last, plan.seat[place]
    plan.members[slot, plan.sizes[slot]], plan.seat[place], plan.slot_of[place] = (
        place,
        plan.sizes[slot],
        slot,
    )
    plan.sizes[slot] += 1
    plan.loads[old] -= rules.load[place]
    plan.loads[slot] += rules.load[place]


@hot
def _survey(rules: Rules, plan: Packing) -> tuple[float, float, float]:
    """Seat the places anew, and centre the band of allowed loads. Returns the cost, faults and missed weight."""
    cost = faults = missed = most = 0.0
    least = math.inf
    for slot in range(len(plan.sites)):
        plan.sizes[slot], plan.loads[slot] = 0, 0.0
    for place in range(len(plan.slot_of)):
        slot = plan.slot_of[place]
        plan.members[slot, plan.sizes[slot]], plan.seat[place] = place, plan.sizes[slot]
        plan.sizes[slot] += 1
        plan.loads[slot] += rules.load[place]
        pair = _pair(rules, place, plan.sites[slot])
        cost, faults, missed = cost + pair[0], faults + pair[1], missed + pair[2]
    for slot in range(len(plan.sites)):
        if plan.sites[slot] >= 0:
            least, most = min(least, plan.loads[slot]), max(most, plan.loads[slot])
    plan.state[LOW], plan.state[HIGH] = (
        (least + most - rules.imbalance) / 2,
        (least + most + rules.imbalance) / 2,
    )
    for slot in range(len(plan.sites)):
        faults += _strain(rules, plan, plan.sites[slot], plan.loads[slot])
        cost += rules.opening[plan.sites[slot]] if plan.sites[slot] >= 0 else 0.0
    return cost, faults + _shortfall(rules, missed), missed


@inlined
def _trade(rules: Rules, plan: Packing, place: int, slot: int, partner: int) -> tuple[float, float, float]:
    """The changes if a place goes to a slot, and a partner, unless it is -1, comes back."""
    old = plan.slot_of[place]
    here, there, shifted = plan.sites[old], plan.sites[slot], rules.load[place]
    new, was = _pair(rules, place, there), _pair(rules, place, here)
    cost, faults, missed = new[0] - was[0], new[1] - was[1], new[2] - was[2]
    if partner >= 0:
        new, was = _pair(rules, partner, here), _pair(rules, partner, there)
        cost, faults, missed = cost + new[0] - was[0], faults + new[1] - was[1], missed + new[2] - was[2]
        shifted -= rules.load[partner]
    faults += _strain(rules, plan, here, plan.loads[old] - shifted) - _strain(
        rules, plan, here, plan.loads[old]
    )
    faults += _strain(rules, plan, there, plan.loads[slot] + shifted)
    return cost, faults - _strain(rules, plan, there, plan.loads[slot]), missed


@inlined
def _relocation(rules: Rules, plan: Packing, slot: int, there: int) -> tuple[float, float, float]:
    here, load = plan.sites[slot], plan.loads[slot]
    cost, missed = rules.opening[there] - rules.opening[here], 0.0
    faults = _strain(rules, plan, there, load) - _strain(rules, plan, here, load)
    for k in range(plan.sizes[slot]):
        new, was = _pair(rules, plan.members[slot, k], there), _pair(rules, plan.members[slot, k], here)
        cost, faults, missed = cost + new[0] - was[0], faults + new[1] - was[1], missed + new[2] - was[2]
    return cost, faults, missed


@inlined
def _keep_if_best(plan: Packing, cost: float, faults: float) -> None:
    faults = faults if faults > 1e-9 else 0.0
    if (faults, cost + 1e-12 * abs(cost)) < (plan.state[LEAST_FAULTS], plan.state[LEAST_COST]):
        plan.state[LEAST_FAULTS], plan.state[LEAST_COST] = faults, cost
        for slot in range(len(plan.sites)):
            plan.best_sites[slot] = plan.sites[slot]
        for place in range(len(plan.slot_of)):
            plan.best_slot_of[place] = plan.slot_of[place]


@hot
def anneal(rules: Rules, plan: Packing, heat: float, cooling: float, sweeps: int, rng: Generator) -> None:
    """Each sweep tries ten moves a place, and is `cooling` times as hot as the one before."""
    size = len(plan.slot_of)
    for _ in range(sweeps):
        cost, faults, missed = _survey(rules, plan)
        _keep_if_best(plan, cost, faults)
        plan.state[PRICE] *= 1.15 if faults > 1e-9 else 0.9
        for _ in range(10 * size):
            place, dice = int(rng.random() * size), rng.random()
            slot, partner, site = plan.slot_of[place], -1, -1
            if dice * (10 + plan.sizes[slot]) < 1 and rules.near_sites.shape[1]:
                site = rules.near_sites[place, int(rng.random() * rules.near_sites.shape[1])]
                is_free = plan.sites[slot] >= 0 and not rules.fixed[plan.sites[slot]]
                for other in range(len(plan.sites)):
                    is_free &= plan.sites[other] != site
                if not is_free:
                    continue
                change = _relocation(rules, plan, slot, site)
            else:
                slot = rules.near_slots[place, int(rng.random() ** 2 * rules.near_slots.shape[1])]
                if slot == plan.slot_of[place]:
                    continue
                if dice > 0.4 and plan.sizes[slot]:
                    partner = plan.members[slot, int(rng.random() * plan.sizes[slot])]
                change = _trade(rules, plan, place, slot, partner)
            worse = change[1] + _shortfall(rules, missed + change[2]) - _shortfall(rules, missed)
            rise = change[0] + plan.state[PRICE] * worse
            if rise > 0 and (rise > 12 * heat or rng.random() > math.exp(-rise / heat)):
                continue
            if site >= 0:
                plan.sites[slot] = site
            else:
                if partner >= 0:
                    _move(rules, plan, partner, plan.slot_of[place])
                _move(rules, plan, place, slot)
            cost, faults, missed = cost + change[0], faults + worse, missed + change[2]
            if size <= 500:  # on more, the copying would outweigh the search
                _keep_if_best(plan, cost, faults)
        _keep_if_best(plan, cost, faults)
        heat *= cooling
