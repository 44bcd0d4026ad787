import datetime

import pandas as pd
import pytest

from locopt import InputError
from locopt.readers.places import PlaceSource
from locopt.readers.time_units import TIMES


def times(columns, **keys):
    places = PlaceSource(file=pd.DataFrame([columns]), **keys).read("stops", TIMES)
    return {key: values[0] for key, values in places.quantities.items()}


@pytest.mark.parametrize(
    "columns",
    [
        {"Earliest (HH:MM)": "8:30", "Latest (hh:mm:ss)": "10:00:00"},
        {"Open (HHMM)": 830, "Close (HHMM)": 1000},
        {"Window (hh.mm)": "8.30-10.00"},
        {"Opening hours": "8.5-10"},
    ],
)
def test_a_header_states_the_form(columns):
    assert times(columns) == {"earliest": 510, "latest": 600}


@pytest.mark.parametrize(("window", "unit"), [("0830-1000", "hhmm"), ("8.30-10.00", "hh.mm")])
def test_digits_under_a_header_of_hours_are_asked_about(window, unit):
    with pytest.raises(InputError, match=f"'window': '{unit}'"):
        times({"Opening hours": window})
    assert times({"Opening hours": window}, units={"window": unit}) == {"earliest": 510, "latest": 600}


def test_many_hours_are_kept_when_the_user_says_so():
    assert times({"Window (h)": "100-120"}, units={"window": "h"}) == {"earliest": 6000, "latest": 7200}


@pytest.mark.parametrize("cell", ["02:30", "00:02:30", datetime.time(0, 2, 30)])
def test_minutes_and_seconds(cell):
    assert times({"Service (mm:ss)": cell}) == {"service": 2.5}


@pytest.mark.parametrize("window", ["22:00-06:00", "22:00-6:00", "10pm-6am"])
def test_a_night_ends_on_the_next_day(window):
    assert times({"window": window}) == {"earliest": 22 * 60, "latest": 30 * 60}
