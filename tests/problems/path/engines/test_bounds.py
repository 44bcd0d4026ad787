import pytest
import shapely
from path_scenes import CONTEST, solve


@pytest.mark.parametrize(
    ("goal", "length"), [((300, 300), 471.0372), ((100, 700), 853.7001), ((700, 640), 1088.1952)]
)
def test_the_contest_answers_are_proved(goal, length):
    result = solve("exact", **CONTEST, start=(0, 0), goal=goal, clearance=10)
    assert (result.status, result.objective) == ("optimal", pytest.approx(length, abs=2e-4))
    assert result.solution.tables()[0].frame().Length.sum() == pytest.approx(length, abs=2e-4)


@pytest.mark.parametrize(
    "keys",
    [
        {"obstacles": [{"box": [-5, 1, 5, 2]}], "bounds": [-5, -5, 5, 5]},
        {"obstacles": shapely.Point(0, 4).buffer(2) - shapely.Point(0, 4).buffer(1)},
        {
            "obstacles": [{"line": [(-5, 2), (-0.9, 2)]}, {"line": [(0.9, 2), (5, 2)]}],
            "bounds": [-5, -5, 5, 5],
            "clearance": 1,
        },
    ],
)
def test_an_unreachable_goal_is_proved(keys):
    result = solve(start=(0, 0), goal=(0, 4), **keys)
    assert result.status == "infeasible"
    assert "goal" in str(result.reason)


def test_a_short_straight_flight_in_a_wide_scene_is_optimal():
    keys = {"start": (0, 0, 5), "goal": (3, 4, 5), "bounds": [-1000, -1000, 1000, 1000]}
    result = solve(budget={"evaluations": 50}, **keys)
    assert (result.status, result.bound) == ("optimal", pytest.approx(5))
