import numpy as np
import pytest
from helpers import gaps

import locopt
from locopt.core.space import Pulls
from locopt.spaces.permutation import MOVES, Permutation, applied, difference, pmx, scaled


@pytest.mark.parametrize("size", [1, 2, 3, 17])
def test_a_minus_b_applied_to_b_is_a(size):
    rng = np.random.default_rng(size)
    for _ in range(50):
        a, b = rng.permutation(size), rng.permutation(size)
        swaps = difference(a, b)
        assert (applied(b, swaps) == a).all()
        assert len(swaps) < size
        assert (len(scaled(swaps, 0, rng)), len(scaled(swaps, 1, rng))) == (0, len(swaps))


def test_pmx_copies_the_segment_and_follows_the_mapping():
    mother, father = np.arange(9), np.array([3, 4, 1, 0, 7, 6, 5, 8, 2])
    assert pmx(mother, father, 3, 7).tolist() == [3, 1, 2, 0, 7, 6, 5, 4, 8]


@pytest.mark.parametrize("move", MOVES)
@pytest.mark.parametrize("size", [1, 2, 12])
def test_every_move_gives_permutations(move, size):
    space, rng = Permutation(length=size, cyclic=True, move=move), np.random.default_rng(0)
    position, velocity = space.sample(9, rng), space.launch(9, rng)
    for _ in range(20):
        position, velocity = space.fly(
            position, velocity, space.sample(9, rng), space.sample(9, rng), Pulls(0.7, 2, 2), rng
        )
        for points in (position, space.mutate(position, rng), space.cross(position, position[::-1], rng)):
            assert (np.sort(points) == np.arange(size)).all()


@pytest.mark.parametrize("symmetric", [True, False])
def test_edge_assembly_gives_tours_that_are_no_longer(symmetric):
    rng = np.random.default_rng(0)
    for size in (5, 6, 9, 40):
        matrix = gaps(*[rng.random((size, 2))] * 2) + (not symmetric) * rng.random((size, size))
        model = locopt.Tour(distance={"kind": "matrix", "file": matrix}).model
        space = model.space.tuned("edges")
        best, guide = space.sample(100, rng), space.sample(100, rng)
        moved, _ = space.fly(best, None, best, guide, Pulls(0, 0, 0), rng)
        change = model.evaluate(moved)[:, 1] - model.evaluate(best)[:, 1]
        assert (np.sort(moved) == np.arange(size)).all()
        assert change.max() < 1e-9 < -change.mean()
