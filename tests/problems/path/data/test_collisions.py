import numpy as np
import pytest
import shapely

from locopt.problems.path.data.collisions import CONTACT_PENALTY, are_free, intrusions
from locopt.problems.path.data.obstacles import index_obstacles


@pytest.mark.parametrize("seed", range(3))
def test_a_segment_is_free_just_where_shapely_finds_it_far_enough(seed):
    rng = np.random.default_rng(seed)
    spots = rng.uniform(10, 90, (12, 1, 2)) + rng.uniform(-8, 8, (12, 3, 2))
    outlines = np.concatenate((shapely.linestrings(spots[:8]), shapely.points(spots[8:, 0])))
    radii = rng.uniform(0.1, 3, 12)
    obstacles = index_obstacles(outlines, radii, np.zeros(2), np.full(2, 100.0))
    ends = rng.uniform(0, 100, (500, 2, 2))
    gaps = shapely.distance(shapely.linestrings(ends)[:, None], outlines) - radii
    assert np.array_equal(are_free(obstacles, ends[:, 0], ends[:, 1]), gaps.min(axis=1) >= 0)


def test_an_intrusion_counts_each_contact_and_the_length_inside():
    obstacles = index_obstacles(
        np.array([shapely.box(3, 2, 6, 7)]), np.zeros(1), np.zeros(2), np.array([12.0, 16])
    )
    found = intrusions(obstacles, np.array([[0.0, 4], [0, 4]]), np.array([[9.0, 4], [5, 4]]))
    contact = CONTACT_PENALTY * 20
    assert found == pytest.approx([2 * contact + 3, contact + 2])
