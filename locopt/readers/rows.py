"""What one row of a grid holds: values, a note, or the word for a total."""

from __future__ import annotations

import re
from typing import Any

from locopt.readers import cells

Row = list[Any]
NOTE = re.compile(
    r"[#*※]|//|(注|备注|说明|注释|附注|注意)\W|(数据|资料)?来源|单位:|(notes?|sources?|remarks?)\b"
)
TOTAL = re.compile(
    r"((grand |sub-?)?totals?|sum|average|mean|合 ?计|总 ?计|小 ?计|共计|总和|汇总|平均值?|均值|最[大小]值)\W*"
)
BEGINS_AS_A_VALUE = re.compile(r"\W?\d+[.°:]\d")  # an angle, a time, or a pair of coordinates


def filled(row: Row) -> Row:
    """The cells that are not empty."""
    return [cell for cell in row if cell != ""]


def is_value(cell: Any) -> bool:
    """Whether a filled cell holds data that no header would.

    >>> is_value("08:30"), is_value("#N/A"), is_value("demand")
    (True, True, False)
    """
    if not isinstance(cell, str) or cells.is_number(cell):
        return True
    return cells.is_error(cell) or bool(BEGINS_AS_A_VALUE.match(cell))


def is_note(row: Row) -> bool:
    """Whether a row that is not blank begins as a note does, and holds no data.

    >>> is_note(["Source: the census", ""]), is_note(["Source A", 3, 4])
    (True, False)
    """
    shown = filled(row)
    if cells.is_error(shown[0]):
        return False
    return bool(NOTE.match(cells.plain(shown[0]))) and sum(map(cells.is_number, shown)) < 2
