import numpy as np

from locopt.problems.path.data.terrain import Terrain, depth_below


def test_a_dip_is_found_just_where_close_samples_find_one():
    rng = np.random.default_rng(0)
    terrain = Terrain(floor=rng.uniform(0, 10, (9, 9)), x=0.0, y=0.0, width=1.0, height=2.0, relief=10.0)
    for a, b in rng.uniform(0, [8, 16, 10], (100, 2, 3)):
        samples = np.linspace(a, b, 5000)
        lift = np.array([0, 0, (terrain.floor_at(samples) - samples[:, 2]).max()])
        above = lift + np.array([0, 0, 0.05])
        below = lift - np.array([0, 0, 1e-6])
        assert depth_below(terrain, tuple(a + above), tuple(b + above)) == 0
        assert depth_below(terrain, tuple(a + below), tuple(b + below)) > 0
