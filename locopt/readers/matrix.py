"""A matrix of distances, labelled by id along its top and its side."""

from __future__ import annotations

from dataclasses import replace
from itertools import product
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from scipy.sparse import csr_array
from scipy.sparse.csgraph import connected_components

from locopt.core.errors import InputError
from locopt.core.scores import Array
from locopt.core.text import Text, listed
from locopt.geo.places import Places
from locopt.readers import cells
from locopt.readers.grids import Grid, read_grid
from locopt.readers.layout import TOTAL, filled, is_note
from locopt.readers.sheet import Sheet


def read_matrix(
    data: Any, sheet_name: str | None, decimal: str | None = None, zeros: str | None = None
) -> tuple[Places, Places, Array]:
    """Row labels, column labels and distances. No link is infinite, and a place is at 0 from itself."""
    sheet = _find_matrix(read_grid(data, sheet_name)) if isinstance(data, Path) else _from_memory(data)
    sheet.decimal, sheet.chosen["id"] = decimal, 0
    rows, columns = sheet.labels(0), sheet.headers[1:]
    sheet.require(rows != "", 0, "")
    spelt = {cells.plain(label): label for label in rows}
    if len(spelt) == len(rows) and spelt.keys() == set(
        map(cells.plain, columns)
    ):  # alike but for case or width
        columns = [spelt[cells.plain(label)] for label in columns]
    for side, labels in (("row", rows), ("column", columns)):
        if repeated := sorted(set(pd.Index(labels)[pd.Index(labels).duplicated()])):
            hint = " For a list of pairs, use kind = 'roads' with `edges`." * (len(columns) < 4 < len(rows))
            raise InputError(f"{sheet.label}: the {side} label {listed(repeated)} stands twice.{hint}")
    values = np.column_stack([sheet.amounts(i + 1, np.inf, unlimited=True) for i in range(len(columns))])
    if len(units := set(sheet.units.values()) - {""}) > 1:
        raise InputError(f"{sheet.label}: the distances are in different units, {listed(sorted(units))}.")
    same = rows[:, None] == np.array(columns, dtype=object)
    if zeros == "missing":
        values[values == 0] = np.inf
    if set(rows) == set(columns):
        order = same.argmax(axis=1)
        values[:, order] = square = _mirrored(values[:, order], sheet, (np.inf,) if zeros else (np.inf, 0))
        if zeros is None:
            _refuse_zeros_for_links(square, sheet)
    values[same & np.isinf(values)] = 0
    sheet.chosen.clear()
    return replace(Places.labelled(rows), source=sheet.source("distance")), Places.labelled(columns), values


def _mirrored(square: Array, sheet: Sheet, fillers: tuple[float, ...]) -> Array:
    """A mileage chart fills one triangle and means both ways. The other is empty, or all zeros."""
    above = np.triu(np.ones(square.shape, bool), 1)
    for given, filler in product((above, above.T), fillers if len(square) > 2 else ()):
        if (square[given.T] == filler).all() and np.isfinite(square[given]).all() and square[given].any():
            sheet.notes.append(
                Text("One triangle is given, and holds both ways.", "仅给出三角部分，按对称矩阵处理。")
            )
            return np.where(given, square, square.T)
    return square


def _refuse_zeros_for_links(square: Array, sheet: Sheet) -> None:
    """Many zeros between places that are not one spot look like an adjacency matrix, where 0 is no road."""
    free = square == 0
    np.fill_diagonal(free, False)
    if len(square) > 3 and free.sum() >= 0.3 * len(square) * (len(square) - 1):
        spot = connected_components(csr_array(free), directed=False)[1]
        if ((spot[:, None] == spot) & (square > 0) & np.isfinite(square)).any():
            raise InputError(
                f"{sheet.label}: {free.sum():,} distances between different places are 0. "
                'Say zeros = "missing" if that means no link, or zeros = "free" if it is meant.'
            )


def _from_memory(data: Any) -> Sheet:
    frame = pd.DataFrame(data)
    if not isinstance(data, pd.DataFrame):
        frame = frame.rename(index=lambda i: i + 1, columns=lambda i: i + 1)
    columns = [column.astype(object).where(column.notna(), "").tolist() for _, column in frame.items()]
    headers = ["", *map(cells.label, frame.columns)]
    return Sheet("the matrix", headers, [list(frame.index), *columns], range(1, len(frame) + 1))


def _is_total(cell: Any) -> bool:
    return bool(TOTAL.fullmatch(cells.plain(cell)))


def _find_matrix(grid: Grid) -> Sheet:
    lines = [(number, row) for number, row in zip(grid.numbers, grid.rows, strict=True) if filled(row)]
    lines = [(number, row) for number, row in lines if not is_note(row)]
    widest = max((len(filled(row)) for _, row in lines), default=0)
    top = next((i for i, (_, row) in enumerate(lines) if len(filled(row)) > widest / 2 or widest <= 2), 0)
    top += widest <= 2 and bool(lines) and lines[top][1][0] != "" and len(filled(lines[top][1])) == 1
    if len(lines) < top + 2:
        raise InputError(f"{grid.label} holds no matrix.")
    header, body = lines[top][1], lines[top + 1 :]
    left = min(next(i for i, cell in enumerate(row) if cell != "") for _, row in body)
    if grid.delimiter and len(header) == max(len(row) for _, row in body) - 1 and header[left] != "":
        header = ["", *header]  # no corner cell was typed
    labels = [cells.label(cell) for cell in header[left + 1 :]]
    labels = labels[: labels.index("")] if "" in labels else labels
    known = set(labels)
    while body and len(filled(body[-1][1])) == 1 and cells.label(filled(body[-1][1])[0]) not in known:
        body.pop()
    body = [(number, row[left:]) for number, row in body if not _is_total(row[left])]
    if not body or not labels:
        raise InputError(f"{grid.label} holds no matrix.")
    if cells.is_number(header[left]):
        raise InputError(
            f"{grid.label}: the matrix has no labels. "
            "Put the ids along its top row and first column, and no number in the corner."
        )
    width = len(labels) + 1
    triangle = [len(row) for _, row in body] in ([i + 1 + k for i in range(len(body))] for k in (0, 1))
    for number, row in body:
        if (len(row) < width and not triangle) or (len(row) > width and cells.is_number(row[width])):
            raise InputError(
                f"{grid.label}, row {number} ({cells.label(row[0])}): "
                f"it has {len(row) - 1} distances, but the header has {len(labels)} labels."
            )
    rows = {cells.label(row[0]) for _, row in body}

    def is_remark(at: int) -> bool:
        shown = filled([row[at] for _, row in body if at < len(row)])
        return (
            labels[at - 1] not in rows
            and bool(shown)
            and not any(
                cells.is_number(cell) or cells.plain(cell) in (*cells.DASHES, "inf", "∞") for cell in shown
            )
        )

    kept = [i for i, label in enumerate(["", *labels]) if not _is_total(label) and not (i and is_remark(i))]
    if len(kept) < 2:
        raise InputError(f"{grid.label} holds no matrix.")
    columns = [[row[i] if i < len(row) else "" for _, row in body] for i in kept]
    headers = [["", *labels][i] for i in kept]
    return Sheet(grid.label, headers, columns, [number for number, _ in body], delimiter=grid.delimiter)
