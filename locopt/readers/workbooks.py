"""The sheets of an Excel or OpenDocument workbook, cell by cell as their author sees them."""

from __future__ import annotations

import io
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from xml.etree import ElementTree

from python_calamine import CalamineError, CalamineWorkbook, CellError, SheetTypeEnum, SheetVisibleEnum

from locopt.core.errors import InputError, check_size
from locopt.readers import cells
from locopt.readers.files import MOST_CELLS
from locopt.readers.markup import Position, read_markup

SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
DAMAGE = (CalamineError, zipfile.BadZipFile, zlib.error, ElementTree.ParseError, LookupError, StopIteration)


class Workbook:
    """`names` lists the worksheets, and `visible` those that are not hidden."""

    def __init__(self, content: bytes, label: str) -> None:
        self._content = content
        self._label = label
        with self._reading():
            self._book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        sheets = [sheet for sheet in self._book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
        self.names = [sheet.name for sheet in sheets]
        self.visible = [sheet.name for sheet in sheets if sheet.visible == SheetVisibleEnum.Visible]

    @contextmanager
    def _reading(self) -> Iterator[None]:
        try:
            yield
        except InputError:
            raise
        except (*DAMAGE, ValueError) as error:
            raise InputError(
                f"{self._label}: the workbook is damaged or locked with a password ({error})."
            ) from None

    def read(self, name: str) -> tuple[list[list[Any]], frozenset[int]]:
        """A sheet's rows from A1 on, and the numbers of those that are hidden."""
        has_merges = b"opendocument" not in self._content[:100]  # calamine cannot give those of an .ods file
        with self._reading():
            sheet = self._book.get_sheet_by_name(name, load_merged_cells=has_merges)
            markup = read_markup(self._content, name)
        filled = [*markup.unknown_cells, *([sheet.end] if sheet.end else [])]
        height = max((row + 1 for row, _ in filled), default=0)
        width = max((column + 1 for _, column in filled), default=0)
        check_size(f"{self._label}, cells", height * width, MOST_CELLS)

        rows = [
            [cell if type(cell) is float else _shown(cell) for cell in row] + [""] * (width - len(row))
            for row in sheet.to_python(skip_empty_area=False, preserve_errors=True)
        ]
        rows += [[""] * width for _ in range(height - len(rows))]
        for (row, column), text in markup.unknown_cells.items():
            rows[row][column] = text
        for first, last in sheet.merged_cell_ranges if has_merges else markup.merges:
            if first[0] < height and first[1] < width:
                _spread(rows, first, last)
        hidden = (row + 1 for span in markup.hidden_rows for row in range(span.start, min(span.stop, height)))
        return rows, frozenset(hidden)


def _shown(cell: Any) -> Any:
    if isinstance(cell, CellError):
        return cell.value
    return cell.strip() if isinstance(cell, str) else cell


def _spread(rows: list[list[Any]], first: Position, last: Position) -> None:
    """Give a merged cell's value to the cells that it covers. Words, as in a title, keep to one column."""
    (top, left) = first
    (bottom, right) = last
    value = rows[top][left]
    if isinstance(value, str) and not cells.is_number(value):
        right = left
    for row in rows[top : bottom + 1]:
        row[left : right + 1] = [value] * len(row[left : right + 1])
