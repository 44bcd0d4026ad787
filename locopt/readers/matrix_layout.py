"""Finding a matrix in a grid, among titles, notes, totals and remarks."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from locopt.core.errors import InputError
from locopt.readers import cells, units
from locopt.readers.grids import Grid
from locopt.readers.matrix_labels import (
    Sides,
    counts_up,
    is_list_of_pairs,
    is_value,
    is_worded,
    labelled_sides,
    names_both_ends,
)
from locopt.readers.rows import TOTAL, Row, filled, is_note
from locopt.readers.sheet import Sheet

Line = tuple[int, list[Any]]  # a row's number, and its cells
GLANCE = 200  # rows that show a long list of pairs to be one, which saves a pass over the rest
# Written down the side, left of the labels.
SIDE_CAPTIONS = {"from", "origin", "origins", "起点", "出发地", "从"}


@dataclass(frozen=True)
class Layout:
    """The sheet's first column and its headers hold the labels, which count from 1 where the file has none."""

    sheet: Sheet
    sides: Sides
    unit: str = ""


def find_matrix(grid: Grid, sides: Sides | None) -> Layout | None:
    """The matrix in a grid, or None if it holds a list of pairs."""
    first_rows = grid.rows[:GLANCE]
    if sides is None and len(grid.rows) > GLANCE and all(first_rows) and names_both_ends(first_rows):
        return None
    lines, captions = _lines(grid)
    rows = [row for _, row in lines]
    if grid.delimiter and sides in (None, "both") and _lacks_corner(rows):
        rows[0] = ["", *rows[0]]
    width = max(map(len, rows))
    if _has_labels_on_the_right(rows, width):
        rows = [[row[-1], *row[:-1]] for row in rows]
    block = [row + [""] * (width - len(row)) if len(row) < width else row for row in rows]
    if sides is None and is_list_of_pairs(block, grid.label):
        return None
    if width < 2 and sides not in ("none", "top"):
        raise InputError(f"{grid.label} holds no matrix.")
    sides = sides or labelled_sides(block, grid.label)
    corner = block[0][0] if sides == "both" else ""
    captions.append(f"({corner})" if corner in ("m", "s", "h") else corner)

    labels, rows = _labelled(rows, sides, width)
    if sides == "both" and labels == [f"V{cells.label(row[0])}" for row in rows]:
        labels = [row[0] for row in rows]  # as R writes a matrix that has no names
        sides = "none"
    numbers = [number for number, _ in lines[len(lines) - len(rows) :]]
    sheet = _as_sheet(grid, ["", *labels], list(zip(numbers, rows, strict=True)), sides)
    sheet_name = grid.label.partition(", sheet ")[2]
    return Layout(sheet=sheet, sides=sides, unit=_stated_unit([*captions, sheet_name]))


def _has_labels_on_the_right(rows: list[Row], width: int) -> bool:
    if any(len(row) != width for row in rows):
        return False
    *top, corner = rows[0]
    return corner == "" and {row[-1] for row in rows[1:]} == set(top)


def _labelled(rows: list[Row], sides: Sides, width: int) -> tuple[Row, list[Row]]:
    """The columns' labels, and the rows of distances, each led by its own label.

    A side with no labels takes the other's if the matrix is square, and else counts from 1.
    """
    if sides == "both":
        return rows[0][1:], rows[1:]
    if sides == "side":
        is_square = width - 1 == len(rows)
        return [row[0] for row in rows] if is_square else list(range(1, width)), rows
    top = rows[0] if sides == "top" else list(range(1, width + 1))
    body = rows[1:] if sides == "top" else rows
    side = top if len(top) == len(body) else range(1, len(body) + 1)
    return top, [[label, *row] for label, row in zip(side, body, strict=True)]


def _lines(grid: Grid) -> tuple[list[Line], list[Any]]:
    """The rows of the matrix, without empty margins, and the cells of the titles and notes around it."""
    lines = [(number, row) for number, row in zip(grid.numbers, grid.rows, strict=True) if filled(row)]
    sizes = [len(filled(row)) for _, row in lines]
    widest = max(sizes, default=0)
    kept = [at for at, (_, row) in enumerate(lines) if not is_note(row) or is_value(filled(row)[0])]

    def starts_matrix(at: int) -> bool:
        row = lines[at][1]
        tip_of_triangle = sizes[at : at + 3] == [1, 2, 3] and all(map(is_value, row + lines[at + 1][1]))
        return tip_of_triangle or sizes[at] > widest / 2 or (widest == 2 and row[0] == "")

    titles = next((count for count, at in enumerate(kept) if starts_matrix(at)), 0)
    kept = kept[titles:]
    top_labels = {cells.label(cell) for at in kept[:1] for cell in lines[at][1]}
    while kept and sizes[kept[-1]] == 1:
        last = filled(lines[kept[-1]][1])[0]
        if cells.label(last) in top_labels or cells.is_number(last) or _fills_series(lines, kept, last):
            break
        kept.pop()
    if len(kept) < 2:
        raise InputError(f"{grid.label} holds no matrix.")
    captions = [cell for at in set(range(len(lines))) - set(kept) for cell in filled(lines[at][1])]
    return _without_margins([lines[at] for at in kept]), captions


def _leading_blanks(row: Iterable[Any]) -> int:
    return next(count for count, cell in enumerate(row) if cell != "")


def _without_margins(lines: list[Line]) -> list[Line]:
    """Without the empty columns on both sides, or a caption such as "From" beside the labels."""
    rows = [row for _, row in lines]
    left = min(map(_leading_blanks, rows))
    right = max(len(row) - _leading_blanks(reversed(row)) for row in rows)
    first_column = {cells.plain(row[left]) for row in rows if len(row) > left} - {""}
    if len(first_column) == 1 and first_column <= SIDE_CAPTIONS and rows[0][left : left + 2] == ["", ""]:
        left += 1
    return [(number, row[left:right]) for number, row in lines]


def _fills_series(lines: list[Line], kept: list[int], label: Any) -> bool:
    """Whether a lone last label is like the one above it, and so a place with no link rather than a note."""
    above = filled(lines[kept[-2]][1])[0] if len(kept) > 2 else ""
    return re.sub(r"\d+", "0", str(label)) == re.sub(r"\d+", "0", str(above))


def _lacks_corner(rows: list[list[Any]]) -> bool:
    top = rows[0]
    side = [row[0] for row in rows[1:]]
    if len(top) != max(map(len, rows[1:])) - 1 or top[0] == "":
        return False
    return is_worded(top) or counts_up(top) or set(map(cells.label, top)) == set(map(cells.label, side))


def _stated_unit(captions: list[Any]) -> str:
    """The one unit that the titles, notes and corner state, as in "Distances (km)" but not "within 5 km"."""
    texts = [text for text in captions if isinstance(text, str)]
    bare = [re.sub(r"\d[\d.,]* ?[^\s\d,;，；。()（）]+", "", text).strip(" .。") for text in texts]
    parts = [re.sub(r"(?i).*(单位[:：为是]+|units?:)([^)）]*).*", r"\2", text) for text in bare]
    found = {unit for unit in map(units.in_header, parts) if units.dimension(unit) in ("length", "time")}
    return found.pop() if len(found) == 1 else ""


def _is_total(cell: Any) -> bool:
    return bool(TOTAL.fullmatch(cells.plain(cell)))


def _as_sheet(grid: Grid, header: list[Any], body: list[Line], sides: Sides) -> Sheet:
    labels = [cells.label(cell) for cell in header[1:]]
    labels = labels[: labels.index("")] if "" in labels else labels
    body = [(number, row) for number, row in body if not _is_total(row[0])]
    if not body or not labels:
        raise InputError(f"{grid.label} holds no matrix.")
    _refuse_ragged_rows(grid.label, len(labels), body, sides)
    row_labels = {cells.label(row[0]) for _, row in body}

    def is_remark(at: int) -> bool:
        if labels[at - 1] in row_labels or sides in ("side", "none"):
            return False
        shown = filled([row[at] for _, row in body if at < len(row)])
        return bool(shown) and not any(map(is_value, shown))

    kept = [0, *(at for at, label in enumerate(labels, 1) if not _is_total(label) and not is_remark(at))]
    if len(kept) < 2:
        raise InputError(f"{grid.label} holds no matrix.")
    if kept[1] > 2 and len(kept) <= 3:
        raise InputError(
            f"{grid.label} looks like a list of pairs. Name its columns, with "
            'edges = { file = "...", from = "...", to = "...", length = "..." } in place of `file`.'
        )
    if kept[1] == 2 and {cells.label(row[1]) for _, row in body} == {labels[at - 1] for at in kept[1:]}:
        kept[0] = 1  # the first column only numbers the rows
    return Sheet(
        label=grid.label,
        headers=["", *(labels[at - 1] for at in kept[1:])],
        columns=[[row[at] if at < len(row) else "" for _, row in body] for at in kept],
        numbers=[number for number, _ in body],
        delimiter=grid.delimiter,
    )


def _refuse_ragged_rows(file: str, width: int, body: list[Line], sides: Sides) -> None:
    sizes = [len(row) - 1 for _, row in body]
    is_triangle = sizes in (list(range(len(body))), list(range(1, len(body) + 1)))
    for (number, row), size in zip(body, sizes, strict=True):
        if (size < width and not is_triangle) or (
            size > width and any(map(cells.is_number, row[width + 1 :][:1]))
        ):
            other = f"the header has {width} labels" if sides in ("both", "top") else f"another has {width}"
            raise InputError(
                f"{file}, row {number} ({cells.label(row[0])}): it has {size} distances, but {other}."
            )
