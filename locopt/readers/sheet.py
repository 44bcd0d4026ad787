"""A table with headers. It picks columns and reads their cells, and its errors say where they are."""

from __future__ import annotations

import datetime
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain
from typing import Any

import numpy as np

from locopt.core.errors import InputError, suggestion
from locopt.core.exhibits import Source
from locopt.core.scores import Array
from locopt.core.text import Text, figure, listed
from locopt.geo.systems import System
from locopt.readers import cells
from locopt.readers.headers import NOT_FIT, fit, unit_of

SAMPLE = 300  # rows looked at to learn a file's decimal mark
LARGEST = 1e100  # beyond this, sums and squares overflow


@dataclass
class Sheet:
    """Columns of raw cells. A layer also has `shapes`, and perhaps their `system`."""

    label: str
    headers: list[str]
    columns: list[list[Any]]
    numbers: Sequence[int]
    notes: list[Text] = field(default_factory=list)
    delimiter: str | None = None
    shapes: Array | None = None
    system: System | None = None
    assumed: System | None = None  # the system of the data that this table goes with
    decimal: str | None = None
    chosen: dict[str, int] = field(default_factory=dict)
    units: dict[int, str] = field(default_factory=dict)

    def __len__(self) -> int:
        return len(self.numbers)

    def named(self, key: str, name: str) -> int:
        """The column that the user names, whatever its case and spacing."""
        for same in (str, lambda header: cells.plain(header).replace(" ", "")):
            found = [column for column, header in enumerate(self.headers) if same(header) == same(name)]
            if len(found) > 1:
                raise InputError(f"{self.label}: {len(found)} columns are headed {name!r}. Rename one.")
            if found:
                return found[0]
        raise InputError(f"{self.label}: {key} = {name!r} is not a column. {suggestion(name, self.headers)}")

    def candidates(self, meaning: str) -> list[int]:
        """The columns not yet taken that fit a meaning best."""
        fits = {
            column: fit(header, meaning)
            for column, header in enumerate(self.headers)
            if column not in self.chosen.values() or cells.plain(header) == meaning
        }
        best = max(fits.values(), default=NOT_FIT)
        return [column for column, score in fits.items() if score == best > NOT_FIT]

    def choose(self, key: str, name: str | None = None, meaning: str | None = None) -> int | None:
        """The column for a key: the named one, or the one whose header fits."""
        found = self.candidates(meaning or key) if name is None else [self.named(key, name)]
        if len({self.headers[column] for column in found}) < len(found):
            raise InputError(
                f"{self.label}: several columns are headed {self.headers[found[0]]!r}. "
                "If tables stand side by side, give each a sheet of its own."
            )
        if len(found) > 1:
            options = " or ".join(repr(self.headers[column]) for column in found)
            raise InputError(f'{self.label}: {options} could be the {key}. Say which, as in {key} = "...".')
        if found:
            self.chosen[key] = found[0]
        return self.chosen.get(key)

    def keep(self, wanted: Iterable[bool], why: str) -> None:
        rows = [row for row, kept in enumerate(wanted) if kept]
        if not rows:
            raise InputError(f"{self.label}: no row is left {why}.")
        self.columns = [[column[row] for row in rows] for column in self.columns]
        self.numbers = [self.numbers[row] for row in rows]
        self.shapes = None if self.shapes is None else self.shapes[rows]

    def keep_where(self, where: Mapping[str, Any]) -> None:
        for name, values in where.items():
            wanted = {
                cells.label(value) for value in (values if isinstance(values, list | tuple) else [values])
            }
            held = self.labels(self.named("where", name))
            why = f"with {name} = {listed(sorted(wanted))}; it holds {listed(dict.fromkeys(held))}"
            self.keep((value in wanted for value in held), why)
            self.notes.append(
                Text("Only rows with {} = {}.", "仅取“{}”为 {} 的行。").format(name, listed(sorted(wanted)))
            )

    def error(self, row: int, column: int, complaint: str) -> InputError:
        """An error about one cell, naming the file, row, place, column and value."""
        who = [
            cells.label(self.columns[self.chosen[key]][row]) for key in ("id", "name") if key in self.chosen
        ]
        place = f" ({', '.join(filter(None, who))})" if any(who) else ""
        cell = self.columns[column][row]
        what = "the cell is empty" if cell == "" else f"{cells.label(cell)[:60]!r} {complaint}"
        stop = "" if what.endswith("?") else "."
        return InputError(
            f"{self.label}, row {self.numbers[row]}{place}, column {self.headers[column]!r}: {what}{stop}"
        )

    def require(self, holds: Any, column: int, complaint: str) -> None:
        if not holds.all():
            raise self.error(int(holds.argmin()), column, complaint)

    def labels(self, column: int) -> Array:
        return np.array([cells.label(cell) for cell in self.columns[column]], dtype=object)

    def parsed(self, column: int, parse: Callable[[Any], Any]) -> Array:
        values = []
        for row, cell in enumerate(self.columns[column]):
            try:
                values.append(parse(cell))
            except ValueError as error:
                raise self.error(row, column, str(error)) from None
        return np.array(values, float)

    @cached_property
    def _usual_mark(self) -> str | None:
        """The decimal mark of the file as a whole, or None if it could be either."""
        marks = cells.decimal_marks(chain.from_iterable(column[:SAMPLE] for column in self.columns))
        if len(marks) == 1:
            return marks.pop()
        return "." if self.delimiter == "," else None

    def values(self, column: int, blank: Array | float = np.nan) -> Array:
        """A column of numbers. An empty cell is an error unless `blank` gives it a value."""
        raw = self.columns[column]
        if not np.isnan(blank).all():  # where a cell may be empty, a dash says the same
            raw = self.columns[column] = ["" if cell in cells.DASHES else cell for cell in raw]
        self.units[column] = unit_of(self.headers[column])
        try:
            if (self.decimal or self._usual_mark) == "," or any(
                cell is True or cell is False for cell in raw[:9]
            ):
                raise ValueError
            values = np.array(raw, float)
        except (ValueError, TypeError):
            values = self._typed_values(column)
        values = np.where([cell == "" for cell in raw], blank, values)
        self.require(~np.isnan(values), column, "is not a number")
        self.require(np.isinf(values) | (np.abs(values) < LARGEST), column, "is too large")
        return values

    def _typed_values(self, column: int) -> Array:
        marks = cells.decimal_marks(self.columns[column])
        mark = self.decimal or (marks.pop() if len(marks) == 1 else None if marks else self._usual_mark)
        units: set[str] = set()

        def parse(cell: Any) -> float:
            if isinstance(cell, datetime.date):
                raise ValueError("holds a date. Write a time as 08:30, and one on the next day as 32:30")
            if (time := cells.minutes(cell)) is not None:
                value, unit = time, "clock"
            else:
                value, unit = (np.nan, "") if cell == "" else cells.number(cell, mark)
            units.update([unit] if unit else [])
            if len(units) > 1:
                raise ValueError(f"is not in the unit of the cells above it ({listed(sorted(units))})")
            return value

        values = self.parsed(column, parse)
        self.units[column] = units.pop() if units else self.units[column]
        return values

    def amounts(self, column: int, blank: Array | float = np.nan, unlimited: bool = False) -> Array:
        """A column of numbers that cannot be negative."""
        values = self.values(column, blank)
        self.require(values >= 0, column, "is negative")
        self.require(np.isfinite(values) | unlimited, column, "is not a finite number")
        return values

    def source(self, key: str, read: Mapping[str, Array] | None = None) -> Source:
        """What was understood. `read` holds the numbers taken from the sheet, by meaning."""
        columns = {meaning: self.headers[column] for meaning, column in self.chosen.items()}
        ranges = {}
        for meaning, values in (read or {}).items():
            unit = self.units.get(self.chosen.get(meaning, -1), "")
            ranges[meaning] = f"{figure(values.min())} to {figure(values.max())} {unit}".strip()
        unused = [header for header in dict.fromkeys(self.headers) if header not in columns.values()]
        left = (
            [Text("Not used: {}.", "未使用的列：{}。").format(listed(unused, 20))]
            if unused and key != "distance" and (columns or self.shapes is None)
            else []
        )
        return Source(
            key=key,
            file=self.label,
            rows=len(self),
            columns=columns,
            ranges=ranges,
            notes=[*self.notes, *left],
        )
