import numpy as np
import pandas as pd
import pyproj
import pytest
import shapely
from depot_plans import (
    CORNERS,
    best_of_two_depots,
    solve,
)
from helpers import BOUNDARY, QUICK, TOWNS, gaps, scattered, shared


@pytest.mark.parametrize("distance", ["euclidean", "manhattan"])
@pytest.mark.parametrize("objective", ["total", "worst"])
@pytest.mark.parametrize("seed", range(2))
def test_two_depots_match_the_best_of_all_partitions(seed, objective, distance):
    rng = np.random.default_rng(seed)
    xy = rng.uniform(0, 100, (6, 2))
    weight = rng.uniform(1, 9, 6)
    best = best_of_two_depots(xy, weight, objective, distance)
    result = solve(demand=np.c_[xy, weight], count=2, objective=objective, distance=distance)
    assert result.objective == pytest.approx(best, rel=1e-5)
    assert best * 0.98 <= result.bound <= best * (1 + 1e-7)


@pytest.mark.parametrize("seed", range(12))
def test_ties_and_repeated_towns_at_any_scale(seed):
    rng = np.random.default_rng(seed)
    xy = 1.0 * rng.integers(0, 4, (4, 2))
    weight = rng.integers(1, 4, 4)
    objective = ["total", "worst"][seed % 2]
    distance = ["euclidean", "manhattan"][seed // 2 % 2]
    best = best_of_two_depots(xy, weight, objective, distance)
    length_unit, weight_unit = rng.choice([1e-6, 1, 1e12], 2)
    demand = {"file": np.c_[length_unit * xy, weight_unit * weight], "crs": "planar"}
    result = solve(
        budget={"evaluations": 500}, demand=demand, count=2, objective=objective, distance=distance
    )
    unit = length_unit * (weight_unit if objective == "total" else 1)
    assert best * (1 - 1e-6) - 1e-9 <= result.objective / unit <= 1.01 * best + 1e-9
    assert 0.8 * best - 1e-9 <= result.bound / unit <= best * (1 + 1e-7)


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


@pytest.mark.parametrize("solver", ["pso", "textbook", "local"])
def test_no_returned_plan_breaks_a_constraint(solver):
    region = shapely.Point(50, 50).buffer(45) - shapely.box(30, 0, 60, 70)
    result = solve(solver, QUICK, demand=scattered(40), count=4, region=region, min_spacing=35)
    depots = np.array(result.solution.depots)
    assert shapely.intersects_xy(region, *depots.T).all()
    assert gaps(depots, depots)[np.triu_indices(4, 1)].min() >= 35
