import itertools

import numpy as np
import pandas as pd
import pyproj
import pytest
import shapely
from helpers import BOUNDARY, QUICK, TOWNS, gaps, scattered, shared
from scipy.optimize import minimize

import locopt
from locopt.geo.distances import geodesic
from locopt.geo.embedding import Shape

CORNERS = [(0, 0), (10, 0), (0, 10), (10, 10)]


def solve(solver="pso", budget=None, **keys):
    return locopt.solve(locopt.Depots(**keys), solver, budget or {"evaluations": 3000}, seed=1)


def one_depot(xy, weight, objective, norm):
    def cost(point):
        away = np.linalg.norm(xy - point, norm, axis=1)
        return away.max() if objective == "worst" else away @ weight

    options = {"xatol": 1e-9, "fatol": 1e-11}
    point = xy.mean(axis=0)
    for _ in range(3):
        point = minimize(cost, point + 0.1, method="Nelder-Mead", options=options).x
    return min(map(cost, [point, *xy]))


@pytest.mark.parametrize("distance", ["euclidean", "manhattan"])
@pytest.mark.parametrize("objective", ["total", "worst"])
@pytest.mark.parametrize("seed", range(2))
def test_two_depots_match_the_best_of_all_partitions(seed, objective, distance):
    rng = np.random.default_rng(seed)
    xy, weight = rng.uniform(0, 100, (6, 2)), rng.uniform(1, 9, 6)
    join, norm = max if objective == "worst" else sum, 1 if distance == "manhattan" else 2
    sides = (np.array([True, *rest]) for rest in itertools.product([True, False], repeat=5) if not all(rest))
    best = min(
        join(one_depot(xy[part], weight[part], objective, norm) for part in (side, ~side)) for side in sides
    )
    result = solve(demand=np.c_[xy, weight], count=2, objective=objective, distance=distance)
    assert result.objective == pytest.approx(best, rel=1e-5)
    assert best * 0.98 <= result.bound <= best * (1 + 1e-7)


@pytest.mark.parametrize("seed", range(12))
def test_ties_and_repeated_towns_at_any_scale(seed):
    rng = np.random.default_rng(seed)
    xy, weight = 1.0 * rng.integers(0, 4, (4, 2)), rng.integers(1, 4, 4)
    objective, distance = ["total", "worst"][seed % 2], ["euclidean", "manhattan"][seed // 2 % 2]
    join, norm = max if objective == "worst" else sum, 1 if distance == "manhattan" else 2
    sides = (np.array([True, *rest]) for rest in itertools.product([True, False], repeat=3) if not all(rest))
    best = min(
        join(one_depot(xy[part], weight[part], objective, norm) for part in (side, ~side)) for side in sides
    )
    far, heavy = rng.choice([1e-6, 1, 1e12], 2)
    demand = {"file": np.c_[far * xy, heavy * weight], "crs": "planar"}
    result = solve(
        budget={"evaluations": 500}, demand=demand, count=2, objective=objective, distance=distance
    )
    unit = far * (heavy if objective == "total" else 1)
    assert best * (1 - 1e-6) - 1e-9 <= result.objective / unit <= 1.01 * best + 1e-9
    assert 0.8 * best - 1e-9 <= result.bound / unit <= best * (1 + 1e-7)


def test_existing_depots_alone_are_proved_across_a_continent():
    towns = pd.DataFrame({"lon": [80, 100, 125], "lat": [20, 50, 25]})
    assert solve(demand=towns, count=0, existing=["1"]).status == "optimal"


def test_puerto_rico_is_proved_with_true_geodesics():
    result = solve(demand=TOWNS, count=5, region=BOUNDARY)
    towns = pd.read_csv(TOWNS)
    ways = [
        pyproj.Geod(ellps="WGS84").inv(towns.longitude, towns.latitude, *np.tile(depot, (len(towns), 1)).T)[2]
        for depot in result.solution.depots
    ]
    assert result.objective == pytest.approx(np.min(ways, axis=0) @ towns.population / 1000, rel=1e-12)
    assert result.objective == pytest.approx(27_875_178.27, rel=1e-7)
    assert result.status == "optimal"
    assert result.solution.depots == sorted(result.solution.depots)


def test_p654_reaches_its_published_value():
    assert solve(demand=shared("tsplib/p654.tsp"), count=10).objective == pytest.approx(115339.0328, rel=1e-7)


def test_the_search_distance_never_exceeds_the_geodesic():
    rng = np.random.default_rng(0)
    a = rng.uniform((-180, -89), (180, 89), (5000, 2))
    b = np.clip(a + rng.normal(size=a.shape) * 10 ** rng.uniform(-2, 2, (len(a), 1)), (-360, -90), (360, 90))
    shape, true = Shape.of("geodesic"), geodesic(a, b)
    arc = shape.diameter * np.arcsin(np.linalg.norm(shape.embed(a) - shape.embed(b), axis=1) / shape.diameter)
    assert (arc <= true + 1e-9).all()
    assert (arc >= true * (1 - 3e-4))[true < 3000].all()


def test_a_poor_plan_gets_a_true_bound():
    result = solve("textbook", {"iterations": 2}, demand=TOWNS, count=5)
    assert 27_800_000 < result.bound <= 27_875_178.27 < 0.99 * result.objective


def test_a_bound_holds_across_a_continent():
    towns = pd.DataFrame(
        np.random.default_rng(1).uniform((75, 20), (130, 50), (30, 2)), columns=["lon", "lat"]
    )
    result = solve(demand=towns, count=3)
    assert 0 < result.gap < 2e-3


def test_the_date_line_is_no_edge():
    towns = pd.DataFrame({"lon": [179.5, -179.5, 180], "lat": 0.0, "weight": [1, 1, 5]})
    assert solve(demand=towns, count=1).objective == pytest.approx(111.319491)


def test_a_depot_for_each_town_costs_nothing_on_the_globe():
    result = solve(demand=pd.read_csv(TOWNS).head(4), count=4)
    assert (result.objective, result.status) == (0, "optimal")


@pytest.mark.parametrize(
    ("keys", "value"),
    [
        ({"forbidden": shapely.box(4, 4, 6, 6)}, 2 * 41**0.5 + 2 * 61**0.5),
        ({"region": shapely.box(-9, -9, 19, 19) - shapely.box(4, 4, 6, 6)}, 2 * 41**0.5 + 2 * 61**0.5),
        ({"region": [6, 6, 8, 8]}, 32**0.5 + 2 * 52**0.5 + 72**0.5),
        ({"region": [shapely.box(30, 0, 31, 10), shapely.box(-2, 4, -1, 6)]}, 2 * 26**0.5 + 2 * 146**0.5),
        ({"objective": "worst", "region": [7, 0, 9, 10]}, 74**0.5),
        ({"distance": {"scale": 2, "speed": 60}}, 8 * 50**0.5),
    ],
)
def test_one_depot_by_hand(keys, value):
    assert solve(demand=CORNERS, count=1, **keys).objective == pytest.approx(value, rel=1e-5)


def test_existing_depots_stay_and_are_kept_clear_of():
    result = solve(demand=[(0, 0, 1), (1, 0, 9)], count=1, existing=["1"], min_spacing=1.5)
    assert result.objective == pytest.approx(4.5, rel=1e-6)
    assert solve(demand=CORNERS, count=0, existing=[[0, 0]]).objective == pytest.approx(20 + 200**0.5)


@pytest.mark.parametrize("solver", ["pso", "textbook", "local"])
def test_no_returned_plan_breaks_a_constraint(solver):
    region = shapely.Point(50, 50).buffer(45) - shapely.box(30, 0, 60, 70)
    result = solve(solver, QUICK, demand=scattered(40), count=4, region=region, min_spacing=35)
    depots = np.array(result.solution.depots)
    assert shapely.intersects_xy(region, *depots.T).all()
    assert gaps(depots, depots)[np.triu_indices(4, 1)].min() >= 35


def test_no_room_is_impossible_only_when_proved():
    assert solve(demand=CORNERS, count=2, region=[0, 0, 1, 1], min_spacing=5).status == "infeasible"
    crowded = solve(demand=CORNERS, count=4, region=[0, 0, 1, 1], min_spacing=1.2)
    assert (crowded.status, crowded.solution) == ("not-found", None)
    assert "min_spacing" in str(crowded.reason)


def test_ties_in_the_worst_distance_go_to_the_least_total():
    result = solve(demand=[(0, 0, 1), (10, 0, 1), (100, 0, 1), (102, 0, 50)], count=2, objective="worst")
    assert np.array(result.solution.depots) == pytest.approx(np.array([[5, 0], [102, 0]]), abs=1e-5)


@pytest.mark.parametrize("objective", ["total", "worst"])
def test_exact_closes_the_gap(objective):
    assert solve("exact", demand=scattered(40), count=3, objective=objective).status == "optimal"


def test_each_symmetry_changes_the_search():
    options = ("match", "sort", "none")
    assert len({solve("textbook", QUICK, demand=TOWNS, count=8, symmetry=s).objective for s in options}) == 3
    with pytest.raises(locopt.InputError, match="symmetry"):
        solve("local", demand=TOWNS, count=8, symmetry="sort")


def test_the_front_runs_from_the_least_total_to_the_least_worst():
    keys = {"demand": TOWNS, "count": 3}
    front = solve(budget={"evaluations": 20_000}, objective=["total", "worst"], **keys).front
    assert len(front) > 10
    assert front.min(axis=0) == pytest.approx(
        [solve(**keys).objective, solve(objective="worst", **keys).objective], rel=1e-3
    )
