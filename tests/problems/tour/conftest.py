"""One tour of each variant, and the evaluator's word on a cycle."""

from functools import cache

import numpy as np
import pytest
from helpers import gaps, scattered

import locopt
from locopt.problems.tour.evaluator import Walk


def matrix_of(size, detour=0.0, missing=0.0):
    rng = np.random.default_rng(0)
    points = rng.uniform(0, 100, (size, 2))
    matrix = gaps(points, points) * (1 + detour * rng.random((size, size)))
    absent = np.triu(rng.random((size, size)) < missing, 1)
    return {"kind": "matrix", "file": np.where(absent | absent.T, np.inf, matrix)}


VARIANTS = {
    "closed": {"stops": scattered(60)},
    "free-ends": {"stops": scattered(60), "closed": False},
    "fixed-ends": {"stops": scattered(60), "start": "p3", "end": "p9"},
    "no-matrix": {"stops": scattered(320), "distance": {"round": "nearest"}, "start": "p3", "closed": False},
    "asymmetric": {"distance": matrix_of(60, detour=0.5)},
    "asymmetric-open": {"distance": matrix_of(60, detour=0.5), "end": 5},
    "missing-links": {"distance": matrix_of(60, missing=0.3)},
}


@cache
def model_of(variant):
    return locopt.Tour(**VARIANTS[variant]).model


@pytest.fixture(params=VARIANTS)
def model(request):
    return model_of(request.param)


@pytest.fixture
def cycle_cost(model):
    """The evaluator's length of a cycle's walk, plus what the circuit charges for each violation."""
    circuit = model.instance.circuit
    charge = circuit.big_m if circuit.big_m < np.inf else -circuit.legs.data.min()  # or else an end's bonus

    def cost(cycle):
        evaluation = model.evaluator(Walk(stops=circuit.walk(cycle)))
        return evaluation.values[0] + charge * len(evaluation.violations)

    return cost
