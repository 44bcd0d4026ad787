"""An occupancy grid: rows of 0 for free and 1 for blocked."""

from __future__ import annotations

import re
from pathlib import Path
from typing import Annotated, Any, Literal

import numpy as np
import shapely
from pydantic import AfterValidator, Field

from locopt.core.errors import InputError, check_size
from locopt.core.options import Options, Positive
from locopt.core.report_data import Source
from locopt.core.scores import Array
from locopt.readers import cells
from locopt.readers.files import not_read
from locopt.readers.grids import Grid, read_grid
from locopt.readers.markup import position
from locopt.readers.rows import filled, is_note
from locopt.readers.solids import Pair, Setting, Solids, unsized
from locopt.readers.sources import located

MOST_GRID_CELLS = 16_000_000
BIT = re.compile(r"[01]([.,]0*)?([eE]\+?0+)?")
NAME_THE_RANGE = 'Say which cells are the grid, as in { grid = "...", range = "A1:T20" }.'

Lines = list[tuple[int, list[Any]]]  # rows, each after its number


def _bit(cell: Any) -> float:
    """0 or 1, NaN for an empty cell, and -1 for anything else."""
    if cell == "":
        return np.nan
    if not isinstance(cell, str):
        return float(cell) if cell in (0, 1) else -1
    text = cells.plain(cell).lstrip("'")
    return int(text[0]) if BIT.fullmatch(text) else {"false": 0, "true": 1}.get(text, -1)


def _is_words(row: list[Any]) -> bool:
    shown = filled(row)
    is_value = (_bit(cell) >= 0 or cells.is_number(cell) or cells.is_error(cell) for cell in shown)
    return bool(shown) and not any(is_value) and not str(shown[0])[0].isdigit()


def _lines(table: Grid) -> Lines:
    """The rows below any titles and above any notes. A row typed as 0010 is split into its digits."""
    lines = list(zip(table.numbers, table.rows, strict=True))
    titles = [index for index, (_, row) in enumerate(lines[:50]) if _is_words(row)]
    first = next((index for index, (_, row) in enumerate(lines) if filled(row) and index not in titles), 0)
    lines = lines[max((index + 1 for index in titles if index < first), default=0) :]
    lines = [line for line in lines if not (_is_words(line[1]) and is_note(line[1]))]
    shown = [filled(row) for _, row in lines if filled(row)]
    if all(len(row) == 1 for row in shown) and any(
        re.fullmatch("[01]{2,}", cells.label(row[0])) for row in shown
    ):
        return [(number, list(cells.label(filled(row)[0]))) for number, row in lines if filled(row)]
    return [(number, row) for number, row in lines if len(row) > 1 or filled(row) or not table.delimiter]


def holds_only_bits(table: Grid) -> bool:
    distinct = {cell for _, row in _lines(table) for cell in row} - {""}
    return bool(distinct) and all(_bit(cell) >= 0 for cell in distinct)


def _bits(lines: Lines, label: str) -> Array:
    width = max((len(row) for _, row in lines), default=0)
    check_size(f"{label}, cells", width * len(lines), MOST_GRID_CELLS)
    bits = np.full((len(lines), width), np.nan, np.float32)
    for index, (number, row) in enumerate(lines):
        meaning = {cell: _bit(cell) for cell in dict.fromkeys(row)}
        for cell in (cell for cell, bit in meaning.items() if bit < 0):
            raise InputError(
                f"{label}, row {number}: {cells.label(cell)!r}, in column {row.index(cell) + 1}, "
                f"is neither 0 nor 1. Is it a label? {NAME_THE_RANGE}"
            )
        bits[index, : len(row)] = [meaning[cell] for cell in row]
    if np.isnan(bits).all():
        raise InputError(f"{label} is empty. Colours are not read: put a 1 in each blocked cell.")
    return bits


class Occupancy(Options):
    """The first row is at the top, and `origin` is the lower left corner. `range` is as in Excel: B2:K11."""

    grid: Annotated[Any, AfterValidator(located)]
    sheet: str | None = None
    range: Annotated[str, Field(pattern=r"^[A-Z]{1,3}[1-9]\d{0,6}:[A-Z]{1,3}[1-9]\d{0,6}$")] | None = None
    blank: Literal["free", "blocked"] | None = None
    cell: Positive = 1.0
    origin: Pair = (0.0, 0.0)

    def _table(self, key: str) -> Grid:
        self.only_with(isinstance(self.grid, Path), "a file", "sheet")
        if isinstance(self.grid, Path):
            return read_grid(self.grid, self.sheet)
        rows = np.atleast_2d(np.array(self.grid, object))
        if rows.ndim > 2 or any(np.ndim(cell) for cell in rows[0]):
            raise InputError(f"{key}: a grid needs rows of one length.")
        return Grid(key, rows.tolist(), list(range(1, len(rows) + 1)))

    def _in_range(self, table: Grid, span: str) -> Lines:
        (top, left), (bottom, right) = np.sort([position(corner) for corner in span.split(":")], axis=0)
        width = right + 1 - left
        check_size(f"{table.label}, cells", width * (bottom + 1 - top), MOST_GRID_CELLS)
        rows = {number: row[left : right + 1] for number, row in zip(table.numbers, table.rows, strict=True)}
        lines = ((number, rows.get(number, [])) for number in range(top + 1, bottom + 2))
        return [(number, row + [""] * (width - len(row))) for number, row in lines]

    def _check_edges(self, table: Grid, lines: Lines, bounds: tuple[float, ...] | None) -> None:
        """With only the blocked cells marked, something else must show where the grid ends."""
        if table.name is None:
            is_clear = len({len(row) for _, row in lines}) == 1
        else:  # a workbook stores no empty cells, but the bounds may say that A1 is their top left corner
            top = self.origin[1] + self.cell * len(table.rows)
            is_clear = len(lines) == len(table.rows) and bool(
                bounds and np.allclose(np.take(bounds, [0, 1, 3]), [*self.origin, top])
            )
        if not is_clear:
            raise InputError(f"{table.label}: empty cells do not show where the grid ends. {NAME_THE_RANGE}")

    def blocked(self, table: Grid, bounds: tuple[float, ...] | None) -> Array:
        """The blocked cells, with the bottom row first."""
        lines = self._in_range(table, self.range) if self.range else _lines(table)
        bits = _bits(lines, table.label)
        numbers = np.array([number for number, _ in lines])
        columns = np.arange(1, bits.shape[1] + 1)
        marks_free = (bits == 0).any()
        if not self.range and marks_free:  # then what is empty round it is a margin
            down, across = (
                slice(indices.min(), indices.max() + 1) for indices in np.nonzero(~np.isnan(bits))
            )
            bits = bits[down, across]
            numbers = numbers[down]
            columns = columns[across]
        elif not self.range and np.isnan(bits).any():
            self._check_edges(table, lines, bounds)
        empty = np.isnan(bits)
        if marks_free and empty.any() and not self.blank:
            row, column = np.argwhere(empty)[0]
            raise InputError(
                f"{table.label}, row {numbers[row]}, column {columns[column]}: the cell is empty, though others "
                'hold 0. Say { grid = "...", blank = "free" }, or blank = "blocked".'
            )
        return np.where(empty, self.blank == "blocked", bits > 0)[::-1]

    def solids(self, key: str, setting: Setting) -> Solids:
        table = self._table(key)
        blocked = self.blocked(table, setting.bounds)
        row, edge = np.nonzero(np.diff(blocked, axis=1, prepend=False, append=False))
        runs = shapely.box(edge[::2], row[::2], edge[1::2], row[::2] + 1)
        merged = shapely.get_parts(shapely.simplify(shapely.union_all(runs), 0))
        shapes = shapely.transform(merged, lambda xy: xy * self.cell + self.origin)
        return Solids(
            shapes=shapes,
            sizes=unsized(len(shapes)),
            source=Source(key=key, file=table.label, rows=len(blocked), notes=not_read(list(table.others))),
            extent=(*self.origin, *(np.array(blocked.shape[::-1]) * self.cell + self.origin)),
        )
