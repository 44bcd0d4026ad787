"""A problem at the 180th meridian has the answer of the same problem elsewhere."""

import geopandas as gpd
import numpy as np
import pytest
import shapely

import locopt
from locopt.geo.antimeridian import rejoined
from locopt.geo.systems import WGS84, Frame
from locopt.readers.shapes import read_area
from locopt.readers.sources import DataSource

WHOLE = shapely.box(179.99, -17.01, 180.02, -16.99)
CROSSING = shapely.Polygon([(179.99, -17.01), (-179.98, -17.01), (-179.98, -16.99), (179.99, -16.99)])
CUT = shapely.box(179.99, -17.01, 180, -16.99) | shapely.box(-180, -17.01, -179.98, -16.99)
WORLD = shapely.box(-180, -90, 180, 90)


def layer(shape):
    return gpd.GeoDataFrame(geometry=[shape], crs=4326)


@pytest.mark.parametrize("shape", [WHOLE, CROSSING, CUT])
def test_a_polygon_stands_at_its_middle(shape):
    assert locopt.Tour(stops=layer(shape)).model.instance.stops.xy[0] == pytest.approx((180.005, -17))


@pytest.mark.parametrize(
    "shape", [WORLD, WORLD - shapely.box(100, 20, 120, 40), shapely.LineString([(-100, 0), (0, 0), (100, 0)])]
)
def test_shapes_that_are_really_wide_stay(shape):
    assert rejoined(np.array([shape]), "a")[0] == shape


def test_an_edge_that_could_go_either_way():
    with pytest.raises(locopt.InputError, match="from longitude 120 to -120"):
        rejoined(np.array([shapely.LineString([(120, 0), (-120, 0)])]), "a")
    followed = shapely.LineString([(120, 0), (179, 0), (-179, 0), (-120, 0)])
    assert rejoined(np.array([followed]), "a")[0].length == 120


@pytest.mark.parametrize(
    "obstacles",
    [layer(CROSSING), layer(CUT), layer(WHOLE).to_crs(3460), {"polygon": CROSSING.exterior.coords[:]}],
)
def test_a_path_goes_round_an_obstacle(obstacles):
    def solved(obstacles, start, goal):
        problem = locopt.WaypointPath(obstacles=obstacles, crs=4326, start=(start, -17), goal=(goal, -17))
        return locopt.solve(problem, solver="exact")

    result = solved(obstacles, -179.95, 179.95)
    elsewhere = solved({"box": (-0.01, -17.01, 0.02, -16.99)}, 0.05, -0.05)
    assert result.objective == pytest.approx(elsewhere.objective, rel=1e-5)
    assert np.abs(np.array(result.solution.points)[:, 0]).max() <= 180


@pytest.mark.parametrize("shape", [CROSSING, CUT])
def test_an_area_is_not_turned_inside_out(shape):
    area, _ = read_area(DataSource(file=layer(shape)), "forbidden", Frame.of(WGS84))
    assert area.symmetric_difference(WHOLE).area < 1e-12


@pytest.mark.parametrize("ends", [[(179.9, -179.9), (-179.9, -179.8)], [(179.9, 180), (-180, -179.8)]])
def test_roads_stay_joined(ends):
    lines = gpd.GeoDataFrame(geometry=[shapely.LineString([(a, 0), (b, 0)]) for a, b in ends], crs=4326)
    stops = [{"lon": 179.95, "lat": 0}, {"lon": -179.85, "lat": 0}]
    tour = locopt.Tour(stops=stops, distance={"kind": "roads", "edges": lines}).model.instance
    assert tour.metric.matrix(tour.stops, tour.stops)[0, 1] == pytest.approx(22.264, abs=1e-3)


def test_distances_in_degrees_are_refused_across_the_meridian():
    stops = [{"lon": 179.9, "lat": -17}, {"lon": -179.9, "lat": -17}]
    with pytest.raises(locopt.InputError, match='distance = "geodesic"'):
        locopt.Tour(stops=stops, distance="euclidean").build()
