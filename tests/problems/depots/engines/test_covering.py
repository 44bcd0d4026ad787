import numpy as np
import pytest
from depot_plans import (
    best_of_two_depots,
    random_model,
)

from locopt.problems.depots.engines.covering import THOROUGH, find_cover


@pytest.mark.parametrize("distance", ["euclidean", "manhattan"])
def test_a_cover_exists_just_above_the_optimal_radius_and_not_below(distance):
    instance = random_model(distance, places=5, count=2, objective="worst").instance
    points, weight = instance.distinct_demand
    optimum = best_of_two_depots(points[:, :2], weight, "worst", distance)
    above = find_cover(instance, points, 1.001 * optimum, THOROUGH, seconds=np.inf)
    below = find_cover(instance, points, 0.999 * optimum, THOROUGH, seconds=np.inf)
    assert len(above.centres) == 2
    assert below.centres is None
    assert below.finished
