import numpy as np
import pytest
from helpers import write
from path_scenes import BLOCK, raster, solve

import locopt


def test_mistakes_are_named(tmp_path):
    hill = raster(tmp_path / "r.asc", np.array([[5, 5, 5, 5], [5, 5, 5, -1]]))
    for keys, words in [
        ({"obstacles": [BLOCK], "start": (4, 5)}, "start, .4.0, 5.0., is inside an obstacle"),
        ({"obstacles": [BLOCK], "start": (2.5, 5), "clearance": 1}, "start.*within the clearance"),
        ({"bounds": [0, 0, 5, 5]}, "goal.*outside the bounds"),
        ({"terrain": hill, "start": (0, 0, 1)}, "start.*under the ground"),
        ({"terrain": hill, "goal": (90, 0)}, "goal.*outside the terrain"),
        ({"terrain": hill, "goal": (28, 8)}, "goal.*no data"),
        ({"min_height": 3}, "min_height has a meaning only with terrain"),
        ({"terrain": hill, "turn_radius": 3}, "turn_radius"),
        ({"obstacles": {"grid": write(tmp_path / "g.csv", "0,0\n0,2\n")}}, "g.csv, row 2: '2'"),
    ]:
        with pytest.raises(locopt.InputError, match=words):
            solve(**{"start": (0, 0), "goal": (9, 9)} | keys)
