"""Vector layers and DataFrames as Sheets."""

from __future__ import annotations

import json
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import shapely

from locopt.core.errors import InputError
from locopt.geo.systems import WGS84, System
from locopt.readers.files import decoded, read_text
from locopt.readers.sheet import Sheet

GEOJSON = (".geojson", ".json")
SUFFIXES = (*GEOJSON, ".gpkg", ".shp", ".kml", ".fgb")
# Columns that GDAL gives every KML layer, and that say only how to draw it.
KML_STYLING = {"altitudeMode", "tessellate", "extrude", "visibility", "drawOrder", "icon"}


def holds_shapes(data: Any) -> bool:
    first = next(iter(data), None) if isinstance(data, list | tuple | np.ndarray | pd.Series) else data
    return isinstance(first, shapely.Geometry)


def as_frame(shapes: Any) -> pd.DataFrame:
    import geopandas as gpd

    return gpd.GeoDataFrame(geometry=[shapes] if isinstance(shapes, shapely.Geometry) else shapes)


def from_frame(frame: pd.DataFrame, label: str) -> Sheet:
    """A DataFrame's columns, with a GeoDataFrame's shapes. An index of labels serves as the ids."""
    shapes = system = None
    if (geometry := getattr(frame, "active_geometry_name", None)) is not None:
        shapes = shapely.force_2d(frame[geometry].to_numpy())
        crs = frame[geometry].crs
        frame = pd.DataFrame(frame.drop(columns=geometry))
        system = System.of(crs) if crs else None
    if frame.index.name not in (None, *frame.columns):
        frame = frame.reset_index()
    elif not pd.api.types.is_numeric_dtype(frame.index) and frame.index.nlevels == 1 and "id" not in frame:
        frame = frame.reset_index(names="id")
    columns = [column.astype(object).where(column.notna(), "").tolist() for _, column in frame.items()]
    return Sheet(
        label, list(map(str, frame.columns)), columns, range(1, len(frame) + 1), shapes=shapes, system=system
    )


def read_geojson(file: Path) -> Sheet:
    text = read_text(file)
    try:
        content = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(f"{file.name} is not valid JSON: {error}.") from None
    return from_geojson(content, file.name)


def from_geojson(content: Any, label: str) -> Sheet:
    features = content.get("features", [content]) if isinstance(content, dict) else content
    if not isinstance(features, list):
        raise InputError(f"{label} is not GeoJSON: it holds no list of features.")
    shapes = np.empty(len(features), dtype=object)
    records = []
    for index, feature in enumerate(features):
        try:
            geometry = feature.get("geometry", feature)
            shapes[index] = geometry and shapely.force_2d(shapely.geometry.shape(geometry))
            own_id = {"id": feature["id"]} if "id" in feature else {}
            records.append(own_id | dict(feature.get("properties") or {}))
        except (AttributeError, LookupError, TypeError, ValueError, shapely.errors.ShapelyError) as error:
            raise InputError(f"{label}, feature {index + 1}: not a valid GeoJSON shape ({error}).") from None
    sheet = from_frame(pd.DataFrame(records, index=range(len(records)), dtype=object), label)
    try:
        sheet.system = System.of(content["crs"]["properties"]["name"])
    except (LookupError, TypeError):
        sheet.system = WGS84
    sheet.shapes = shapes
    return sheet


@contextmanager
def gdal(file: Path) -> Iterator[Any]:
    """pyogrio, with GDAL's chatter silenced and its errors turned into ours."""
    import pyogrio

    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            yield pyogrio
    except (
        pyogrio.errors.DataSourceError,
        pyogrio.errors.DataLayerError,
        shapely.errors.ShapelyError,
        UnicodeError,
    ) as error:
        raise InputError(f"{file.name} cannot be read as a layer: {error}") from None


def read_with_gdal(file: Path, layer: str) -> Sheet:
    with gdal(file) as pyogrio:
        read = partial(pyogrio.read_dataframe, file, layer=layer, on_invalid="fix")
        frame = read()
        # GDAL hands over the bytes of a shapefile that names no encoding as Latin-1.
        if pyogrio.read_info(file, layer=layer)["encoding"] == "ISO-8859-1":
            words = [*frame.columns, *frame.select_dtypes(exclude=["number", "geometry"]).to_numpy().flat]
            content = " ".join(map(str, words)).encode("latin-1")
            frame = read(encoding=decoded(content, file.name).encoding.replace("_", "-"))
    if file.suffix.lower() == ".kml":
        frame = frame.drop(columns=KML_STYLING.intersection(frame.columns))
        unused = [name for name, column in frame.items() if (column.isna() | (column == "")).all()]
        # A placemark's id is the editor's own mark, which the user never sees.
        frame = frame.drop(columns=[*unused, "id"], errors="ignore")
    return from_frame(frame, file.name)
