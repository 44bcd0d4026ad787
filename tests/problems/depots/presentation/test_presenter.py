import pytest
from depot_plans import CORNERS, evaluate, random_model, solve

import locopt


def test_a_guess_is_parsed_as_it_is_and_shown_sorted():
    model = locopt.Depots(demand=CORNERS, count=2).model
    given = [[50.0, -3.0], [1e-15, 0.0]]  # one is far from every place, and one is almost on a place
    evaluation = evaluate(model, {"depots": given})
    assert evaluation.plan.xy.tolist() == given
    assert model.presenter.solution(evaluation).plan() == {"depots": sorted(given)}


def test_a_plan_of_no_depots_is_taken_back():
    result = solve(demand=CORNERS, count=0, existing=["1"])
    assert evaluate(result.problem.model, result.solution.plan()).values == [result.objective]


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ([[10, 50], [11, 51]], "not the shape"),
        ({"open": [1]}, "1 pairs of coordinates"),
        ([[10, None]], "not a position"),
        ([[1e300, 50]], "not a position"),
        ([[30, 110]], "longitude first"),
    ],
)
def test_a_malformed_plan_is_refused_by_its_key(given, message):
    with pytest.raises(locopt.InputError, match=f"guess: .*{message}"):
        evaluate(random_model("geodesic", count=1), given)
