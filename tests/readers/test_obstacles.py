"""An obstacle keeps its size, in whatever form it is given."""

import json
from pathlib import Path

import numpy as np
import pytest
import shapely
import xlsxwriter
from helpers import write

from locopt import InputError, WaypointPath
from locopt.geo.ellipsoid import GEOD
from locopt.problems.path.data.scene import Scene


def scene(obstacles, **keys):
    if isinstance(obstacles, str) and "\n" in obstacles:
        obstacles = table(obstacles)
    return Scene(WaypointPath(obstacles=obstacles, **{"start": (0, 0), "goal": (10, 0)} | keys))


def table(text, **keys):
    return {"file": write(Path("o.csv"), text), **keys}


def workbook(*sheets):
    with xlsxwriter.Workbook("o.xlsx") as book:
        for rows in sheets:
            sheet = book.add_worksheet()
            for index, row in enumerate(rows):
                sheet.write_row(index, 0, row)
    return "o.xlsx"


def covered(read):
    return shapely.union_all(read.world_shapes).normalize().simplify(0)


@pytest.mark.parametrize(
    "obstacles",
    [
        "x,y,diameter\n5,0,4\n",
        "x,y,Diameter_m\n5,0,4\n",
        "横坐标,纵坐标,障碍物直径（米）\n5,0,4\n",
        "x,y,radius,diameter\n5,0,2,4\n",
        "x,y,radius,diameter\n5,0,,4\n",
        "x (km),y (km),radius (m)\n5,0,2000\n",
        "5,0,2\n",
        "5 0 2\n",
        [[5, 0, 2]],
        np.array([[5, 0, 2]]),
    ],
)
def test_forms_of_a_circle(obstacles):
    read = scene(obstacles)
    assert read.world_shapes.tolist() == [shapely.Point(5, 0)]
    assert read.sizes[:, 0].tolist() == [2]


def test_a_radius_in_kilometres_on_the_globe():
    assert scene("lon,lat,半径/km\n10.5,50,1.5\n", start=(10.1, 50), goal=(10.9, 50)).sizes[0, 0] == 1500


@pytest.mark.parametrize(
    ("text", "advice", "keys", "radius"),
    [
        ("x,y,size\n5,0,4\n", 'diameter = "size"', {"diameter": "size"}, 2),
        (
            "x,y,size\n5,0,4\n",
            'ignore = ["size"] and radius = false',
            {"ignore": ["size"], "radius": False},
            0,
        ),
        ("x,y,rho\n5,0,4\n", 'radius = "..."', {"radius": "rho"}, 4),
        ("x,y\n5,0\n", "radius = false", {"radius": False}, 0),
        ("x,y,radius\n5,0,1\n6,0,\n", "row 3: this point has no size", {"radius": 3}, 3),
        ("x,y,radius,buffer\n5,0,1,2\n", 'ignore = ["buffer"]', {"ignore": ["buffer"]}, 1),
        ("x,y,radius,buffer\n5,0,1,2\n", 'radius = "buffer"', {"radius": "buffer"}, 2),
        ("x,y,radius,buffer\n5,0,1,6\n", 'diameter = "buffer"', {"diameter": "buffer"}, 3),
        ("x,y,radius,diameter\n5,0,1,6\n", "not twice", {"ignore": "radius"}, 3),
        ("1,5,0,2\n", 'x = "..."', {"x": "2", "y": "3", "radius": "4"}, 2),
        ("1,1,1\n", "radius = 1", {"radius": 1}, 1),
    ],
)
def test_the_advice_on_a_size_works(text, advice, keys, radius):
    with pytest.raises(InputError) as refusal:
        scene(text)
    assert advice in str(refusal.value)
    assert scene(table(text, **keys)).sizes[0, 0] == radius


@pytest.mark.parametrize("sides", [["width", "height"], ["长", "宽"], ["w", "h"], ["length", "width"]])
def test_rectangles(sides):
    text = f"x,y,{','.join(sides)}\n5,0,2,4\n"
    with pytest.raises(InputError) as refusal:
        scene(text)
    assert f"sides = {json.dumps(sides, ensure_ascii=False)}" in str(refusal.value)
    assert covered(scene(table(text, sides=sides, anchor="centre"))).equals(shapely.box(4, -2, 6, 2))
    flight = scene(table(text, sides=sides, anchor="corner"), start=(0, 0, 1))
    assert covered(flight).equals(shapely.box(5, 0, 7, 4))
    assert flight.sizes[0, 2] == np.inf


def test_a_rectangle_on_the_globe_is_in_metres():
    rectangle = table("lon,lat,a,b\n10.5,60,200,100\n", sides=["a", "b"], anchor="centre")
    area, perimeter = GEOD.geometry_area_perimeter(
        covered(scene(rectangle, start=(10.4, 60), goal=(10.6, 60)))
    )
    assert (abs(area), perimeter) == pytest.approx((20_000, 600), rel=1e-6)


def test_boxes_by_their_sides():
    assert covered(scene("x_min,x_max,y_min,y_max\n4,6,-2,2\n")).equals(shapely.box(4, -2, 6, 2))


def test_a_walls_width_is_asked_about_but_a_buildings_only_describes_it():
    def layer(shape):
        feature = {"geometry": shape.__geo_interface__, "properties": {"width": 2, "length": 9}}
        return write(Path("o.geojson"), json.dumps({"features": [feature]}))

    assert scene(layer(shapely.box(4, -2, 6, 2)), crs="planar").sizes[0, 0] == 0
    wall = layer(shapely.LineString([(5, -2), (5, 2)]))
    with pytest.raises(InputError, match='diameter = "width"'):
        scene(wall, crs="planar")
    assert scene({"file": wall, "diameter": "width"}, crs="planar").sizes[0, 0] == 1


def test_every_sheet_of_obstacles_counts():
    file = workbook(*([["x", "y", "r"], [x, 0, 1]] for x in (3, 7)))
    with pytest.raises(InputError, match=r'sheet = "Sheet1".*sheet = "Sheet2"'):
        scene(file)
    assert len(scene([{"file": file, "sheet": name} for name in ("Sheet1", "Sheet2")]).shapes) == 2


ON_GRID = {"start": (0.5, 2.5), "goal": (3.5, 2.5)}
WALL = shapely.box(2, 1, 3, 3)
BLANKS = [["", "", 1], ["", "", 1]]


@pytest.mark.parametrize(
    "text",
    [
        "0,0,1,0\n0,0,1,0\n0,0,0,0\n",
        "map 1\n\n0010\n0010\n0000\n",
        ",,1,\n,,1,\n,,,\n",
        "\t\t1\t\n\t\t1\t\n\t\t\t\n",
        ",0,0,1,0\n\n,0,0,1,0\n,0,0,0,0\nNote: 1 is a wall\n",
    ],
)
def test_forms_of_a_grid(text):
    file = write(Path("g.csv"), text)
    for obstacles in ({"grid": file}, file):
        assert covered(scene(obstacles, **ON_GRID)).equals(WALL)


def test_a_workbook_with_only_the_blocked_cells():
    file = workbook(BLANKS)
    with pytest.raises(InputError, match="range = "):
        scene({"grid": file}, **ON_GRID)
    assert covered(scene({"grid": file, "range": "A1:D3"}, **ON_GRID)).equals(WALL)


def test_an_empty_cell_among_zeros_is_asked_about():
    file = write(Path("g.csv"), "0,0,1,0\n0,0,,0\n0,0,0,0\n")
    with pytest.raises(InputError, match=r'row 2, column 3: the cell is empty.*blank = "free"'):
        scene({"grid": file}, **ON_GRID)
    assert covered(scene({"grid": file, "blank": "blocked"}, **ON_GRID)).equals(WALL)
    assert covered(scene({"grid": file, "blank": "free"}, **ON_GRID)).area == 1


def test_a_grid_with_labels():
    file = write(Path("g.csv"), ",1,2,3,4\n1,0,0,1,0\n2,0,0,1,0\n3,0,0,0,0\n")
    with pytest.raises(InputError, match="range = "):
        scene({"grid": file}, **ON_GRID)
    assert covered(scene({"grid": file, "range": "B2:E4"}, **ON_GRID)).equals(WALL)


@pytest.mark.parametrize("text", ["0,,1,0\n0,,1,0\n0,,0,0\n", "0,0,1,0\n,,,\n0,0,0,0\n"])
def test_an_empty_row_or_column_does_not_shift_the_grid(text):
    with pytest.raises(InputError, match="the cell is empty"):
        scene({"grid": write(Path("g.csv"), text)}, **ON_GRID)
