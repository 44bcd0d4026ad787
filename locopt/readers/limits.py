"""Columns that look like limits and were not read, and the question that each raises."""

from __future__ import annotations

import re
from collections.abc import Collection
from typing import Any

from locopt.readers import cells, clocks, remarks
from locopt.readers.headers import NOT_FIT, fit
from locopt.readers.hints import resembles
from locopt.readers.phrases import parse
from locopt.readers.questions import Keys, Question
from locopt.readers.sheet import Sheet

LOOKED_AT = 30  # cells that show what an unused column holds
# What each limit looks like, in the order of asking.
LIMITS = {
    "weight": "the weight of each place",
    "load": "a load",
    "capacity": "a capacity",
    "cost": "a cost",
    "prize": "a prize",
    "window": "a time window or a deadline",
    "service": "a service time",
    "date": "several days of work",
    "release": "a release time",
    "pickup": "a load to collect",
    "origin": "where a load is collected",
    "needs": "what a stop needs of its vehicle",
    "radius": "a place's own limit on distance",
    "vehicles.capacity": "the vehicles' capacity",
    "vehicles.count": "the number of vehicles",
    "vehicles.max_distance": "the vehicles' longest distance",
}
IN_WORDS = {
    "window": remarks.states_a_deadline,
    "date": remarks.names_several_weekdays,
    "pickup": remarks.mixes_pickups_and_deliveries,
}
ONE_IS_ENOUGH = ("weight", "cost", "prize")  # once it is found, a second such column limits nothing
LONGEST_SERVICE = 5 * clocks.HOUR  # a later time on the clock is rather an appointment
CLOCK_FORMS = ("clock", "stored")
PART_OF_DAY = re.compile(r"\b[ap]m\b|morning|afternoon|evening|[上中下]午|早上|晚上")


def holds_numbers(sheet: Sheet, column: int) -> bool:
    return any(cells.is_number(cell) or cells.is_error(cell) for cell in sheet.sample(column))


def holds_times(sheet: Sheet, column: int) -> bool:
    return any(clocks.form_of(cell) or cells.is_error(cell) for cell in sheet.sample(column)[:LOOKED_AT])


def holds_windows(sheet: Sheet, column: int) -> bool:
    sample = sheet.sample(column)[:LOOKED_AT]
    return any(clocks.is_window(cell) and clocks.form_of(cell) is None for cell in sample)


def _holds_prose(sheet: Sheet, column: int) -> bool:
    """Whether a column has a deadline among remarks that are no times, so that no key could read it."""
    others = (cell for cell in sheet.sample(column) if not (clocks.form_of(cell) or clocks.is_window(cell)))
    return remarks.states_a_deadline(sheet.columns[column]) and any(others)


def holds_appointments(sheet: Sheet, column: int) -> bool:
    """A column headed "service time" may say when, and not how long."""
    for cell in sheet.sample(column):
        form = clocks.form_of(cell)
        if form == "date" or (form == "clock" and clocks.read_time(cell).value >= LONGEST_SERVICE):
            return True
    return holds_windows(sheet, column)


def _shows_the_clock(cell: Any) -> bool:
    if clocks.is_window(cell):
        return any(end.form in CLOCK_FORMS for end in clocks.read_window(cell))
    return clocks.form_of(cell) in CLOCK_FORMS


def _is_stated_in_words(sheet: Sheet, column: int, limit: str) -> bool:
    if limit not in IN_WORDS or parse(sheet.headers[column]).has("record"):
        return False
    return IN_WORDS[limit](sheet.columns[column] if limit == "window" else sheet.sample(column))


def _looks_like(sheet: Sheet, column: int, limit: str) -> bool:
    if _is_stated_in_words(sheet, column, limit):
        return True
    header = sheet.headers[column]
    meanings = {"window": ("earliest", "latest"), "load": ("load", "delivery")}.get(limit, (limit,))
    if limit == "window" and fit(header, "service") > NOT_FIT and not holds_appointments(sheet, column):
        return False
    hint = "second load" if limit == "load" and "load" in sheet.chosen else limit
    is_named = resembles(header, hint) or any(fit(header, meaning) > NOT_FIT for meaning in meanings)
    if not is_named and (limit != "window" or parse(header).has("record road duration")):
        return False
    sample = sheet.sample(column)[:LOOKED_AT]
    if not is_named:  # whatever its header, a column of times of day
        return 2 * sum(map(_shows_the_clock, sample)) > len(sample)
    if all(cells.label(cell) == "0" for cell in filter(cells.is_filled, sheet.columns[column])):
        return False
    if limit == "date":
        return len(_days(sheet, column)) > 1
    if limit in ("window", "service", "release"):
        in_words = any(PART_OF_DAY.search(cells.plain(cell)) for cell in sample)
        return holds_times(sheet, column) or (
            limit == "window" and (in_words or holds_windows(sheet, column))
        )
    if limit == "origin":  # it names another row
        labels = {
            label
            for key in ("id", "name")
            if key in sheet.chosen
            for label in sheet.labels(sheet.chosen[key])
        }
        return not labels.isdisjoint(map(cells.label, sample)) or holds_numbers(sheet, column)
    return limit == "needs" or holds_numbers(sheet, column)


def _days(sheet: Sheet, column: int) -> list[str]:
    """The days in a column of dates, each as it is first spelt."""
    spellings = dict.fromkeys(filter(cells.is_filled, sheet.labels(column)))
    return list(dict.fromkeys(re.sub(r"[ T]\d+:\d.*", "", spelling) for spelling in spellings))


def _first_day(sheet: Sheet, column: int) -> Any:
    """What `where` needs to keep the first day's rows, and those with no date, such as a depot's."""
    day = _days(sheet, column)[0]
    labels = dict.fromkeys(sheet.labels(column))
    if remarks.names_several_weekdays(labels):  # a cell may list several
        first = remarks.weekdays(day)[0]
        return [label for label in labels if not cells.is_filled(label) or first in remarks.weekdays(label)]
    spellings = [label for label in labels if label in ("", day) or label.startswith((f"{day} ", f"{day}T"))]
    return {"min": day, "max": day} if len(spellings) > 2 and "" not in spellings else spellings


def _time_answers(
    sheet: Sheet, columns: list[int], keys: Collection[str], stated: Collection[str]
) -> dict[str, Keys]:
    names = [sheet.headers[column] for column in columns]
    free = [
        key
        for key in ("latest", "earliest", "service")
        if key in keys and key not in (*stated, *sheet.chosen)
    ]
    answers: dict[str, Keys] = {}
    are_ends = len(columns) == 2 and all(
        holds_times(sheet, at) and not holds_windows(sheet, at) for at in columns
    )
    if "latest" in free and "earliest" in free and are_ends:
        return {"To use them as a window": {"earliest": names[0], "latest": names[1]}}
    for column, name in zip(columns, names, strict=True):
        if _holds_prose(sheet, column):
            continue
        if holds_windows(sheet, column):
            if "latest" in keys and not {"earliest", "latest"} & set(stated):
                answers[f"To use {name!r} as the window"] = {"window": name}
        elif holds_times(sheet, column):
            answers |= {f"To use {name!r} as the {key} time": {key: name} for key in free}
    return answers


def _question(
    sheet: Sheet, limit: str, columns: list[int], keys: Collection[str], stated: Collection[str]
) -> Question:
    names = [sheet.headers[column] for column in columns]
    several = len(names) > 1
    doubt = f"{sheet.label}: {', '.join(map(repr, names))} look{'s' * (not several)} like {LIMITS[limit]}"
    answers: dict[str, Keys] = {}
    if limit in ("window", "service"):
        answers = _time_answers(sheet, columns, keys, stated)
    elif limit in keys or (limit == "pickup" and "load" in keys and "load" not in sheet.chosen):
        key = "load" if limit == "pickup" else limit
        numeric = [sheet.headers[column] for column in columns if holds_numbers(sheet, column)]
        answers = {f"To use {name!r} as the {key}": {key: name} for name in numeric}
    if limit in sheet.chosen:
        doubt += f", beside {sheet.headers[sheet.chosen[limit]]!r}, which is the one read."
    elif limit == "date":
        answers = {"To plan one day": {"where": {names[0]: _first_day(sheet, columns[0])}}}
        doubt += "."
    elif limit.startswith("vehicles."):
        setting = f"{limit.removeprefix('vehicles.')} = {_first_number(sheet, columns[0])}"
        doubt += f'. To use it, say vehicles = {{ {setting} }}, or --vehicles "{{ {setting} }}".'
    elif limit == "window" and "latest" not in keys:
        doubt += ", which only `fleet` can keep."
    elif limit == "window" and not answers and _holds_prose(sheet, columns[0]):
        doubt += ". To keep it, write such times in a column `window`, as in 08:00-12:00 or before 10:00."
    elif several and limit in keys:
        doubt = f"{sheet.label}: {' or '.join(map(repr, names))} could be the {limit}."
    else:
        doubt += ", but the header leaves doubt." if answers else ", which this problem cannot use."
    answers[f"To leave {'them' if several else 'it'} unused"] = {"ignore": list(dict.fromkeys(names))}
    return Question(doubt, answers)


def _first_number(sheet: Sheet, column: int) -> str:
    try:
        return cells.label(cells.number(sheet.sample(column)[0], sheet.decimal_mark(column))[0])
    except ValueError:
        return "..."


def _is_settled(sheet: Sheet, limit: str, stated: Collection[str]) -> bool:
    """Whether the user has said what holds this limit, by a key or by a header that is the key itself."""
    if limit == "window":
        ends = {"earliest", "latest"}
        return "window" in stated or (bool(ends & set(stated)) and ends <= {*stated, *sheet.chosen})
    if limit not in sheet.chosen:
        return limit in stated
    return limit in (*stated, *ONE_IS_ENOUGH) or cells.plain(sheet.headers[sheet.chosen[limit]]) == limit


def doubts(sheet: Sheet, keys: Collection[str], stated: Collection[str]) -> dict[str, Question]:
    """By limit, the question about the unused columns that look like it.

    `keys` are the quantities that this table can have, and `stated` the keys that the user gave.
    """
    found = {}
    for limit in LIMITS:
        if _is_settled(sheet, limit, stated):
            continue
        if columns := [column for column in sheet.unused() if _looks_like(sheet, column, limit)]:
            found[limit] = _question(sheet, limit, columns, keys, stated)
    return found
