"""Coordinate systems, and the one frame in which a problem's data is lined up."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pyproj
import shapely

from locopt.core.errors import InputError
from locopt.core.scores import Array
from locopt.core.text import Text
from locopt.geo import china, wording

OFFSET_SYSTEMS = {"gcj02": china.to_gcj02, "bd09": china.to_bd09}
METRES = {"m": 1.0, "米": 1.0, "km": 1000.0, "千米": 1000.0, "公里": 1000.0, "ft": 0.3048}
AREA_MARGIN = 6.0  # degrees. A zone is often used for a project that reaches into the next one
MOST_DISTORTION = 0.02
DISTORTION_SAMPLES = 20
UNITS = {"metre": "m", "US survey foot": "ft", "foot": "ft", "kilometre": "km"}


@dataclass(frozen=True)
class System:
    """ "planar", "gcj02", "bd09", or anything that PROJ knows."""

    name: str

    @classmethod
    def of(cls, given: Any) -> System:
        word = str(given).strip().lower().replace("-", "")
        if word in ("planar", *OFFSET_SYSTEMS):
            return cls(word)
        try:
            crs = pyproj.CRS.from_user_input(int(word) if word.isdigit() else given).to_2d()
        except pyproj.exceptions.CRSError:
            raise InputError(
                f'crs: {given!r} is not known. Give an EPSG code, "gcj02", "bd09" or "planar".'
            ) from None
        if crs.is_engineering:
            return PLANAR
        return WGS84 if crs.equals("EPSG:4326", ignore_axis_order=True) else cls(crs.to_string())

    @cached_property
    def geographic(self) -> bool:
        return self != PLANAR and (self.name in OFFSET_SYSTEMS or pyproj.CRS(self.name).is_geographic)

    @property
    def unit(self) -> str:
        if self == PLANAR or self.geographic:
            return "°" if self.geographic else ""
        name = pyproj.CRS(self.name).axis_info[0].unit_name
        return UNITS.get(name, name)

    @property
    def northing_first(self) -> bool:
        """Whether this projection's first axis, which surveyors call X, points north, as in Gauss-Krueger."""
        projected = self != PLANAR and not self.geographic
        return projected and pyproj.CRS(self.name).axis_info[0].direction == "north"

    def covers(self, points: Array) -> bool:
        """Whether the middle of these eastings and northings is in or near the area that the system is for."""
        area = pyproj.CRS(self.name).area_of_use
        lon, lat = self.convert(np.median(points, axis=0, keepdims=True), WGS84)[0]
        if area is None or not np.isfinite(lon + lat):
            return area is None
        width = (area.east - area.west) % 360 or 360
        within_lon = (lon - area.west + AREA_MARGIN) % 360 <= width + 2 * AREA_MARGIN
        return bool(within_lon and area.south - AREA_MARGIN <= lat <= area.north + AREA_MARGIN)

    def distorts(self, points: Array) -> bool:
        """Whether this projection's lengths are over 2% wrong at these points, as Web Mercator's mostly are."""
        if self.unit not in METRES:
            return False
        lon, lat = self.convert(points[:: len(points) // DISTORTION_SAMPLES + 1], WGS84).T
        factors = pyproj.Proj(self.name).get_factors(np.r_[lon, lon], np.r_[lat, lat])  # never one number
        return bool(
            (np.abs(np.r_[factors.meridional_scale, factors.parallel_scale] - 1) > MOST_DISTORTION).any()
        )

    def convert(self, points: Array, target: System) -> Array:
        if self == target:
            return points
        if self.name in OFFSET_SYSTEMS:
            return WGS84.convert(china.inverted(OFFSET_SYSTEMS[self.name], points), target)
        if target.name in OFFSET_SYSTEMS:
            return OFFSET_SYSTEMS[target.name](self.convert(points, WGS84))
        transformer = pyproj.Transformer.from_crs(self.name, target.name, always_xy=True)
        return np.column_stack(transformer.transform(*np.asarray(points, float).T.tolist()))


PLANAR = System("planar")
WGS84 = System("EPSG:4326")


@dataclass(frozen=True)
class Frame:
    """Answers go back in the `user`'s system. Work is done in `working`: WGS-84 degrees, or a plane."""

    user: System
    working: System

    @classmethod
    def of(cls, user: System, on_globe: bool = False) -> Frame:
        return cls(user, WGS84 if user.geographic or on_globe else user)

    @property
    def geographic(self) -> bool:
        return self.working == WGS84

    @property
    def crs(self) -> str | None:
        return None if self.working == PLANAR else self.working.name

    @property
    def axes(self) -> tuple[Text, Text]:
        if self.user.geographic:
            return wording.LONGITUDE, wording.LATITUDE
        return wording.X, wording.Y

    def adopt(self, points: Array, system: System, label: str) -> Array:
        """Bring points from their own system into the working one."""
        if (system == PLANAR) != (self.working == PLANAR):
            bare, other = (label, "the other data") if system == PLANAR else ("The other data", label)
            raise InputError(
                f"{bare} is on a bare plane, but {other} is on the globe, so they cannot be lined up. "
                'Give each its `crs`; a planar GeoJSON file needs { file = "...", crs = "planar" }.'
            )
        converted = system.convert(points, self.working)
        if not np.isfinite(converted).all():
            raise InputError(f"{label}: some coordinates lie outside {system.name}. Check its `crs`.")
        return converted

    def adopt_shapes(self, shapes: Array, system: System, label: str) -> Array:
        if system != self.working and len(shapes):  # a straight edge is a curve in another system
            xmin, ymin, xmax, ymax = shapely.total_bounds(shapes)
            shapes = shapely.segmentize(shapes, max(xmax - xmin, ymax - ymin, 1e-9) / 50)
        return shapely.transform(shapes, lambda points: self.adopt(points, system, label))

    def export(self, points: Array) -> Array:
        return self.working.convert(points, self.user)
