import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from helpers import command, gaps, scattered, shared, write
from sites_cases import PLACES, brute_force, manhattan, random_case

import locopt


@pytest.mark.parametrize("seed", range(240))
def test_every_combination_agrees_with_brute_force(seed):
    case = random_case(seed)
    best, result = brute_force(case), locopt.solve(locopt.Sites(**case), budget={"evaluations": 40})
    if best is None:
        assert result.status == "infeasible"
        return
    assert (result.status, result.objective) == ("optimal", pytest.approx(abs(best[0]), abs=1e-6))
    if case["objective"] != "coverage" and "share" not in case:
        assert result.solution.evaluation.terms["total"] == pytest.approx(best[1], abs=1e-6)


def rescaled(case, matrix, far, heavy):
    """The case under a matrix, with other units of distance and of weight, and its objective's unit."""
    demand = case["demand"][["weight", "load"]].mul(heavy).assign(id=[f"p{i}" for i in range(PLACES)])
    sites = case["candidates"].drop(columns=["x", "y"])
    sites = sites.assign(cost=sites.cost * far * heavy)
    if "capacity" in sites:
        sites["capacity"] *= heavy
    ids = [*demand.id, *sites.id]
    distance = {"kind": "matrix", "file": pd.DataFrame(far * matrix, ids, ids), "zeros": "free"}
    units = {"radius": far, "min_spacing": far, "spending": far * heavy, "imbalance": heavy}
    keys = {key: case[key] * unit for key, unit in units.items() if key in case}
    unit = {"worst": far, "dispersion": far, "coverage": heavy, "fewest": 1}.get(
        case["objective"], far * heavy
    )
    return case | keys | {"demand": demand, "candidates": sites, "distance": distance}, unit


@pytest.mark.parametrize("seed", range(120))
def test_missing_links_and_huge_numbers_at_any_scale(seed):
    case, rng = random_case(seed), np.random.default_rng([seed, 1])
    everywhere = pd.concat([case["demand"], case["candidates"]])
    matrix = manhattan(everywhere, everywhere).astype(float)
    absent = np.triu(rng.random(matrix.shape) < rng.choice([0, 0.2, 0.5]), 1)
    matrix[absent | absent.T] = np.inf if case.get("split") else rng.choice([np.inf, np.inf, 1e12])
    if "min_spacing" in case:
        case["min_spacing"] = rng.choice([4, 50])
    keys, unit = rescaled(case, matrix, *rng.choice([1e-6, 1, 1e12], 2))
    problem, best = locopt.Sites(**keys), brute_force(case, matrix)
    if best and best[0] == -np.inf:
        with pytest.raises(locopt.InputError, match="no link between any two"):
            locopt.solve(problem)
        return
    result = locopt.solve(problem, budget={"evaluations": rng.choice([1, 40])})
    if best is None:
        assert result.status == "infeasible"
    else:
        assert result.status == "optimal"
        assert result.objective / unit == pytest.approx(abs(best[0]), rel=1e-6, abs=1e-6)


def test_sites_on_two_islands_keep_any_spacing():
    matrix = [[0, 2, np.inf, np.inf], [2, 0, np.inf, np.inf], [np.inf, np.inf, 0, 3], [np.inf, np.inf, 3, 0]]
    problem = locopt.Sites(distance={"kind": "matrix", "file": np.array(matrix)}, count=2, min_spacing=10)
    result = locopt.solve(problem)
    assert (result.status, result.objective) == ("optimal", 5)


@pytest.mark.parametrize("seed", range(0, 240, 5))
def test_the_search_alone_is_never_better_than_possible_and_its_report_is_whole(seed):
    case = random_case(seed)
    problem, best = locopt.Sites(**case), brute_force(case)
    result = locopt.solve(problem, budget={"evaluations": 300, "bound": False})
    if result.solution:
        assert problem.model.sense * result.objective >= best[0] - 1e-6
        assert locopt.api.document_of(result, None).map
    if best and not case.get("split"):
        assert result.objective == pytest.approx(abs(best[0]))


@pytest.mark.parametrize(("objective", "value"), [("total", 7824), ("worst", 84)])
def test_a_published_optimum(objective, value):
    roads = {"kind": "roads", "edges": shared("orlib/pmed6.csv")}
    result = locopt.solve(locopt.Sites(distance=roads, count=5, objective=objective))
    assert (result.status, result.objective) == ("optimal", value)


def test_one_plan_is_the_next_ones_existing():
    places = scattered(30)
    write(Path("p.csv"), places.to_csv(index=False))
    assert command("sites", "p.csv", "--count", 2, "--out", "first", "--no-report") == 0
    first = json.loads(Path("first/result.json").read_text())["solution"]["open"]
    result = locopt.solve(locopt.Sites(demand=places, existing="first/solution.geojson", count=1))
    xy = places.set_index("id")
    best = min(gaps(xy, xy.loc[[*first, other]]).min(axis=1).sum() for other in xy.index)
    assert result.objective == pytest.approx(best)
