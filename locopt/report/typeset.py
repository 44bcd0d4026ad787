"""What every writer needs of a block: its words in one language, and its numbers as text."""

from __future__ import annotations

import math
import re
import unicodedata
from dataclasses import dataclass
from typing import Literal

import numpy as np

from locopt.core.report_data import Cell, Paragraph, Table
from locopt.core.text import Language, Math, Text, numbers_as_text, say
from locopt.report.blocks import Document

UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
ROWS_IN_PRINT = 60
Align = Literal["left", "center", "right"]
COORDINATES = ("Longitude", "Latitude")
LINE_POINTS, CELL_PADDING = 453.0, 11.0  # the width of the text on A4, and that of a cell's two margins
LONGEST_WORD = 9.0  # in ems. A longer one may be broken


def printable(text: object) -> str:
    """Without the control characters that XML, TeX and terminals cannot hold."""
    return UNPRINTABLE.sub(" ", str(text))


def ems(cell: str | Math) -> float:
    """About how wide a text prints, in multiples of its font's size. It errs on the wide side."""
    if isinstance(cell, Math):
        return 0.5 + 0.7 * len(re.sub(r"\\[a-zA-Z]+", "m", re.sub(r"[{}_^ ]", "", cell.latex)))
    return sum(
        1.0 if unicodedata.east_asian_width(c) in "WF" or c in "%MW→"
        else 0.8 if c.isupper() or c in "mw=+&#@<>_"
        else 0.36 if c in " .,:;il'"
        else 0.53
        for c in cell
    )  # fmt: skip


def _unbroken(cell: str | Math) -> float:
    """The width of the longest piece that has to stay on one line."""
    if isinstance(cell, Math) or re.fullmatch(r"[-\d,.]+(e[-+]\d+)?", cell):
        return ems(cell)
    return min(
        max(map(ems, re.findall(r"[\u2e80-\uffff]{1,3}|[^\s\u2e80-\uffff]+", cell)), default=1), LONGEST_WORD
    )


@dataclass(frozen=True)
class Grid:
    """A table ready to set. `note` says if rows were left out."""

    headers: list[str]
    rows: list[tuple[str | Math, ...]]
    aligns: list[Align]
    note: str

    def fitted(self, size: float) -> tuple[float, list[float]]:
        """A font size and the columns' widths, in points, that fit the page. Headers wrap first, then text."""
        columns = list(zip(self.headers, *self.rows, strict=True))
        least = np.array([max(map(_unbroken, column)) for column in columns])
        cells = np.maximum(least, [max(map(ems, column[1:]), default=0) for column in columns])
        whole = np.maximum(cells, [ems(column[0]) for column in columns])
        room = LINE_POINTS - CELL_PADDING * len(columns)
        size = max(min(size, math.floor(2 * room / least.sum()) / 2), 4)
        widths = size * least
        for wanted in (np.minimum(cells, LONGEST_WORD), np.minimum(whole, LONGEST_WORD), cells, whole):
            lacking = np.maximum(size * wanted - widths, 0)
            widths += lacking * np.clip((room - widths.sum()) / (lacking.sum() or 1), 0, 1)
        slack = np.clip((room - widths.sum()) / len(columns), 0, 14)
        return size, (widths + slack + CELL_PADDING).tolist()


class Typesetter:
    def __init__(self, document: Document, language: Language) -> None:
        self.language, self.labels = language, document.labels()

    def __call__(self, text: object) -> str:
        return printable(say(text, self.language))

    def pieces(self, block: Paragraph) -> list[tuple[str, str | None]]:
        """A paragraph as runs of text, each with the name of the table or figure that it points to."""
        names = [name for name in block.see if name in self.labels]
        pieces: list[tuple[str, str | None]] = [(self(block.text), None)]
        for index, name in enumerate(names):
            joint = Text(", ", "、") if index < len(names) - 1 else Text(" and ", " 和")
            pieces += [
                (self(joint if index else Text(" See ", "详见")), None),
                (self(self.labels[name]), name),
            ]
        return pieces + [(self(Text(".", "。")), None)] * bool(names)

    def _column(self, header: Text | str, cells: list[Cell]) -> tuple[list[str | Math], Align]:
        numbers = [cell for cell in cells if isinstance(cell, int | float) and not math.isnan(cell)]
        texts = iter(numbers_as_text(numbers, 5 if str(header) in COORDINATES else None))

        def shown(cell: Cell) -> str | Math:
            if isinstance(cell, int | float | None):
                return "–" if cell is None or math.isnan(cell) else next(texts)
            return cell if isinstance(cell, Math) else self(cell)

        column = [shown(cell) for cell in cells]
        if numbers and len(numbers) >= sum(isinstance(cell, str | Text) for cell in cells):
            return column, "right"
        return column, "center" if all(ems(cell) <= LONGEST_WORD for cell in column) else "left"

    def grid(self, table: Table, most: int = ROWS_IN_PRINT) -> Grid:
        length = len(table.columns[0])
        shown = length if length <= most else most // 2
        columns = [
            self._column(header, cells[:shown])
            for header, cells in zip(table.headers, table.columns, strict=True)
        ]
        note = Text(
            "The first {} of {:,} rows. All are in tables/{}.csv.",
            "共 {1:,} 行，此处列出前 {0} 行，完整数据见 tables/{2}.csv。",
        )
        return Grid(
            [self(header) for header in table.headers],
            list(zip(*(cells for cells, _ in columns), strict=True)),
            [align for _, align in columns],
            self(note.format(shown, length, table.name)) if shown < length else "",
        )
