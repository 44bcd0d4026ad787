import numpy as np
from depot_plans import (
    random_model,
    random_xy,
)
from helpers import gaps

import locopt
from locopt.problems.depots.engines.crossover import partition_crossover


def test_each_district_comes_from_the_parent_that_serves_it_better():
    instance = locopt.Depots(demand=[(0, 0), (0, 1), (100, 0), (100, 1)], count=2).model.instance
    good_in_the_west = np.array([0, 0.5, 90, 0.5])
    good_in_the_east = np.array([100, 0.5, 10, 0.5])
    child = partition_crossover(instance, good_in_the_west, good_in_the_east)
    assert child.tolist() == [0, 0.5, 100, 0.5]


def test_a_child_has_the_right_number_of_depots_and_all_from_its_parents():
    rng = np.random.default_rng(0)
    instance = random_model("geodesic", count=8, existing=["1", "2", "3"]).instance
    for shared_count in list(range(9)) * 3:
        own = random_xy(8, rng)
        guide = rng.permutation(np.concatenate([own[:shared_count], random_xy(8 - shared_count, rng)]))
        child = partition_crossover(instance, own.ravel(), guide.ravel()).reshape(-1, 2)
        assert len(np.unique(child, axis=0)) == len(child) == 8
        assert not gaps(child, np.concatenate([own, guide])).min(axis=1).any()
