import pytest
from depot_plans import solve
from helpers import TOWNS


def test_the_front_runs_from_the_least_total_to_the_least_worst():
    keys = {"demand": TOWNS, "count": 3}
    front = solve(budget={"evaluations": 20_000}, objective=["total", "worst"], **keys).front
    assert len(front) > 10
    assert front.min(axis=0) == pytest.approx(
        [solve(**keys).objective, solve(objective="worst", **keys).objective], rel=1e-3
    )
