import numpy as np
import pytest
from helpers import scattered

import locopt


def solve(solver="pso", budget=None, **keys):
    return locopt.solve(locopt.Tour(**keys), solver, budget, seed=1)


def test_two_opt_leaves_no_crossing_and_is_refused_on_one_way_costs():
    result = solve({"polish": "2-opt"}, {"iterations": 1, "bound": False}, stops=scattered(40))
    assert result.solution.layers()["route"].geometry.is_simple.all()
    with pytest.raises(locopt.InputError, match="2-opt"):
        solve({"polish": "2-opt"}, distance={"kind": "matrix", "file": np.arange(36).reshape(6, 6)})
