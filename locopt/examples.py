"""The bundled scenarios."""

from __future__ import annotations

import re
import tomllib
from pathlib import Path

from locopt.core.errors import InputError, suggestion

PACKAGE = Path(__file__).parent
HOME = PACKAGE / "bundled" if (PACKAGE / "bundled").is_dir() else PACKAGE.parent  # a wheel, or a checkout


def titles() -> dict[str, str]:
    """The title of each bundled scenario, by name.

    >>> "thirty-cities" in titles()
    True
    """
    files = sorted((HOME / "scenarios").glob("*.toml"))
    return {file.stem: tomllib.loads(file.read_text(encoding="utf-8"))["title"] for file in files}


def copy(name: str, target: Path) -> Path:
    """Copy a scenario with its data and their credits. A file that differs is never overwritten."""
    name = name.removesuffix(".toml")
    if name not in titles():
        raise InputError(f"There is no example {name!r}. {suggestion(name, titles())}")
    text = (HOME / "scenarios" / f"{name}.toml").read_text(encoding="utf-8")
    files = {target / f"{name}.toml": text.replace("../data/", "data/").encode()}
    for folder in set(re.findall(r"\.\./(data/[\w-]+)/", text)):
        files |= {
            target / folder / file.name: file.read_bytes()
            for file in (HOME / folder).iterdir()
            if file.is_file()
        }
    for file, content in files.items():
        if file.exists() and file.read_bytes() != content:
            raise InputError(
                f"{file} is already here and differs from the example. Move it, or use another folder."
            )
    for file, content in files.items():
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content)
    return target / f"{name}.toml"
