"""A table's columns of times, in minutes wherever their unit is stated or certain."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from locopt.core.errors import InputError
from locopt.core.scores import Array
from locopt.readers import clocks, units
from locopt.readers.clocks import DAY, HOUR, NOON, Time
from locopt.readers.phrases import unit_of
from locopt.readers.sheet import LARGEST, Sheet

DURATIONS = ("service",)
MOMENTS = ("earliest", "latest")
TIMES = (*DURATIONS, *MOMENTS)
DIGITS = {"hhmm": 100, "hh.mm": 1}  # times of day typed as 830 or 8.30, and the place value of their hours
LONGEST_NIGHT = 16 * HOUR  # a longer window that seems to pass midnight is more likely mistyped
SMALL_HOURS = 3 * HOUR
SERIAL_DATES = (20_000, 80_000)  # a spreadsheet's numbers for the years 1954 to 2119


@dataclass
class Times:
    """One time for each row. `column` is None where the scenario gives one time for all."""

    values: Array
    forms: Array
    column: int | None
    unit: str = ""

    def has(self, *forms: str) -> Array:
        return np.isin(self.forms, forms)


def is_time_unit(unit: str) -> bool:
    return unit in DIGITS or units.dimension(unit) == "time"


def to_minutes(numbers: Array, unit: str) -> Array:
    """Bare numbers in a unit of time, to the millisecond.

    >>> to_minutes(np.array([830.0, 1700.0]), "hhmm").tolist()
    [510.0, 1020.0]
    """
    finite = np.where(np.isinf(numbers), 0, numbers)
    if unit in DIGITS:
        hours, minutes = np.divmod((finite * 100 / DIGITS[unit]).round(), 100)
        converted = HOUR * hours + minutes
    elif units.symbol(unit) == "d":  # a fraction of a day is stored with few digits
        converted = (finite * DAY * 60).round() / 60
    else:
        converted = finite * units.factor(unit, "min")
    return np.where(np.isinf(numbers), numbers, converted)


def _read(sheet: Sheet, given: Mapping[str, Any], day_first: bool) -> dict[str, Times]:
    found: dict[str, tuple[list[Time], int | None]] = {}
    for key in (*TIMES, "window"):
        parse: Any = clocks.read_window if key == "window" else clocks.read_time
        column = sheet.chosen.get(key)
        if column is not None:
            mark = sheet.decimal_mark(column)
            read = sheet.each(column, partial(parse, decimal=mark, day_first=day_first))
        elif key in given:
            read = [parse(given[key], ".", day_first)] * len(sheet)
        else:
            continue
        if key == "window":
            found |= {end: ([pair[side] for pair in read], column) for side, end in enumerate(MOMENTS)}
        else:
            found[key] = read, column
    return {
        key: Times(
            values=np.array([time.value for time in read], float),
            forms=np.array([time.form for time in read], "U6"),
            column=column,
        )
        for key, (read, column) in found.items()
    }


def _read_either_order(sheet: Sheet, given: Mapping[str, Any]) -> dict[str, Times]:
    """03/02 is read in the order that keeps the dates together. The wrong one puts them months apart."""
    readings = []
    errors = []
    for day_first in (True, False):
        try:
            times = _read(sheet, given, day_first)
        except InputError as error:
            errors.append(error)
            continue
        dates = np.concatenate([[], *(each.values[each.has("date", "day")] for each in times.values())])
        if not len(dates):
            return times
        readings.append((np.ptp(dates), times))
    if not readings:
        raise errors[0]
    return min(readings, key=lambda reading: reading[0])[1]


def _require(sheet: Sheet, key: str, times: Times, holds: Array, complaint: str) -> None:
    if times.column is not None:
        sheet.require(holds, times.column, complaint)
    elif not holds.all():
        raise InputError(f"{sheet.label}: the {key} that is given for all rows {complaint}.")


def _is_serial_date(days: Array) -> Array:
    return (SERIAL_DATES[0] < days) & (days < SERIAL_DATES[1])


def _apply_unit(sheet: Sheet, key: str, times: Times, unit: str) -> None:
    bare = times.has("number")
    if unit in DIGITS:
        minutes = (times.values * 100 / DIGITS[unit]).round() % 100
        _require(sheet, key, times, ~bare | (minutes < HOUR), f"is no time of day in the form {unit}")
    times.values[bare] = to_minutes(times.values[bare], unit)
    times.unit = units.symbol(unit)
    times.forms[bare] = "clock" if unit in DIGITS or (times.unit == "d" and key in MOMENTS) else "span"
    if times.unit == "d" and key in MOMENTS:
        times.forms[bare & _is_serial_date(times.values / DAY)] = "date"


def _drop_stored_days(group: list[Times]) -> None:
    """Times on a spreadsheet's first days are times of day. A day that all of them share is no part of them."""
    stored = np.concatenate([[], *(times.values[times.has("stored")] for times in group)])
    beside_clocks = any(times.has("clock").any() for times in group)
    for times in group:
        if len(stored) and not beside_clocks:
            times.values[times.has("stored")] -= stored.min() // DAY * DAY
        times.forms[times.has("stored")] = "clock"


def _numbers_among_clocks(sheet: Sheet, key: str, times: Times) -> None:
    """Beside times of day, 0.375 is a fraction of a day and 9 an hour. 830 could be minutes or 08:30."""
    bare = times.has("number") & np.isfinite(times.values)
    values = times.values
    is_serial = bare & _is_serial_date(values)
    is_fraction = bare & (values < 1) | is_serial
    is_hour = bare & ~is_fraction & (values <= 24) & (np.where(bare, values, 0) % 0.25 == 0)
    if times.column is not None:
        sure = ~bare | is_fraction | is_hour
        _require(sheet, key, times, sure, "is a bare number among times of day. Write it as 08:30")
    values[is_fraction] = to_minutes(values[is_fraction], "d")
    values[is_hour] *= HOUR
    times.forms[bare & (values > 0)] = "clock"
    times.forms[is_serial] = "date"


def _put_on_dates(sheet: Sheet, moments: dict[str, Times]) -> None:
    """A deadline with no time is the end of its day. A time with no date is on the table's one day."""
    dates = np.concatenate([times.values[times.has("date", "day")] for times in moments.values()]) // DAY
    has_hours = any(times.has("date").any() for times in moments.values())
    for key, times in moments.items():
        is_midnight = has_hours and key == "latest" and "earliest" in moments
        if key == "latest":
            opens = moments["earliest"].values if is_midnight else np.inf
            times.values[times.has("day") & (times.values <= opens)] += DAY
        undated = times.has("clock", "span")
        _require(
            sheet, key, times, ~undated | (np.ptp(dates) == 0), "has no date, where other times have one"
        )
        times.values[undated] += DAY * dates[0]
        times.forms[undated | times.has("day")] = "date"


def _pass_midnight(sheet: Sheet, opens: Times, closes: Times) -> None:
    """A window such as 22:00-06:00 ends on the next day."""
    on_clock = closes.has("clock") | (closes.has("span") & (closes.unit == "h"))
    both = on_clock & ~opens.has("empty") & (opens.values < DAY)
    passes = both & ((closes.values < opens.values) | (closes.values == 0))
    length = closes.values + DAY - opens.values
    twelve_hour_clock = max(opens.values.max(), closes.values.max()) < NOON + HOUR
    mistyped = (closes.values > 0) & (
        twelve_hour_clock | (length > LONGEST_NIGHT) & (closes.values > SMALL_HOURS)
    )
    complaint = (
        "ends before the window opens. Write five in the afternoon as 17:00, and on the next morning as 29:00"
    )
    _require(sheet, "latest", closes, ~(passes & mistyped), complaint)
    closes.values[passes] += DAY


def _stated_units(sheet: Sheet, found: dict[str, Times], named: Mapping[str, str]) -> dict[str, str]:
    """The unit of each key's bare numbers. One end of a window lends its unit to the other."""
    stated = {}
    for key, times in found.items():
        unit = named.get(key) or (named.get("window") if key in MOMENTS else None)
        if unit is None and times.column is not None:
            unit = unit_of(sheet.headers[times.column])
            unit = "min" if unit == "m" else unit
        if unit and is_time_unit(unit):
            stated[key] = unit
    shared = next((stated[key] for key in MOMENTS if key in stated), None)
    lent = {key: shared for key in MOMENTS if shared and key in found and found[key].column is not None}
    return lent | stated


def is_whole(values: Array, tolerance: float = 0.01) -> bool:
    return bool((np.abs(values - values.round()) < tolerance).all())


def _units_of_a_spreadsheet(found: dict[str, Times]) -> dict[str, str]:
    """Times that lost their format are days: whole minutes as such, though no round number of hours."""

    def bare(*keys: str) -> Array:
        columns = [found[key] for key in keys if key in found and found[key].column is not None]
        values = np.concatenate([[], *(times.values[times.has("number")] for times in columns)])
        return values[(values > 0) & np.isfinite(values)]

    def are_days(values: Array) -> bool:
        return len(values) > 0 and is_whole(values * DAY, tolerance=0.1) and not is_whole(values * HOUR)

    moments = bare(*MOMENTS)
    service = bare("service")
    is_serial = _is_serial_date(moments).all() and not is_whole(moments) and np.ptp(moments) < 31
    days = [key for key in MOMENTS if key in found and found[key].column is not None]
    if not (are_days(moments) and moments.max() < 2) and not (is_serial and is_whole(moments * DAY, 0.1)):
        days = []
    on_clock = days or any(times.has("clock", "stored", "date").any() for times in found.values())
    if on_clock and are_days(service) and service.max() < 1 / 4:
        days.append("service")
    return dict.fromkeys(days, "d")


def read_times(sheet: Sheet, given: Mapping[str, Any], named_units: Mapping[str, str]) -> dict[str, Times]:
    """The times in the chosen columns, or `given` for all rows.

    Each `unit` says what they were typed as: "clock", "date", a unit of time, or "" for bare numbers, which
    alone are not turned into minutes.
    """
    found = _read_either_order(sheet, given)
    for key, times in found.items():
        _require(sheet, key, times, ~np.isnan(times.values), "is not a number")
        _require(sheet, key, times, times.values >= 0, "is negative")
        unlimited = np.isinf(times.values) & (key == "latest")
        _require(sheet, key, times, (times.values < LARGEST) | unlimited, "is too large")
    for key in named_units.keys() - found.keys() - ({"window"} if found.keys() & MOMENTS else set()):
        raise InputError(f"{sheet.label}: units has {key}, but the table has no such times.")
    for key, unit in (_units_of_a_spreadsheet(found) | _stated_units(sheet, found, named_units)).items():
        _apply_unit(sheet, key, found[key], unit)

    for key in found.keys() & DURATIONS:
        _drop_stored_days([found[key]])
        _require(sheet, key, found[key], ~found[key].has("date", "day"), "is a date, not a duration")
    moments = {key: found[key] for key in MOMENTS if key in found}
    _drop_stored_days(list(moments.values()))
    if any(times.has("clock", "date", "day").any() for times in moments.values()):
        for key, times in moments.items():
            _numbers_among_clocks(sheet, key, times)
    if len(moments) == 2:
        _pass_midnight(sheet, *moments.values())
    if any(times.has("date", "day").any() for times in moments.values()):
        _put_on_dates(sheet, moments)
    if "latest" in found:
        found["latest"].values[found["latest"].has("empty")] = np.inf
    for key, times in found.items():
        mixed = times.has("number") & (times.values > 0) & np.isfinite(times.values) & times.has("span").any()
        _require(sheet, key, times, ~mixed, "has no unit, where other cells have one")
        times.unit = _typed_as(key, times)
    return found


def _typed_as(key: str, times: Times) -> str:
    if times.has("date").any():
        return "date"
    if times.has("clock").any():
        return "clock" if key in MOMENTS else "min"
    return times.unit or ("min" if times.has("span").any() else "")
