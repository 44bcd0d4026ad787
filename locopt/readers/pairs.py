"""A matrix in long form: a row for each origin and destination."""

from __future__ import annotations

import numpy as np
import pandas as pd

from locopt.core.errors import InputError, check_size
from locopt.core.scores import Array
from locopt.core.text import figure
from locopt.readers import wording
from locopt.readers.edge_vocabulary import BACKWARD, BOTH, FORWARD, NEITHER
from locopt.readers.grids import MOST_CELLS
from locopt.readers.matrix import Matrix, blank_no_links
from locopt.readers.measures import read_measure
from locopt.readers.roads import EdgeSource, refuse_two_spellings
from locopt.readers.sheet import Sheet


def read_pairs(sheet: Sheet, source: EdgeSource, as_edges: bool) -> Matrix:
    """The matrix of a table whose columns are chosen. A pair that is not listed has no link.

    `as_edges` tells whether the user gave it as `edges` or as `file`, which decides the keys that settle a doubt.
    """
    if not {"from", "to", "length"} <= sheet.chosen.keys():
        raise InputError(
            f"{sheet.label}: which of {', '.join(sheet.headers)} are the pairs and their distances? "
            'Say, as in edges = { file = "...", from = "...", to = "...", length = "..." }.'
        )
    origins, destinations = (sheet.labels(sheet.chosen[key]) for key in ("from", "to"))
    sheet.require(origins != "", sheet.chosen["from"], "")
    sheet.require(destinations != "", sheet.chosen["to"], "")
    blank_no_links(sheet.columns[sheet.chosen["length"]])
    lengths, unit = read_measure(sheet, sheet.chosen["length"], blank=np.inf, unlimited=True)
    direction = source.directions(sheet)
    lengths = np.where(direction == NEITHER, np.inf, lengths)

    rows = pd.unique(origins)
    columns = pd.unique(destinations)
    every = pd.unique(np.r_[origins, destinations])
    refuse_two_spellings(sheet, every)
    if source.states_directions(sheet):
        is_one_set = len(every) < len(rows) + len(columns) or bool((direction != FORWARD).any())
    else:
        way, is_one_set = _implied_direction(sheet, origins, destinations, lengths, as_edges)
        direction[direction != NEITHER] = way
    if is_one_set or len(rows) == len(columns) == len(every):
        rows = columns = every
    check_size(f"{sheet.label}, origins times destinations", len(rows) * len(columns), MOST_CELLS)

    ahead = np.flatnonzero(direction != BACKWARD)
    back = np.flatnonzero(np.isin(direction, (BOTH, BACKWARD)))
    row = pd.Index(rows).get_indexer(np.r_[origins[ahead], destinations[back]])
    column = pd.Index(columns).get_indexer(np.r_[destinations[ahead], origins[back]])
    listed_in = np.r_[ahead, back]
    values = np.full((len(rows), len(columns)), np.inf)
    np.minimum.at(values, (row, column), lengths[listed_in])
    _refuse_two_distances(sheet, listed_in, values[row, column], lengths, origins, destinations)
    return Matrix(sheet=sheet, rows=rows, columns=columns, values=values, unit=unit)


def _implied_direction(
    sheet: Sheet, origins: Array, destinations: Array, lengths: Array, as_edges: bool
) -> tuple[int, bool]:
    """Whether each row holds for BOTH ways or only FORWARD, and whether both ends are of one set of places."""
    codes, every = pd.factorize(np.r_[origins, destinations])
    start, end = codes.reshape(2, -1)
    starts = np.unique(start)
    ends = np.unique(end)
    if len(every) == len(starts) + len(ends):
        return FORWARD, False
    is_self = start == end
    pairs = np.unique((start * len(every) + end)[~is_self])
    both_ways = np.isin(pairs % len(every) * len(every) + pairs // len(every), pairs)
    is_triangle = not both_ways.any() and 2 * len(pairs) == len(every) * (len(every) - 1)
    # Customer 1 may be some way from site 1, where the two are numbered apart.
    are_numbered_apart = ((lengths[is_self] > 0) & np.isfinite(lengths[is_self])).any() and len(
        starts
    ) != len(ends)
    if is_triangle and not are_numbered_apart:
        sheet.notes.append(wording.PAIRS_HOLD_BOTH_WAYS)
        return BOTH, True
    is_full = len(pairs) == len(starts) * len(ends) - len(np.intersect1d(starts, ends))
    if is_full or are_numbered_apart:
        return FORWARD, False
    if both_ways.mean() <= 0.5:
        both, one = (
            ("oneway = false in `edges`", "oneway = true")
            if as_edges
            else ("symmetric = true in `distance`", "symmetric = false")
        )
        origin, destination = every[list(divmod(pairs[both_ways.argmin()], len(every)))]
        raise InputError(
            f"{sheet.label} lists {origin} to {destination}, but not the way back. Say {both} if a row holds "
            f"both ways, or {one} if not. "
            'For shortest paths over these links, use kind = "roads".'
        )
    return FORWARD, True


def _refuse_two_distances(
    sheet: Sheet, listed_in: Array, least: Array, lengths: Array, origins: Array, destinations: Array
) -> None:
    differs = ~np.isclose(least, lengths[listed_in], rtol=1e-9, atol=0)
    if differs.any():
        row = listed_in[differs.argmax()]
        raise InputError(
            f"{sheet.label}, row {sheet.numbers[row]}: {origins[row]} to {destinations[row]} is "
            f"{figure(lengths[row])} here, but {figure(least[differs.argmax()])} in another row. Remove one, or "
            'choose rows with edges = { file = "...", where = { ... } } in place of `file`.'
        )
