import numpy as np
import pandas as pd
import pytest

from locopt.geo.systems import WGS84, System

TOWNS = pd.DataFrame({"lon": [104.0, 104.2, 104.1], "lat": [30.6, 30.6, 30.8], "weight": [1, 5, 1]})


def test_chinese_offsets_match_a_known_point():
    """The point that the coordtransform package documents."""
    point = np.array([[116.404, 39.915]])
    assert WGS84.convert(point, System("gcj02"))[0] == pytest.approx([116.410244, 39.916404], abs=1e-6)
    assert System("gcj02").convert(point, System("bd09"))[0] == pytest.approx(
        [116.410369, 39.921337], abs=1e-6
    )
