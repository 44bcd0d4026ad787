from itertools import product

import numpy as np
import pytest

from locopt.problems.tour.engines.cuts import VIOLATED, violated_sets


@pytest.mark.parametrize("seed", range(20))
def test_a_violated_set_is_found_whenever_there_is_one(seed):
    rng = np.random.default_rng(seed)
    x = np.zeros((8, 8))
    for share in rng.dirichlet(np.ones(3)):  # a blend of covers by one cycle, or by two
        for cycle in np.split(rng.permutation(8) if rng.random() < 0.5 else np.arange(8), rng.integers(1, 3)):
            x[cycle, np.roll(cycle, 1)] += share
    x += x.T

    def is_violated(nodes):
        return x[nodes][:, ~nodes].sum() < VIOLATED

    proper_subsets = np.array(list(product([False, True], repeat=8)))[1:-1]
    found = violated_sets(x)
    assert all(map(is_violated, found))
    assert bool(found) == any(map(is_violated, proper_subsets))
