import pandas as pd
import pytest

from locopt import InputError
from locopt.readers.places import PlaceSource


def position(columns):
    return PlaceSource(file=pd.DataFrame([columns])).read("demand").xy[0].tolist()


@pytest.mark.parametrize(
    "columns",
    [
        {"Longitude W": 70.5, "Latitude S": 33.25},
        {"Longitude (W)": 70.5, "Latitude (S)": 33.25},
        {"Longitude West": 70.5, "lat_south": -33.25},
        {"经度(°W)": 70.5, "南纬": 33.25},
        {"lon (E)": -70.5, "Latitude North": -33.25},
        {"lon": 70.5, "E/W": "W", "lat": 33.25, "N/S": "S"},
        {"lon": 70.5, "lon_dir": "West", "lat": 33.25, "lat_dir": "South"},
        {"lon_deg": -70, "lon_min": 30, "lat_deg": -33, "lat_min": 14, "lat_sec": 60 - 1e-9},
        {"西经(度)": 70, "西经(分)": 30, "南纬(度)": 33, "南纬(分)": 15},
        {"lon": -70.5, "lat": -33.25, "zone": "N", "lat_min": -34.1},
    ],
)
def test_each_form_gives_the_same_position(columns):
    assert position(columns) == pytest.approx([-70.5, -33.25])


def test_a_region_called_south_is_no_hemisphere():
    assert position({"lon": 70.5, "lat": 33.25, "region": "South"}) == [70.5, 33.25]


def test_sixty_minutes_are_a_mistake():
    with pytest.raises(InputError, match=r"'lon_min'.*not under 60"):
        position({"lon": 70, "lon_min": 70, "lat": 33})
