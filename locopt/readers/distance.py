"""The `distance` key, and the metric that it stands for."""

from __future__ import annotations

from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, model_validator

from locopt.core.errors import InputError
from locopt.core.options import Options, Positive
from locopt.geo.distances import ON_GLOBE, Direct, Lookup, Metric, Rounding, Units
from locopt.geo.places import Places
from locopt.geo.systems import PLANAR, Frame
from locopt.readers.matrix import read_matrix
from locopt.readers.sources import located

SCALED_UNITS = {("km", 1000): "m", ("m", 0.001): "km"}


class Distance(Options):
    """How distances are measured. A word stands for `kind`.

    >>> Distance.parse("haversine").kind
    'haversine'
    """

    kind: Literal["geodesic", "haversine", "euclidean", "manhattan", "matrix", "roads"] | None = None
    scale: Positive = 1.0
    round: Rounding | None = None
    unit: str | None = None
    speed: Positive | None = None
    file: Annotated[Any, AfterValidator(located)] = None
    sheet: str | None = None
    decimal: Literal[".", ","] | None = None
    shorthand = "kind"

    @model_validator(mode="after")
    def _keys_suit_kind(self) -> Self:
        self.only_with(not self.is_direct, 'kind = "matrix" or "roads"', "file")
        self.only_with(self.file is not None, "a file", "sheet", "decimal")
        if self.kind == "matrix" and self.file is None:
            raise InputError("a matrix needs its `file`.")
        return self

    @property
    def is_direct(self) -> bool:
        return self.kind not in ("matrix", "roads")

    def units(self, natural: str) -> Units:
        label = natural if self.scale == 1 else SCALED_UNITS.get((natural, self.scale), "")
        return Units(self.unit or label, self.scale, self.round, self.speed)

    def direct(self, places: Places) -> tuple[Direct, Frame]:
        """The formula for these places, and the frame to work in."""
        _ = places.points
        kind = self.kind or ("geodesic" if places.system.geographic else "euclidean")
        if kind in ON_GLOBE and places.system == PLANAR:
            raise InputError(f"distance: {kind} needs lon/lat, but {places.label} is planar. Give its `crs`.")
        frame = Frame.of(places.system, on_globe=kind in ON_GLOBE)
        natural = "km" if kind in ON_GLOBE else frame.working.unit or places.units.get("x", "")
        return Direct(kind, self.units(natural)), frame

    def measure(self, places: Places | None, key: str) -> tuple[Metric, Frame, Places]:
        """The metric, the frame, and the places in it. With no places, every label or node is one."""
        if self.kind == "matrix":
            lookup = Lookup(*read_matrix(self.file, self.sheet, self.decimal), self.units(""))
            places = lookup.rows if places is None else places
            frame = Frame.of(places.system)
            return lookup, frame, places.within(frame)
        if places is None:
            raise InputError(f"{key} is required, unless `distance` is a matrix or roads.")
        metric, frame = self.direct(places)
        return metric, frame, places.within(frame)
