"""Columns of lengths, times or speeds, brought to the one unit that the file states."""

from __future__ import annotations

import re
from collections.abc import Sequence

import numpy as np

from locopt.core.scores import Array
from locopt.readers import cells, clocks, units
from locopt.readers.sheet import Sheet

NUMBER_THEN_WORDS = re.compile(r"(.*\d) ?(\D+)")


def split_unit(text: str) -> tuple[str, str]:
    """A quantity's number and the symbol of its unit, or else the text and "".

    >>> split_unit("30 mph"), split_unit("1,5公里"), split_unit("speed")
    (('30', 'mi/h'), ('1,5', 'km'), ('speed', ''))
    """
    found = NUMBER_THEN_WORDS.fullmatch(cells.plain(text))
    if found and cells.is_number(found[1]) and (unit := units.symbol(found[2])):
        return found[1], unit
    return text, ""


def _take_units(sheet: Sheet, column: int) -> dict[int, str]:
    """Remove the units that are typed in a column's cells, and return them by row."""
    typed = {}
    held = sheet.columns[column]
    for row in [row for row, cell in enumerate(held) if type(cell) is str and cell[-1:].isalpha()]:
        held[row], unit = split_unit(held[row])
        if unit:
            typed[row] = unit
    return typed


def read_measures(
    sheet: Sheet, columns: Sequence[int], stated: str, blank: Array | float = np.nan, unlimited: bool = False
) -> tuple[Array, str]:
    """The columns' numbers, and their unit: the `stated` one, which bare numbers have, or else the cells' own."""
    typed = {column: _take_units(sheet, column) for column in columns}
    values = np.column_stack([sheet.amounts(column, blank, unlimited) for column in columns])
    if any(sheet.units.get(column) == "clock" for column in columns):  # 1:30 was read as 90 minutes
        for column in columns:
            typed[column] |= {
                row: "min"
                for row, cell in enumerate(sheet.columns[column])
                if clocks.form_of(cell) in ("clock", "stored")
            }
    found = list(dict.fromkeys(unit for by_row in typed.values() for unit in by_row.values()))
    unit = stated or next(iter(found), "")
    for at, column in enumerate(columns if found else ()):
        for row, own in typed[column].items():
            if units.dimension(own) != units.dimension(unit):
                raise sheet.error(row, column, f"is in {own}, which cannot be converted to {unit}")
            values[row, at] *= units.factor(own, unit)
        if len(found) > 1 and not stated:
            is_clear = np.isin(np.arange(len(sheet)), list(typed[column])) | np.isin(
                values[:, at], (0, np.inf)
            )
            sheet.require(is_clear, column, f"has no unit, and other cells are in {' and '.join(found)}")
    return values, unit


def read_measure(
    sheet: Sheet, column: int, blank: Array | float = np.nan, unlimited: bool = False
) -> tuple[Array, str]:
    """One column, in the unit of its header."""
    values, unit = read_measures(sheet, [column], units.in_header(sheet.headers[column]), blank, unlimited)
    return values[:, 0], unit
