import numpy as np
import pytest

from locopt.geo.planes import Azimuthal, Plane, Rescaled
from locopt.geo.systems import System

DEGREES = np.array([[10.0, 60], [11, 61]])
WEB_MERCATOR = np.array([[1e6, 8e6], [1.1e6, 8.1e6]])


@pytest.mark.parametrize(
    ("plane", "corners"),
    [
        (Plane(*DEGREES, geographic=True), DEGREES),
        (Azimuthal(*DEGREES), DEGREES),
        (Rescaled(*WEB_MERCATOR, System.of(3857), units_a_km=1000), WEB_MERCATOR),
    ],
)
def test_true_lengths_lie_within_the_stated_factors(plane, corners):
    world = np.random.default_rng(0).uniform(*corners, (200, 2))
    local = plane.local(world)
    factors = plane.lengths(world) / np.linalg.norm(np.diff(local, axis=0), axis=1)
    assert plane.shortest <= factors.min() <= factors.max() <= plane.longest + 1e-12
    assert plane.world(local) == pytest.approx(world)
