"""The roads of an OpenStreetMap extract that a car may use."""

from __future__ import annotations

from pathlib import Path

import pandas as pd

from locopt.core.errors import InputError
from locopt.readers.files import existing
from locopt.readers.sheet import Sheet
from locopt.readers.vectors import from_frame, gdal

SUFFIXES = (".pbf", ".osm")
# In km/h, where a road states no limit.
SPEEDS = {
    "motorway": 100, "trunk": 80, "primary": 60, "secondary": 50, "tertiary": 40, "unclassified": 30,
    "residential": 30, "road": 30, "service": 20, "living_street": 10,
}  # fmt: skip
KM_IN_A_MILE = 1.609344


def read_osm(file: Path) -> Sheet:
    """A line layer with the columns highway, oneway, maxspeed and joinable."""
    classes = ", ".join(f"'{name}', '{name}_link'" for name in SPEEDS)
    with gdal(file) as pyogrio:
        ways = pyogrio.read_dataframe(existing(file), layer="lines", where=f"highway IN ({classes})")
    if ways.empty:
        raise InputError(f"{file.name} holds no road for cars.")

    def tag(key: str) -> pd.Series:
        return ways["other_tags"].astype("string").str.extract(f'"{key}"=>"([^"]*)"')[0].astype(object)

    stated = tag("maxspeed").fillna("").astype(str)
    limit = stated.str.extract(r"^([1-9]\d*)")[0].astype(float)
    limit = limit.where(~stated.str.contains("mph"), limit * KM_IN_A_MILE)
    implied = (ways["highway"] == "motorway") | tag("junction").isin(["roundabout", "circular"])
    oneway = tag("oneway").map({"yes": 1, "true": 1, "1": 1, "-1": -1, "reverse": -1, "no": 0})
    ways = ways.assign(
        oneway=oneway.fillna(implied.astype(int)),
        joinable=~ways["highway"].str.startswith("motorway")
        & tag("tunnel").fillna("no").isin(["no", "building_passage"]),
        maxspeed=limit.fillna(ways["highway"].str.removesuffix("_link").map(SPEEDS)),
    )
    access = tag("motorcar").combine_first(tag("motor_vehicle")).combine_first(tag("access"))
    return from_frame(
        ways.loc[~access.isin(["no", "private"]), ["highway", "oneway", "maxspeed", "joinable", "geometry"]],
        file.name,
    )
