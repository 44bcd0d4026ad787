from pathlib import Path

import pandas as pd
import pytest
from helpers import write

from locopt import InputError
from locopt.readers.places import PlaceSource

POSITIONS = "客户编号,x,y\nD,0,0\na,1,0\nb,2,0\n"


def read(main, *others, **keys):
    files = [write(Path(f"t{number}.csv"), text) for number, text in enumerate((main, *others))]
    source = PlaceSource(file=files[0], join=files[1:], **keys)
    return source.read(
        "stops", {"load": "delivery", "earliest": "earliest", "latest": "latest"}, False, ["D"]
    )


def test_columns_are_matched_by_id_and_not_by_row():
    places = read(POSITIONS, "序号;客户编号;需求量\n1;b;1.200,5\n2;a;3\n", "id,latest\na,50\n")
    assert places.get("load").tolist() == [0, 3, 1200.5]
    assert places.get("latest").tolist() == [float("inf"), 50, float("inf")]


def test_orders_join_their_addresses_from_either_side():
    orders = "订单号,客户编号,重量\n1,a,2\n2,b,3\n3,a,4\n"
    assert read(POSITIONS, orders).get("load").tolist() == [0, 6, 3]
    places = read(orders, POSITIONS)
    assert (places.ids.tolist(), places.get("load").tolist()) == (["a", "b"], [6, 3])


def test_where_sees_joined_columns():
    places = read(POSITIONS, "id,load,day\na,1,1\nb,2,2\n", where={"day": {"min": 2}})
    assert places.ids.tolist() == ["b"]


def test_another_sheet_of_the_same_workbook():
    with pd.ExcelWriter("t.xlsx", engine="xlsxwriter") as book:
        pd.DataFrame({"城市": ["甲", "乙"], "x": [0, 1], "y": 0}).to_excel(
            book, sheet_name="坐标", index=False
        )
        pd.DataFrame({"城市": ["乙", "甲"], "人口": [5, 7]}).to_excel(book, sheet_name="人口", index=False)
    source = PlaceSource(file="t.xlsx", sheet="坐标", join={"sheet": "人口"})
    assert source.read("demand", ["weight"]).get("weight").tolist() == [7, 5]


@pytest.mark.parametrize(
    ("other", "words"),
    [
        ("id,load\na,1\nb,many\n", "t1.csv, row 3 .b., column 'load': 'many'"),
        ("id,load\na,1\n", "t1.csv, which lacks this id .b., column 'load'"),
        ("id,load\na,1\nb,2\nc,3\n", "t1.csv, row 4, column 'id': 'c' is no id in t0.csv"),
        ("id,load\n1,1\n2,2\n", "holds none of the ids"),
        ("id,x,load\na,5,1\nb,2,1\n", "'x' or 'x .2.' could be the x"),
    ],
)
def test_a_mismatch_is_named(other, words):
    with pytest.raises(InputError, match=words):
        read(POSITIONS, other)
