"""A road network from a table of edges or a layer of lines."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Annotated

import numpy as np
import pandas as pd
import shapely
from pydantic import BeforeValidator, Field

from locopt.core.errors import InputError, check_size
from locopt.core.options import as_list
from locopt.core.scores import Array
from locopt.geo.network import Network
from locopt.geo.places import Places
from locopt.geo.systems import Frame
from locopt.readers import cells, edge_limits, units, wording
from locopt.readers.coordinates import layer_system
from locopt.readers.edge_vocabulary import BACKWARD, BOTH, FORWARD, NEITHER
from locopt.readers.measures import read_measure
from locopt.readers.sheet import Sheet
from locopt.readers.sources import DataSource

MOST_EDGES = 5_000_000
LONGEST_CODE = 3  # in labels this short, such as a1 and A1, the case may be meant
TRAVEL = re.compile(r"duration|(travel|driv(e|ing))[ _]?time|用时|耗时|时长|路程")


@dataclass(frozen=True)
class Edges:
    """A network as read. `length_unit` is None where its lengths were measured on the coordinates."""

    network: Network
    length_unit: str | None = None
    speeds: Array | None = None
    speed_unit: str = ""


class EdgeSource(DataSource):
    """A table of edges or a layer of lines. Each key names a column; `oneway` may also be true or false."""

    start: str | None = Field(None, alias="from")
    to: str | None = None
    length: str | None = None
    oneway: bool | str | None = None
    closed: bool | str | None = None
    ignore: Annotated[tuple[str, ...], BeforeValidator(as_list)] = ()

    def read(self, speed: str | None = None, are_pairs: bool = False) -> Sheet:
        """The table, with its columns chosen. `speed` names the column of speeds."""
        if self.closed is True:
            raise InputError("closed should name a column, or be false.")
        sheet = self.open("edges")
        check_size(f"{sheet.label}, edges", len(sheet), MOST_EDGES)
        self.choose_columns(sheet, speed, are_pairs)
        return sheet

    def choose_columns(self, sheet: Sheet, speed: str | None = None, are_pairs: bool = False) -> None:
        """If the rows `are_pairs` of a matrix, three columns are in the usual order whatever their headers."""
        named = {"from": self.start, "to": self.to, "length": self.length, "speed": speed}
        for key, name in (named | {"oneway": self.oneway, "closed": self.closed}).items():
            if isinstance(name, str):
                sheet.chosen[key] = sheet.named(key, name)
        ignored = [sheet.named("ignore", name) for name in self.ignore]
        if sheet.shapes is None or are_pairs or "from" in sheet.chosen:
            _choose_ends_and_length(sheet, ignored, are_pairs)
        filtered = [sheet.named("where", name) for name in self.where]
        unsaid = [key for key in ("oneway", "closed") if getattr(self, key) is None]
        # `where` settles a column, but the directions of the rows that it keeps still hold.
        filtered = [column for column in filtered if not edge_limits.says_direction(sheet.headers[column])]
        edge_limits.find_limits(sheet, [*ignored, *filtered], unsaid)

    def directions(self, sheet: Sheet) -> Array:
        """For each row, BOTH, FORWARD, BACKWARD, or NEITHER if it is closed."""
        found = np.full(len(sheet), FORWARD if self.oneway is True else BOTH)
        if "oneway" in sheet.chosen:
            found = edge_limits.directions(sheet, sheet.chosen["oneway"])
        if "closed" in sheet.chosen:
            found[edge_limits.closures(sheet, sheet.chosen["closed"], self.closed is not None)] = NEITHER
        if closed := int((found == NEITHER).sum()):
            sheet.notes.append(wording.CLOSED_EDGES.format(closed))
        return found

    def states_directions(self, sheet: Sheet) -> bool:
        return self.oneway is not None or "oneway" in sheet.chosen

    def from_table(self, sheet: Sheet, nodes: Places | None) -> tuple[Edges, Places]:
        """The network and its nodes. Without `nodes`, they are whatever the edges name."""
        sides = [sheet.labels(sheet.chosen[key]) for key in ("from", "to")]
        if nodes is None:
            labels = set(np.concatenate(sides)) - {""}
            refuse_two_spellings(sheet, labels, ", or list both in `nodes`")
            nodes = Places.labelled(sorted(labels, key=lambda label: (len(label), label)))
        ends = np.column_stack([pd.Index(nodes.ids).get_indexer(side) for side in sides])
        for key, found in zip(("from", "to"), ends.T, strict=True):
            sheet.require(found >= 0, sheet.chosen[key], f"is no node of {nodes.label}")
        network = Network.of_edges(len(nodes), ends, nodes.xy, nodes.system.geographic)
        direction = self.directions(sheet)
        if "length" in sheet.chosen:
            blank = np.where(direction == NEITHER, np.inf, np.nan)
            length, unit = read_measure(sheet, sheet.chosen["length"], blank, unlimited=True)
        elif nodes.xy is not None:
            length = network.spans
            unit = None
        else:
            raise InputError(
                f'{sheet.label}: name the column of `length`, as in edges = {{ file = "...", length = "..." }}, '
                "or give `nodes` with coordinates."
            )
        speeds, speed_unit = _speeds(sheet, direction)
        length = np.where(direction == NEITHER, np.inf, length)
        if not self.states_directions(sheet):
            edge_limits.refuse_arcs_as_edges(
                sheet, ends, length if speeds is None else length / speeds, nodes.ids
            )
        return Edges(_directed(replace(network, length=length), direction), unit, speeds, speed_unit), nodes

    def from_lines(self, sheet: Sheet, frame: Frame) -> Edges:
        """Lengths are measured on the lines unless a column is named."""
        direction = self.directions(sheet)
        parts, row = shapely.get_parts(sheet.shapes, return_index=True)
        is_road = (
            (shapely.get_dimensions(parts) == 1) & (shapely.length(parts) > 0) & (direction[row] != NEITHER)
        )
        if not is_road.any():
            raise InputError(f"{sheet.label} holds no lines that are open, so it is no road network.")
        check_size(f"{sheet.label}, edges", shapely.get_num_coordinates(parts).sum(), MOST_EDGES)
        system = layer_system(sheet)
        lines = shapely.transform(parts[is_road], lambda xy: frame.adopt(xy, system, sheet.label))
        network, line = Network.of_lines(lines, frame.geographic)
        rows = row[is_road][line]
        unit = None
        if "length" in sheet.chosen:
            length, unit = read_measure(
                sheet, sheet.chosen["length"], np.where(direction == NEITHER, 0, np.nan)
            )
            shares = network.length / np.bincount(rows, network.length)[rows]
            network = replace(network, length=length[rows] * shares)
        speeds, speed_unit = _speeds(sheet, direction)
        return Edges(
            _directed(network, direction[rows]), unit, None if speeds is None else speeds[rows], speed_unit
        )


def _choose_ends_and_length(sheet: Sheet, ignored: list[int], are_pairs: bool) -> None:
    def free(columns: list[int]) -> list[int]:
        return [column for column in columns if column not in ignored and column not in sheet.chosen.values()]

    has_no_header = sheet.headers in (["1", "2"], ["1", "2", "3"])
    is_in_order = set(sheet.candidates("from")) <= {0} and set(sheet.candidates("to")) <= {1}
    is_bare_pairs = are_pairs and len(sheet.headers) == 3 and sheet.chosen.get("length", 2) == 2
    if not sheet.chosen.keys() & {"from", "to"} and (has_no_header or (is_bare_pairs and is_in_order)):
        sheet.chosen = (
            dict(zip(("from", "to", "length"), range(len(sheet.headers)), strict=False)) | sheet.chosen
        )
    for key in ("from", "to", "length"):
        if key in sheet.chosen:
            continue
        found = free(sheet.candidates(key))
        if key == "length" and not found:
            found = [at for at in free(list(range(len(sheet.headers)))) if _is_measure(sheet.headers[at])]
        if key == "length" and not found and are_pairs and len(sheet.headers) == 3:
            found = free([0, 1, 2])
        if len(found) > 1:
            options = " or ".join(repr(sheet.headers[column]) for column in found)
            raise InputError(
                f"{sheet.label}: {options} could be the edges' `{key}`. "
                f'Say which, as in edges = {{ file = "...", {key} = "{sheet.headers[found[0]]}" }}.'
            )
        if found:
            sheet.chosen[key] = found[0]
    if not {"from", "to"} <= sheet.chosen.keys():
        raise InputError(
            f"{sheet.label}: which of {', '.join(sheet.headers)} are an edge's ends? "
            'Say, as in edges = { file = "...", from = "...", to = "..." }.'
        )


def _is_measure(header: str) -> bool:
    """Whether a header is a bare unit such as `miles`, or names a travel time."""
    bare_unit = len(header) > 1 and units.dimension(header) in ("length", "time")
    return bare_unit or bool(TRAVEL.search(cells.plain(header)))


def refuse_two_spellings(sheet: Sheet, labels: Iterable[str], advice: str = "") -> None:
    """Names that differ only in case, width or spacing would be two places, and links would be lost."""
    seen: dict[str, str] = {}
    for label in sorted(labels):
        name = re.sub(r"(?<!\d)\s|\s(?!\d)|\.$", "", unicodedata.normalize("NFKC", label))
        if len(name) > LONGEST_CODE:
            name = name.casefold()
        if (other := seen.setdefault(name, label)) != label:
            raise InputError(
                f"{sheet.label}: {other!r} and {label!r} may be one place. Spell them alike{advice}."
            )


def _speeds(sheet: Sheet, direction: Array) -> tuple[Array | None, str]:
    if "speed" not in sheet.chosen:
        return None, ""
    column = sheet.chosen["speed"]
    is_closed = direction == NEITHER
    speeds, unit = read_measure(sheet, column, np.where(is_closed, 1, np.nan))
    sheet.require((speeds > 0) | is_closed, column, "is no speed")
    if unit and units.dimension(unit) != "speed":
        raise InputError(f"{sheet.label}: column {sheet.headers[column]!r} is in {unit}, which is no speed.")
    return np.where(is_closed, speeds.max() or 1, speeds), unit


def _directed(network: Network, direction: Array) -> Network:
    ends = np.where(direction[:, None] == BACKWARD, network.ends[:, ::-1], network.ends)
    return replace(network, ends=ends, oneway=direction != BOTH)


def with_junctions(network: Network, sheet: Sheet, flat: bool) -> Network:
    """Lines meet where one ends on another. With `flat`, every crossing is a junction too."""
    network = network.with_touching_ends_joined()
    pairs, spots = network.crossings()
    if flat:
        network, nodes = network.with_nodes(spots)
        return network.cut(pairs.ravel(), nodes.repeat(2))
    if len(pairs):
        sheet.notes.append(wording.BRIDGES.format(len(pairs)))
    return network
