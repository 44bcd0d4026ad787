import itertools

import numpy as np
import pandas as pd
import pytest
from helpers import scattered

import locopt


@pytest.mark.parametrize("seed", range(12))
def test_branching_finds_the_optimum_from_any_plan(seed):
    rng, names = np.random.default_rng(seed), [f"s{i}" for i in range(12)]
    matrix, cost = rng.uniform(0, 99, (40, 12)).round(seed % 3), rng.integers(50, 150, 12)
    sites = pd.DataFrame({"id": names, "cost": cost})
    distance = {"kind": "matrix", "file": pd.DataFrame(matrix, columns=names)}
    counts, keys = (range(1, 13), {"objective": "cost"}) if seed % 2 else ([4], {"count": 4})
    subsets = (list(chosen) for count in counts for chosen in itertools.combinations(range(12), count))
    best = min(matrix[:, chosen].min(axis=1).sum() + seed % 2 * cost[chosen].sum() for chosen in subsets)
    result = locopt.solve(
        locopt.Sites(candidates=sites, distance=distance, **keys), budget={"evaluations": 1}
    )
    assert (result.status, result.objective) == ("optimal", pytest.approx(best))


def test_exact_proves_what_a_short_search_leaves():
    problem = locopt.Sites(demand=scattered(40, capacity=9), count=5)
    poor, exact = locopt.solve(problem, "ga", {"evaluations": 30}), locopt.solve(problem, "exact")
    assert exact.status == "optimal"
    assert poor.bound <= exact.objective * (1 + 1e-9) <= poor.objective
