"""Places that have only distances are laid out so that the distances hold."""

import numpy as np
import pytest
from helpers import gaps

from locopt.geo.places import Places
from locopt.routing.maps import MOST_FOR_DENSE, laid_out


@pytest.mark.parametrize("size", [20, MOST_FOR_DENSE + 1])
def test_points_of_a_plane_are_found_again(size):
    xy = np.random.default_rng(0).uniform(0, 100, (size, 2))
    found = laid_out(Places.labelled(map(str, range(size))), gaps(xy, xy)).points
    assert gaps(found, found) == pytest.approx(gaps(xy, xy), abs=6)  # each is nudged by 2% of the width
