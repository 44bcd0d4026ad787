import pandas as pd
import pytest
from depot_plans import (
    solve,
)
from helpers import scattered


def test_existing_depots_alone_are_proved_across_a_continent():
    towns = pd.DataFrame({"lon": [80, 100, 125], "lat": [20, 50, 25]})
    assert solve(demand=towns, count=0, existing=["1"]).status == "optimal"


@pytest.mark.parametrize("objective", ["total", "worst"])
def test_exact_closes_the_gap(objective):
    assert solve("exact", demand=scattered(40), count=3, objective=objective).status == "optimal"


def test_exact_ends_when_only_the_chords_error_is_left():
    towns = pd.DataFrame({"lon": [80, 100, 125], "lat": [20, 50, 25]})
    result = solve("exact", {"evaluations": 300, "seconds": 600}, demand=towns, count=1)
    assert result.stopped == "finished"
    assert 1e-6 < result.gap < 1e-3
