"""Where a table's rows are: two columns, one column that holds both, or a layer's shapes."""

from __future__ import annotations

import re
from collections.abc import Mapping
from functools import partial
from typing import Any

import numpy as np
import shapely

from locopt.core.errors import InputError
from locopt.core.scores import Array
from locopt.geo.systems import PLANAR, WGS84, System
from locopt.readers import cells, wording
from locopt.readers.angles import read_angles
from locopt.readers.headers import NOT_FIT, fit, is_known
from locopt.readers.phrases import parse, usual_spelling
from locopt.readers.questions import Question
from locopt.readers.sheet import Sheet

ASK_FOR_CRS = 'Say which, as in { file = "...", crs = 4326 } (or "gcj02", "bd09"), or crs = "planar".'
FAILED_GEOCODE = (
    "is exactly 0, far from every other place, as a failed geocode is. "
    "Correct it or remove the row. If it is true, write 0.000001"
)
MOST_SIDE_HEADERS = 12
FAR_DEGREES = 5.0
FAR_METRES = 100_000.0
DATUMS = {"bd09": re.compile(r"百度|baidu|bd.?09"), "gcj02": re.compile(r"高德|腾讯|火星|amap|gaode|gcj")}
SAYS_DEGREES = re.compile(r"gps|lat|经纬|纬度|百度|高德")


def looks_like_degrees(xy: Array) -> bool:
    """Decimals in one small patch of the globe, far from 0. It may straddle 180°, and failed rows may be at 0."""
    xy = xy[xy.any(axis=1)]
    if not len(xy):
        return False
    reach = np.sort(np.abs(xy).max(axis=0))
    away = np.hypot(*np.abs(xy).min(axis=0))
    extent = np.minimum(np.ptp(xy, axis=0), np.ptp(xy % 360, axis=0)).max()
    on_globe = reach[0] <= 90 and reach[1] <= 180
    return bool(on_globe and away > max(2 * extent, 10) and (xy % 0.5 != 0).mean() > 0.5)


def system_of(sheet: Sheet, xy: Array) -> System:
    """The system of coordinates that no header marks as degrees."""
    if sheet.system is None and sheet.assumed:
        fits = not sheet.assumed.geographic or (np.abs(xy) <= (360, 90)).all()
        if fits and (sheet.assumed.geographic or sheet.assumed == PLANAR or not looks_like_degrees(xy)):
            return sheet.assumed
    if sheet.system is None and len(xy) and looks_like_degrees(xy):
        answers = {
            'For degrees (or "gcj02" from Amap, "bd09" from Baidu)': {"crs": "EPSG:4326"},
            "For a plane": {"crs": "planar"},
        }
        raise Question(f"{sheet.label}: x and y look like degrees, but could be planar.", answers)
    return sheet.system or PLANAR


def layer_system(sheet: Sheet) -> System:
    """The system of a layer's shapes, once they are known to fit it."""
    xy, rows = shapely.get_coordinates(sheet.shapes, return_index=True)
    system = system_of(sheet, xy)
    fits = (np.abs(xy) <= ((360, 90) if system.geographic else 1e100)).all(axis=1)
    if not fits.all():
        x, y = xy[fits.argmin()]
        raise Question(
            f"{sheet.label}, feature {sheet.numbers[rows[fits.argmin()]]}: ({x:g}, {y:g}) is no lon/lat. "
            "For a projection, give its EPSG code as `crs`.",
            {"For a plane": {"crs": "planar"}},
        )
    return system


def read_coordinates(sheet: Sheet, names: Mapping[str, Any]) -> tuple[Array | None, System]:
    """The coordinates and their system. `names` holds the columns that the user named, or False for none."""
    if sheet.shapes is not None and not any(names.values()):
        system = layer_system(sheet)
        return _centres(sheet, system), system
    orders = [("lon", "lat"), ("x", "y")]
    if names["x"] or names["y"] or (sheet.system and not sheet.system.geographic and sheet.candidates("x")):
        orders.reverse()
    for first, second in orders:
        if names[first] is False or names[second] is False:
            continue
        across = [names[key] or sheet.candidates(key) for key in (first, second)]
        if across[0] and across[0] == across[1]:
            return _from_pairs(sheet, sheet.choose(first, names[first]), degrees=first == "lon")
        if all(across):
            columns = sheet.choose(first, names[first]), sheet.choose(second, names[second])
            return _from_columns(sheet, columns, degrees=first == "lon", named=bool(names[first]))
        if names[first] or names[second]:
            raise InputError(f"{sheet.label}: name both {first} and {second}.")
    if False in names.values():
        return None, PLANAR
    for column in sheet.candidates("point", partial(_holds_pairs, sheet)):
        sheet.chosen["point"] = column
        return _from_pairs(sheet, column, bool(SAYS_DEGREES.search(cells.plain(sheet.headers[column]))))
    if sheet.headers == ["1", "2"]:
        return _from_columns(sheet, (sheet.choose("x", "1"), sheet.choose("y", "2")), degrees=False)
    _refuse_places_in_columns(sheet)
    return None, PLANAR


def _refuse_places_in_columns(sheet: Sheet) -> None:
    """Papers often print a table on its side, with a row for x and a row for y."""
    side = [cell for cell in sheet.columns[0][:MOST_SIDE_HEADERS] if isinstance(cell, str)]
    axes = {axis for axis in ("x", "y", "lon", "lat") if any(fit(cell, axis) > NOT_FIT for cell in side)}
    has_both = {"x", "y"} <= axes or {"lon", "lat"} <= axes
    is_wide = len(sheet.headers) > 2 and len(sheet) <= MOST_SIDE_HEADERS
    if (
        has_both
        and is_wide
        and not {"x", "y"} & set(sheet.headers)
        and not any(map(is_known, sheet.headers[1:]))
    ):
        raise InputError(
            f"{sheet.label} has a column for each place, but needs a row for each. "
            "In Excel, copy the table to a new sheet with Paste Special, Transpose."
        )


def _holds_pairs(sheet: Sheet, column: int) -> bool:
    return any(len(_halves(cell)) == 2 and re.search(r"\d", str(cell)) for cell in sheet.columns[column][:5])


def _centres(sheet: Sheet, system: System) -> Array:
    absent = shapely.is_missing(sheet.shapes) | shapely.is_empty(sheet.shapes)
    if absent.any():
        raise InputError(f"{sheet.label}, feature {sheet.numbers[absent.argmax()]}: it has no geometry.")
    xy = shapely.get_coordinates(shapely.centroid(sheet.shapes))
    for row in np.flatnonzero(_failed_geocodes(xy).any(axis=1) & system.geographic).tolist():
        raise InputError(f"{sheet.label}, feature {sheet.numbers[row]}: its position {FAILED_GEOCODE}.")
    return xy


def _failed_geocodes(xy: Array, far: float = FAR_DEGREES) -> Array:
    """The coordinates that are exactly 0, in rows that lie far from all that have no 0."""
    zero = xy == 0
    others = xy[~zero.any(axis=1)]
    if not len(others):
        return np.zeros_like(zero)
    nearest = np.abs(others).min(axis=0)
    extent = np.ptp(others, axis=0).max()
    both = zero.all(axis=1, keepdims=True) & (np.hypot(*others.T).min() > far)
    return both | zero & (nearest > max(far, 2 * extent))


def _swapped_rows(xy: Array) -> Array:
    """The few rows that are far from the rest, and among them once their two numbers change places."""
    middle = np.median(xy, axis=0)
    apart = np.abs(xy - middle).max(axis=1)
    spread = np.quantile(apart, 0.75, method="lower")
    apart_if_swapped = np.abs(xy[:, ::-1] - middle).max(axis=1)
    return (apart > max(FAR_DEGREES, 20 * spread)) & (apart_if_swapped < apart / 20)


def _easting_first(sheet: Sheet, xy: Array, system: System, named: bool) -> Array:
    """Surveyors call the northing X. The area that a projection is for shows which column holds it."""
    if system == PLANAR or system.geographic:
        return xy
    as_headed = system.covers(xy)
    swapped = system.covers(xy[:, ::-1])
    first, second = (sheet.headers[sheet.chosen[axis]] for axis in "xy")
    says_east = named or parse(first).has("east")
    if as_headed and (says_east or not swapped or not system.northing_first):
        return xy
    if swapped and not as_headed and system.northing_first:
        sheet.chosen |= {"x": sheet.chosen["y"], "y": sheet.chosen["x"]}
        sheet.notes.append(wording.NORTHING.format(system.name, first))
        return xy[:, ::-1]
    if swapped:
        answers = {f"If {first!r} is the northing": {"x": second, "y": first}}
        if as_headed:
            answers[f"If {first!r} is the easting"] = {"x": first, "y": second}
        raise Question(f"{sheet.label}: in {system.name}, {first!r} could be the northing.", answers)
    if system.northing_first:
        raise InputError(
            f"{sheet.label}: the places lie far outside {system.name}, whichever column is the northing. "
            "Check its `crs`: eastings that begin with their zone's number have an EPSG code of their own."
        )
    return xy


def _degree_system(sheet: Sheet) -> System:
    if sheet.system and not sheet.system.geographic and sheet.system != PLANAR:
        raise InputError(f"{sheet.label}: the columns hold lon/lat, but {sheet.system.name} is projected.")
    if sheet.system:
        return sheet.system
    header = next(sheet.headers[sheet.chosen[key]] for key in ("lon", "point", "x") if key in sheet.chosen)
    for name, words in DATUMS.items():
        if words.search(cells.plain(header)):
            sheet.notes.append(wording.DATUM_IN_HEADER.format(name))
            return System(name)
    return WGS84


def _check_degrees(sheet: Sheet, xy: Array, columns: tuple[Any, Any]) -> None:
    swapped = "is no latitude, which lies between -90 and 90. Are longitude and latitude swapped?"
    sheet.require(np.abs(xy[:, 1]) <= 90, columns[1], swapped)
    sheet.require(
        np.abs(xy[:, 0] - 90) <= 270, columns[0], "is no longitude, which lies between -180 and 360"
    )
    for column, failed in zip(columns, _failed_geocodes(xy).T, strict=True):
        sheet.require(~failed, column, FAILED_GEOCODE)
    apart = "is far from the other places, but near them as a longitude. Are longitude and latitude swapped?"
    sheet.require(~_swapped_rows(xy), columns[1], apart)


def _from_columns(
    sheet: Sheet, columns: tuple[Any, Any], degrees: bool, named: bool = False
) -> tuple[Array, System]:
    if (degrees or sheet.system) and (sheet.system or WGS84).geographic:
        xy = np.c_[read_angles(sheet, columns[0], "lon"), read_angles(sheet, columns[1], "lat")]
        _check_degrees(sheet, xy, columns)
        return xy, _degree_system(sheet)
    xy = np.column_stack([sheet.values(column) for column in columns])
    for axis, column in enumerate(columns):
        sheet.require(np.isfinite(xy[:, axis]), column, "is not a finite number")
    units = {usual_spelling(sheet.units[column]) for column in columns} - {""}
    if len(units) > 1:
        raise InputError(f"{sheet.label}: x and y are in different units, {' and '.join(sorted(units))}.")
    if degrees:
        return xy, _degree_system(sheet)
    system = system_of(sheet, xy)
    if system.geographic:
        _check_degrees(sheet, xy, columns)
    elif system != PLANAR:
        sheet.require(~_failed_geocodes(xy, FAR_METRES).all(axis=1), columns[0], FAILED_GEOCODE)
    return _easting_first(sheet, xy, system, named), system


def _halves(cell: Any) -> list[str]:
    text = re.sub(r"^point ?z?|[()\[\]]", "", cells.plain(cell)).strip()
    for gap in (";", "/", ", ", ",", " ", r"(?<=[nsew]) ?(?=[-\d])"):
        parts = [part.strip() for part in re.split(gap, text)]
        if len(parts) == 2:
            return parts
    return [text]


def _pair(cell: Any) -> tuple[float, float, float]:
    """Both numbers, and whether the cell itself says that longitude is first (1) or second (-1)."""
    halves = _halves(cell)
    if len(halves) != 2:
        raise ValueError("does not hold two coordinates")
    order = -1 if re.search("[ns北南]$|^[ns北南]", halves[0]) else 0
    order = (
        1 if re.search("[ew东西]$|^[ew东西]", halves[0]) or cells.plain(cell).startswith("point") else order
    )
    return cells.degrees(halves[0]), cells.degrees(halves[1]), order


def _from_pairs(sheet: Sheet, column: Any, degrees: bool) -> tuple[Array, System]:
    pairs = sheet.parsed(column, _pair)
    xy = pairs[:, :2]
    said = pairs[:, 2]
    sheet.require(np.isfinite(xy).all(axis=1), column, "is not a pair of finite numbers")
    system = _degree_system(sheet) if degrees else system_of(sheet, xy)
    if not system.geographic:
        return xy, system
    header = cells.plain(sheet.headers[column])
    beyond = (np.abs(xy) > 90).mean(axis=0)
    if beyond.max() > 0.5 or said.all():
        lon_first = np.where(said != 0, said > 0, beyond[0] > beyond[1])
    elif re.search(r"(lon|lng|经度).*(lat|纬度)|(lat|纬度).*(lon|lng|经度)", header):
        lon_first = np.full(len(xy), bool(re.search(r"(lon|lng|经度).*(lat|纬度)", header)))
    else:
        raise InputError(
            f"{sheet.label}, column {sheet.headers[column]!r}: either number could be the longitude. "
            'Head the column "lon, lat" or "lat, lon".'
        )
    xy = np.where(lon_first[:, None], xy, xy[:, ::-1])
    _check_degrees(sheet, xy, (column, column))
    return xy, system
