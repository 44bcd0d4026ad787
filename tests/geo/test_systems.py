import geopandas as gpd
import numpy as np
import pandas as pd
import pyproj
import pytest
import shapely

import locopt
from locopt.geo.systems import WGS84, System

TOWNS = pd.DataFrame({"lon": [104.0, 104.2, 104.1], "lat": [30.6, 30.6, 30.8], "weight": [1, 5, 1]})


@pytest.mark.parametrize("crs", ["gcj02", "bd09", "EPSG:32648", "EPSG:4544"])
def test_layers_line_up_and_answers_come_back_in_the_users_system(crs):
    xy = WGS84.convert(TOWNS[["lon", "lat"]].to_numpy(), System.of(crs))
    demand = {"file": pd.DataFrame({"x": xy[:, 0], "y": xy[:, 1], "weight": TOWNS.weight}), "crs": crs}
    plain = locopt.solve(locopt.Depots(demand=demand, count=1, distance="geodesic"))
    assert plain.solution.depots[0] == pytest.approx(xy[1], rel=1e-9)

    lake = gpd.GeoSeries([shapely.Point(104.2, 30.6)], crs=4326).to_crs(32648).buffer(2000, 64).to_crs(3857)
    kept_out = locopt.solve(
        locopt.Depots(demand=demand, count=1, distance="geodesic", forbidden=lake.to_frame())
    )
    lon, lat = System.of(crs).convert(np.array(kept_out.solution.depots), WGS84)[0]
    assert pyproj.Geod(ellps="WGS84").inv(lon, lat, 104.2, 30.6)[2] == pytest.approx(2000, abs=2)


def test_web_mercator_gives_true_metres():
    points = gpd.GeoDataFrame(geometry=gpd.points_from_xy([10, 10.1], [60, 60]), crs=4326).to_crs(3857)
    true, (start, goal) = (
        pyproj.Geod(ellps="WGS84").inv(10, 60, 10.1, 60)[2],
        shapely.get_coordinates(points.geometry),
    )
    road = {"kind": "roads", "file": gpd.GeoSeries([shapely.LineString([start, goal])], crs=3857)}
    for problem in (
        locopt.Depots(demand=points, count=1),
        locopt.Sites(demand=points, count=1),
        locopt.Sites(demand=points, count=1, distance=road),
        locopt.WaypointPath(start=tuple(start), goal=tuple(goal), crs=3857),
    ):
        assert locopt.solve(problem).objective == pytest.approx(true, rel=1e-5)
