"""Obstacles and threats once they are read, whatever form they came in."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
import shapely

from locopt.core.options import Finite
from locopt.core.report_data import Source
from locopt.core.scores import Array
from locopt.geo.antimeridian import rejoined
from locopt.geo.systems import Frame, System
from locopt.readers import units
from locopt.readers.shapes import adopted

SIZES = {"radius": 0.0, "base": -np.inf, "height": np.inf}  # with the value of each where none is given
Pair = tuple[Finite, Finite]


@dataclass(frozen=True)
class Setting:
    """What the rest of the scenario says, as far as it bears on reading a shape."""

    system: System | None
    bounds: tuple[float, ...] | None
    is_flight: bool


def unsized(count: int) -> Array:
    return np.tile(list(SIZES.values()), (count, 1))


def converted(lengths: Array, stated: str, wanted: str) -> Array:
    """Lengths in the wanted unit, where both units are known."""
    return (
        lengths * units.factor(stated, wanted) if units.symbol(stated) and units.symbol(wanted) else lengths
    )


@dataclass(frozen=True)
class Solids:
    """Shapes with a radius, and the altitudes from `base` to `height` that they fill, one row a shape."""

    shapes: Array
    sizes: Array
    system: System | None = None  # None for typed shapes, which are in the user's own
    source: Source | None = None
    extent: tuple[float, ...] | None = None  # of a grid, beyond which nothing is known
    units: tuple[str, ...] = ("", "", "")  # of the sizes, where their table states them

    def within(self, frame: Frame) -> Array:
        system = self.system or frame.user
        label = self.source.file if self.source else "a shape"
        shapes = self.shapes
        if self.system is None:
            shapes = rejoined(shapes, label) if system.geographic else shapes
            shapes = shapely.make_valid(shapes, method="structure")
        return adopted(shapes, system, frame, label)

    def sizes_in(self, unit: str) -> Array:
        columns = zip(self.sizes.T, self.units, strict=True)
        return np.column_stack([converted(column, stated, unit) for column, stated in columns])
