"""TSPLIB files (Reinelt, 1991), and VRPLIB files, which extend them."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from locopt.core.errors import InputError, check_size, suggestion
from locopt.core.scores import Array
from locopt.geo.distances import Lookup, Metric, Units
from locopt.geo.places import Places
from locopt.geo.systems import PLANAR
from locopt.geo.tsplib_rules import RULES, TsplibRule
from locopt.readers.files import read_text
from locopt.readers.sheet import LARGEST, Sheet

SUFFIXES = (".tsp", ".atsp", ".vrp")
MOST_NODES = 2_000_000
KEYWORD = re.compile(r"^[ \t]*([A-Za-z][A-Za-z_]+)[ \t]*:?(.*)$", re.MULTILINE)
# Each layout as the triangle that it fills row by row, and whether that leaves out the diagonal.
LAYOUTS = {
    "UPPER_ROW": ("upper", 1), "LOWER_COL": ("upper", 1), "UPPER_DIAG_ROW": ("upper", 0),
    "LOWER_DIAG_COL": ("upper", 0), "LOWER_ROW": ("lower", 1), "UPPER_COL": ("lower", 1),
    "LOWER_DIAG_ROW": ("lower", 0), "UPPER_DIAG_COL": ("lower", 0),
}  # fmt: skip


@dataclass(frozen=True)
class Tsplib:
    """The header's keys, and each section as its stream of numbers."""

    label: str
    header: dict[str, str]
    sections: dict[str, Array]

    def number(self, key: str) -> float:
        try:
            value = float(self.header[key])
        except (KeyError, ValueError):
            value = np.nan
        if not 0 <= value < LARGEST:
            raise InputError(f"{self.label}: {key} is missing, or is no valid number.")
        return value

    @property
    def size(self) -> int:
        check_size(f"{self.label}, DIMENSION", size := int(self.number("DIMENSION")), MOST_NODES)
        if size < 1:
            raise InputError(f"{self.label}: DIMENSION must be at least 1.")
        return size

    @property
    def rule(self) -> str:
        if not self.header.get("EDGE_WEIGHT_TYPE"):
            raise InputError(f"{self.label}: EDGE_WEIGHT_TYPE is missing.")
        return self.header["EDGE_WEIGHT_TYPE"].split()[0].upper()

    def _stream(self, name: str, count: int) -> Array:
        values = self.sections.get(name, np.empty(0))
        if len(values) != count:
            cut = " Is the file cut short?" if len(values) < count else ""
            raise InputError(
                f"{self.label}: {name}_SECTION holds {len(values)} numbers, "
                f"but DIMENSION {self.size} needs {count}.{cut}"
            )
        return values

    @property
    def numbering(self) -> Array:
        """The file's node numbers, in the order of its rows."""
        if "NODE_COORD" not in self.sections or self.rule == "EXPLICIT":
            return np.arange(1, self.size + 1)
        numbers = self._rows("NODE_COORD", self._axes)[:, 0]
        if (
            len(np.unique(numbers)) < len(numbers)
            or (numbers % 1 != 0).any()
            or np.abs(numbers).max() > 2**53
        ):
            raise InputError(f"{self.label}: the node numbers must be whole and different.")
        return numbers.astype(int)

    @property
    def _axes(self) -> int:
        return 3 if self.rule.endswith("3D") else 2

    def _rows(self, name: str, width: int) -> Array:
        return self._stream(name, self.size * (width + 1)).reshape(self.size, -1)

    def per_node(self, name: str, width: int) -> Array:
        """A section with one row a node, in the order of `numbering`."""
        rows, wanted = self._rows(name, width), self.numbering
        if not np.array_equal(np.sort(rows[:, 0]), np.sort(wanted)):
            raise InputError(f"{self.label}: {name}_SECTION does not list each node once.")
        return rows[np.argsort(rows[:, 0])[np.argsort(np.argsort(wanted))], 1:]

    def coordinates(self) -> Array | None:
        if "NODE_COORD" in self.sections or self.rule != "EXPLICIT":
            return self.per_node("NODE_COORD", self._axes)
        return self.per_node("DISPLAY_DATA", 2) if "DISPLAY_DATA" in self.sections else None

    def matrix(self) -> Array:
        """The explicit distances, with a diagonal of 0 whatever the file holds there."""
        size, layout = self.size, self.header.get("EDGE_WEIGHT_FORMAT", "").upper()
        if layout == "FULL_MATRIX":
            matrix = self._stream("EDGE_WEIGHT", size * size).reshape(size, size).copy()
        elif layout in LAYOUTS:
            side, skip = LAYOUTS[layout]
            values = self._stream("EDGE_WEIGHT", size * (size + 1 - 2 * skip) // 2)
            matrix = np.zeros((size, size))
            matrix[np.triu_indices(size, skip) if side == "upper" else np.tril_indices(size, -skip)] = values
            matrix += matrix.T
        else:
            hint = suggestion(layout, ["FULL_MATRIX", *LAYOUTS])
            raise InputError(f"{self.label}: EDGE_WEIGHT_FORMAT {layout!r} is not known. {hint}")
        np.fill_diagonal(matrix, 0)
        if (matrix < 0).any():
            raise InputError(f"{self.label}: EDGE_WEIGHT_SECTION holds a negative distance.")
        return matrix

    def metric(self, nodes: Places, units: Units) -> Metric:
        """The file's own distances between its `nodes`, which are all its rows in order."""
        if self.rule == "EXPLICIT":
            return Lookup(replace(nodes, source=None), nodes, self.matrix(), units)
        if self.rule not in RULES:
            hint = suggestion(self.rule, ["EXPLICIT", *RULES])
            raise InputError(f"{self.label}: EDGE_WEIGHT_TYPE {self.rule!r} is not known. {hint}")
        return TsplibRule(self.rule, nodes, self.per_node("NODE_COORD", self._axes), units)

    def sheet(self) -> Sheet:
        """The nodes as a table of places."""
        columns = {"id": self.numbering}
        if (xy := self.coordinates()) is not None:
            columns |= {"x": xy[:, 0], "y": xy[:, 1]}
        if "DEMAND" in self.sections:
            columns["demand"] = self.per_node("DEMAND", 1)[:, 0]
        cells = [values.tolist() for values in columns.values()]
        return Sheet(self.label, list(columns), cells, range(1, self.size + 1), system=PLANAR)


def parse(text: str, label: str) -> Tsplib:
    header, sections = {}, {}
    keywords = list(KEYWORD.finditer(text))
    for keyword, following in zip(keywords, [*keywords[1:], None], strict=False):
        key = keyword[1].upper()
        if key == "EOF":
            break
        if not key.endswith("_SECTION"):
            header[key] = keyword[2].strip()
            continue
        try:
            body = text[keyword.start(2) : following.start() if following else None]
            values = sections[key.removesuffix("_SECTION")] = np.array(body.split(), float)
        except ValueError as error:
            raise InputError(f"{label}, {key}: {error}.") from None
        if not (np.abs(values) < LARGEST).all():
            raise InputError(f"{label}, {key}: a number is not finite.")
    return Tsplib(label, header, sections)


def read(file: Path) -> Tsplib:
    return parse(read_text(file), file.name)
