import geopandas as gpd
import numpy as np
import pandas as pd
import pytest
import shapely

import locopt
from locopt import InputError
from locopt.geo.systems import WGS84, System
from locopt.readers.places import PlaceSource

CHANGSHA = np.array([[113.0, 28.2], [113.1, 28.2], [113.1, 28.3]])


def read(xy, headers=("lon", "lat"), **keys):
    return PlaceSource(file=pd.DataFrame(xy, columns=headers), **keys).read("demand")


@pytest.mark.parametrize("crs", [4547, 4526, 2383])
@pytest.mark.parametrize("northing_first", [False, True])
def test_gauss_krueger_is_read_whichever_column_is_the_northing(crs, northing_first):
    xy = WGS84.convert(CHANGSHA, System.of(crs))
    assert read(xy[:, ::-1] if northing_first else xy, ("X", "Y"), crs=crs).xy == pytest.approx(xy)


def test_headers_that_name_the_directions_outrank_the_letters():
    assert read([[5, 1], [6, 2]], ("纵坐标X", "横坐标Y")).xy.tolist() == [[1, 5], [2, 6]]


def test_axes_in_doubt_are_asked_about():
    poland = [[500_000, 520_000], [510_000, 530_000]]  # both readings lie in the country
    with pytest.raises(InputError, match="'X' could be the northing"):
        read(poland, ("X", "Y"), crs=2180)
    assert read(poland, ("X", "Y"), crs=2180, x="Y", y="X").xy[0].tolist() == [520_000, 500_000]
    with pytest.raises(InputError, match="'X' could be the northing"):
        read(WGS84.convert(CHANGSHA, System.of(32649))[:, ::-1], ("X", "Y"), crs=32649)
    with pytest.raises(InputError, match="zone's number"):
        read(WGS84.convert(CHANGSHA, System.of(4526)), ("X", "Y"), crs=4547)


@pytest.mark.parametrize("lost", [[[0, 0]], [[0, 28.2]], [[113.1, 0]], [[0, 0]] * 5])
def test_a_failed_geocode_is_named(lost):
    with pytest.raises(InputError, match=r"row 4.*failed geocode"):
        read(np.r_[CHANGSHA, lost])


def test_a_failed_geocode_in_a_layer_or_a_projection():
    layer = gpd.GeoDataFrame(geometry=shapely.points(np.r_[CHANGSHA, [[0, 0]]]), crs=4326)
    with pytest.raises(InputError, match=r"feature 4.*failed geocode"):
        PlaceSource(file=layer).read("demand")
    with pytest.raises(InputError, match="failed geocode"):
        read(np.r_[WGS84.convert(CHANGSHA, System.of(32649)), [[0, 0]]], ("x", "y"), crs=32649)


def test_true_zeros_stay():
    assert len(read([[0, 51.48], [-0.1, 51.5], [2.35, 48.86]])) == 3
    assert len(read([[0, 0], [0.5, 0.5], [1, 1]])) == 3


def test_one_swapped_row_is_named_though_both_numbers_are_latitudes():
    berlin = [[13.4, 52.5], [13.3, 52.4], [13.5, 52.6], [13.2, 52.5], [52.45, 13.35]]
    with pytest.raises(InputError, match=r"row 5.*swapped"):
        read(berlin)


@pytest.mark.parametrize("xy", [[[179.81, -16.92], [-179.83, -16.71]], [*CHANGSHA, [0, 0]]])
def test_degrees_are_not_taken_for_a_plane(xy):
    with pytest.raises(InputError, match="look like degrees"):
        read(np.array(xy), ("x", "y"))


def test_a_polygon_cut_at_the_180th_meridian_has_its_centre_there():
    island = shapely.MultiPolygon([shapely.box(179.9, -17, 180, -16), shapely.box(-180, -17, -179.7, -16)])
    places = PlaceSource(file=gpd.GeoDataFrame(geometry=[island], crs=4326)).read("demand")
    assert (places.xy[0, 0] % 360, places.xy[0, 1]) == pytest.approx((180.1, -16.5))


def test_a_header_that_names_a_chinese_map_gives_the_system():
    assert read(CHANGSHA, ("百度经度", "百度纬度")).system.name == "bd09"
    assert read(CHANGSHA, ("lng_gcj02", "lat_gcj02")).system.name == "gcj02"
    assert read(CHANGSHA, ("百度经度", "百度纬度"), crs=4326).system == WGS84


@pytest.mark.parametrize("kind", ["depots", "tour"])
def test_a_table_across_the_180th_meridian_is_as_near_as_any_other(kind):
    def objective(shift):
        lon = (np.array([179.2, 179.9, 180.3, 180.8, 179.5]) + shift + 180) % 360 - 180
        towns = pd.DataFrame({"lon": lon, "lat": [-16.1, -17.2, -16.4, -17.5, -16.8]})
        problem = locopt.Depots(demand=towns, count=1) if kind == "depots" else locopt.Tour(stops=towns)
        return locopt.solve(problem).objective

    assert objective(0) == pytest.approx(objective(-60))
