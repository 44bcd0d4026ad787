import pytest
from depot_plans import best_of_one_depot, evaluate, random_model

from locopt.problems.depots.engines.centre import euclidean_centre, manhattan_centre


@pytest.mark.parametrize("distance", ["euclidean", "manhattan"])
@pytest.mark.parametrize("places", [1, 2, 3, 20])
def test_the_centre_is_that_of_the_smallest_circle(places, distance):
    model = random_model(distance, places=places, count=1, objective="worst")
    points, weight = model.instance.distinct_demand
    if distance == "manhattan":
        x, y, _ = manhattan_centre(points)
    else:
        x, y, _ = euclidean_centre(model.instance.surface, points)
    best = best_of_one_depot(points[:, :2], weight, "worst", distance)
    assert evaluate(model, [(x, y)]).values[0] == pytest.approx(best, rel=1e-6, abs=1e-12)
