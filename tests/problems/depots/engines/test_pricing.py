import numpy as np
import pytest
from depot_plans import (
    DISTANCES,
    random_model,
    random_xy,
)

from locopt.problems.depots.data.surface import all_to_chart
from locopt.problems.depots.engines.pricing import Rectangle, Tree, highest_peak


@pytest.mark.parametrize("distance", DISTANCES)
def test_no_position_gains_more_than_the_bound_and_the_peak_nearly_reaches_it(distance):
    rng = np.random.default_rng(0)
    instance = random_model(distance).instance
    demand = instance.distinct_demand
    places_xy = all_to_chart(instance.surface, demand.points)
    radii = rng.uniform(0.1, 0.4, 60) * (100 if instance.surface.radius else 1)

    def gains(xy):
        return np.maximum(radii - instance.metric.formula(xy[:, None], places_xy), 0) @ demand.weight

    sampled = gains(np.concatenate([random_xy(1000, rng), places_xy])).max()
    tile = Rectangle(x=10.5, y=50.5, half_width=0.5, half_height=0.5)
    tolerance = 1e-4 * sampled
    peak = highest_peak(instance.surface, demand, radii, tile, 0.0, tolerance, Tree.empty(60))
    assert peak.gain == pytest.approx(gains(np.array([[peak.x, peak.y]]))[0], rel=1e-6)
    assert max(sampled, peak.gain) <= peak.upper_bound <= peak.gain + tolerance
