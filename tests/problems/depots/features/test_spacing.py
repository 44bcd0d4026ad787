import pytest
from depot_plans import CORNERS, evaluate, solve

import locopt


def test_existing_depots_stay_and_are_kept_clear_of():
    result = solve(demand=[(0, 0, 1), (1, 0, 9)], count=1, existing=["1"], min_spacing=1.5)
    assert result.objective == pytest.approx(4.5, rel=1e-6)
    assert solve(demand=CORNERS, count=0, existing=[[0, 0]]).objective == pytest.approx(20 + 200**0.5)


def test_no_room_is_impossible_only_when_proved():
    assert solve(demand=CORNERS, count=2, region=[0, 0, 1, 1], min_spacing=5).status == "infeasible"
    crowded = solve(demand=CORNERS, count=4, region=[0, 0, 1, 1], min_spacing=1.2)
    assert (crowded.status, crowded.solution) == ("not-found", None)
    assert "min_spacing" in str(crowded.reason)


def test_existing_sites_may_be_closer_and_the_limit_is_in_the_users_unit():
    keys = {"existing": [[0, 0], [0, 1]], "min_spacing": 8, "distance": {"scale": 2}}
    model = locopt.Depots(demand=CORNERS, count=1, **keys).model
    assert evaluate(model, [(0, 5)]).feasible
    (violation,) = evaluate(model, [(0, 4)]).violations
    assert violation.amount == pytest.approx(1 - 6 / 8)
