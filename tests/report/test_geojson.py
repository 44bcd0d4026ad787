import json
from pathlib import Path

import numpy as np
import pytest
import shapely
from helpers import command, stored, write

from locopt.report.geojson import conforming

FIJI = "name,lon,lat\nSuva,178.4,-18.1\nLabasa,179.4,-16.4\nLakeba,-178.8,-18.2\nVanua,-179.0,-17.2\n"


def cut(wkt):
    return conforming(np.array([shapely.from_wkt(wkt)]), geographic=True)[0]


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        ("POINT (181 5)", "POINT (-179 5)"),
        ("POINT (180 5)", "POINT (180 5)"),
        ("LINESTRING (190 0, 200 1)", "LINESTRING (-170 0, -160 1)"),
        ("LINESTRING (-170 0, 180 1, 170 2)", "MULTILINESTRING ((-170 0, -180 1), (180 1, 170 2))"),
        ("LINESTRING (-100 0, 0 0, 100 0)", "LINESTRING (-100 0, 0 0, 100 0)"),
        (
            "LINESTRING (179 0, -179 2, 179 4)",
            "MULTILINESTRING ((179 0, 180 1), (-180 1, -179 2, -180 3), (180 3, 179 4))",
        ),
    ],
)
def test_points_and_lines_keep_their_order_within_the_range(given, expected):
    assert cut(given).wkt == expected


@pytest.mark.parametrize("east", [182, -178])
def test_an_area_is_cut_in_two_with_its_hole(east):
    area = cut(f"POLYGON ((177 0, 177 4, {east} 4, {east} 0, 177 0), (178 1, 179 1, 179 2, 178 2, 178 1))")
    west_part = shapely.box(177, 0, 180, 4) - shapely.box(178, 1, 179, 2)
    assert area.equals(west_part | shapely.box(-180, 0, -178, 4))
    assert all(
        part.exterior.is_ccw and not any(hole.is_ccw for hole in part.interiors) for part in area.geoms
    )


@pytest.mark.parametrize("reach", [10, 100, 180])
def test_a_wide_area_stays_whole(reach):
    box = shapely.box(-reach, 0, reach, 9, ccw=False)
    assert cut(box.wkt).equals(box)
    assert cut(box.wkt).exterior.is_ccw


def test_a_plan_across_the_meridian_can_be_read_back():
    places = write(Path("fiji.csv"), FIJI)
    run = ("depots", places, "--count", 1, "--evaluations", 200, "--no-report", "--out")
    assert command(*run, "one") == 0
    shapes = shapely.get_parts(
        shapely.get_parts(shapely.from_geojson(Path("one/solution.geojson").read_bytes()))
    )
    west, _, east, _ = shapely.bounds(shapes).T
    assert (west.min(), east.max()) == (-180, 180)
    assert (east - west).max() < 3
    assert command(*run, "two", "--existing", "one/solution.geojson") == 0
    features = json.loads(Path("two/solution.geojson").read_bytes())["features"]
    existing = [
        each["geometry"]["coordinates"] for each in features if each["properties"]["role"] == "existing"
    ]
    assert existing == stored("one")["solution"]["depots"]
