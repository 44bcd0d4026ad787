import numpy as np
import pytest
from scipy.optimize import linear_sum_assignment

from locopt.problems.tour.engines import assignment


@pytest.mark.parametrize("seed", range(12))
def test_the_bound_is_scipys_optimum_and_stays_valid_when_stopped_early(seed, monkeypatch):
    rng = np.random.default_rng(seed)
    size = rng.integers(2, 60)
    matrix = rng.integers(-5, rng.choice([3, 1000]), (size, size)) / 7
    off_diagonal = matrix + np.diag(np.full(size, np.inf))
    optimum = off_diagonal[linear_sum_assignment(off_diagonal)].sum()
    monkeypatch.setattr(assignment, "SLICE", 1)

    whole = assignment.relax(matrix, np.inf, lambda: True)
    early = assignment.relax(matrix, size**2 / 4, lambda: True)
    assert whole.bound == pytest.approx(optimum)
    assert off_diagonal.min(axis=1).sum() - 1e-9 <= early.bound <= optimum + 1e-9
    assert whole.reduced_costs.min() == early.reduced_costs.min() == 0
