"""Obstacles and threats: from a layer, typed in the scenario, or from an occupancy grid."""

from __future__ import annotations

from typing import Annotated, Any, Self

import numpy as np
import shapely
from pydantic import BeforeValidator, Discriminator, Field, Tag, model_validator

from locopt.core.errors import InputError
from locopt.core.options import NonNegative, Options
from locopt.readers.obstacle_tables import SolidLayer, is_rows_of_numbers
from locopt.readers.occupancy import Occupancy
from locopt.readers.shapes import Bounds
from locopt.readers.solids import Pair, Setting, Solids

FORMS = ("polygon", "box", "line", "circle")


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

    def solids(self, key: str, setting: Setting) -> Solids:
        if self.polygon or self.box:
            shape = shapely.Polygon(self.polygon) if self.polygon else shapely.box(*self.box or ())
        else:
            shape = shapely.LineString(self.line) if self.line else shapely.Point(self.circle)
        return Solids(np.array([shape]), np.array([[self.radius, self.base, self.height]]))


def _form(given: Any) -> str:
    keys = given.given() if isinstance(given, Options) else given if isinstance(given, dict) else ("file",)
    return "grid" if "grid" in keys else "layer" if "file" in keys else "typed"


def _as_list(given: Any) -> Any:
    several = isinstance(given, list | tuple) and not any(
        isinstance(item, shapely.Geometry) for item in given
    )
    return given if several and not is_rows_of_numbers(given) else [given]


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
