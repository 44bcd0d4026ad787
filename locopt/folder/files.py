"""Writing and moving files inside one folder, and never outside it."""

from __future__ import annotations

import gzip
import hashlib
import os
import zlib
from collections.abc import Iterable
from contextlib import suppress
from itertools import count
from pathlib import Path

from locopt.core.errors import InputError

DAMAGED_GZIP = (gzip.BadGzipFile, EOFError, zlib.error)


def compressed(content: bytes) -> bytes:
    """As gzip with no date, so that one content has one digest."""
    return gzip.compress(content, compresslevel=1, mtime=0)


def digest(content: Path | bytes) -> str:
    """The SHA-256 of a file or of some bytes.

    >>> digest(b"abc")[:8]
    'ba7816bf'
    """
    if isinstance(content, bytes):
        return hashlib.sha256(content).hexdigest()
    with content.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


def has_digest(file: Path, expected: str) -> bool:
    """Whether a file is still just as it was written."""
    return file.is_file() and not file.is_symlink() and digest(file) == expected


def refuse_link(folder: Path, name: str | Path) -> None:
    """A link in a folder that came from somebody else could point anywhere."""
    if os.path.realpath(folder / name) != os.path.normpath(folder.resolve() / name):
        raise InputError(f"{folder / name} is a link, and locopt writes through none. Remove the link.")


def inside(folder: Path, name: str) -> Path:
    """The file of that name. It may itself be a link, since it is only ever renamed or replaced."""
    refuse_link(folder, Path(name).parent)
    return folder / name


def write_atomically(file: Path, content: bytes) -> None:
    """After a kill or a full disk, the file is whole or absent."""
    file.parent.mkdir(parents=True, exist_ok=True)
    draft = file.with_name(f".{file.name}.part")
    draft.unlink(missing_ok=True)
    try:
        with draft.open("xb") as stream:
            stream.write(content)
            stream.flush()
            os.fsync(stream.fileno())
        draft.replace(file)
    finally:
        draft.unlink(missing_ok=True)


def set_aside(folder: Path, names: Iterable[str]) -> Path | None:
    """Move the named files, all or none, to a new subfolder `earlier-N`, and return it."""
    files = {name: inside(folder, name) for name in names}
    present = [name for name, file in files.items() if file.is_file() or file.is_symlink()]
    if not present:
        return None
    subfolders = (folder / f"earlier-{number}" for number in count(1))
    aside = next(path for path in subfolders if not os.path.lexists(path))
    try:
        for name in present:
            (aside / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).rename(aside / name)
    except BaseException:  # a file is open in Word, say: leave everything as it was
        for name in present:
            if os.path.lexists(aside / name):
                (aside / name).rename(folder / name)
        _remove_empty_folders(folder, [f"{aside.name}/{name}" for name in present])
        raise
    _remove_empty_folders(folder, present)
    return aside


def _remove_empty_folders(folder: Path, names: list[str]) -> None:
    subfolders = {parent for name in names for parent in Path(name).parents[:-1]}
    for subfolder in sorted(subfolders, reverse=True):
        with suppress(OSError):
            (folder / subfolder).rmdir()
