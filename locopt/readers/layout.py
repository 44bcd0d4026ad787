"""Finding the table in a grid: its header, and the titles, notes, blanks and totals around it."""

from __future__ import annotations

import math
import re
from collections import defaultdict
from contextlib import suppress
from typing import Any

from locopt.core.errors import InputError
from locopt.core.text import listed
from locopt.readers import cells, headers, wording
from locopt.readers.files import not_read
from locopt.readers.grids import Grid, is_unknown
from locopt.readers.sheet import Sheet

TOP = 50  # rows searched for the header
NOTE = re.compile(
    r"[#*※]|//|(注|备注|说明|注释|附注|注意)\W|(数据|资料)?来源|单位:|(notes?|sources?|remarks?)\b"
)
TOTAL = re.compile(
    r"((grand |sub-?)?totals?|sum|average|mean|合 ?计|总 ?计|小 ?计|共计|总和|汇总|平均值?|均值|最[大小]值)\W*"
)
SKIPPED = {
    "title": wording.TITLES,
    "note": wording.NOTES,
    "blank": wording.BLANKS,
    "total": wording.TOTALS,
    "header": wording.REPEATED_HEADERS,
}


def filled(row: list[Any]) -> list[Any]:
    return [cell for cell in row if cell != ""]


def is_note(row: list[Any]) -> bool:
    shown = filled(row)
    if is_unknown(shown[0]):
        return False
    return bool(NOTE.match(cells.plain(shown[0]))) and sum(map(cells.is_number, shown)) < 2


def _is_value(cell: Any) -> bool:
    if not isinstance(cell, str) or cells.is_number(cell):
        return True
    return is_unknown(cell) or bool(re.match(r"\W?\d+[.°:]\d", cell))


def _header_row(rows: list[list[Any]]) -> int | None:
    """The row above the data with the most known headers, and then the most cells."""
    best, best_score = None, (0, 0)
    widest = max(len(filled(row)) for row in rows[:TOP])
    for index, row in enumerate(rows[:TOP]):
        shown = filled(row)
        values = sum(map(_is_value, shown))
        known = sum(headers.is_known(cell) for cell in shown if not _is_value(cell))
        if values and known < 2 and 2 * len(shown) > widest and (values > 1 or best_score[0] > 1):
            break
        if shown and (known > 1 or not values) and not (is_note(row) and known < 2):
            score = (known if len(shown) > 1 or widest == 1 else 0, len(shown))
            best, best_score = (index, score) if score >= best_score else (best, best_score)
    return best if best_score[1] > 1 or widest == 1 else None


def _header(rows: list[list[Any]], at: int) -> tuple[list[str], int]:
    """The headers, with those of a second line or a line of units joined in, and the first row of data."""
    names = [cells.label(cell).lstrip("# ") or str(cell) for cell in rows[at]]
    above, below = rows[at - 1] if at else [], rows[at + 1] if at + 1 < len(rows) else []
    if len(filled(above)) > 1:
        group = ""
        for column, (name, over) in enumerate(zip(list(names), above, strict=False)):
            group = str(over) or group
            names[column] = f"{group} {name}" if name and rows[at].count(name) > 1 else name or str(over)
    extra = [cell for cell, name in zip(below, names, strict=False) if cell not in ("", name, "-")]
    worded = filled(below) and not any(map(_is_value, filled(below)))
    if worded and all(headers.is_unit(cell) or headers.is_known(cell) for cell in extra):
        for column, cell in enumerate(below):
            if cell in extra:
                names[column] = f"{names[column]} ({cell})" if headers.is_unit(cell) else cell
        return names, at + 2
    return names, at + 1


def _sums_up(row: list[Any], body: list[list[Any]]) -> bool:
    """Whether one of the row's numbers is the sum of the column above it."""
    for column, cell in enumerate(row):
        with suppress(ValueError):
            total = sum(cells.number(other[column])[0] for other in body if other[column] != "")
            if len(body) > 1 and math.isclose(total, cells.number(cell)[0], rel_tol=1e-6):
                return True
    return False


def _kind_of(
    row: list[Any], body: list[list[Any]], names: list[str], at_end: bool, apart: bool
) -> str | None:
    """Why a row is no data, or None if it is. A place with missing cells is data, and a later error."""
    shown = filled(row)
    if not shown:
        return "blank"
    is_numbered = names[0].isdigit()  # columns with no header are numbered, and a row of data may begin 1, 2
    if (
        not is_numbered
        and row[:2] == names[:2]
        and sum(map(str.__eq__, names, map(str, row))) > len(names) / 2
    ):
        return "header"
    gaps = len(shown) < len(row)
    if not gaps and not at_end and not TOTAL.fullmatch(str(row[0])):
        return None
    if any(isinstance(cell, str) and TOTAL.fullmatch(cells.plain(cell)) for cell in shown[:2]):
        # In English, a place could have such a name.
        plain = any(
            re.match(r"average|[\u4e00-\u9fff]", cells.plain(cell))
            for cell in shown[:2]
            if TOTAL.fullmatch(cells.plain(cell))
        )
        return "total" if gaps or plain or _sums_up(row, body) else None
    if at_end and gaps and row[0] == "" and all(map(cells.is_number, shown)) and _sums_up(row, body):
        return "total"
    if gaps and is_note(row):
        return "note"
    prose = apart or len(str(shown[0]).split()) > 4 or re.search(r"[:：。]", str(shown[0]))
    return "note" if gaps and at_end and prose and not any(map(_is_value, shown)) else None


def _cells_at(columns: list[int], row: list[Any]) -> list[Any]:
    return [row[column] if column < len(row) else "" for column in columns]


def find_table(grid: Grid) -> Sheet:
    """The table in a grid. With no header, its columns are called 1, 2, 3 and so on."""
    if not any(map(filled, grid.rows[:1000])):
        raise InputError(f"{grid.label} is empty.")
    start = next(index for index, row in enumerate(grid.rows) if filled(row))
    width = max(map(len, grid.rows[start : start + TOP]))
    top = [row + [""] * (width - len(row)) for row in grid.rows[start : start + TOP + 1]]
    top = [row[:width] for row in top]
    at = _header_row(top)
    skipped: dict[str, list[int]] = defaultdict(list)
    if at is None:
        first = next(
            index
            for index, row in enumerate(top)
            if any(map(_is_value, filled(row))) or index == len(top) - 1
        )
        names = [str(column + 1) if cell != "" else "" for column, cell in enumerate(top[first])]
    else:
        names, first = _header(top, at)
    skipped["title"] = [grid.numbers[start + i] for i in range(first if at is None else at) if filled(top[i])]
    used = [column for column, name in enumerate(names) if name and not NOTE.match(cells.plain(name) + " ")]
    used = [
        column for column, name in enumerate(names) if column in used or name == "#" or headers.is_known(name)
    ]
    if not used:
        raise InputError(f"{grid.label}: no table was found.")
    beyond = max(column for column, name in enumerate(names) if name) + 1
    # A column of remarks does not make a row data, but it is kept, as it may say that a road is closed.
    remarks = [column for column, name in enumerate(names) if column not in used and name.isalpha()]
    remark_names = [names[column] for column in remarks]
    names = [names[column] for column in used]

    rows = grid.rows[start + first :]
    table = [_cells_at(used, row) for row in rows]
    last = next((i for i in reversed(range(len(table))) if sum(map(_is_value, filled(table[i]))) > 1), 0)
    body: list[list[Any]] = []
    numbers, apart = [], False
    for index, (row, number) in enumerate(zip(table, grid.numbers[start + first :], strict=True)):
        kind = _kind_of(row, body, names, index >= last, apart)
        apart = kind is not None
        if kind:
            skipped[kind].append(number)
            continue
        if grid.delimiter and len(rows[index]) > beyond and cells.is_number(rows[index][beyond]):
            raise InputError(
                f"{grid.label}, row {number}: it has more cells than the header. "
                f"Is there a {grid.delimiter!r} inside a number or a name?"
            )
        body.append(row + _cells_at(remarks, rows[index]) if remarks else row)
        numbers.append(number)
    if not body:
        raise InputError(f"{grid.label} has a header but no rows.")
    skipped["blank"] = [number for number in skipped["blank"] if number < numbers[-1]]
    notes = [wording.SKIPPED.format(SKIPPED[kind], listed(found)) for kind, found in skipped.items() if found]
    return Sheet(
        grid.label,
        [*names, *remark_names],
        [list(column) for column in zip(*body, strict=True)],
        numbers,
        [*notes, *not_read(list(grid.others))],
        grid.delimiter,
    )
