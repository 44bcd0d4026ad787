import numpy as np
import pytest

from locopt.geo.ellipsoid import GEOD, lengths_of_a_degree


@pytest.mark.parametrize("latitude", [-70, 0, 45])
def test_a_degree_is_as_long_as_short_geodesics_say(latitude):
    step = 1e-4
    east = GEOD.inv(0, latitude, step, latitude)[2] / step
    north = GEOD.inv(0, latitude, 0, latitude + step)[2] / step
    assert lengths_of_a_degree(np.radians([latitude]), GEOD.a, GEOD.es)[0] == pytest.approx([east, north])
