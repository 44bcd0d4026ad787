"""The `where` key: keeping a table's rows by a value, a list or a range."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import numpy as np

from locopt.core.errors import InputError
from locopt.core.text import Text, listed
from locopt.readers import cells, clocks, wording
from locopt.readers.sheet import Sheet


def keep_where(sheet: Sheet, where: Mapping[str, Any]) -> None:
    """Keep the rows that have a value, any of a list of values, or one in a range with `min` or `max`."""
    for name, wanted in where.items():
        column = sheet.named("where", name)
        known = np.array([not cells.is_error(cell) for cell in sheet.columns[column]], bool)
        sheet.require(known, column, "is no value, so `where` cannot tell whether to keep the row")
        held = sheet.labels(column)
        if isinstance(wanted, Mapping):
            kept, condition = _in_range(sheet, column, wanted)
        else:
            values = wanted if isinstance(wanted, list | tuple | set | range) else [wanted]
            labels = {cells.label(value) for value in values}
            kept = [label in labels for label in held]
            condition = listed(sorted(labels))
        sheet.keep(kept, f"with {name} = {condition}; it holds {listed(dict.fromkeys(held))}")
        sheet.notes.append(wording.ONLY_ROWS.format(name, condition))


def _in_range(sheet: Sheet, column: int, limits: Mapping[str, Any]) -> tuple[list[bool], Text]:
    """Both ends are included, and an empty cell is in no range."""
    if not limits or limits.keys() - {"min", "max"} or None in map(clocks.form_of, limits.values()):
        raise InputError(f"where: {sheet.headers[column]!r} needs a range such as {{ min = 0, max = 15 }}.")
    low, high = (clocks.read_time(limits.get(end, "")) for end in ("min", "max"))
    if {low.form, high.form} <= {"number", "empty"}:
        values = sheet.values(column, blank=np.inf)
    else:
        values = sheet.parsed(column, lambda cell: clocks.read_time(cell).value)
    kept = np.array([cells.is_filled(cell) for cell in sheet.columns[column]])
    if "min" in limits:
        kept &= values >= low.value
    if "max" in limits:
        kept &= values < high.value + clocks.DAY if high.form == "day" else values <= high.value
    ends = (limits.get("min", "-∞"), limits.get("max", "∞"))
    return kept.tolist(), wording.RANGE.format(*ends)
