import pytest
from fleets import LINE

import locopt


def test_the_report_names_the_engine():
    pytest.importorskip("pyvrp")
    for objective, engine in (("total", "PyVRP"), ("longest", "ruin and recreate")):
        result = locopt.solve(locopt.Fleet(stops=LINE, depots=["base"], objective=objective))
        assert engine in str(result.solver.describe(result.problem.model).loop)


@pytest.mark.parametrize(
    ("keys", "feature"),
    [
        ({"objective": "longest"}, "longest"),
        ({"stops": LINE.assign(latest=99), "lateness": 1}, "lateness"),
        ({"depots": ["base", "c"], "vehicles": {"count": 1}}, "count_shared_by_depots"),
        ({"depots": ["base", "c"], "stops": LINE.assign(cost=9)}, "choice_of_depots"),
        ({"depots": ["base", "c"], "stops": LINE.assign(capacity=3)}, "tight_depot_capacity"),
    ],
)
def test_pyvrp_is_refused_where_its_model_lacks_a_feature(keys, feature):
    problem = locopt.Fleet(**({"stops": LINE, "depots": ["base"]} | keys))
    with pytest.raises(locopt.InputError, match=f"does not support {feature}"):
        locopt.solve(problem, {"polish": "pyvrp"})
