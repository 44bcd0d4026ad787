import pandas as pd
import pytest

import locopt


@pytest.mark.parametrize("bound", [True, False])
def test_serving_nobody_is_a_plan_under_coverage(bound):
    keys = {"objective": "coverage", "radius": 5, "backup": 1, "count": 2, "imbalance": 1}
    sites = pd.DataFrame({"id": ["s", "t"], "x": [5, 15], "y": 0})
    problem = locopt.Sites(demand=[[10, 0, 5], [20, 0, 5]], candidates=sites, **keys)
    result = locopt.solve(problem, budget={"bound": bound})
    assert (result.objective, result.solution.served) == (0, [])
    assert locopt.api.document_of(result, None).map
