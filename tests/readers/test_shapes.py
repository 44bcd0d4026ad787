from pathlib import Path

import pytest
from helpers import write

from locopt import InputError
from locopt.geo.systems import PLANAR, Frame
from locopt.readers.obstacle_tables import SolidLayer
from locopt.readers.shapes import read_area
from locopt.readers.solids import Setting
from locopt.readers.sources import DataSource

TRIANGLE = 'id,WKT\n1,"POLYGON ((0 0, 4 0, 0 3, 0 0))"\n'


def obstacles(text):
    setting = Setting(system=None, bounds=None, is_flight=False)
    return SolidLayer(file=write(Path("o.csv"), text)).solids("obstacles", setting)


def test_well_known_text_is_an_area_or_an_obstacle():
    area, _ = read_area(DataSource(file=write(Path("a.csv"), TRIANGLE)), "region", Frame.of(PLANAR))
    assert area.area == obstacles(TRIANGLE).shapes[0].area == 6


def test_a_shape_that_is_cut_short_is_named():
    with pytest.raises(InputError, match=r"row 3.*is no shape"):
        obstacles(TRIANGLE + '2,"POLYGON ((0 0, 4"\n')


def test_the_usual_symbols_of_a_circle():
    circle = obstacles("cx,cy,r\n3,4,2\n")
    assert (circle.shapes[0].wkt, circle.sizes[0, 0]) == ("POINT (3 4)", 2)
