import numpy as np
import pandas as pd
from depot_plans import (
    solve,
)
from helpers import TOWNS


def test_a_poor_plan_gets_a_true_bound():
    result = solve("textbook", {"iterations": 2}, demand=TOWNS, count=5)
    assert 27_800_000 < result.bound <= 27_875_178.27 < 0.99 * result.objective


def test_a_bound_holds_across_a_continent():
    towns = pd.DataFrame(
        np.random.default_rng(1).uniform((75, 20), (130, 50), (30, 2)), columns=["lon", "lat"]
    )
    result = solve(demand=towns, count=3)
    assert 0 < result.gap < 2e-3
