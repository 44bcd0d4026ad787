import numpy as np
import pytest

from locopt.spaces.subset import Subset

FIXED = np.arange(10) < 2


@pytest.mark.parametrize("count", [0, 3, 8, None])
def test_every_operator_keeps_the_fixed_items_and_the_count(count):
    space = Subset(fixed=FIXED, count=count)
    rng = np.random.default_rng(0)
    subsets = space.sample(100, rng)
    for points in (subsets, space.mutate(subsets, rng), space.cross(subsets, subsets[::-1], rng)):
        assert points[:, FIXED].all()
        assert count is None or (points[:, ~FIXED].sum(axis=1) == count).all()
        assert np.array_equal(space.confine(points), points)


def test_a_child_keeps_what_its_parents_share_and_takes_nothing_else():
    space = Subset(fixed=FIXED, count=3)
    rng = np.random.default_rng(0)
    mothers, fathers = space.sample(100, rng), space.sample(100, rng)
    children = space.cross(mothers, fathers, rng)
    assert (np.minimum(mothers, fathers) <= children).all()
    assert (children <= np.maximum(mothers, fathers)).all()
