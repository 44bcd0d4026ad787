"""The report's data as files: CSV, one workbook, and GeoJSON. Text stays text in each."""

from __future__ import annotations

import csv
import io
import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import zip_longest
from pathlib import Path
from typing import Any

import shapely
import xlsxwriter

from locopt.core.report_data import Chart, Map, Table
from locopt.core.text import Language, Math, say
from locopt.report.geojson import Feature, conforming, feature_collection
from locopt.report.typeset import printable

FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
BACKDROP = ("road", "clearance", "area")  # drawn for the eye, and no part of the plan
EXCEL_ROWS = 1_048_575
TINY = 1e-4  # below this, the General format of a spreadsheet may round a number to 0


def _plain(cell: Any, language: Language) -> Any:
    if type(cell) is str:  # by far the most usual, in tables of a million cells
        return printable(cell)
    if cell is None or isinstance(cell, (int, float)):
        return None if cell is None or math.isnan(cell) else cell
    return printable(cell.latex if isinstance(cell, Math) else say(cell, language))


def _rows(table: Table, language: Language) -> Iterator[list[Any]]:
    for row in (table.headers, *zip(*table.columns, strict=True)):
        yield [_plain(cell, language) for cell in row]


def _csv(rows: Iterable[Sequence[Any]]) -> bytes:
    """With a byte-order mark, so that Excel reads it as UTF-8, and a ' before text that it would compute."""

    def guarded(cell: Any) -> Any:
        return "'" + cell if isinstance(cell, str) and cell.lstrip(" ").startswith(FORMULA_STARTS) else cell

    text = io.StringIO()
    csv.writer(text).writerows(map(guarded, row) for row in rows)
    return text.getvalue().encode("utf-8-sig")


def write_csv(file: Path, rows: Iterable[Sequence[Any]]) -> None:
    file.write_bytes(_csv(rows))


def table_csv(table: Table, language: Language = "en") -> bytes:
    return _csv(_rows(table, language))


def write_chart_data(chart: Chart, folder: Path, language: Language) -> None:
    def named(value: float | None, ticks: list[Any]) -> Any:
        return ticks[int(value)] if ticks and value is not None else value

    rows = [["series", chart.x_label, chart.y_label, "low", "high"]]
    for series in chart.series:
        for x, y, *band in zip_longest(
            *(part.tolist() for part in (series.x, series.y, series.low, series.high))
        ):
            rows.append([series.label, named(x, chart.x_ticks), named(y, chart.y_ticks), *band])
    write_csv(folder / f"{chart.name}.csv", ([_plain(cell, language) for cell in row] for row in rows))


def _features(drawn: Map, language: Language) -> Iterator[Feature]:
    for layer in drawn.layers:
        properties = layer.properties()
        for row, shape in enumerate(
            () if layer.role in BACKDROP else conforming(layer.shapes, drawn.geographic)
        ):
            yield (
                {"role": layer.role}
                | {key: _plain(cells[row], language) for key, cells in properties.items()},
                shape,
            )


def write_map_data(drawn: Map, folder: Path, language: Language) -> None:
    keys = ["role", "id", "name", "weight", "group"]
    features = list(_features(drawn, language))
    shapes = shapely.to_wkt([shape for _, shape in features], rounding_precision=-1)
    rows = ([*map(properties.get, keys), wkt] for (properties, _), wkt in zip(features, shapes, strict=True))
    write_csv(folder / f"{drawn.name}.csv", [[*keys, "wkt"], *rows])


def solution_geojson(drawn: Map) -> str:
    return feature_collection(list(_features(drawn, "en")), drawn.crs, drawn.credit)


def geojson_of(data: Any) -> str:
    """A shape, a GeoSeries or a GeoDataFrame, vertex for vertex, so that a rerun on it gives the same plan."""
    if isinstance(data, shapely.Geometry):
        return feature_collection([({}, data)], None)
    properties = [feature["properties"] for feature in data.__geo_interface__["features"]]
    return feature_collection(
        list(zip(properties, data.geometry, strict=True)), data.crs and data.crs.to_string()
    )


def write_workbook(tables: Sequence[Table], file: Path, language: Language) -> None:
    options = {"strings_to_formulas": False, "strings_to_urls": False, "in_memory": True}
    with file.open("wb") as stream, xlsxwriter.Workbook(stream, options) as book:
        bold = book.add_format({"bold": True, "bottom": 1})
        scientific = book.add_format({"num_format": "0.0000E+00"})
        for table in tables:
            sheet = book.add_worksheet(table.name[:31])
            sheet.freeze_panes(1, 0)
            sheet.set_column(0, len(table.headers) - 1, 18)
            for row, cells in zip(range(EXCEL_ROWS), _rows(table, language), strict=False):
                for column, cell in enumerate(cells):
                    if isinstance(cell, str) or (cell is not None and math.isinf(cell)):
                        sheet.write_string(row, column, str(cell), None if row else bold)
                    elif cell is not None:
                        sheet.write_number(row, column, cell, scientific if 0 < abs(cell) < TINY else None)
