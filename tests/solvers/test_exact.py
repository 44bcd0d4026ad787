from dataclasses import replace

import pytest
from knapsack import Knapsack

import locopt
from locopt.extend import Bound, Text


class TwoProofs(Knapsack):
    """The first proof closes the gap only if the best items fill the knapsack."""

    def build(self):
        model = super().build()
        second = Bound(title=Text("enumeration", "枚举"), supports={"capacity"}, prove=lambda run: None)
        return replace(model, exact_methods=[*model.bounds, second])


@pytest.mark.parametrize(("capacity", "methods"), [(2, ["ratio"]), (2.5, ["ratio", "enumeration"])])
def test_the_report_names_the_exact_methods_that_ran(capacity, methods):
    problem = TwoProofs(values=[3, 3, 1], weights=[1, 1, 1], capacity=capacity)
    result = locopt.solve(problem, "exact", {"evaluations": 200})
    loop = result.solver.describe(problem.model, result.outcome.contributions).loop
    assert [line.en for line in loop[:-1]] == [f"Tighten the bound by {method}" for method in methods]
