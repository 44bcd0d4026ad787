from pathlib import Path

import pandas as pd
import pytest
from pasting import advised

from locopt import InputError
from locopt.readers.places import PlaceSource


def read(cells, header="Notes", **keys):
    pd.DataFrame({"id": list("abcd")[: len(cells)], "demand": 1, header: cells}).to_csv("s.csv", index=False)
    source = PlaceSource(file=Path("s.csv"), **keys)
    return source.read("stops", {"load": "delivery", "latest": "latest"}, limits=["window", "date", "pickup"])


@pytest.mark.parametrize(
    "remark",
    ["必须10点前送达", "不得晚于9：30", "Deliver before 10:00", "shut 12:00-13:00", "no later than 2pm"],
)
def test_a_deadline_in_a_remark_is_asked_about(remark):
    with pytest.raises(InputError, match="write such times in a column `window`") as refusal:
        read(["new", remark])
    assert len(read(["new", remark], **advised(refusal, "ignore"))) == 2


@pytest.mark.parametrize("remark", ["call before 10:00", "10点前电话联系", "by 10 High St", "3号点前台"])
def test_other_remarks_are_harmless(remark):
    assert len(read(["new", remark])) == 2


def test_one_weekday_keeps_every_stop_that_lists_it():
    days = ["Mon", "Tue", "Thursday, Monday", ""]
    with pytest.raises(InputError, match="several days") as refusal:
        read(days, "Round")
    assert read(days, "Round", **advised(refusal, "where")).ids.tolist() == ["a", "c", "d"]


@pytest.mark.parametrize("types", [["Delivery", "Pick-up"], ["送货", "取货"]])
def test_pickups_among_deliveries_are_asked_about(types):
    with pytest.raises(InputError, match="a load to collect"):
        read(types, "type")
