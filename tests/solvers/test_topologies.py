import numpy as np
import pytest
from swarms import new_swarm

from locopt.solvers.topologies import TOPOLOGIES


@pytest.mark.parametrize(
    ("kind", "options", "followers"),
    [
        ("global", {}, range(16)),
        ("ring", {"radius": 2}, [3, 4, 5, 6, 7]),
        ("grid", {}, [1, 4, 5, 6, 9]),
        ("switch", {}, [4, 5, 6]),
        ("switch", {"at": 0}, range(16)),
        ("islands", {"every": 2}, [4, 5, 6, 7]),
        ("islands", {"every": 1}, range(4, 12)),
    ],
)
def test_who_follows_the_best_particle(kind, options, followers):
    swarm, run = new_swarm(particles=16)
    swarm.relocate([5], np.zeros((1, 6)))
    run.iteration = 1
    guides = TOPOLOGIES[kind](**options)(swarm, run)
    assert np.flatnonzero(~guides.any(axis=1)).tolist() == list(followers)


def test_a_peer_is_never_the_particle_itself():
    swarm, run = new_swarm(particles=3)
    for _ in range(20):
        assert (TOPOLOGIES["peers"]()(swarm, run) != swarm.personal_best).all()
