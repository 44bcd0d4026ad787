from pathlib import Path

import pandas as pd
import pytest
from helpers import write
from pasting import advised

import locopt
from locopt.readers.distance import Distance


def trip(text, kind="roads", **keys):
    """The objective and its unit, for the way from a to b."""
    file = write(Path("e.csv"), text)
    distance = {"kind": kind, "edges" if kind == "roads" else "file": file} | keys
    metric, _, places = Distance.parse(distance).measure(None, "stops")
    return pytest.approx(metric.matrix(places, places)[0, 1]), metric.units.unit


@pytest.mark.parametrize(
    ("headers", "row", "keys", "minutes"),
    [
        ("length (km),speed (mph)", "96.56064,60", {}, 60),
        ("length_m,speed_kph", "5000,60", {}, 5),
        ("长度（米）,限速（公里/小时）", "5000,60", {}, 5),
        ("distance (nmi),speed (knots)", "5,10", {}, 30),
        ("distance (km),speed (m/s)", "3,10", {}, 5),
        ("miles,speed", "30,60", {}, 30),
        ("length (km),speed", "96.56064,60 mph", {}, 60),
        ("length (km),speed (km/h)", "500 m,30", {}, 1),
        ("length (m),speed (km/h)", "5000,60", {"scale": 0.001}, 5),
        ("length (m),speed (km/h)", "5000,60", {"scale": 1.3}, 6.5),
        ("length,speed (km/h)", "50,60", {"scale": 100, "unit": "m"}, 5),
        ("length,speed", "30,60", {}, 30),
    ],
)
def test_a_column_of_speeds_suits_the_lengths(headers, row, keys, minutes):
    assert trip(f"from,to,{headers}\na,b,{row}\n", speed=headers.split(",")[1], **keys) == (minutes, "min")


@pytest.mark.parametrize(
    ("text", "keys", "expected"),
    [
        ("from,to,minutes\na,b,5\n", {}, (5, "min")),
        ("from,to,time (h)\na,b,5\n", {}, (5, "h")),
        ("from,to,time (s)\na,b,90\n", {"scale": 1 / 60}, (1.5, "min")),
        ("from,to,time\na,b,1:30\n", {}, (90, "min")),
        ("from,to,length\na,c,1 km\nc,b,500 m\n", {}, (1.5, "km")),
        ("from,to,length (m)\na,b,600\n", {"speed": "2 m/s"}, (5, "min")),
        ("from,to,length (km)\na,b,30\n", {"speed": 60, "unit": "min"}, (30, "min")),
        (
            "Distances (m)\n,a,b,c\na,0,500,1\nb,500,0,1\nc,1,1,0\n",
            {"kind": "matrix", "speed": "30 km/h"},
            (1, "min"),
        ),
        ("表1 各点距离（单位：km）\n,a,b\na,0,5\nb,5,0\n", {"kind": "matrix"}, (5, "km")),
        ("秒,a,b\na,0,5\nb,5,0\n", {"kind": "matrix"}, (5, "s")),
        (",a,b\na,0,5\nb,5,0\n注：单位为公里\n", {"kind": "matrix"}, (5, "km")),
        (",a,b\na,0,5\nb,5,0\nNote: service takes 10 min\n", {"kind": "matrix"}, (5, "")),
        (",a,b\na,0,500 m\nb,2 km,0\n", {"kind": "matrix"}, (0.5, "km")),
        (",Site M,Site S\nSite M,0,5\nSite S,5,0\n", {"kind": "matrix"}, (5, "")),
    ],
)
def test_stated_units(text, keys, expected):
    assert trip(text, **keys) == expected


@pytest.mark.parametrize(
    ("text", "keys", "key", "choice", "expected"),
    [
        ("u,v,length,speed_kph\na,b,1000,60\n", {"speed": "speed_kph"}, "unit", 0, 1),
        ("u,v,length\na,b,1000\n", {"speed": "60 km/h"}, "unit", 1, 1000),
        ("from,to,length (m)\na,b,5000\n", {"speed": 60}, "speed", 0, 5),
        ("from,to,length (m)\na,b,5000\n", {"speed": 60}, "unit", 0, 5000),
        ("from,to,length (m)\na,b,5000\n", {"speed": 60, "scale": 1.2}, "speed", 0, 6),
        ("from,to,length (m),speed\na,b,5000,60\n", {"speed": "speed"}, "unit", 0, 5000),
        ("from,to,length (km)\na,b,5\n", {"unit": "m"}, "scale", 0, 5000),
        ("from,to,length (km)\na,b,5\n", {"unit": "m"}, "scale", 1, 5),
        ("from,to,length (km)\na,b,5\n", {"unit": "min"}, "scale", 0, 5),
    ],
)
def test_the_advice_about_units_works(text, keys, key, choice, expected):
    with pytest.raises(locopt.InputError) as refusal:
        trip(text, **keys)
    assert trip(text, **keys | advised(refusal, key, choice))[0] == expected


@pytest.mark.parametrize(
    ("text", "keys", "message"),
    [
        ("from,to,minutes\na,b,5\n", {"speed": 60}, "already travel times"),
        ("from,to,length (m),speed\na,b,5000,60\n", {"speed": "speed"}, r'head the column "speed \(km/h\)"'),
        ("from,to,length (km)\na,b,5 min\n", {}, "row 2.*cannot be converted to km"),
        ("from,to,length\na,b,1 km\nb,c,500 m\nc,d,7\n", {}, "row 4.*has no unit"),
        ("from,to,length (km)\na,b,5\n", {"speed": "5 km"}, "is no speed"),
        ("from,to,length (km)\na,b,5\n", {"speed": 5, "unit": "h"}, "become minutes"),
    ],
)
def test_units_that_disagree_are_named(text, keys, message):
    with pytest.raises(locopt.InputError, match=message):
        trip(text, **keys)


@pytest.mark.parametrize(("unit", "hour"), [("h", 1), ("min", 60), ("s", 3600)])
def test_travel_times_meet_a_fleets_clock_in_any_unit(unit, hour):
    distance = {"kind": "matrix", "file": write(Path("m.csv"), f"{unit},d,a\nd,0,{hour}\na,{hour},0\n")}

    def solved(latest):
        stops = pd.DataFrame({"id": ["d", "a"], "earliest": "08:00", "latest": ["18:00", latest]})
        return locopt.solve(locopt.Fleet(stops=stops, depots=["d"], distance=distance))

    assert solved("09:00").objective == pytest.approx(2 * hour)
    assert solved("08:59").status == "infeasible"
