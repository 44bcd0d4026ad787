"""Further tables that hold more columns of the same ids."""

from __future__ import annotations

from collections import defaultdict

from locopt.core.errors import InputError
from locopt.core.text import listed
from locopt.readers import cells, wording
from locopt.readers.sheet import Sheet
from locopt.readers.sources import DataSource

NO_ROW = -1


class JoinSource(DataSource):
    """A table whose `id` column holds the ids of the table that it joins."""

    id: str | None = None


def _key_columns(sheet: Sheet, own_id: str | None, other: Sheet, other_id: str | None) -> tuple[int, int]:
    """The two columns that hold the same ids: those named, or else the pair that shares the most."""

    def options(table: Sheet, name: str | None, partner: Sheet) -> list[int]:
        shared = {cells.plain(header) for header in partner.headers}
        if name is not None:
            return [table.named("id", name)]
        labels = [*table.candidates("id"), *table.candidates("name"), *table.candidates("node")]
        alike = [at for at in labels if cells.plain(table.headers[at]) in shared]
        return alike or labels or [0]

    def overlap(pair: tuple[int, int]) -> int:
        return len(set(sheet.labels(pair[0])) & set(other.labels(pair[1])) - {""})

    if other_id is None and own_id in other.headers:
        other_id = own_id
    pairs = [
        (ours, theirs) for ours in options(sheet, own_id, other) for theirs in options(other, other_id, sheet)
    ]
    best = max(pairs, key=overlap)
    if not overlap(best):
        raise InputError(
            f"{other.label}: its {other.headers[best[1]]!r} holds none of the ids in {sheet.label}'s "
            f"{sheet.headers[best[0]]!r}. Give each table its `id`, the column that they share."
        )
    return best


def _has_positions(sheet: Sheet) -> bool:
    return sheet.shapes is not None or any(map(sheet.candidates, ("lon", "x", "point")))


def join(sheet: Sheet, own_id: str | None, other: Sheet, other_id: str | None) -> None:
    """Add the other table's columns to a sheet. A row with several matches there becomes several rows."""
    ours, theirs = _key_columns(sheet, own_id, other, other_id)
    ids = sheet.labels(ours)
    other_ids = other.labels(theirs)
    if _has_positions(sheet) or not _has_positions(other):  # a list of addresses may hold more than is needed
        known = set(ids)
        for row in (row for row, place in enumerate(other_ids) if place not in known or not place):
            raise other.error(
                row, theirs, f"is no id in {sheet.label}. Correct it, or leave it out with `where`"
            )
    rows_of: dict[str, list[int]] = defaultdict(list)
    for row, place in enumerate(other_ids):
        rows_of[place].append(row)
    if len(set(ids)) < len(ids):  # orders on both sides would multiply
        for rows in (rows for rows in rows_of.values() if len(rows) > 1):
            raise other.error(
                rows[1], theirs, f"is the id of an earlier row too, and ids repeat in {sheet.label}"
            )
    pairs = [(row, match) for row, place in enumerate(ids) for match in rows_of.get(place, [NO_ROW])]
    sheet.take([row for row, _ in pairs])
    matches = [match for _, match in pairs]
    places = [
        f"{other.label}, which lacks this id" if row == NO_ROW else f"{other.label}, row {other.numbers[row]}"
        for row in matches
    ]
    for column, header in enumerate(other.headers):
        added = ["" if row == NO_ROW else other.columns[column][row] for row in matches]
        if column == theirs or (header in sheet.headers and _says_the_same(sheet, header, added)):
            continue
        sheet.joined[len(sheet.headers)] = places
        sheet.headers.append(f"{header} (2)" if header in sheet.headers else header)
        sheet.columns.append(added)
        sheet.marks[len(sheet.headers) - 1] = other.decimal_mark(column)
    if sheet.shapes is None and other.shapes is not None:
        if NO_ROW in matches:
            raise sheet.error(matches.index(NO_ROW), ours, f"is no id in {other.label}")
        sheet.shapes = other.shapes[matches]
    sheet.system = sheet.system or other.system
    note = wording.JOINED.format(other.label, sheet.headers[ours])
    sheet.notes += [note, *other.notes]
    if unmatched := [ids[row] for row, match in pairs if match == NO_ROW]:
        sheet.notes.append(wording.JOIN_LACKS.format(listed(unmatched)))


def _says_the_same(sheet: Sheet, header: str, added: list[object]) -> bool:
    held = sheet.columns[sheet.headers.index(header)]
    return all(
        new == "" or cells.label(new) == cells.label(old) for old, new in zip(held, added, strict=True)
    )
