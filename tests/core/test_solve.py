import numpy as np
import pytest
from knapsack import Knapsack, Selection

import locopt


class ProofWithPlan(Knapsack):
    """Its proof meets the optimum, which is every second item."""

    def prove_by_best_ratio(self, run):
        run.offer(Selection(items=np.arange(0, len(self.values), 2)))
        super().prove_by_best_ratio(run)


@pytest.mark.parametrize("limits", [{}, {"gap": 0.001}])
def test_pso_returns_the_plan_that_a_proof_meets(limits):
    problem = ProofWithPlan(values=[2, 1] * 100, weights=[1] * 200, capacity=100)
    result = locopt.solve(problem, "pso", {"iterations": 3} | limits)
    assert (result.status, result.objective, result.outcome.found_by_proof) == ("optimal", 200, True)
