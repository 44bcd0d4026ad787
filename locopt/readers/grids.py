"""A CSV file or a workbook as bare grids of cells, with no idea yet of where a table is."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import clevercsv
from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook

from locopt.core.errors import InputError, check_size, suggestion
from locopt.readers.files import decoded, read_bytes

WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
DELIMITERS = ",;\t|，；"
MOST_CELLS = 30_000_000


@dataclass(frozen=True)
class Grid:
    """Rows of cells, where "" is an empty cell, and the row numbers that the user's editor shows."""

    label: str
    rows: list[list[Any]]
    numbers: list[int]
    delimiter: str | None = None


def read_grid(file: Path, sheet: str | None = None) -> Grid:
    """The named sheet, or the first that holds data. The content decides the format, not the name."""
    content = read_bytes(file)
    if content.startswith(WORKBOOK_SIGNATURES):
        return _from_workbook(content, file.name, sheet)
    if sheet is not None:
        raise InputError(f"{file.name} is a text file, so it has no sheet {sheet!r}.")
    text = str(decoded(content, file.name))
    if text.lstrip()[:1] == "<":
        raise InputError(f"{file.name} is really a web page or XML. Open it in Excel and save it as .xlsx.")
    return from_text(text, file.name)


def _delimiter(text: str) -> str:
    # Titles and notes mislead the sniffer, so it sees only lines that end the way data does.
    lines = [line[:2000] for line in text[:200_000].splitlines()[:200] if line.strip()]
    data = [line for line in lines if len(re.findall(r"\d+", line)) > 1] or lines
    sample = "\n".join(data[len(data) // 4 :][:30])
    # A mark that splits no line of words is part of the numbers: a decimal comma, say.
    worded = "".join(line for line in lines if not re.search(r"\d[,，]\d|^\s*#", line)) or sample
    present = [mark for mark in DELIMITERS if mark in sample]
    candidates = [mark for mark in present if mark in worded] or present
    if len(candidates) < 2:
        return candidates[0] if candidates else " " if re.search(r"\d +[-\d]", sample) else ","
    dialect = clevercsv.Sniffer().sniff(sample, delimiters=candidates)
    return dialect.delimiter if dialect and dialect.delimiter else candidates[0]


def from_text(text: str, label: str) -> Grid:
    text = text.rstrip("\x1a").replace("\0", "")
    delimiter = _delimiter(text)
    check_size(f"{label}, cells", text.count(delimiter) if delimiter != " " else text.count("\n"), MOST_CELLS)
    lines = (line.strip(" ") for line in io.StringIO(text, newline=None))
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    rows, numbers = [], []
    try:
        for row in reader:
            numbers.append(reader.line_num - (spanned := sum(cell.count("\n") for cell in row)))
            if spanned and any(cell.count(delimiter) > cell.count("\n") > 0 for cell in row):
                raise InputError(f"{label}, row {max(numbers[-1], 1)}: a quotation mark is not closed.")
            rows.append([cell.strip() for cell in row])
    except csv.Error as error:
        raise InputError(f"{label}, row {len(rows) + 1}: {error}. Is a quotation mark not closed?") from None
    return Grid(label, rows, numbers, delimiter)


def _cells(sheet: CalamineSheet, label: str) -> list[list[Any]]:
    last_row, last_column = sheet.end or (0, 0)
    check_size(f"{label}, cells", (last_row + 1) * (last_column + 1), MOST_CELLS)
    rows = [
        [cell.strip() if isinstance(cell, str) else cell for cell in row]
        for row in sheet.to_python(skip_empty_area=False)
    ]
    for (top, left), (bottom, right) in sheet.merged_cell_ranges or ():
        if left == right and top < len(rows) and left < len(rows[top]) and isinstance(rows[top][left], str):
            for row in rows[top : bottom + 1]:  # a label merged downward holds for each of its rows
                row[left] = rows[top][left]
    return rows


def _sheets(book: CalamineWorkbook, label: str, names: list[str], merges: bool) -> Iterator[Grid]:
    for name in names:
        where = f"{label}, sheet {name}" if len(book.sheet_names) > 1 else label
        rows = _cells(book.get_sheet_by_name(name, load_merged_cells=merges), where)
        yield Grid(where, rows, list(range(1, len(rows) + 1)))


def _holds_data(grid: Grid) -> bool:
    return sum(sum(cell != "" for cell in row) > 1 for row in grid.rows[:100]) > 1 and any(
        isinstance(cell, int | float) or re.match(r"\W?\d", str(cell))
        for row in grid.rows[:100]
        for cell in row
    )


def _from_workbook(content: bytes, label: str, sheet: str | None) -> Grid:
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        names = [name for name in book.sheet_names if sheet is None or name.strip() == sheet.strip()]
        if not names:
            raise InputError(f"{label} has no sheet {sheet!r}. {suggestion(sheet, book.sheet_names)}")
        seen = []
        merges = b"opendocument" not in content[:100]  # calamine cannot give those of an .ods file
        for grid in _sheets(book, label, names, merges):
            if _holds_data(grid):
                return grid
            seen.append(grid)
        return max(seen, key=lambda grid: len(grid.rows))
    except CalamineError as error:
        raise InputError(f"{label}: the workbook is damaged or locked with a password ({error}).") from None
