import numpy as np
import pytest
from scipy.optimize import LinearConstraint
from swarms import SPHERE

import locopt

FIRST_AT_LEAST_ONE = SPHERE.changed(constraints=LinearConstraint(np.eye(6)[:1], lb=1))
REPAIR = {"kind": "repair", "function": lambda x: np.maximum(x, [1, *[-9] * 5])}


def least_feasible_share(*steps):
    result = locopt.solve(FIRST_AT_LEAST_ONE, {"kind": "textbook", "steps": steps}, {"iterations": 40})
    return result.history.feasible[-20:].min()


@pytest.mark.parametrize("step", ["reset", REPAIR])
def test_the_swarm_is_kept_feasible(step):
    assert least_feasible_share() < 1
    assert least_feasible_share(step) == 1


def test_a_repaired_order_must_be_a_permutation():
    problem = locopt.Function(objective=lambda x: x[0], permutation=4)
    with pytest.raises(locopt.InputError, match="permutation of 0 to 3"):
        locopt.solve(problem, {"kind": "textbook", "steps": [{"kind": "repair", "function": np.zeros_like}]})
