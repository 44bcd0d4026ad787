from types import SimpleNamespace

import numpy as np
import pytest
from helpers import gaps

import locopt
from locopt.core.budget import Budget
from locopt.core.run import Run
from locopt.core.scores import COST


@pytest.mark.parametrize("symmetric", [True, False])
@pytest.mark.parametrize("size", [5, 6, 9, 40])
def test_edge_assembly_gives_tours_that_are_no_longer(size, symmetric):
    rng = np.random.default_rng(0)
    points = rng.random((size, 2))
    matrix = gaps(points, points)
    if not symmetric:
        matrix += rng.random((size, size))
    model = locopt.Tour(distance={"kind": "matrix", "file": matrix}).model
    space = model.encoding.space
    swarm = SimpleNamespace(personal_best=space.sample(100, rng), neighbourhood_best=space.sample(100, rng))
    model.moves["edges"].update(swarm, Run(model.encoding, Budget(), seed=0))

    change = model.encoding.score(swarm.position) - model.encoding.score(swarm.personal_best)
    assert (np.sort(swarm.position) == np.arange(size)).all()
    assert change[:, COST].max() < 1e-9 < -change[:, COST].mean()


def test_a_child_is_its_parent_or_is_shorter_by_the_evaluator(model, cycle_cost):
    run = Run(model.encoding, Budget(), seed=0)
    circuit = model.instance.circuit
    parents = circuit.walks(model.constructions[0].build(12, run))
    swarm = SimpleNamespace(personal_best=parents, neighbourhood_best=parents[::-1])
    model.moves["edges"].update(swarm, run)
    for parent, child in zip(parents, swarm.position, strict=True):
        assert (child == parent).all() or cycle_cost(circuit.cycle(child)) < cycle_cost(circuit.cycle(parent))
