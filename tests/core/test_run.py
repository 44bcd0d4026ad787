"""A run takes no score on trust, and never drops a false proof in silence."""

from dataclasses import replace

import numpy as np
import pytest
from knapsack import Knapsack, Selection

import locopt
from locopt.core.engines import Bound
from locopt.core.errors import FalseProofWarning, Infeasible
from locopt.core.run import Run, Stop
from locopt.core.text import Text

METHOD = Text("a test", "测试")


@pytest.fixture
def problem():
    """The best plan takes the last two items, which are worth 9."""
    return Knapsack(values=[2, 4, 5], weights=[1, 1, 1], capacity=2)


@pytest.fixture
def run(problem):
    run = Run(problem.model.encoding, locopt.Budget(evaluations=100), seed=0)
    run.offer(Selection(items=[1, 2]))
    return run


def test_an_offered_plan_is_scored_by_the_evaluator(run):
    overloaded = run.offer(Selection(items=[0, 1, 2]))
    assert [violation.constraint for violation in overloaded.violations] == ["capacity"]
    assert run.objective == 9
    assert run.point.tolist() == [0, 1, 1]


def test_a_flattering_quick_score_neither_reaches_the_target_nor_the_result(problem, monkeypatch):
    encoding = problem.model.encoding
    true_score = encoding.score
    monkeypatch.setattr(encoding, "score", lambda points: true_score(points) - [0, 100, 0])
    result = locopt.solve(problem, "ga", {"target": 50, "evaluations": 200})
    assert (result.stopped, result.objective) == ("evaluations", 9)


def test_an_impossible_bound_fails_any_test(run):
    with pytest.raises(FalseProofWarning, match="the bound 8"):
        run.prove(-8, METHOD)


def test_rounding_past_the_plan_is_no_false_proof(run):
    run.prove(-9 + 1e-9, METHOD)
    assert run.bound == -9


def test_no_bound_is_trusted_after_a_false_one(run):
    run.prove(-11, METHOD)
    with pytest.warns(FalseProofWarning):
        run.prove(-8, METHOD)
    run.prove(-10, METHOD)
    assert run.proof is None


def test_a_false_claim_of_infeasibility_keeps_the_plan(problem):
    def deny(run):
        raise Infeasible(METHOD)

    vars(problem)["model"] = replace(
        problem.model, bounds=[Bound(title=METHOD, supports={"capacity"}, prove=deny)]
    )
    with pytest.warns(FalseProofWarning, match="no plan exists"):
        result = locopt.solve(problem)
    assert (result.status, result.objective, result.bound) == ("feasible", 9, None)


def test_each_part_is_credited_with_its_own_work(problem):
    run = Run(problem.model.encoding, locopt.Budget(evaluations=100), seed=0)
    first, second = Text("first", "甲"), Text("second", "乙")
    run.begin(first)
    run.evaluate(np.array([[1.0, 0, 0], [0, 0, 0]]))
    run.begin(second)
    run.charge(5)
    run.offer(Selection(items=[0, 2]))
    run.offer(Selection(items=[1, 2]))
    credited = [(part.evaluations, part.improvements, part.gain) for part in run.contributions.values()]
    assert credited == [(2, 1, 0), (5, 2, 9 - 2)]


def test_a_turn_ends_after_its_share_of_the_budget(run):
    with run.turn(0.1):
        run.charge(9)
        assert run.allowance(1) == 1
        run.charge(1)
        assert run.allowance(1) == 0
    assert run.allowance(1) == 1


def test_only_the_callback_ends_the_run_from_within_a_phase(run):
    with run.phase(locopt.Budget(iterations=1)):
        raise Stop("iterations")
    with pytest.raises(Stop), run.phase(locopt.Budget(iterations=1)):
        raise Stop("callback")
