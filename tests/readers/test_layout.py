from pathlib import Path

import pytest
from helpers import write

from locopt import InputError
from locopt.readers.grids import Grid
from locopt.readers.layout import find_table
from locopt.readers.places import PlaceSource


def table(*rows):
    return find_table(Grid("book.xlsx", list(rows), numbers=list(range(1, len(rows) + 1))))


def read(text):
    return PlaceSource(file=write(Path("s.csv"), text)).read("stops", ["earliest", "latest"])


def test_titles_totals_and_notes_are_passed_over():
    sheet = table(["Shops", ""], ["id", "load"], ["a", 2], ["", ""], ["b", 3], ["合计", 5], ["注：吨", ""])
    assert (sheet.columns, sheet.numbers) == ([["a", "b"], [2, 3]], [3, 5])


def test_two_columns_under_one_header_are_both_read():
    places = read("坐标,,时间窗,,id\n30,40,8:00,10:00,a\n")
    assert places.xy.tolist() == [[30, 40]]
    assert (places.get("earliest")[0], places.get("latest")[0]) == (480, 600)


def test_times_with_no_header_are_asked_about():
    with pytest.raises(InputError, match='earliest = "column 4", latest = "column 5"'):
        read("id,x,y,,\na,30,40,8:00,10:00\n")


def test_numbers_that_stand_apart_are_no_column():
    assert table(["id", "load", "", ""], ["a", 2, "", 7], ["b", 3, "", 8]).headers == ["id", "load"]


def test_a_number_that_a_comma_has_split_is_no_column():
    with pytest.raises(InputError, match="more cells than the header"):
        read("id,x,y,\na,30,40,5\n")


def test_a_table_on_its_side_is_named():
    with pytest.raises(InputError, match="Transpose"):
        read("客户,0,1,2\nx坐标,100,130,160\ny坐标,100,140,180\n")
