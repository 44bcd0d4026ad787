import pytest
from fleets import LINE

import locopt

MODEL = locopt.Fleet(stops=LINE, depots=["base"], vehicles=[{"name": "van"}, {"name": "truck"}]).model


def test_a_given_plan_keeps_its_order_and_its_directions():
    routes = [
        {"depot": "base", "stops": ["c"], "vehicle": "truck"},
        {"depot": "base", "stops": ["b", "a"], "vehicle": "van"},
    ]
    evaluation = MODEL.evaluator(MODEL.presenter.parse({"routes": routes}, "guess"))
    assert MODEL.presenter.solution(evaluation).routes == routes


@pytest.mark.parametrize(
    ("route", "message"),
    [
        ({"depot": "base", "stops": "abc"}, "a route looks like"),
        ({"depot": "a", "stops": ["b"]}, "'a' is not an id"),
        ({"depot": "base", "stops": ["z"]}, "'z' is not an id"),
        ({"depot": "base", "stops": ["a"], "vehicle": "bus"}, "there is no vehicle 'bus'"),
    ],
)
def test_a_malformed_route_is_refused(route, message):
    with pytest.raises(locopt.InputError, match=f"baseline: {message}"):
        MODEL.presenter.parse([route], "baseline")
