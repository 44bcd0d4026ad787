"""Obstacles and threats: from a layer, typed in the scenario, or from an occupancy grid."""

from __future__ import annotations

import re
from dataclasses import dataclass
from itertools import dropwhile
from pathlib import Path
from typing import Annotated, Any, Self

import numpy as np
import shapely
from pydantic import AfterValidator, BeforeValidator, Discriminator, Field, Tag, model_validator

from locopt.core.errors import InputError, check_size
from locopt.core.exhibits import Source
from locopt.core.options import Finite, NonNegative, Options, Positive
from locopt.core.scores import Array
from locopt.geo.systems import PLANAR, Frame, System
from locopt.readers import cells
from locopt.readers.grids import read_grid
from locopt.readers.layout import filled
from locopt.readers.shapes import Bounds, features_of
from locopt.readers.sources import DataSource, located

MOST_GRID_CELLS = 16_000_000
BIT = re.compile(r"[01](\.0*)?([eE]\+?0+)?")
FORMS = ("polygon", "box", "line", "circle")
PROPERTIES = {"radius": 0.0, "base": -np.inf, "height": np.inf}
Pair = tuple[Finite, Finite]


@dataclass(frozen=True)
class Solids:
    """Shapes with a radius, and the altitudes from `base` to `height` that they fill, one row a shape."""

    shapes: Array
    sizes: Array
    system: System | None = None  # None for typed shapes, which are in the user's own
    source: Source | None = None
    extent: tuple[float, ...] | None = None  # of a grid, beyond which nothing is known

    def within(self, frame: Frame) -> Array:
        return frame.adopt_shapes(
            self.shapes, self.system or frame.user, self.source.file if self.source else "a shape"
        )


class Typed(Options):
    """One shape typed in the scenario. `circle` is its centre."""

    polygon: Annotated[list[Pair], Field(min_length=3)] | None = None
    box: Bounds | None = None
    line: Annotated[list[Pair], Field(min_length=2)] | None = None
    circle: Pair | None = None
    radius: NonNegative = 0.0
    base: float = -np.inf
    height: float = np.inf

    @model_validator(mode="after")
    def _one_form(self) -> Self:
        if sum(getattr(self, form) is not None for form in FORMS) != 1:
            raise InputError("a shape needs just one of polygon, box, line and circle.")
        if self.circle and not self.radius:
            raise InputError("a circle needs its radius.")
        if not self.base < self.height:
            raise InputError("a shape's base must be below its height.")
        return self

    def solids(self, key: str, assumed: System | None) -> Solids:
        if self.polygon or self.box:
            shape = shapely.Polygon(self.polygon) if self.polygon else shapely.box(*self.box or ())
        else:
            shape = shapely.LineString(self.line) if self.line else shapely.Point(self.circle)
        return Solids(
            shapely.make_valid([shape], method="structure"), np.array([[self.radius, self.base, self.height]])
        )


class Occupancy(Options):
    """Rows of 0 for free and 1 for blocked, the first row at the top. `origin` is the lower left corner."""

    grid: Annotated[Any, AfterValidator(located)]
    sheet: str | None = None
    cell: Positive = 1.0
    origin: Pair = (0.0, 0.0)

    def blocked(self) -> Array:
        if not isinstance(self.grid, Path):
            rows, label, numbers = np.atleast_2d(self.grid).tolist(), "grid", None
        else:
            table = read_grid(self.grid, self.sheet)
            kept = [(n, filled(row)) for n, row in zip(table.numbers, table.rows, strict=True) if filled(row)]
            kept = list(dropwhile(lambda line: not str(line[1][0])[0].isdigit(), kept))  # titles
            rows, label, numbers = [row for _, row in kept], table.label, [number for number, _ in kept]
            rows = [list(cells.label(row[0])) if len(row) == 1 else row for row in rows]
        if not rows:
            raise InputError(f"{label} is empty.")
        check_size(f"{label}, cells", sum(map(len, rows)), MOST_GRID_CELLS)
        for index, row in enumerate(rows):
            wrong = [cell for cell in set(row) if cell not in (0, 1) and not BIT.fullmatch(str(cell))]
            if wrong or len(row) != len(rows[0]):
                problem = (
                    f"{wrong[0]!r} is neither 0 nor 1"
                    if wrong
                    else f"it has {len(row)} cells, not {len(rows[0])}"
                )
                raise InputError(f"{label}, row {numbers[index] if numbers else index + 1}: {problem}.")
        return np.array(rows, float)[::-1] > 0

    def solids(self, key: str, assumed: System | None) -> Solids:
        blocked = self.blocked()
        row, edge = np.nonzero(np.diff(blocked, axis=1, prepend=False, append=False))
        runs = shapely.box(edge[::2], row[::2], edge[1::2], row[::2] + 1)
        merged = shapely.get_parts(shapely.simplify(shapely.union_all(runs), 0))
        shapes = shapely.transform(merged, lambda xy: xy * self.cell + self.origin)
        name = self.grid.name if isinstance(self.grid, Path) else key
        extent = (*self.origin, *(np.array(blocked.shape[::-1]) * self.cell + self.origin))
        sizes = np.tile(list(PROPERTIES.values()), (len(shapes), 1))
        return Solids(shapes, sizes, None, Source(key=key, file=name, rows=len(blocked)), extent)


class SolidLayer(DataSource):
    """A layer, or a table of points. Its `radius`, `base` and `height` columns are read where present."""

    def solids(self, key: str, assumed: System | None) -> Solids:
        sheet = self.open(key)
        sheet.assumed = assumed
        if assumed == PLANAR and self.crs is None:  # GeoJSON cannot say that it is planar
            sheet.system = PLANAR
        features, sizes = features_of(sheet), np.tile(list(PROPERTIES.values()), (len(sheet), 1))
        for index, (name, blank) in enumerate(PROPERTIES.items()):
            if (column := sheet.choose(name)) is not None:
                sizes[:, index] = (
                    sheet.amounts(column, blank) if name == "radius" else sheet.values(column, blank)
                )
        return Solids(features.shapes, sizes, features.system, sheet.source(key))


def _form(given: Any) -> str:
    keys = given.given() if isinstance(given, Options) else given if isinstance(given, dict) else ("file",)
    return "grid" if "grid" in keys else "layer" if "file" in keys else "typed"


def _as_list(given: Any) -> Any:
    several = isinstance(given, list | tuple) and not any(
        isinstance(item, shapely.Geometry) for item in given
    )
    return given if several else [given]


AnySolids = Annotated[
    tuple[
        Annotated[
            Annotated[Typed, Tag("typed")]
            | Annotated[Occupancy, Tag("grid")]
            | Annotated[SolidLayer, Tag("layer")],
            Discriminator(_form),
        ],
        ...,
    ],
    BeforeValidator(_as_list),
]
