"""The columns of a table of edges that limit their use. Each is used or asked about."""

from __future__ import annotations

import re
from collections.abc import Collection

import numpy as np

from locopt.core.errors import InputError
from locopt.core.scores import Array
from locopt.readers import cells
from locopt.readers.osm_tags import PERMITS
from locopt.readers.questions import toml
from locopt.readers.sheet import Sheet

BOTH = 0
FORWARD = 1
BACKWARD = -1
NEITHER = 2
YES = ("1", "yes", "y", "true", "是", "√", "✓")
NO = ("0", "no", "n", "false", "否")
# Values that mean the same whichever way round their header asks.
DIRECTIONS = (
    dict.fromkeys(["", "b", "both", "twoway", "bidirectional", "<->", "↔", "双向", "双行"], BOTH)
    | dict.fromkeys(["ft", "oneway", "forward", "->", "→", "单向", "单行", "单行道", "正向"], FORWARD)
    | dict.fromkeys(["-1", "tf", "reverse", "backward", "<-", "←", "反向", "逆向"], BACKWARD)
)
STATES = dict.fromkeys(
    ["", "open", "normal", "ok", "正常", "畅通", "开放", "通行", "可通行"], False
) | dict.fromkeys(
    ["closed", "blocked", "封闭", "关闭", "中断", "封路", "禁行", "阻断", "损毁", "不可通行", "禁止通行"],
    True,
)

# Headers, as `_words` spells them.
SAYS_ONE_WAY = re.compile(r"\b(one ?way|directed|unidirectional)\b|单向|单行|有向")
SAYS_TWO_WAY = re.compile(r"\b(two ?way|both ?ways|bidirectional|undirected)\b|双向|双行")
SAYS_DIRECTION = re.compile(r"\b(direction|dir)\b|方向")
SAYS_CLOSED = re.compile(
    r"\b(closed|closure|blocked|impassable|disabled|flooded|damaged|destroyed)\b|封闭|关闭|中断|封路|禁行|阻断|损毁|不可通行"
)
SAYS_OPEN = re.compile(
    r"\b(open|passable|active|enabled|available|usable)\b|可通行|[能是]否通行|开放|可用|连通"
)
SAYS_STATE = re.compile(r"\b(status|condition)\b|状态|路况")
SAYS_LIMIT = re.compile(
    r"\b(access|vehicles?|trucks?|hgv|cars?|motorcar|modes?|allowed|restrict\w*|forbidden|banned|barrier|"
    r"clearance|capacity|max ?(height|weight|width|load|length)|(height|weight|width|load) limit|"
    r"(reverse|return|back|backward) (cost|length|distance|time)|(cost|length|distance|time) (back|reverse))\b|"
    r"限[高重宽行载]|承重|载重|车型|车辆|货车|通行(能力|限制|权)|允许|禁止|容量|反向|返程|逆向"
)
SAYS_NAME = re.compile(r"name|名")
TELLING = re.compile(
    r"\b(one[ _-]?way|closed|blocked)\b|单行|单向|封闭|中断|禁行"
)  # in a cell, under any header
MOST_SHOWN = 12
SAYS_CLASS = re.compile(r"\b(highway|fclass|class|type)\b|类型|类别|等级")
NOT_FOR_CARS = {
    "footway", "footpath", "path", "steps", "cycleway", "bridleway", "pedestrian", "construction", "proposed",
    "rail", "railway", "人行道", "步行街", "步道", "铁路",
}  # fmt: skip


def _words(header: str) -> str:
    return re.sub(r"[_\-]+", " ", cells.plain(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", header)))


def _values(sheet: Sheet, column: int) -> list[str]:
    labels = sheet.labels(column)
    spelt = {label: re.sub(r"(?<=[a-z])[ _-](?=[a-z])", "", cells.plain(label)) for label in set(labels)}
    return [spelt[label] for label in labels]


def _matching(sheet: Sheet, free: Collection[int], *patterns: re.Pattern[str]) -> list[int]:
    return [
        column
        for column in free
        if any(pattern.search(_words(sheet.headers[column])) for pattern in patterns)
    ]


def says_direction(header: str) -> bool:
    return any(pattern.search(_words(header)) for pattern in (SAYS_ONE_WAY, SAYS_TWO_WAY))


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
    header = _words(sheet.headers[column])
    texts = set(map(cells.plain, _texts(sheet, column)))
    if SAYS_LIMIT.search(header):
        values = set(_values(sheet, column))
        return len(values) > 1 and not (header == "access" and values <= {"", *PERMITS})
    if SAYS_CLASS.search(header) and texts & NOT_FOR_CARS and texts - NOT_FOR_CARS:
        return True
    return not SAYS_NAME.search(header) and any(map(TELLING.search, texts))


def _filter_or_ignore(sheet: Sheet, column: int) -> str:
    held = list(dict.fromkeys(sheet.labels(column)))[:MOST_SHOWN]
    return (
        'In edges = { file = "...", ... }, list only the values of the usable rows in '
        f"where = {toml({sheet.headers[column]: held})}, or say {_ignoring(sheet, column)}."
    )


def directions(sheet: Sheet, column: int) -> Array:
    """BOTH, FORWARD, BACKWARD or NEITHER for each row."""
    header = _words(sheet.headers[column])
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
    header = _words(sheet.headers[column])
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
