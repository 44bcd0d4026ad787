import numpy as np
import pytest

from locopt.spaces.pointset import PointSet, matching, reordered


def test_matching_undoes_a_shuffle():
    guide = np.array([[0.0, 0, 5, 5, 9, 1]])
    shuffled = np.array([[9.1, 1, 0, 0.1, 5, 5]])
    assert reordered(shuffled, matching(shuffled, guide)) == pytest.approx(guide, abs=0.11)


def test_diversity_is_blind_to_the_order_of_the_points():
    space = PointSet(low=np.zeros(4), high=np.full(4, 9.0))
    assert space.diversity(np.array([[1.0, 2, 7, 8], [7, 8, 1, 2]])) == 0
