import itertools
import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from helpers import command, gaps, scattered, shared, write
from scipy.optimize import linprog

import locopt
from locopt.problems.sites import proofs

PLACES, SITES = 6, 5
STREET = pd.DataFrame({"id": list("abcdef"), "x": [0, 1, 2, 6, 7, 20], "y": 0, "weight": [1, 2, 1, 3, 1, 1]})


def random_case(seed):
    rng = np.random.default_rng(seed)
    grid = rng.choice(81, PLACES + SITES, replace=False)  # whole coordinates, so that there are ties
    xy = np.c_[grid // 9, grid % 9]
    demand = pd.DataFrame({"x": xy[:PLACES, 0], "y": xy[:PLACES, 1], "weight": rng.integers(0, 6, PLACES)})
    demand["load"] = rng.integers(1, 5, PLACES)
    sites = pd.DataFrame({"id": list("ABCDE"), "x": xy[PLACES:, 0], "y": xy[PLACES:, 1]})
    sites["cost"] = rng.integers(2, 12, SITES)
    objective = ["total", "worst", "coverage", "fewest", "cost", "dispersion"][seed % 6]
    if rng.random() < 0.4:
        sites["capacity"] = rng.integers(4, 12, SITES)
    options = {
        "existing": ["A"],
        "min_spacing": 4,
        "spending": 16,
        "imbalance": 3,
        "radius": 7,
        "split": True,
    }
    keys = {key: value for key, value in options.items() if rng.random() < 0.3}
    if objective in ("coverage", "fewest"):
        keys["radius"] = int(rng.integers(3, 8))
    if "radius" in keys:
        keys |= {key: value for key, value in {"share": 0.7, "backup": 1}.items() if rng.random() < 0.3}
    free = objective == "cost" or ("spending" in keys and objective != "dispersion")
    if objective != "fewest" and not (free and rng.random() < 0.6):
        keys["count"] = int(rng.integers(2, 4))
    return {"demand": demand, "candidates": sites, "objective": objective, "distance": "manhattan"} | keys


def manhattan(a, b):
    return np.abs(a[["x", "y"]].to_numpy()[:, None] - b[["x", "y"]].to_numpy()).sum(axis=2)


def services(case, distance, covers, capacity, optional):
    """The covered weight, longest distance and total of each valid way to serve from some open sites."""
    weight, load = case["demand"].weight.to_numpy(), case["demand"].load.to_numpy()
    imbalance, size = case.get("imbalance", np.inf), distance.shape[1]
    strict = "radius" in case and case["objective"] != "coverage" and "share" not in case
    wanted, places = case.get("share", 0) * weight.sum() - 1e-9, np.arange(PLACES)
    allocated = "capacity" in case["candidates"] or "imbalance" in case
    if allocated and case.get("split"):
        loads, gain = np.kron(load, np.eye(size)), (weight[:, None] * covers).ravel()
        spread = (loads[:, None] - loads).reshape(size * size, -1)
        once = np.kron(np.eye(PLACES), np.ones(size))
        rows = np.vstack([loads, spread, -gain, once, -once])
        limits = np.r_[capacity, [imbalance] * size**2, -wanted, [1] * PLACES, [optional - 1] * PLACES].clip(
            None, 999
        )
        linked = np.where(distance < np.inf, distance, 0)
        cost = (weight[:, None] * linked).ravel()
        for longest in np.unique(linked) if case["objective"] == "worst" else [linked.max()]:
            allowed = ((distance <= longest) & (covers | ~np.bool_(strict or optional))).ravel()
            found = linprog(-gain if optional else cost, rows, limits, bounds=np.c_[0 * allowed, allowed])
            if found.success:
                yield gain @ found.x, longest, cost @ found.x
                return
        return
    choices = np.array(list(itertools.product(range(size + optional), repeat=PLACES)))
    choices = choices if allocated else distance.argmin(axis=1)[None]
    covered = np.c_[covers, np.zeros(PLACES, bool)][places, choices]
    ways = np.c_[distance, np.zeros(PLACES)][places, choices]
    loads = np.stack([(choices == site) @ load for site in range(size)], axis=1)
    valid = (
        (loads <= capacity).all(axis=1) & (np.ptp(loads, axis=1) <= imbalance) & (covered @ weight >= wanted)
    )
    valid &= optional | (ways < np.inf).all(axis=1)
    ways[ways == np.inf] = 0
    if strict or (optional and allocated):
        valid &= (covered | (choices == size)).all(axis=1)
    yield from zip((covered @ weight)[valid], ways.max(axis=1)[valid], (ways @ weight)[valid], strict=True)


def brute_force(case, matrix=None):
    """The best objective and the least total among its plans, or None. `matrix` is over places, then sites."""
    sites, objective, old = case["candidates"], case["objective"], [0] * ("existing" in case)
    distance, apart, found = manhattan(case["demand"], sites), manhattan(sites, sites), []
    if matrix is not None:
        distance, apart = matrix[:PLACES, PLACES:], matrix[PLACES:, PLACES:]
    optional = objective == "coverage" or (objective == "fewest" and "share" in case)
    for count in [case["count"]] if "count" in case else range(SITES + 1):
        for new in itertools.combinations(range(len(old), SITES), count):
            opened, spent = [*old, *new], sites.cost[list(new)].sum()
            least = min((apart[a, b] for a, b in itertools.combinations(opened, 2)), default=np.inf)
            if not opened or least < case.get("min_spacing", 0) or spent > case.get("spending", np.inf):
                continue
            covers = distance[:, opened] <= case.get("radius", 1e300)
            covers &= covers.sum(axis=1, keepdims=True) > case.get("backup", 0)
            capacity = (
                sites.capacity[opened].to_numpy() if "capacity" in sites else np.full(len(opened), np.inf)
            )
            for covered, worst, total in services(case, distance[:, opened], covers, capacity, optional):
                values = {"total": total, "worst": worst, "cost": total + spent, "fewest": count}
                found.append(
                    (round((values | {"coverage": -covered, "dispersion": -least})[objective], 7), total)
                )
    return min(found, default=None)


@pytest.mark.parametrize("seed", range(240))
def test_every_combination_agrees_with_brute_force(seed):
    case = random_case(seed)
    best, result = brute_force(case), locopt.solve(locopt.Sites(**case), budget={"evaluations": 40})
    if best is None:
        assert result.status == "infeasible"
        return
    assert (result.status, result.objective) == ("optimal", pytest.approx(abs(best[0]), abs=1e-6))
    if case["objective"] != "coverage" and "share" not in case:
        assert result.solution.service.total == pytest.approx(best[1], abs=1e-6)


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


@pytest.mark.parametrize("bound", [True, False])
def test_serving_nobody_is_a_plan_under_coverage(bound):
    keys = {"objective": "coverage", "radius": 5, "backup": 1, "count": 2, "imbalance": 1}
    sites = pd.DataFrame({"id": ["s", "t"], "x": [5, 15], "y": 0})
    problem = locopt.Sites(demand=[[10, 0, 5], [20, 0, 5]], candidates=sites, **keys)
    result = locopt.solve(problem, budget={"bound": bound})
    assert (result.objective, result.solution.served) == (0, [])
    assert locopt.api.document_of(result, None).map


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


@pytest.mark.parametrize("seed", range(12))
def test_branching_finds_the_optimum_from_any_plan(seed):
    rng, names = np.random.default_rng(seed), [f"s{i}" for i in range(12)]
    matrix, cost = rng.uniform(0, 99, (40, 12)).round(seed % 3), rng.integers(50, 150, 12)
    sites = pd.DataFrame({"id": names, "cost": cost})
    distance = {"kind": "matrix", "file": pd.DataFrame(matrix, columns=names)}
    counts, keys = (range(1, 13), {"objective": "cost"}) if seed % 2 else ([4], {"count": 4})
    subsets = (list(chosen) for count in counts for chosen in itertools.combinations(range(12), count))
    best = min(matrix[:, chosen].min(axis=1).sum() + seed % 2 * cost[chosen].sum() for chosen in subsets)
    result = locopt.solve(
        locopt.Sites(candidates=sites, distance=distance, **keys), budget={"evaluations": 1}
    )
    assert (result.status, result.objective) == ("optimal", pytest.approx(best))


def test_exact_proves_what_a_short_search_leaves():
    problem = locopt.Sites(demand=scattered(40, capacity=9), count=5)
    poor, exact = locopt.solve(problem, "ga", {"evaluations": 30}), locopt.solve(problem, "exact")
    assert exact.status == "optimal"
    assert poor.bound <= exact.objective * (1 + 1e-9) <= poor.objective


def test_the_only_better_level_is_the_plans_own():
    result = locopt.solve(locopt.Sites(demand=[[0, 0], [5, 5], [2, 2]], count=2, objective="dispersion"))
    assert (result.status, result.objective) == ("optimal", pytest.approx(50**0.5))


def test_a_few_hard_places_bound_the_longest_distance(monkeypatch):
    problem = locopt.Sites(demand=scattered(120), count=4, objective="worst")
    best = locopt.solve(problem)
    monkeypatch.setattr(proofs, "QUICK_COVERS", 0)
    assert locopt.solve(problem, "sa", {"evaluations": 50}).bound == pytest.approx(best.objective)


def test_dispersion_has_a_bound_when_no_program_is_tried(monkeypatch):
    problem = locopt.Sites(demand=scattered(30), count=5, objective="dispersion")
    best = locopt.solve(problem)
    monkeypatch.setattr(proofs, "PROGRAM_WORK", 0)
    assert best.objective < locopt.solve(problem).bound <= 2 * best.objective


def test_uncovered_places_have_no_row_and_within_includes_equal():
    result = locopt.solve(locopt.Sites(demand=STREET, objective="coverage", radius=1, count=2))
    assert (result.objective, result.solution.open) == (8, ["b", "d"])
    assert [row[0] for row in result.solution.served] == list("abcde")
    assert result.solution.layers()["uncovered"].id.tolist() == ["f"]


def test_before_and_after_and_the_loss_of_each_site():
    result = locopt.solve(locopt.Sites(demand=STREET, count=2, baseline=["a", "c"]))
    tables = {table.name: table.frame() for table in result.solution.tables()}
    assert result.solution.open == ["b", "d"]
    assert tables["before-and-after"]["Total weighted distance"].tolist() == [37, 17]
    assert tables["losses"]["Total weighted distance"].tolist() == [17, 35, 42]


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        (
            {"candidates": list("abcde"), "objective": "fewest", "radius": 2},
            ["f (site e, at 13)", "radius of 13 "],
        ),
        ({"count": 2, "radius": 2}, ["a radius of 5,", "count = 3"]),
        ({"count": 2, "demand": STREET.assign(capacity=4)}, ["load is 9", "at least 4.5"]),
        ({"count": 5, "demand": STREET.assign(capacity=2)}, ["load of d", "capacity of 3"]),
        ({"count": 3, "min_spacing": 15}, ["no min_spacing"]),
        ({"count": 2, "demand": STREET.assign(cost=5), "spending": 9}, ["cheapest sites cost 10"]),
    ],
)
def test_no_plan_comes_with_its_reason(keys, words):
    result = locopt.solve(locopt.Sites(**({"demand": STREET} | keys)))
    assert result.status == "infeasible"
    assert all(word in str(result.reason) for word in words), str(result.reason)


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({}, "count is required"),
        ({"count": 7}, "more than the 6 candidates"),
        ({"objective": "fewest"}, "radius is required"),
        ({"objective": "fewest", "radius": 1, "count": 2}, "count has a meaning only"),
        ({"objective": "cost"}, "need a cost"),
        ({"count": 1, "share": 0.5}, "only with a radius"),
        ({"count": 1, "existing": ["z"]}, "'z' is not an id"),
        ({"count": 1, "existing": pd.DataFrame({"id": ["a"], "x": [9], "y": [9]})}, "stands elsewhere"),
    ],
)
def test_bad_input_is_named(keys, message):
    with pytest.raises(locopt.InputError, match=message):
        locopt.solve(locopt.Sites(demand=STREET, **keys))


def test_one_plan_is_the_next_ones_existing():
    places = scattered(30)
    write(Path("p.csv"), places.to_csv(index=False))
    assert command("sites", "p.csv", "--count", 2, "--out", "first", "--no-report") == 0
    first = json.loads(Path("first/result.json").read_text())["solution"]["open"]
    result = locopt.solve(locopt.Sites(demand=places, existing="first/solution.geojson", count=1))
    xy = places.set_index("id")
    best = min(gaps(xy, xy.loc[[*first, other]]).min(axis=1).sum() for other in xy.index)
    assert result.objective == pytest.approx(best)
