"""Writing a document's files into an empty folder."""

from __future__ import annotations

from importlib import import_module
from pathlib import Path

from locopt.core.report_data import Chart, Map
from locopt.report import exports, figures
from locopt.report.animation import write_animation
from locopt.report.blocks import Document, ReportOptions
from locopt.report.latex import table_code
from locopt.report.typeset import Typesetter


def render(document: Document, folder: Path, options: ReportOptions) -> None:
    language, typeset = options.language, Typesetter(document, options.language)
    pictures, tables = folder / "figures", folder / "tables"
    pictures.mkdir()
    tables.mkdir()
    for picture in document.pictures:
        figures.save(picture, pictures, language)
        if isinstance(picture, Chart):
            exports.write_chart_data(picture, pictures, language)
        elif isinstance(picture, Map):
            exports.write_map_data(picture, pictures, language)
    if options.animation:
        write_animation(document, pictures, language)
    for table in document.tables:
        (tables / f"{table.name}.csv").write_bytes(exports.table_csv(table, language))
        (tables / f"{table.name}.tex").write_text(table_code(table, typeset), encoding="utf-8")
    exports.write_workbook(document.tables, folder / "tables.xlsx", language)
    for name, text in document.files.items():
        (folder / name).write_text(text, encoding="utf-8")
    for name in options.formats:
        getattr(import_module(f"locopt.report.{name}"), f"write_{name}")(document, folder, typeset)
