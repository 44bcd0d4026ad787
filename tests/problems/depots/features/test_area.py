import pytest
from depot_plans import CORNERS, evaluate, solve

import locopt


def test_the_border_is_allowed_and_a_violation_grows_with_the_distance():
    model = locopt.Depots(demand=CORNERS, count=1, region=[0, 0, 6, 8], forbidden=[2, 2, 4, 4]).model
    assert evaluate(model, [(6, 8)]).feasible
    assert evaluate(model, [(2, 3)]).feasible
    assert evaluate(model, [(3, 3)]).violations[0].amount == pytest.approx(1 / 10)
    assert evaluate(model, [(11, 8)]).violations[0].amount == pytest.approx(5 / 10)


def test_a_region_that_is_all_forbidden_is_infeasible():
    keys = {"demand": CORNERS, "count": 1, "region": [2, 2, 3, 3], "forbidden": [0, 0, 5, 5]}
    result = solve(**keys)
    assert (result.status, result.reason.en) == ("infeasible", "`forbidden` covers the whole `region`.")
    assert not evaluate(result.problem.model, [(2, 2)]).feasible


def test_with_no_region_all_that_is_not_forbidden_is_allowed():
    model = locopt.Depots(demand=CORNERS, count=1, forbidden=[2, 2, 4, 4]).model
    assert evaluate(model, [(-50, 70)]).feasible
    assert not evaluate(model, [(3, 3)]).feasible
