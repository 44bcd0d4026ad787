"""A raster of heights."""

from __future__ import annotations

import warnings
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, Literal

import numpy as np
from pydantic import AfterValidator

from locopt.core.errors import InputError, check_size
from locopt.core.options import Count, Options
from locopt.core.report_data import Source
from locopt.core.scores import Array
from locopt.geo.systems import PLANAR, System
from locopt.readers import units
from locopt.readers.coordinates import ASK_FOR_CRS, looks_like_degrees
from locopt.readers.files import existing
from locopt.readers.sources import Crs, located

MOST_CELLS = 50_000_000
DRIVERS = [
    "GTiff",
    "AAIGrid",
    "HFA",
    "SRTMHGT",
    "USGSDEM",
    "XYZ",
]  # none of these can point to other files or hosts
VOIDS = (-9999, -32768)  # what stands for no data, also in files that do not declare it


@dataclass(frozen=True)
class Raster:
    """Heights at the cells' middles, the southern row first, NaN where there is no data."""

    heights: Array
    low: Array  # the outer corners
    high: Array
    system: System | None = None
    source: Source | None = None
    unit: str = ""  # of the heights, where it is known

    def range_within(self, box: tuple[float, ...]) -> tuple[float, float]:
        """The least and the greatest height of the cells that a box touches, or NaN if none has one."""
        cell = (self.high - self.low) / self.heights.shape[::-1]
        first, last = np.floor((np.reshape(box, (2, 2)) - self.low) / cell).astype(int)
        (left, bottom), (right, top) = np.maximum([first, last + 1], 0)
        heights = self.heights[bottom:top, left:right]
        heights = heights[~np.isnan(heights)]
        return (heights.min(), heights.max()) if heights.size else (np.nan, np.nan)


class RasterSource(Options):
    file: Annotated[Any, AfterValidator(located)]
    crs: Crs = None
    band: Count | None = None
    unit: Literal["m", "ft"] | None = None  # of the heights
    shorthand = "file"

    def read(self, assumed: System | None = None) -> Raster:
        """`assumed` is the system of a file that names none."""
        if not isinstance(self.file, Path):
            raise InputError("terrain: give the name of a raster file, such as a GeoTIFF.")
        try:
            import rasterio
        except ModuleNotFoundError:
            raise InputError(
                'terrain needs rasterio. In the locopt folder, run: pip install ".[terrain]"'
            ) from None
        name = self.file.name
        try:
            with warnings.catch_warnings(), rasterio.Env():
                warnings.simplefilter("ignore")
                with rasterio.DatasetReader(existing(self.file).resolve(), driver=DRIVERS) as raster:
                    check_size(f"{name}, cells", raster.width * raster.height, MOST_CELLS)
                    band = self._band(raster)
                    cells = raster.read(band, masked=True, out_dtype=float).filled(np.nan)
                    scale = raster.scales[band - 1]
                    offset = raster.offsets[band - 1]
                    affine = raster.transform
                    crs = raster.crs
                    stated_unit = raster.units[band - 1] or ""
        except rasterio.errors.RasterioError as error:
            raise InputError(f"{name} cannot be read as a raster: {error}") from None
        if affine.b or affine.d or affine.a <= 0:
            raise InputError(f"{name} is rotated or mirrored. Save it with north up.")
        cells[np.isin(cells, VOIDS) | ~(np.abs(cells) < 1e30)] = np.nan
        if np.isnan(cells).all():
            raise InputError(f"{name} holds no heights.")
        corners = np.array(
            [[affine.c, affine.f], [affine.c + affine.a * cells.shape[1], affine.f + affine.e * len(cells)]]
        )
        system = System.of(self.crs or crs.to_wkt()) if self.crs or crs else assumed
        if system is None and affine.a < 0.05 and looks_like_degrees(corners + 0.01):
            raise InputError(f"{name}: its coordinates look like degrees, but could be planar. {ASK_FOR_CRS}")
        heights = (cells[::-1] if affine.e < 0 else cells) * scale + offset
        ranges = {"height": f"{np.nanmin(heights):g} to {np.nanmax(heights):g}"}
        source = Source(key="terrain", file=name, rows=len(cells), ranges=ranges)
        unit = self._height_unit(stated_unit, system or PLANAR)
        return Raster(heights, corners.min(axis=0), corners.max(axis=0), system, source, unit)

    def _band(self, raster: Any) -> int:
        bands = [band for band, colour in enumerate(raster.colorinterp, 1) if colour.name != "alpha"]
        if self.band is None and len(bands) == 1:
            return bands[0]
        if self.band is None or self.band > raster.count:
            raise InputError(
                f"{self.file.name} has {raster.count} bands. Is it a picture? "
                'If one band holds heights, say which: terrain = { file = "...", band = 1 }.'
            )
        return self.band

    def _height_unit(self, stated: str, system: System) -> str:
        if system == PLANAR:
            self.only_with(False, "a raster that has a `crs`", "unit")
            return ""
        unit = self.unit or units.symbol(stated.removeprefix("US survey "))
        if units.dimension(unit) != "length" and system.unit not in ("m", "°"):
            raise InputError(
                f"{self.file.name}: its map is in {system.unit}, and it does not say what its heights are in. "
                'Say terrain = { file = "...", unit = "m" }, or unit = "ft".'
            )
        return unit if units.dimension(unit) == "length" else "m"
