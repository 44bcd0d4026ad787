"""The output folder. Every write is atomic, and what is in the way moves to a subfolder."""

from __future__ import annotations

import gzip
import hashlib
import json
import os
import tempfile
import zlib
from collections.abc import Iterable
from itertools import count
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from locopt.core.errors import InputError
from locopt.core.exhibits import Table
from locopt.core.result import FORMAT
from locopt.report.blocks import Document, ReportOptions

RECORD = "record"
DAMAGED = (gzip.BadGzipFile, EOFError, zlib.error)
REPORT_FILES = (
    "report.html", "report.docx", "report.tex", "figures", "tables", "tables.xlsx", "reproduce.py",
    "reproduce.toml", "source.txt", "solution.tour", "solution.sol", "fonts",
)  # fmt: skip
RESULT_FILES = ("result.json", "runs.csv", "solution.geojson", RECORD)


def write_atomically(file: Path, content: bytes) -> None:
    """After a kill or a full disk, the file is whole or absent."""
    file.parent.mkdir(parents=True, exist_ok=True)
    draft = file.with_name(f".{file.name}.part")
    try:
        with draft.open("wb") as stream:
            stream.write(content)
            stream.flush()
            os.fsync(stream.fileno())
        draft.replace(file)
    finally:
        draft.unlink(missing_ok=True)


def digest(file: Path) -> str:
    with file.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


class Folder:
    """`record/` holds what resuming and redrawing need, as JSON that names no path."""

    def __init__(self, path: Path) -> None:
        self.path, self.record = path, path / RECORD

    def _state(self) -> dict[str, Any]:
        try:
            return dict(json.loads((self.record / "state.json").read_text(encoding="utf-8")))
        except (FileNotFoundError, NotADirectoryError, ValueError, TypeError):
            return {}

    def _update(self, **keys: Any) -> None:
        write_atomically(self.record / "state.json", json.dumps(self._state() | keys, indent=1).encode())

    def refuse_to_hold(self, inputs: Iterable[Path]) -> None:
        for file in inputs:
            for name in (*REPORT_FILES, *RESULT_FILES):
                if file.resolve().is_relative_to((self.path / name).resolve()):
                    raise InputError(
                        f"{file} is an input, and this run would write there too. Choose another --out."
                    )

    def begin(self, fingerprint: str | None) -> Path | None:
        """Resume the same work, or else set the earlier files aside and say where they went."""
        state = self._state()
        if fingerprint is not None and state.get("fingerprint") == fingerprint and not state.get("cut_short"):
            return None
        aside = self._set_aside([*REPORT_FILES, *RESULT_FILES])
        self._update(format=FORMAT, fingerprint=fingerprint)
        return aside

    def _set_aside(self, names: Iterable[str]) -> Path | None:
        present = [name for name in dict.fromkeys(names) if (self.path / name).exists()]
        if not present:
            return None
        aside = next(path for number in count(1) if not (path := self.path / f"earlier-{number}").exists())
        aside.mkdir()
        try:
            for name in present:
                (self.path / name).rename(aside / name)
        except OSError:  # a file is open in Word, say: leave everything as it was
            for moved in list(aside.iterdir()):
                moved.rename(self.path / moved.name)
            aside.rmdir()
            raise
        return aside

    @property
    def is_finished(self) -> bool:
        return bool(self._state().get("finished"))

    @property
    def report_options(self) -> ReportOptions:
        return ReportOptions.parse(self._state().get("options", {}))

    def recall(self, name: str) -> bytes | None:
        """A finished run of a study, unless it is absent or damaged."""
        try:
            return gzip.decompress((self.record / "runs" / f"{name}.json.gz").read_bytes())
        except (FileNotFoundError, *DAMAGED):
            return None

    def keep(self, name: str, content: bytes) -> None:
        write_atomically(self.record / "runs" / f"{name}.json.gz", gzip.compress(content, 1, mtime=0))

    def store(
        self,
        document: Document,
        options: ReportOptions,
        runs: Table | None = None,
        only_missing: bool = False,
    ) -> None:
        """Write the results, before any drawing can fail."""
        from locopt.report.exports import solution_geojson, table_csv

        contents = {
            "result.json": (json.dumps(document.result, ensure_ascii=False, indent=1) + "\n").encode()
        }
        if runs:
            contents["runs.csv"] = table_csv(runs)
        if (drawn := document.map) and not (drawn.schematic or drawn.axes):
            contents["solution.geojson"] = solution_geojson(drawn).encode()
        for name, content in contents.items():
            if not (only_missing and (self.path / name).exists()):
                write_atomically(self.path / name, content)
        packed = gzip.compress(document.model_dump_json().encode(), 1, mtime=0)
        write_atomically(self.record / "document.json.gz", packed)
        interrupted = document.result["stopped"] == "interrupted"
        # A study goes on from its stored runs. A lone search cannot, so what it found is set aside.
        self._update(
            finished=not interrupted, cut_short=interrupted and not runs, options=options.model_dump()
        )

    def load(self) -> Document:
        file = self.record / "document.json.gz"
        if not file.is_file():
            raise InputError(f"{self.path} holds no finished run. Give the folder that `locopt run` wrote.")
        if self._state().get("format", FORMAT) > FORMAT:
            raise InputError(f"{self.path} was written by a later locopt. Upgrade to open it.")
        try:
            return Document.model_validate_json(gzip.decompress(file.read_bytes()))
        except (ValidationError, *DAMAGED):
            raise InputError(f"{file} is damaged. Run the scenario again into another folder.") from None

    def _digests(self, folder: Path, names: Iterable[str]) -> dict[str, str]:
        files = [
            file for name in names for file in (folder / name, *(folder / name).rglob("*")) if file.is_file()
        ]
        return {file.relative_to(folder).as_posix(): digest(file) for file in files}

    def draw(self, document: Document, options: ReportOptions) -> Path | None:
        """Write the report. An earlier one is replaced only if it is the same report and was not edited."""
        from locopt.report.render import render

        with tempfile.TemporaryDirectory(prefix=".drawing-", dir=self.path) as scratch:
            draft = Path(scratch)
            render(document, draft, options)
            names = [*REPORT_FILES, *(file.name for file in draft.iterdir())]
            state, settings = self._state(), options.model_dump(mode="json")
            untouched = self._digests(self.path, names).items() <= state.get("drawn", {}).items()
            aside = None if untouched and state.get("drawn_with") == settings else self._set_aside(names)
            drawn = self._digests(draft, names)
            for name in drawn:
                (self.path / name).parent.mkdir(exist_ok=True)
                (draft / name).replace(self.path / name)
        self._update(drawn=drawn, drawn_with=settings)
        return aside
