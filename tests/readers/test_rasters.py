"""A flight over a raster is in true lengths, whatever the raster's map units."""

import numpy as np
import pyproj
import pytest

import locopt
from locopt.geo.ellipsoid import GEOD
from locopt.problems.path.data.scene import Scene

rasterio = pytest.importorskip("rasterio")
BUDGET = locopt.Budget(evaluations=500)


def plateau(crs, lon, lat, bands=1):
    """Level ground at 100, for some kilometres round a point."""
    x, y = pyproj.Transformer.from_crs(4326, crs, always_xy=True).transform(lon, lat)
    cell = 0.01 if crs == 4326 else 1000
    corner = rasterio.Affine(cell, 0, x - 10 * cell, 0, -cell, y + 10 * cell)
    with rasterio.open("t.tif", "w", "GTiff", 20, 20, bands, f"EPSG:{crs}", corner, "float32") as file:
        file.write(np.full((bands, 20, 20), 100, "float32"))
    return "t.tif"


@pytest.mark.parametrize(
    ("crs", "lon", "lat"), [(3857, 10, 60), (32632, 10, 60), (6933, 10, 60), (3413, 10, 60), (4326, 180, -17)]
)
def test_lengths_are_true(crs, lon, lat):
    start, goal = (lon - 0.01, lat - 0.004), ((lon + 180.01) % 360 - 180, lat + 0.004)
    problem = locopt.WaypointPath(terrain=plateau(crs, lon, lat), crs=4326, start=start, goal=goal)
    result, true = locopt.solve(problem, budget=BUDGET), GEOD.inv(*start, *goal)[2]
    assert result.objective == pytest.approx(true, rel=1e-5)
    assert 0.99 * true < result.bound <= result.objective


def test_a_radius_is_in_true_metres_in_web_mercator():
    x, y = pyproj.Transformer.from_crs(4326, 3857, always_xy=True).transform(10, 60)
    problem = locopt.WaypointPath(terrain=plateau(3857, 10, 60), start=(x - 1000, y), goal=(x + 1000, y))
    assert np.ptp(Scene(problem).stops[:, 0]) == pytest.approx(1002.5, abs=0.1)


def test_a_map_in_feet_needs_the_unit_of_its_heights():
    ends = {"crs": 4326, "start": (-74.001, 40.7), "goal": (-73.999, 40.7)}
    file = plateau(2263, -74, 40.7)
    with pytest.raises(locopt.InputError, match='unit = "ft"'):
        Scene(locopt.WaypointPath(terrain=file, **ends))
    scene = Scene(locopt.WaypointPath(terrain={"file": file, "unit": "ft"}, **ends))
    assert (scene.unit, scene.raster.heights.max()) == ("m", pytest.approx(30.48))
    assert np.hypot(*np.diff(scene.stops, axis=0)[0]) == pytest.approx(169.03, abs=0.01)


def test_several_bands_are_asked_about():
    ends = {"start": (10, 60), "goal": (10.01, 60)}
    with pytest.raises(locopt.InputError, match="band = 1"):
        Scene(locopt.WaypointPath(terrain=plateau(4326, 10, 60, bands=3), **ends))
    assert (
        Scene(locopt.WaypointPath(terrain={"file": "t.tif", "band": 1}, **ends)).raster.heights.max() == 100
    )


def test_a_mast_does_not_vanish_under_the_ground():
    mast = {"circle": (10.005, 60), "radius": 20, "height": 30}
    problem = locopt.WaypointPath(
        terrain=plateau(4326, 10, 60), obstacles=mast, start=(10, 60), goal=(10.01, 60)
    )
    with pytest.raises(locopt.InputError, match='heights = "above-ground"'):
        Scene(problem)
    assert Scene(problem.changed(heights="above-ground")).sizes[0, 2] == 130
    assert Scene(problem.changed(heights="altitudes")).sizes[0, 2] == 30
