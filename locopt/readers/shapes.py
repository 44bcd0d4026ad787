"""Areas and obstacles: from a layer, from a box, or typed into the scenario."""

from __future__ import annotations

import re
from dataclasses import dataclass
from typing import Annotated, Any

import numpy as np
import shapely
from pydantic import AfterValidator, Discriminator, Tag

from locopt.core.errors import InputError
from locopt.core.options import Finite
from locopt.core.report_data import Source
from locopt.core.scores import Array
from locopt.geo.antimeridian import rejoined
from locopt.geo.systems import Frame, System
from locopt.readers.coordinates import layer_system, read_coordinates
from locopt.readers.sheet import Sheet
from locopt.readers.sources import DataSource

WKT = re.compile(r"(?:MULTI)?(?:POLYGON|LINESTRING)(?: ?Z)? ?\(", re.IGNORECASE)


def _ordered(box: tuple[float, ...]) -> tuple[float, ...]:
    if box[0] >= box[2] or box[1] >= box[3]:
        raise ValueError(
            f"{list(box)} should be [xmin, ymin, xmax, ymax], each least value first. "
            "Across the 180th meridian, write -179 as 181."
        )
    return box


def is_box(given: Any) -> bool:
    return isinstance(given, list | tuple | np.ndarray) and all(np.isscalar(item) for item in given)


Bounds = Annotated[tuple[Finite, Finite, Finite, Finite], AfterValidator(_ordered)]
Area = Annotated[
    Annotated[Bounds, Tag("box")] | Annotated[DataSource, Tag("layer")],
    Discriminator(lambda given: "box" if is_box(given) else "layer"),
]


def adopted(shapes: Array, system: System, frame: Frame, label: str) -> Array:
    """Shapes in the working system. Leaving a projection tears those that cross the 180th meridian."""
    shapes = frame.adopt_shapes(shapes, system, label)
    return rejoined(shapes, label) if frame.geographic and system != frame.working else shapes


@dataclass(frozen=True)
class Features:
    """Valid shapes, with the sheet of their properties."""

    shapes: Array
    system: System
    sheet: Sheet

    def within(self, frame: Frame) -> Array:
        return adopted(self.shapes, self.system, frame, self.sheet.label)


def read_wkt(sheet: Sheet) -> None:
    """Give a table the shapes of its column of well-known text, as QGIS and GeoPandas save lines and polygons."""
    for column in sheet.unused() if sheet.shapes is None else ():
        if any(WKT.match(str(cell)) for cell in sheet.sample(column)):
            sheet.shapes = shapely.from_wkt(
                [str(cell) for cell in sheet.columns[column]], on_invalid="ignore"
            )
            sheet.require(~shapely.is_missing(sheet.shapes), column, "is no shape in well-known text (WKT)")
            sheet.chosen["shape"] = column
            return


def features_of(sheet: Sheet) -> Features:
    """A layer's shapes, repaired where invalid. A table with coordinates gives points."""
    if sheet.shapes is None:
        xy, system = read_coordinates(sheet, dict.fromkeys(("lon", "lat", "x", "y")))
        if xy is None:
            raise InputError(f"{sheet.label} holds neither shapes nor coordinates.")
        return Features(shapely.points(xy), system, sheet)
    absent = shapely.is_missing(sheet.shapes)
    if absent.any():
        raise InputError(f"{sheet.label}, feature {sheet.numbers[absent.argmax()]}: it has no geometry.")
    system = layer_system(sheet)
    shapes = rejoined(sheet.shapes, sheet.label) if system.geographic else sheet.shapes
    return Features(shapely.make_valid(shapes, method="structure"), system, sheet)


def read_area(area: Any, key: str, frame: Frame) -> tuple[shapely.Geometry, list[Source]]:
    """One area in the working system. A box is in the user's own coordinates."""
    if not isinstance(area, DataSource):
        return adopted(np.array([shapely.box(*area)]), frame.user, frame, key)[0], []
    sheet = area.open(key)
    sheet.assumed = frame.user
    read_wkt(sheet)
    shapes = features_of(sheet).within(frame)
    flat = shapely.get_dimensions(shapes) < 2
    if flat.any():
        kind = shapes[flat.argmax()].geom_type
        raise InputError(
            f"{sheet.label}, feature {sheet.numbers[flat.argmax()]}: {key} needs polygons, not a {kind}."
        )
    polygons = shapely.make_valid(shapes, method="structure", keep_collapsed=False)
    return shapely.union_all(polygons), [sheet.source(key)]
