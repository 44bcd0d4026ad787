import math

import numpy as np
import pytest
from helpers import scattered

import locopt
from locopt.core.scores import VIOLATION
from locopt.problems.sites.encoding import packing_state, single_source
from locopt.problems.sites.evaluator import Plan, nearest_plan


def full_value(model, packing):
    """The cost, violation and uncovered weight that the evaluator gives."""
    instance = model.instance
    plan = Plan(
        opened=np.sort(packing.site_of),
        place=np.arange(instance.place_count),
        site=packing.site_of[packing.slot_of],
        share=np.ones(instance.place_count),
    )
    evaluation = model.evaluator(plan)
    uncovered = instance.weight.sum() - evaluation.terms["coverage"]
    return np.array([evaluation.terms["cost"], evaluation.score[VIOLATION], uncovered])


@pytest.mark.parametrize("seed", range(6))
def test_the_change_of_each_move_is_the_evaluators(seed):
    rng = np.random.default_rng(seed)
    columns = {"weight": (1, 9), "load": (1, 9), "capacity": (20, 45), "cost": (50, 200)}
    towns = scattered(20, seed, **{name: rng.integers(*limits, 20) for name, limits in columns.items()})
    model = locopt.Sites(demand=towns, objective="cost", radius=60).model
    start = nearest_plan(model.instance, np.arange(3))
    data = single_source.packing_data(model.instance, start.opened, math.inf, near_sites=None)
    packing = single_source.initial_packing(model.instance, data, start, penalty_weight=1.0)

    for move in ["shift", "swap", "relocation"] * 8:
        before = full_value(model, packing)
        assert packing_state.evaluate(data, packing) == pytest.approx(before, abs=1e-5)
        place = int(rng.integers(20))
        slot = packing.slot_of[place]
        partner = int(rng.choice(np.flatnonzero(packing.slot_of != slot)))
        new_slot = packing.slot_of[partner]
        if move == "relocation":
            site = int(rng.choice(np.setdiff1d(np.arange(20), packing.site_of)))
            change = packing_state.relocation_change(data, packing, slot, site)
            packing.site_of[slot] = site
        elif move == "swap":
            change = packing_state.shift_change(data, packing, place, new_slot, partner)
            packing.slot_of[[place, partner]] = new_slot, slot
        else:
            change = packing_state.shift_change(data, packing, place, new_slot, packing_state.NO_PLACE)
            packing.slot_of[place] = new_slot
        assert change == pytest.approx(full_value(model, packing) - before, abs=1e-5)
