"""Telling from a block of cells whether it is a list of pairs, and which sides of a matrix hold labels."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import Any, Literal

from locopt.core.errors import InputError
from locopt.readers import cells, headers
from locopt.readers.measures import split_unit

Block = Sequence[Sequence[Any]]
Sides = Literal["both", "top", "side", "none"]

NO_LINK = {
    "",
    *cells.DASHES,
    "inf",
    "+inf",
    "infinity",
    "∞",
    "na",
    "n/a",
    "nan",
    "none",
    "null",
    "无",
    "无穷",
    "无穷大",
}
SELF_MARKS = {"x", "×", "*", "m", "-1"}  # typed only on the diagonal, beside those for no link
WIDEST_LIST = 20
FEWEST_COUNTED = 3  # fewer numbers than this may count up by chance
FEWEST_SORTED = 5  # and fewer than this may be in order by chance


def is_value(cell: Any) -> bool:
    """Whether a cell can be a distance, or stand for a missing one."""
    if not isinstance(cell, str) or cells.is_number(cell):
        return True
    return (
        cells.plain(cell) in NO_LINK
        or cells.is_error(cell)
        or bool(re.match(r"\d+:\d\d", cell) or split_unit(cell)[1])
    )


def is_worded(line: Sequence[Any]) -> bool:
    return 2 * sum(not is_value(cell) for cell in line) > len(line)


def _whole_numbers(line: Sequence[Any]) -> list[int]:
    """The cells as integers, or nothing unless all of them are."""
    labels = [cells.label(cell) for cell in line]
    return [int(label) for label in labels] if all(label.isdecimal() for label in labels) else []


def _could_be_ids(line: Sequence[Any]) -> bool:
    return len(set(_whole_numbers(line))) == len(line)


def _is_sorted(line: Sequence[Any]) -> bool:
    return _could_be_ids(line) and all(a < b for a, b in pairwise(_whole_numbers(line)))


def counts_up(line: Sequence[Any], fewest: int = 1) -> bool:
    numbers = _whole_numbers(line)
    return len(numbers) >= fewest and all(b == a + 1 for a, b in pairwise(numbers))


def _has_idle_diagonal(block: Block, top: int = 0, left: int = 0) -> bool:
    """Whether the block is square without some leading lines, and has one mark all along its diagonal."""
    size = len(block) - top
    if size < 2 or size != len(block[0]) - left:
        return False
    marks = {cells.plain(cells.label(block[top + i][left + i])) for i in range(size)}
    mark = marks.pop()
    is_idle = mark in NO_LINK | SELF_MARKS or re.fullmatch(r"0[0.,:]*(e\+00)?|\d{3,}[0.,]*|1e\+?\d+", mark)
    return not marks and bool(is_idle)


def _names_the_sides(corner: Any) -> bool:
    text = cells.plain(corner)
    return text in NO_LINK or headers.is_known(text) or bool(re.search(r"[\\/]|\bid\b", text))


def _is_like(corner: Any, line: Sequence[Any]) -> bool:
    """Whether the corner is one of a series of labels, as S1 is of S2 and S3, or A of B and C."""
    first, *rest = (re.sub(r"\d+", "0", str(cell)) for cell in (corner, *line))
    if first == "":
        return False
    return set(rest) == {first} or (len(first) == 1 and str(line[0]) == chr(ord(first) + 1))


def labelled_sides(block: Block, file: str) -> Sides:
    """Which of the top row and the first column hold labels. The block's rows are of one length."""
    corner = block[0][0]
    top = block[0][1:]
    side = [row[0] for row in block[1:]]
    worded_top = is_worded(top)
    worded_side = is_worded(side)
    if worded_top and worded_side:
        return "both"
    if corner != "" and not worded_side and _has_idle_diagonal(block, top=1):
        return "top"
    if corner != "" and not worded_top and _has_idle_diagonal(block, left=1):
        return "side"
    sides: Sides | None
    if worded_top or worded_side:
        words, numbers = (top, side) if worded_top else (side, top)
        alone: Sides = "top" if worded_top else "side"
        if _is_like(corner, words):
            sides = alone
        elif is_value(corner) or _names_the_sides(corner) or _is_sorted(numbers):
            sides = "both"
        else:
            sides = None if _whole_numbers(numbers) else alone
    else:
        sides = _sides_of_numbers(block, corner, top, side)
    if sides is None:
        raise InputError(
            f"{file}: the top row or the first column could hold labels or distances. Say which of them hold "
            'labels, by adding labels = "both", "top", "side" or "none" to `distance`.'
        )
    return sides


def _sides_of_numbers(block: Block, corner: Any, top: Sequence[Any], side: Sequence[Any]) -> Sides | None:
    is_square = _has_idle_diagonal(block)
    if not cells.is_number(corner):
        has_words = not all(map(is_value, (*top, *side)))
        if has_words or (counts_up(top) and counts_up(side)):
            return "both"
        could_be_ids = _could_be_ids(top) and _could_be_ids(side)
        if is_square:
            return None if could_be_ids else "none"
        return "both" if could_be_ids and (corner == "" or _names_the_sides(corner)) else None
    counted = [counts_up(line, FEWEST_COUNTED) for line in (top, side)]
    alike = _whole_numbers(top) == _whole_numbers(side) and len(top) >= FEWEST_SORTED and _is_sorted(top)
    return None if alike or all(counted) or (any(counted) and not is_square) else "none"


def names_both_ends(block: Block) -> bool:
    """Whether the headers name an origin and a destination, and not just places that are called so."""
    labels = {cells.label(row[0]) for row in block[1:]}
    names = [name for name in block[0] if isinstance(name, str) and name not in labels]
    return len(block[0]) <= WIDEST_LIST and all(
        any(headers.fit(name, end) > headers.NOT_FIT for name in names) for end in ("from", "to")
    )


def is_list_of_pairs(block: Block, file: str) -> bool:
    """Whether each row is an origin, a destination and a distance."""
    header = block[0]
    body = block[1:]
    if not 3 <= len(header) <= WIDEST_LIST:
        return False
    origins, destinations = ([cells.label(row[at]) for row in body] for at in (0, 1))
    if names_both_ends(block):
        return True
    if len(header) > 3 or header[0] == "" or _has_idle_diagonal(block, top=1):
        return False
    repeats = len({*origins, cells.label(header[0])}) < len(block)
    if is_worded(destinations) or not is_value(header[2]):
        names_length = headers.fit(str(header[2]), "length") > headers.NOT_FIT
        return repeats and (is_worded(destinations) or names_length or _is_complete(origins, destinations))
    if len(block) <= 3 or not (repeats and _whole_numbers([cell for row in block for cell in row[:2]])):
        return False
    if _is_complete(*([cells.label(row[at]) for row in block] for at in (0, 1))):
        return True
    raise InputError(
        f"{file} could be a list of pairs, or a matrix of three columns. For pairs, give it as "
        'edges = { file = "..." } in place of `file`. For a matrix, add labels = "none" to `distance`, or '
        'labels = "top" if its first row holds labels.'
    )


def _is_complete(origins: list[str], destinations: list[str]) -> bool:
    """Whether each pair stands once, and they are all the pairs of two sets, or of one set."""
    pairs = set(zip(origins, destinations, strict=True))
    size = len({*origins, *destinations})
    apart = sum(a != b for a, b in pairs)
    is_product = len(pairs) == len(set(origins)) * len(set(destinations))
    return len(pairs) == len(origins) and (is_product or size * (size - 1) in (apart, 2 * apart))
