import numpy as np
import pytest

from locopt.routing.data import Node, Vehicle
from locopt.routing.step import depart, extend, rejoins, spliced


def drive(state, legs, stops):
    for leg, stop in zip(legs, stops, strict=True):
        state = extend(state, leg, stop, Vehicle(), True)
    return state


def test_a_hard_window_sets_the_clock_back_and_a_soft_one_does_not():
    hard = drive(depart(Node()), [30.0], [Node(latest=20.0)])
    soft = drive(depart(Node()), [30.0], [Node(latest=20.0, soft=True)])
    assert (hard.time, hard.time_warp, hard.lateness) == (20, 10, 0)
    assert (soft.time, soft.time_warp, soft.lateness) == (30, 0, 10)


@pytest.mark.parametrize("seed", range(5))
def test_splicing_is_exact_once_two_states_rejoin(seed):
    rng = np.random.default_rng(seed)
    meeting = Node(load=1.0, earliest=100.0)
    old = drive(depart(Node()), [10.0], [meeting])
    new = drive(depart(Node()), [20.0, 30.0], [Node(load=2.0, latest=5.0), meeting])
    rest = [Node(load=rng.random(), latest=rng.uniform(100, 200), soft=rng.random() < 0.5) for _ in range(6)]
    legs = rng.uniform(0, 40, len(rest))
    assert rejoins(new, old)
    assert spliced(drive(old, legs, rest), old, new) == pytest.approx(drive(new, legs, rest))
