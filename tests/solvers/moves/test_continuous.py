import numpy as np
import pytest
from swarms import SPHERE, median_objective, new_swarm

import locopt
from locopt.core.swarm import Coefficients
from locopt.solvers.moves.continuous import accelerate, velocity_update


def test_the_velocity_update_by_hand():
    position, velocity, own, guide = (np.array([[value]]) for value in (2.0, 1.0, 1.5, 0.8))
    draws = np.array([[[0.6]], [[0.3]]])
    accelerate(position, velocity, own, guide, draws, 0.8, 2.0, 2.0, np.array([9.0]))
    assert velocity[0, 0] == pytest.approx(0.8 * 1 + 2 * 0.6 * (1.5 - 2) + 2 * 0.3 * (0.8 - 2))


@pytest.mark.parametrize(
    ("rule", "lowest", "highest", "velocity"),
    [("clip", 10, 10, 2), ("absorb", 10, 10, 0), ("reflect", 9.5, 9.5, -1), ("reset", 0.001, 9.999, 2)],
)
def test_boundary_rules_and_a_speed_limit_for_each_variable(rule, lowest, highest, velocity):
    problem = locopt.Function(objective="sphere", bounds=[(0, 10), (-1, 999)])
    swarm, run = new_swarm(problem, particles=1, boundary=rule)
    swarm.position[:] = (9, 0)
    swarm.velocity[:] = 500
    swarm.coefficients = Coefficients(inertia=1.0, cognitive=0.0, social=0.0)
    velocity_update(swarm, run)
    assert swarm.velocity.tolist() == [[velocity, 200]]
    assert lowest <= swarm.position[0, 0] <= highest


def test_the_quantum_move_converges():
    assert median_objective(SPHERE, move="quantum") < 1e-4
