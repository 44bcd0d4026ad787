import numpy as np
import pytest

from locopt.spaces.permutation import Permutation


@pytest.mark.parametrize("size", [1, 2, 12])
def test_every_operator_gives_permutations(size):
    space = Permutation(length=size)
    rng = np.random.default_rng(0)
    orders = space.sample(200, rng)
    disturbed = orders + rng.normal(size=orders.shape)
    for points in (
        space.mutate(orders, rng),
        space.cross(orders, orders[::-1], rng),
        space.confine(disturbed),
    ):
        assert (np.sort(points) == np.arange(size)).all()
    assert np.array_equal(space.confine(orders), orders)


def test_diversity_is_0_for_rotations_of_one_order_and_near_1_for_random_ones():
    space = Permutation(length=100)
    orders = space.sample(9, np.random.default_rng(0))
    assert space.diversity(np.array([np.roll(orders[0], shift) for shift in range(9)])) == 0
    assert space.diversity(orders) > 0.95
