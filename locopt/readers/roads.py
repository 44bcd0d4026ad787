"""A road network from a table of edges, a line layer or an OpenStreetMap extract."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
import shapely
from pydantic import Field

from locopt.core.errors import InputError, check_size
from locopt.core.scores import Array
from locopt.core.text import Text
from locopt.geo.network import Network
from locopt.geo.places import Places
from locopt.geo.systems import Frame
from locopt.readers import cells, osm
from locopt.readers.coordinates import layer_system
from locopt.readers.sheet import Sheet
from locopt.readers.sources import DataSource

MOST_EDGES = 5_000_000
FRAGMENT = 100  # an extract's border cuts off pieces. No place joins one with fewer nodes than this
DIRECTIONS = (
    dict.fromkeys(["", "0", "no", "n", "false", "b", "both", "否", "双向", "双行"], 0)
    | dict.fromkeys(["1", "yes", "y", "true", "ft", "是", "单向", "单行"], 1)
    | dict.fromkeys(["-1", "reverse", "tf", "反向"], -1)
)


class EdgeSource(DataSource):
    """A table of edges or a layer of lines. Each key names a column; `oneway` may also be true or false."""

    start: str | None = Field(None, alias="from")
    to: str | None = None
    length: str | None = None
    oneway: bool | str | None = None

    @property
    def is_extract(self) -> bool:
        return isinstance(self.file, Path) and self.file.suffix.lower() in osm.SUFFIXES

    def sheet_of_roads(self) -> Sheet:
        if self.is_extract:
            self.only_with(False, "a table or a layer", "sheet", "crs", "decimal")
            sheet = osm.read_osm(self.file)
            sheet.keep_where(self.where)
        else:
            sheet = self.open("edges")
        check_size(f"{sheet.label}, edges", len(sheet), MOST_EDGES)
        for key, name in (
            ("from", self.start),
            ("to", self.to),
            ("length", self.length),
            ("oneway", self.oneway),
        ):
            if isinstance(name, str):
                sheet.choose(key, name)
        return sheet

    def _directions(self, sheet: Sheet) -> Array:
        if isinstance(self.oneway, bool):
            return np.full(len(sheet), int(self.oneway))
        if (column := _column(sheet, "oneway")) is None:
            return np.zeros(len(sheet), int)
        found = np.array([DIRECTIONS.get(cells.plain(label), 2) for label in sheet.labels(column)])
        sheet.require(found != 2, column, "should be yes, no, or -1 for against the edge's direction")
        return found

    def _directed(self, network: Network, sheet: Sheet, rows: Array, speed: str | None) -> Network:
        """With each edge's direction, and with minutes for lengths where a column gives speeds."""
        direction, length = self._directions(sheet)[rows], network.length
        if speed is not None:
            sheet.chosen["speed"] = column = sheet.named("speed", speed)
            sheet.require((speeds := sheet.amounts(column)) > 0, column, "is no speed")
            length = 60 * length / speeds[rows]
        ends = np.where(direction[:, None] < 0, network.ends[:, ::-1], network.ends)
        return replace(network, ends=ends, length=length, oneway=direction != 0)

    def from_table(self, sheet: Sheet, nodes: Places | None, speed: str | None) -> tuple[Network, Places]:
        """The network and its nodes. Without `nodes`, they are whatever the edges name."""
        columns = [_column(sheet, "from"), _column(sheet, "to")]
        if columns == [None, None] and sheet.headers in (["1", "2"], ["1", "2", "3"]):
            sheet.chosen |= dict(zip(("from", "to", "length"), range(len(sheet.headers)), strict=False))
        if not {"from", "to"} <= sheet.chosen.keys():
            raise InputError(
                f"{sheet.label}: which of {', '.join(sheet.headers)} are an edge's ends? "
                'Say, as in edges = { file = "...", from = "...", to = "..." }.'
            )
        sides = [sheet.labels(sheet.chosen[key]) for key in ("from", "to")]
        if nodes is None:
            labels = set(np.concatenate(sides)) - {""}
            nodes = Places.labelled(sorted(labels, key=lambda label: (len(label), label)))
        ends = np.column_stack([pd.Index(nodes.ids).get_indexer(side) for side in sides])
        for key, found in zip(("from", "to"), ends.T, strict=True):
            sheet.require(found >= 0, sheet.chosen[key], f"is no node of {nodes.label}")
        network = Network.of_edges(len(nodes), ends, nodes.xy, nodes.system.geographic)
        if (column := _column(sheet, "length")) is None and nodes.xy is None:
            raise InputError(f"{sheet.label}: name the column of `length`, or give `nodes` with coordinates.")
        length = network.spans if column is None else sheet.amounts(column, unlimited=True)
        return self._directed(replace(network, length=length), sheet, np.arange(len(sheet)), speed), nodes

    def from_lines(self, sheet: Sheet, frame: Frame, speed: str | None, flat: bool) -> Network:
        """Lengths are measured on the lines unless a column is named. With `flat`, every crossing is a junction."""
        parts, row = shapely.get_parts(sheet.shapes, return_index=True)
        is_line = (shapely.get_dimensions(parts) == 1) & (shapely.length(parts) > 0)
        if not is_line.any():
            raise InputError(f"{sheet.label} holds no lines, so it is no road network.")
        check_size(f"{sheet.label}, edges", shapely.get_num_coordinates(parts).sum(), MOST_EDGES)
        system = layer_system(sheet)
        lines = shapely.transform(parts[is_line], lambda xy: frame.adopt(xy, system, sheet.label))
        network, line = Network.of_lines(lines, frame.geographic)
        rows = row[is_line][line]
        if "length" in sheet.chosen:
            shares = network.length / np.bincount(rows, network.length)[rows]
            network = replace(network, length=sheet.amounts(sheet.chosen["length"])[rows] * shares)
        network = self._directed(network, sheet, rows, speed)
        if not self.is_extract:
            return _with_junctions(network, sheet, flat)
        joinable = np.array(sheet.columns[sheet.headers.index("joinable")], bool)
        return _without_fragments(replace(network, joinable=joinable[rows]))


def _column(sheet: Sheet, key: str) -> int | None:
    return sheet.chosen[key] if key in sheet.chosen else sheet.choose(key)


def _without_fragments(network: Network) -> Network:
    piece = network.pieces("strong")
    sizes, (tail, head) = np.bincount(piece), piece[network.ends].T
    kept = network[np.minimum(sizes[tail], sizes[head]) >= min(FRAGMENT, sizes.max())]
    return kept if kept.joinable.any() else replace(kept, joinable=~kept.joinable)


def _with_junctions(network: Network, sheet: Sheet, flat: bool) -> Network:
    network = network.with_touching_ends_joined()
    pairs, spots = network.crossings()
    if flat:
        network, nodes = network.with_nodes(spots)
        return network.cut(pairs.ravel(), nodes.repeat(2))
    if len(pairs):
        note = Text(
            'Lines cross with no shared vertex in {:,} places, taken as bridges (crossings = "bridges").',
            "有 {:,} 处线段相交但无公共顶点，按立交处理。",
        )
        sheet.notes.append(note.format(len(pairs)))
    return network
