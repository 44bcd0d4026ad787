"""Files that may hold several layers: GeoPackage, KML with its folders, and zip archives."""

from __future__ import annotations

import re
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
import shapely

from locopt.core.errors import InputError, check_size, suggestion
from locopt.geo.systems import WGS84
from locopt.readers import vectors
from locopt.readers.files import EVERY, MOST_BYTES, choices, decoded, existing, not_read, read_bytes
from locopt.readers.sheet import Sheet

ARCHIVES = (".zip", ".kmz")
SUFFIXES = (*vectors.SUFFIXES, *ARCHIVES)
TABLES = (".csv", ".tsv", ".txt", ".xlsx", ".xlsm", ".xlsb", ".xls", ".ods", ".mat")
MOST_MEMBERS = 10_000
UTF8_NAME = 0x800  # the flag of a zip's member whose name is in UTF-8

Readers = dict[str, Callable[[], Sheet]]


def read_layers(file: Path, wanted: str | None, read_table: Callable[[Path], Sheet]) -> Sheet:
    """The wanted layer, all layers as one, or the only one. `read_table` opens a table in an archive."""
    if file.suffix.lower() not in ARCHIVES:
        return _chosen(_layers_in(existing(file)), wanted, file.name)
    with _unpacked(file) as members:
        layered = {name: path for name, path in members.items() if path.suffix.lower() in vectors.SUFFIXES}
        if any(path.suffix.lower() != ".json" for path in layered.values()):  # then JSON is metadata
            layered = {name: path for name, path in layered.items() if path.suffix.lower() != ".json"}
        tables = {name: path for name, path in members.items() if path.suffix.lower() in TABLES}
        readers: Readers = {}
        for member, path in layered.items():
            for name, read in _layers_in(path).items():
                readers[f"{member}/{name}" if name in readers else name] = read
        if not readers and len(tables) > 1 and wanted in (None, EVERY):
            raise InputError(f"{file.name} holds several tables. {choices(list(tables))}")
        if not readers or wanted in tables:
            readers |= {name: partial(read_table, path) for name, path in tables.items()}
        sheet = _chosen(readers, wanted, file.name)
    sheet.notes += not_read([name for name in tables if name not in readers])
    return sheet


def _member_name(member: zipfile.ZipInfo, label: str) -> PurePosixPath:
    name = member.filename
    if not member.flag_bits & UTF8_NAME and not name.isascii():  # as Windows writes Chinese names
        name = str(decoded(name.encode("cp437"), label))
    return PurePosixPath(name.replace("\\", "/"))


@contextmanager
def _unpacked(file: Path) -> Iterator[dict[str, Path]]:
    """An archive's files by name, for as long as the scratch folder that holds them lasts."""
    with TemporaryDirectory() as scratch:
        folders: dict[PurePosixPath, Path] = {}
        files = {}
        try:
            with zipfile.ZipFile(existing(file)) as archive:
                members = [member for member in archive.infolist() if not member.is_dir()]
                check_size(f"{file.name}, files", len(members), MOST_MEMBERS)
                check_size(f"{file.name}, bytes unpacked", sum(m.file_size for m in members), MOST_BYTES)
                for member in members:
                    name = _member_name(member, file.name)
                    if name.name.startswith("."):  # macOS adds these
                        continue
                    # Folders get numbers and files safe names, so that nothing lands outside the scratch.
                    folder = folders.setdefault(name.parent, Path(scratch, str(len(folders))))
                    folder.mkdir(exist_ok=True)
                    path = files[str(name)] = folder / re.sub(r'[<>:"|?*]', "_", name.name)
                    path.write_bytes(archive.read(member))
        except (zipfile.BadZipFile, zlib.error, RuntimeError, OSError, EOFError, UnicodeError) as error:
            raise InputError(f"{file.name}: the archive is damaged or has a password ({error}).") from None
        yield files


def _layers_in(file: Path) -> Readers:
    """The layers that have shapes, by name."""
    if file.suffix.lower() in vectors.GEOJSON:
        return {file.stem: partial(vectors.read_geojson, file)}
    if file.suffix.lower() == ".kml" and re.search(rb"<(\w+:)?NetworkLink[\s>]", read_bytes(file)):
        raise InputError(
            f"{file.name} has a NetworkLink, and what that links to is not read. "
            "Copy the linked places into the file, or delete the link."
        )
    with vectors.gdal(file) as pyogrio:
        names = [name for name, shape in pyogrio.list_layers(file) if shape]
        if len(names) > 1:
            names = [name for name in names if pyogrio.read_info(file, layer=name)["features"]]
    return {name: partial(vectors.read_with_gdal, file, name) for name in names}


def _chosen(readers: Readers, wanted: str | None, label: str) -> Sheet:
    if not readers:
        raise InputError(f"{label} holds no layer with shapes.")
    if wanted is None and len(readers) > 1:
        raise InputError(
            f"{label} holds several layers or folders. {choices(list(readers))} "
            f'For all of them, say sheet = "{EVERY}".'
        )
    if wanted == EVERY and len(readers) > 1:
        return _stacked({name: read() for name, read in readers.items()}, label)
    name = next(iter(readers)) if wanted in (None, EVERY) else wanted
    if name not in readers:
        raise InputError(f"{label} has no layer {name!r}. {suggestion(name, readers)}")
    sheet = readers[name]()
    sheet.label = f"{label}, layer {name}" if len(readers) > 1 else label
    sheet.notes += not_read([other for other in readers if other != name])
    return sheet


def _stacked(layers: dict[str, Sheet], label: str) -> Sheet:
    """The layers one under another, with the name of each feature's own in a column."""
    systems = {layer.system for layer in layers.values()}
    for name, layer in layers.items():
        if layer.system is None and len(systems) > 1:
            raise InputError(
                f"{label}: {name} has no coordinate system, so it cannot be joined to the others."
            )
    system = systems.pop() if len(systems) == 1 else WGS84
    headers = list(dict.fromkeys(header for layer in layers.values() for header in layer.headers))
    columns: dict[str, list[Any]] = {header: [] for header in (*headers, "layer")}
    shapes: list[Any] = []
    for name, layer in layers.items():
        own = dict(zip(layer.headers, layer.columns, strict=True)) | {"layer": [name] * len(layer)}
        for header, column in columns.items():
            column += own.get(header, [""] * len(layer))
        if layer.system and system and layer.system != system:
            layer.shapes = shapely.transform(layer.shapes, partial(layer.system.convert, target=system))
        shapes.append(layer.shapes)
    numbers = range(1, len(columns["layer"]) + 1)
    return Sheet(
        label, list(columns), list(columns.values()), numbers, shapes=np.concatenate(shapes), system=system
    )
