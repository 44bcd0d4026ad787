"""A raster of heights."""

from __future__ import annotations

import warnings
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

import numpy as np
from pydantic import AfterValidator

from locopt.core.errors import InputError, check_size
from locopt.core.exhibits import Source
from locopt.core.options import Options
from locopt.core.scores import Array
from locopt.geo.systems import System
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


class RasterSource(Options):
    file: Annotated[Any, AfterValidator(located)]
    crs: Crs = None
    shorthand = "file"

    def read(self) -> Raster:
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
                    cells = raster.read(1, masked=True, out_dtype=float).filled(np.nan)
                    scale, offset, affine, crs = (
                        raster.scales[0],
                        raster.offsets[0],
                        raster.transform,
                        raster.crs,
                    )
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
        system = System.of(self.crs or crs.to_wkt()) if self.crs or crs else None
        if system is None and affine.a < 0.05 and looks_like_degrees(corners + 0.01):
            raise InputError(f"{name}: its coordinates look like degrees, but could be planar. {ASK_FOR_CRS}")
        heights = (cells[::-1] if affine.e < 0 else cells) * scale + offset
        ranges = {"height": f"{np.nanmin(heights):g} to {np.nanmax(heights):g}"}
        source = Source(key="terrain", file=name, rows=len(cells), ranges=ranges)
        return Raster(heights, corners.min(axis=0), corners.max(axis=0), system, source)
