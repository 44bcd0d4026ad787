import numpy as np
import pandas as pd
import pytest
from fleets import brute_force, random_case

import locopt


def rescaled(case, matrix, far, heavy):
    """The case under a matrix, with other units of distance, time and money, and of load."""
    units = dict.fromkeys(["earliest", "latest", "service", "prize", "cost", "max_distance"], far)
    units |= {"load": heavy, "capacity": heavy}
    tables = {
        key: case[key].drop(columns=["x", "y"]).apply(lambda column: column * units.get(column.name, 1))
        for key in ("stops", "depots")
    }
    ids = [*case["stops"].id, *case["depots"].id]
    vehicles = [{key: value * units.get(key, 1) for key, value in each.items()} for each in case["vehicles"]]
    distance = {"kind": "matrix", "file": pd.DataFrame(far * matrix, ids, ids), "zeros": "free"}
    return case | tables | {"vehicles": vehicles, "distance": distance}


@pytest.mark.parametrize("seed", range(40))
def test_ties_missing_links_and_huge_numbers_at_any_scale(seed):
    case = random_case(seed)
    rng = np.random.default_rng([seed, 1])
    case["vehicles"] = [{key: each[key] for key in each.keys() - {"speed"}} for each in case["vehicles"]]
    size = len(case["stops"]) + len(case["depots"])
    matrix = 20.0 * rng.integers(0, 4, (size, size))
    matrix[rng.random((size, size)) < rng.choice([0, 0.2, 0.4])] = rng.choice([np.inf, 1e12])
    np.fill_diagonal(matrix, 0)
    length, weight = rng.choice([1e-6, 1, 1e12], 2)
    problem = locopt.Fleet(**rescaled(case, matrix, length, weight))
    best = brute_force(case, matrix)
    result = locopt.solve(problem, "exact", {"evaluations": rng.choice([1, 300])})
    if best == np.inf:
        assert result.status == "infeasible"
    else:
        unit = 1 if case["objective"] == "fewest" else length
        assert result.status == "optimal"
        assert result.objective / unit == pytest.approx(best)
