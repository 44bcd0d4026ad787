import numpy as np
import pytest
from depot_plans import (
    DISTANCES,
    random_model,
    random_xy,
)

from locopt.problems.depots.data.surface import all_to_chart
from locopt.problems.depots.engines.allocation import END, ProblemData, State, Workspace, allocate, move_depot
from locopt.problems.depots.engines.relocation import anneal, cost_of
from locopt.problems.depots.evaluator import Locations


def allocated(instance, rng):
    data = ProblemData.of(instance)
    state = State.empty(instance)
    workspace = Workspace.empty(instance, work=np.zeros(1))
    state.sites[: instance.count] = instance.shape.embed(random_xy(instance.count, rng))
    allocate(data, state, workspace)
    return data, state, workspace


def full_evaluation(model, state):
    instance = model.instance
    return model.evaluator(Locations(xy=all_to_chart(instance.surface, state.sites[: instance.count])))


def members(state, site):
    place = state.first_member[site]
    while place != END:
        yield place
        place = state.next_member[place]


@pytest.mark.parametrize("objective", ["total", "worst"])
@pytest.mark.parametrize("distance", DISTANCES)
def test_after_each_move_the_cost_is_the_evaluators(distance, objective):
    rng = np.random.default_rng(0)
    model = random_model(distance, count=6, objective=objective, existing=["1", "2"])
    data, state, workspace = allocated(model.instance, rng)
    for x in model.instance.shape.embed(random_xy(30, rng)):
        move_depot(data, state, workspace, int(rng.integers(6)), tuple(x))
        # For minimax the kernel's objective is a chord, which is short of the arc by up to 1e-5 here.
        tolerance = 1e-5 if data.surface.radius else 1e-12
        expected = full_evaluation(model, state).values[0]
        assert cost_of(data, state).objective == pytest.approx(expected, rel=tolerance)
        assert sorted(place for site in range(8) for place in members(state, site)) == list(range(60))


@pytest.mark.parametrize("objective", ["total", "worst"])
def test_after_commits_and_roll_backs_the_cost_is_the_evaluators(objective):
    rng = np.random.default_rng(0)
    model = random_model("euclidean", objective=objective, existing=["1"])
    data, state, workspace = allocated(model.instance, np.random.default_rng(1))
    _, best, _ = allocated(model.instance, np.random.default_rng(1))
    before = cost_of(data, state).objective
    anneal(data, state, State.empty(model.instance), best, workspace, 0.02, rng, 50_000.0)
    for plan in (state, best):
        assert cost_of(data, plan).objective == pytest.approx(
            full_evaluation(model, plan).values[0], rel=1e-12
        )
    assert cost_of(data, best).objective <= cost_of(data, state).objective < before
