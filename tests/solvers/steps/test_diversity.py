import numpy as np
import pytest
from swarms import new_swarm

from locopt.solvers.steps.diversity import Chaos, Mutation, Noise, Respawn, Restart


@pytest.mark.parametrize(
    ("step", "changes"), [(Mutation(chance=1), 12), (Noise(), 12 * 6), (Chaos(count=2), 2 * 6)]
)
def test_how_many_numbers_a_step_changes(step, changes):
    swarm, run = new_swarm()
    before = swarm.position.copy()
    step(swarm, run)
    assert (swarm.position != before).sum() == pytest.approx(changes, abs=2)


def test_chaotic_points_lie_near_the_best():
    swarm, run = new_swarm()
    best = swarm.global_best.copy()
    worst = swarm.rank.argsort()[-2:]
    Chaos(count=2, radius=0.1)(swarm, run)
    assert np.abs(swarm.position[worst] - best).max() <= 1


@pytest.mark.parametrize(("step", "spared"), [(Respawn(stale=2), 1), (Restart(stall=2), 0)])
def test_a_stagnant_swarm_starts_afresh_and_the_run_keeps_its_best(step, spared):
    swarm, run = new_swarm()
    before = swarm.personal_best.copy()
    cost = run.cost
    unchanged = []
    for _ in range(3):
        step(swarm, run)
        unchanged.append((swarm.personal_best == before).all(axis=1).sum())
    assert unchanged == [12, 12, spared]
    assert run.cost <= cost


def test_a_crowded_swarm_respawns():
    swarm, run = new_swarm()
    swarm.position[:] = 1
    Respawn(diversity=0.1)(swarm, run)
    assert swarm.space.diversity(swarm.position) > 0.5
