"""First tours."""

from __future__ import annotations

import numpy as np

from locopt.core.run import Run
from locopt.core.scores import Array
from locopt.problems.tour.data.circuit import Circuit
from locopt.problems.tour.engines.search import candidates_of


def random_orders(count: int, run: Run) -> Array:
    return run.space.sample(count, run.rng)


def nearest_neighbour_tours(circuit: Circuit, count: int, run: Run) -> Array:
    candidates = candidates_of(circuit, run)
    run.charge(2 * count)
    return np.array([circuit.walk(candidates.first_tour(run.rng)) for _ in range(count)])
