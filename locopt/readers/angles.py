"""A column of longitudes or latitudes, with the hemisphere and the minutes that a table may hold apart."""

from __future__ import annotations

import re
from functools import partial

import numpy as np

from locopt.core.scores import Array
from locopt.readers import cells, units
from locopt.readers.phrases import hemisphere_of, letters_of, parse
from locopt.readers.sheet import Sheet

HEMISPHERES = {"lon": "ew", "lat": "ns"}  # the positive one first
SIDES = {
    "e": ("e", "east", "东", "东经"),
    "w": ("w", "west", "西", "西经"),
    "n": ("n", "north", "北", "北纬"),
    "s": ("s", "south", "南", "南纬"),
}
SAYS_HEMISPHERE = re.compile(r"ns|ew|hemi.*|半球|南北.?|东西.?")
PARTS_OF_A_DEGREE = {"min": ("minutes", 60), "s": ("seconds", 3600)}


def _sexagesimal_parts(sheet: Sheet, axis: str) -> Array:
    """The fraction of a degree in columns such as `lat_min` and `lat_sec`."""
    fraction = np.zeros(len(sheet))
    for column in sheet.unused():
        header = sheet.headers[column]
        unit = units.in_header(header)
        if unit in PARTS_OF_A_DEGREE and parse(header).has(axis):
            name, in_a_degree = PARTS_OF_A_DEGREE[unit]
            sheet.chosen[f"{axis} {name}"] = column
            values = sheet.amounts(column)
            sheet.require(values < 60, column, f"is not under 60, as an angle's {name} are")
            fraction += values / in_a_degree
    return fraction


def _marked_negative(sheet: Sheet, axis: str) -> Array:
    """The rows that a column such as `N/S` puts in the west or the south."""
    positive, negative = (SIDES[side] for side in HEMISPHERES[axis])
    for column in sheet.unused():
        header = sheet.headers[column]
        if parse(header).has(axis) or SAYS_HEMISPHERE.fullmatch(letters_of(header.replace("/", ""))):
            marks = [cells.plain(cell) for cell in sheet.columns[column]]
            if any(marks) and set(marks) <= {"", *positive, *negative}:
                sheet.chosen[f"{axis} side"] = column
                sheet.require(np.array(marks) != "", column, "")
                return np.isin(marks, negative)
    return np.zeros(len(sheet), bool)


def read_angles(sheet: Sheet, column: int, axis: str) -> Array:
    """Signed decimal degrees along an `axis`, "lon" or "lat".

    >>> read_angles(Sheet("ports", ["lat", "lat min", "N/S"], [[33], [30], ["S"]], [2]), 0, "lat").tolist()
    [-33.5]
    """
    try:
        angles = np.array(sheet.columns[column], float)
    except (ValueError, TypeError):
        angles = sheet.parsed(column, partial(cells.degrees, hemispheres=HEMISPHERES[axis]))
    if (angles == angles.round()).all():
        angles = np.copysign(np.abs(angles) + _sexagesimal_parts(sheet, axis), angles)
    is_negative = _marked_negative(sheet, axis) | (hemisphere_of(sheet.headers[column]) in ("w", "s"))
    return np.where(is_negative, -np.abs(angles), angles)
