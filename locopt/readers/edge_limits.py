"""The columns of a table of edges that limit their use. Each is used or asked about."""

from __future__ import annotations

import re
from collections.abc import Collection

import numpy as np

from locopt.core.errors import InputError
from locopt.core.scores import Array
from locopt.readers import cells
from locopt.readers.edge_vocabulary import (
    BACKWARD,
    BOTH,
    DIRECTIONS,
    FORWARD,
    NEITHER,
    NO,
    NOT_FOR_CARS,
    SAYS_CLASS,
    SAYS_CLOSED,
    SAYS_DIRECTION,
    SAYS_LIMIT,
    SAYS_NAME,
    SAYS_ONE_WAY,
    SAYS_OPEN,
    SAYS_STATE,
    SAYS_TWO_WAY,
    STATES,
    TELLING,
    YES,
)
from locopt.readers.osm_tags import PERMITS
from locopt.readers.phrases import words_of
from locopt.readers.questions import toml
from locopt.readers.sheet import Sheet

MOST_SHOWN = 12


def _values(sheet: Sheet, column: int) -> list[str]:
    labels = sheet.labels(column)
    spelt = {label: re.sub(r"(?<=[a-z])[ _-](?=[a-z])", "", cells.plain(label)) for label in set(labels)}
    return [spelt[label] for label in labels]


def _matching(sheet: Sheet, free: Collection[int], *patterns: re.Pattern[str]) -> list[int]:
    return [
        column
        for column in free
        if any(pattern.search(words_of(sheet.headers[column])) for pattern in patterns)
    ]


def says_direction(header: str) -> bool:
    return any(pattern.search(words_of(header)) for pattern in (SAYS_ONE_WAY, SAYS_TWO_WAY))


def _ignoring(sheet: Sheet, column: int) -> str:
    return f"ignore = {toml([sheet.headers[column]])}"


def find_limits(sheet: Sheet, settled: Collection[int], keys: Collection[str]) -> None:
    """Choose the columns for those of `oneway` and `closed` that are among `keys`, and ask about other limits."""
    for key, meanings, patterns in (
        ("oneway", DIRECTIONS, (SAYS_ONE_WAY, SAYS_TWO_WAY, SAYS_DIRECTION)),
        ("closed", STATES, (SAYS_CLOSED, SAYS_OPEN, SAYS_STATE)),
    ):
        free = [
            at for at in range(len(sheet.headers)) if at not in settled and at not in sheet.chosen.values()
        ]
        found = _matching(sheet, free, *patterns) or [at for at in free if _says_only(sheet, at, meanings)]
        if key in keys and len(found) > 1:
            options = " or ".join(repr(sheet.headers[column]) for column in found)
            raise InputError(
                f"{sheet.label}: {options} could say which edges are {key}. "
                f'Say which, as in edges = {{ file = "...", {key} = "{sheet.headers[found[0]]}" }}.'
            )
        if key in keys and found:
            sheet.chosen[key] = found[0]
        settled = [*settled, *found]
    free = [at for at in range(len(sheet.headers)) if at not in settled and at not in sheet.chosen.values()]
    for column in free:
        if _looks_like_a_limit(sheet, column):
            raise InputError(
                f"{sheet.label}: column {sheet.headers[column]!r} looks like a limit on the edges' use. "
                f"{_filter_or_ignore(sheet, column)}"
            )


def _says_only(sheet: Sheet, column: int, meanings: Collection[str]) -> bool:
    """Whether a column is all words for directions or states, which need no header to be understood."""
    if not any(TELLING.search(cells.plain(cell)) for cell in _texts(sheet, column)):
        return False
    return set(_values(sheet, column)) <= set(meanings)


def _texts(sheet: Sheet, column: int) -> set[str]:
    return {cell for cell in sheet.columns[column] if type(cell) is str and not cell[-1:].isdigit()}


def _looks_like_a_limit(sheet: Sheet, column: int) -> bool:
    header = words_of(sheet.headers[column])
    texts = set(map(cells.plain, _texts(sheet, column)))
    if SAYS_LIMIT.search(header):
        values = set(_values(sheet, column))
        return len(values) > 1 and not (header == "access" and values <= {"", *PERMITS})
    if SAYS_CLASS.search(header) and texts & NOT_FOR_CARS and texts - NOT_FOR_CARS:
        return True
    return not SAYS_NAME.search(header) and any(map(TELLING.search, texts))


def _filter_or_ignore(sheet: Sheet, column: int) -> str:
    held = list(dict.fromkeys(sheet.labels(column)))
    choice = toml({sheet.headers[column]: held[:MOST_SHOWN]})
    if len(held) > MOST_SHOWN:  # pasted whole, a part of the values would drop the other rows
        choice = choice.removesuffix("] }") + ", ...] }"
    return (
        'In edges = { file = "...", ... }, list only the values of the usable rows in '
        f"where = {choice}, or say {_ignoring(sheet, column)}."
    )


def directions(sheet: Sheet, column: int) -> Array:
    """BOTH, FORWARD, BACKWARD or NEITHER for each row."""
    header = words_of(sheet.headers[column])
    values = _values(sheet, column)
    meanings = DIRECTIONS | dict.fromkeys(YES, FORWARD) | dict.fromkeys(NO, BOTH)
    says_two_way = SAYS_TWO_WAY.search(header)
    says_one_way = SAYS_ONE_WAY.search(header)
    if says_two_way and not says_one_way:
        meanings |= dict.fromkeys(YES, BOTH) | dict.fromkeys(NO, FORWARD)
    elif "b" in values:  # Geofabrik's both, from and to
        meanings |= {"f": FORWARD, "t": BACKWARD}
    if {"ft", "tf"} & set(values):  # ArcGIS, where N is no travel
        meanings |= {"n": NEITHER}
    is_known = np.array([value in meanings for value in values])
    sheet.require(
        is_known,
        column,
        "should be yes, no, or -1 for against the edge's direction. "
        f'If the column means something else, say edges = {{ file = "...", {_ignoring(sheet, column)} }}',
    )
    return np.array([meanings[value] for value in values])


def closures(sheet: Sheet, column: int, is_named: bool) -> Array:
    """Whether each row is closed. Under a header such as `status`, a bare yes or 1 could mean either."""
    header = words_of(sheet.headers[column])
    values = _values(sheet, column)
    meanings = dict(STATES)
    if SAYS_OPEN.search(header) and not SAYS_CLOSED.search(header):
        meanings |= dict.fromkeys(YES, False) | dict.fromkeys(NO, True)
        if not set(NO) & set(values) and set(YES) & set(values):  # an empty cell may be the way to say no
            del meanings[""]
    elif SAYS_CLOSED.search(header) or is_named:
        meanings |= dict.fromkeys((*YES, "x", "×"), True) | dict.fromkeys(NO, False)
    unclear = [row for row, value in enumerate(values) if value not in meanings]
    if unclear and (is_named or len(set(values)) > 1):
        doubt = sheet.error(unclear[0], column, "does not say whether the edge is open or closed")
        raise InputError(f"{doubt} {_filter_or_ignore(sheet, column)}")
    return np.array([meanings.get(value, False) for value in values])


def refuse_arcs_as_edges(sheet: Sheet, ends: Array, lengths: Array, ids: Array) -> None:
    """Ask for `oneway` if a table that does not state directions looks like a list of one-way arcs."""
    size = len(ids)
    order = np.lexsort((lengths, ends @ [size, 1]))
    order = order[ends[order, 0] != ends[order, 1]]
    arcs, first = np.unique(ends[order] @ [size, 1], return_index=True)
    rows = order[first]  # the shortest of each arc's repeats
    reverse = np.searchsorted(arcs, ends[rows] @ [1, size]).clip(max=len(arcs) - 1)
    has_reverse = arcs[reverse] == ends[rows] @ [1, size]
    is_unlike = has_reverse & ~np.isclose(lengths[rows], lengths[rows[reverse]], rtol=1e-6, atol=0)
    if is_unlike.any():
        row, other = sorted((rows[is_unlike.argmax()], rows[reverse[is_unlike.argmax()]]))
        fault = (
            f"rows {sheet.numbers[row]} and {sheet.numbers[other]}: {{}} to {{}} differs from the way back"
        )
    elif len(arcs) / 2 < has_reverse.sum() < len(arcs):
        row = rows[has_reverse.argmin()]
        fault = f"row {sheet.numbers[row]}: most pairs are listed both ways, but not {{}} to {{}}"
    else:
        return
    raise InputError(
        f"{sheet.label}, {fault.format(*ids[ends[row]])}. If each row holds for one direction, say "
        'edges = { file = "...", oneway = true }. With oneway = false, the shortest holds both ways.'
    )
