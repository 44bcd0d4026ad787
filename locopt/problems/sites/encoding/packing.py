"""Simulated annealing of whole places among sites of limited size.

There are three moves: a place shifts to another site, two places swap sites, or a site relocates with its places.
A move is accepted by Metropolis's rule on Δcost + λ Δviolation. The penalty weight λ rises while the packing is
infeasible and falls while it is feasible, so the walk keeps near the border, where the best plans are.
"""

from __future__ import annotations

import math

from numpy.random import Generator

from locopt.core.compiled import hot, inlined
from locopt.core.scores import Array
from locopt.engines.annealing import accepts
from locopt.engines.penalties import adapted_weight
from locopt.problems.sites.encoding.packing_state import (
    NO_PLACE,
    NO_SITE,
    Packing,
    PackingData,
    Value,
    evaluate,
    move_place,
    relocation_change,
    share_violation,
    shift_change,
)

MOVES_PER_PLACE = 10  # in one sweep
# A relocation looks at every place of its slot, so its chance is 1 / (RELOCATION_RARITY + their number).
RELOCATION_RARITY = 10
SHIFT_CHANCE = 0.4  # the other moves are swaps
VIOLATION_TOLERANCE = 1e-9
COST_TOLERANCE = 1e-12  # as a share of the cost
# With more places, copying each new best would outweigh the search, so it waits for the sweep.
MOST_PLACES_WATCHED = 500


@inlined
def _keep_if_best(packing: Packing, value: Value) -> None:
    scalars = packing.scalars
    violation = value.violation if value.violation > VIOLATION_TOLERANCE else 0.0
    if (violation, value.cost + COST_TOLERANCE * abs(value.cost)) < (
        scalars.best_violation,
        scalars.best_cost,
    ):
        scalars.best_violation = violation
        scalars.best_cost = value.cost
        for slot in range(len(packing.site_of)):
            packing.best_site_of[slot] = packing.site_of[slot]
        for place in range(len(packing.slot_of)):
            packing.best_slot_of[place] = packing.slot_of[place]


@inlined
def _may_relocate(data: PackingData, packing: Packing, slot: int, new_site: int) -> bool:
    old_site = packing.site_of[slot]
    if old_site == NO_SITE or data.existing[old_site]:
        return False
    is_closed = True
    for other in range(len(packing.site_of)):
        is_closed &= packing.site_of[other] != new_site
    return is_closed


@hot
def anneal(data: PackingData, packing: Packing, temperatures: Array, rng: Generator) -> None:
    """One sweep at each temperature. The best packing that is met is kept in `packing`."""
    scalars = packing.scalars
    place_count, near_slot_count = data.near_slots.shape
    near_site_count = data.near_sites.shape[1]
    for sweep in range(len(temperatures)):
        temperature = temperatures[sweep]
        value = evaluate(data, packing)
        _keep_if_best(packing, value)
        is_infeasible = value.violation > VIOLATION_TOLERANCE
        penalty_weight = adapted_weight(scalars.penalty_weight, is_infeasible, 0.0, math.inf)
        scalars.penalty_weight = penalty_weight

        for _ in range(MOVES_PER_PLACE * place_count):
            # Draw a move.
            place = int(rng.random() * place_count)
            slot = packing.slot_of[place]
            new_site = NO_SITE
            new_slot = slot
            partner = NO_PLACE
            draw = rng.random()
            relocates = draw * (RELOCATION_RARITY + packing.size[slot]) < 1 and near_site_count > 0
            if relocates:
                new_site = data.near_sites[place, int(rng.random() * near_site_count)]
                if not _may_relocate(data, packing, slot, new_site):
                    continue
                change = relocation_change(data, packing, slot, new_site)
            else:
                # The square favours the nearer slots.
                new_slot = data.near_slots[place, int(rng.random() ** 2 * near_slot_count)]
                if new_slot == slot:
                    continue
                if draw > SHIFT_CHANCE and packing.size[new_slot] > 0:
                    partner = packing.members[new_slot, int(rng.random() * packing.size[new_slot])]
                change = shift_change(data, packing, place, new_slot, partner)

            # Accept it or not.
            uncovered = value.uncovered + change.uncovered
            added_violation = (
                change.violation + share_violation(data, uncovered) - share_violation(data, value.uncovered)
            )
            if not accepts(change.cost + penalty_weight * added_violation, temperature, rng):
                continue

            # Make it.
            if relocates:
                packing.site_of[slot] = new_site
            else:
                if partner != NO_PLACE:
                    move_place(data, packing, partner, slot)
                move_place(data, packing, place, new_slot)
            value = Value(
                cost=value.cost + change.cost,
                violation=value.violation + added_violation,
                uncovered=uncovered,
            )
            if place_count <= MOST_PLACES_WATCHED:
                _keep_if_best(packing, value)
        _keep_if_best(packing, value)
