import pandas as pd
import pytest
from helpers import QUICK
from sites_cases import STREET

import locopt

TOWNS = pd.DataFrame({"id": list("abcd"), "x": [0, 1, 10, 30], "y": 0, "load": 1})


def losses(capacity, **keys):
    sites = pd.DataFrame({"id": ["west", "east"], "x": [0, 10], "y": 0, "capacity": capacity})
    result = locopt.solve(locopt.Sites(demand=TOWNS, candidates=sites, count=2, **keys), budget=QUICK)
    return next(table for table in result.solution.tables() if table.name == "losses").frame()


@pytest.mark.parametrize("split", [True, False])
def test_load_that_goes_unserved_is_no_gain(split):
    table = losses([4, 2], split=split)
    assert table["Load that finds no site"].tolist() == pytest.approx([0, 2, 0])
    assert table["Total weighted distance"].tolist() == pytest.approx([21, float("nan"), 41], nan_ok=True)
    assert table["Longest distance"].isna().tolist() == [False, True, False]


def test_the_cover_falls_with_the_load_that_finds_no_room():
    table = losses([2, 2], objective="coverage", radius=99)
    assert table["Weight covered (%)"].tolist() == pytest.approx([100, 50, 50])


def test_a_limit_that_the_other_rows_drop_is_dropped_from_the_first():
    towns = pd.DataFrame({"x": [0, 1, 2, 3], "y": 0, "load": 1})
    sites = pd.DataFrame({"id": ["near", "far"], "x": [0, 100], "y": 0})
    result = locopt.solve(locopt.Sites(demand=towns, candidates=sites, count=2, imbalance=0), budget=QUICK)
    table = next(table for table in result.solution.tables() if table.name == "losses").frame()
    assert result.objective == 196
    assert table["Total weighted distance"].tolist() == [6, 394, 6]


def test_before_and_after_and_the_loss_of_each_site():
    result = locopt.solve(locopt.Sites(demand=STREET, count=2, baseline=["a", "c"]))
    tables = {table.name: table.frame() for table in result.solution.tables()}
    assert result.solution.open == ["b", "d"]
    assert tables["before-and-after"]["Total weighted distance"].tolist() == [37, 17]
    assert tables["losses"]["Total weighted distance"].tolist() == [17, 35, 42]
