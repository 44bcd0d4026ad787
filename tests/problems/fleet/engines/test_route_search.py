import pytest
from helpers import scattered

import locopt

PROBLEM = locopt.Fleet(stops=scattered(21, load=1), depots=["p0"], vehicles={"capacity": 6})


@pytest.fixture(params=["pyvrp", "ruin-recreate"])
def solver(request):
    if request.param == "pyvrp":
        pytest.importorskip("pyvrp")
    return {"polish": request.param}


def test_the_particles_move_in_the_opening_and_the_callback_is_heard_after_it(solver):
    calls = []
    budget = {"evaluations": 12_000, "bound": False}
    locopt.solve(PROBLEM, solver, budget, callback=lambda run: calls.append((run.progress, run.iteration)))
    assert max(iteration for progress, iteration in calls if progress < 0.15) >= 2
    assert sum(progress > 0.15 for progress, _ in calls) >= 8


@pytest.mark.parametrize("budget", [{"iterations": 2}, {"iterations": 7}, {"stall": 3}])
def test_each_iteration_costs_the_same_where_only_iterations_are_counted(solver, budget):
    result = locopt.solve(PROBLEM, solver, budget | {"bound": False})
    calls = 3 * (result.outcome.iterations + 1)
    assert result.evaluations <= 1.02 * calls * 60 * 20
