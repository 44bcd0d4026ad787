import pytest
from depot_plans import best_of_one_depot, evaluate, random_model

from locopt.problems.depots.engines.weber import weber_point


@pytest.mark.parametrize("distance", ["euclidean", "manhattan"])
@pytest.mark.parametrize("seed", range(4))
def test_the_weber_point_is_optimal_even_from_a_start_on_a_place(seed, distance):
    model = random_model(distance, places=7, count=1, seed=seed)
    demand = model.instance.distinct_demand
    x, y, _ = weber_point(model.instance.surface, demand, tuple(demand.points[0]), 1e-12, 10_000)
    best = best_of_one_depot(demand.points[:, :2], demand.weight, "total", distance)
    assert evaluate(model, [(x, y)]).values[0] == pytest.approx(best, rel=1e-7)
