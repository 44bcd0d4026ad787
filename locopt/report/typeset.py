"""What every writer needs of a block: its words in one language, and its numbers as text."""

from __future__ import annotations

import math
import re
from dataclasses import dataclass

from locopt.core.exhibits import Cell, Paragraph, Table
from locopt.core.text import Language, Math, Text, listed, say
from locopt.report.blocks import Document

UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
ROWS_IN_PRINT = 40
COORDINATES = ("Longitude", "Latitude")


def printable(text: object) -> str:
    """Without the control characters that XML, TeX and terminals cannot hold."""
    return UNPRINTABLE.sub(" ", str(text))


def numbers_as_text(values: list[float], decimals: int | None = None, digits: int = 5) -> list[str]:
    """One column with one number of decimals, so that its points line up."""
    sizes = [abs(value) for value in values if value and math.isfinite(value)] or [1]
    tiny = any(1e-11 * max(sizes) < size < 1e-5 for size in sizes)  # small, yet more than rounding
    if decimals is None and (tiny or not 1e-3 <= max(sizes) < 1e13):
        return [f"{value:.4g}" for value in values]
    if decimals is None:
        most = max(digits - 1 - math.floor(math.log10(max(sizes))), 0)
        exact = (d for d in range(most) if all(abs(round(size, d) - size) <= 1e-12 * size for size in sizes))
        decimals = next(exact, most)
    return [f"{round(value, decimals) + 0.0:,.{decimals}f}" for value in values]


@dataclass(frozen=True)
class Grid:
    """A table ready to set. `note` says if rows were left out."""

    headers: list[str]
    rows: list[tuple[str | Math, ...]]
    numeric: list[bool]
    note: str


class Typesetter:
    def __init__(self, document: Document, language: Language) -> None:
        self.language, self.labels = language, document.labels()

    def __call__(self, text: object) -> str:
        return printable(say(text, self.language))

    def paragraph(self, block: Paragraph) -> str:
        labels = [self.labels[name] for name in block.see if name in self.labels]
        if not labels:
            return self(block.text)
        named = (
            Text("{} and {}", "{}和{}").format(listed(labels[:-1]), labels[-1]) if labels[1:] else labels[0]
        )
        return self(block.text + Text("See {}.", "详见{}。").format(named))

    def _column(self, header: Text | str, cells: list[Cell]) -> tuple[list[str | Math], bool]:
        numbers = [cell for cell in cells if isinstance(cell, int | float) and not math.isnan(cell)]
        texts = iter(numbers_as_text(numbers, 5 if str(header) in COORDINATES else None))

        def shown(cell: Cell) -> str | Math:
            if isinstance(cell, int | float | None):
                return "–" if cell is None or math.isnan(cell) else next(texts)
            return cell if isinstance(cell, Math) else self(cell)

        return [shown(cell) for cell in cells], 2 * len(numbers) > len(cells)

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
            [numeric for _, numeric in columns],
            self(note.format(shown, length, table.name)) if shown < length else "",
        )
