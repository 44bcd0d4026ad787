"""A proof that a feasible plan contradicts is never dropped in silence."""

import numpy as np
import pytest

import locopt
from locopt.core.errors import FalseProofWarning, Infeasible
from locopt.core.run import Run
from locopt.core.text import Text

METHOD = Text("a test", "测试")


@pytest.fixture
def problem():
    return locopt.Depots(demand=[[0, 0], [4, 0], [9, 0]], count=1)


@pytest.fixture
def run(problem):
    """A run whose best plan costs 9."""
    run = Run(problem.model, locopt.Budget(), seed=0)
    run.evaluate(np.array([[4.0, 0.0]]))
    return run


def test_an_impossible_bound_fails_any_test(run):
    with pytest.raises(FalseProofWarning, match="the bound 10"):
        run.prove(10, METHOD)


def test_rounding_past_the_plan_is_no_false_proof(run):
    run.prove(9 + 1e-9, METHOD)
    assert run.bound == 9


def test_no_bound_is_trusted_after_a_false_one(run):
    run.prove(8, METHOD)
    with pytest.warns(FalseProofWarning):
        run.prove(10, METHOD)
    run.prove(8.5, METHOD)
    assert run.proof is None


def test_a_false_infeasible_keeps_the_plan(problem, monkeypatch):
    def deny(run):
        raise Infeasible(METHOD)

    monkeypatch.setattr(problem.model, "bound", deny)
    with pytest.warns(FalseProofWarning, match="no plan exists"):
        result = locopt.solve(problem, budget={"evaluations": 50})
    assert (result.status, result.bound) == ("feasible", None)
