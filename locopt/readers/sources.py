"""How a scenario names a table or a layer, and opening what it names as a Sheet."""

from __future__ import annotations

import os
from pathlib import Path
from typing import Annotated, Any, Literal

import numpy as np
import pandas as pd
from pydantic import AfterValidator, BeforeValidator, Field, ValidationInfo

from locopt.core.errors import InputError
from locopt.core.options import Options
from locopt.geo.systems import System
from locopt.readers import cells, tsplib, vectors
from locopt.readers.grids import read_grid
from locopt.readers.layout import find_table
from locopt.readers.sheet import Sheet


def located(data: Any, info: ValidationInfo) -> Any:
    if isinstance(data, str | os.PathLike):  # only text, as a scenario holds it, is relative to its folder
        folder = (info.context or {}).get("folder", "") if isinstance(data, str) else ""
        return Path(folder, Path(data).expanduser())
    if isinstance(data, int | float | dict | None):
        raise ValueError(f"should be a file name or a table of data, not {data!r:.40}.")
    return data


def _known_system(crs: str | None) -> str | None:
    return crs and System.of(crs).name


Crs = Annotated[str | None, AfterValidator(_known_system)]
Id = Annotated[str, BeforeValidator(cells.label)]


class DataSource(Options):
    """A file, or in Python also a DataFrame, a GeoDataFrame, an array or shapely shapes."""

    file: Annotated[Any, AfterValidator(located)]
    sheet: str | None = None
    where: dict[str, Any] = Field(default_factory=dict)
    decimal: Literal[".", ","] | None = None
    crs: Crs = None
    shorthand = "file"

    def open(self, key: str) -> Sheet:
        """The rows that `where` keeps. `key` names data that has no file name."""
        data = self.file
        self.only_with(isinstance(data, Path), "a file", "sheet")
        if not isinstance(data, Path):
            sheet = _from_memory(data, key)
        elif data.suffix.lower() in vectors.SUFFIXES:
            sheet = vectors.read_layer(data, self.sheet)
        elif data.suffix.lower() in tsplib.SUFFIXES:
            self.only_with(False, "a workbook or a layer", "sheet")
            sheet = tsplib.read(data).sheet()
        else:
            sheet = find_table(read_grid(data, self.sheet))
        sheet.decimal = self.decimal
        sheet.system = System.of(self.crs) if self.crs else sheet.system
        sheet.keep_where(self.where)
        return sheet


def _from_memory(data: Any, key: str) -> Sheet:
    if not isinstance(data, pd.DataFrame):
        data = vectors.as_frame(data) if vectors.holds_shapes(data) else _from_array(data, key)
    if not len(data):
        raise InputError(f"{key} has no rows.")
    return vectors.from_frame(data, key)


def _from_array(data: Any, key: str) -> pd.DataFrame:
    if isinstance(data, list | tuple) and data and all(isinstance(row, dict) for row in data):
        return pd.DataFrame(data)
    array = np.array(data, dtype=object)
    if array.ndim != 2 or array.shape[1] not in (2, 3):
        raise InputError(
            f"{key}: an array needs the columns x, y and perhaps weight, not the shape {array.shape}."
        )
    return pd.DataFrame(array, columns=["x", "y", "weight"][: array.shape[1]])
