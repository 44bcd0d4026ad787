"""The user's own Python, named in a scenario as "model.py:cost"."""

from __future__ import annotations

import importlib
import os
import re
import sys
import traceback
import types
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

from pydantic import BeforeValidator, ValidationInfo

from locopt.core.dependencies import is_installed, runs_user_code
from locopt.core.errors import InputError, suggestion

REFERENCE = re.compile(r"(.+\.py):(\w+)", re.DOTALL)
NEIGHBOUR = "__imported_by_locopt_user_code__"


@dataclass(frozen=True)
class Reference:
    """A name in a file. The file runs only when `load` is called."""

    file: Path
    name: str

    def spelling(self, spell: Callable[[Any], Any]) -> str:
        """As a scenario writes it. `spell` gives the file's name."""
        return f"{spell(self.file)}:{self.name}"

    def load(self, modules: dict[Path, types.ModuleType] | None = None) -> Any:
        """`modules` holds the files already run, so that none runs twice."""
        modules = {} if modules is None else modules
        if self.file not in modules:
            modules[self.file] = _run(self.file)
        names = vars(modules[self.file])
        if self.name not in names:
            public = [name for name in names if not name.startswith("_")]
            raise InputError(f"{self.file.name} defines no {self.name!r}. {suggestion(self.name, public)}")
        return names[self.name]


@runs_user_code
def _run(file: Path) -> types.ModuleType:
    if not file.is_file():
        raise InputError(f"{file}: no such file.")
    module = types.ModuleType("locopt_user_code")
    module.__file__ = str(file.resolve())
    _forget_neighbours()
    known = set(sys.modules)
    # As for a script, its neighbours can be imported. Once it leaves sys.modules, workers get it by value.
    folder = str(file.resolve().parent)
    sys.path.insert(0, folder)
    sys.modules[module.__name__] = module
    try:
        exec(compile(file.read_bytes(), file.name, "exec", dont_inherit=True), vars(module))
    except Exception as error:
        raise InputError(error_message(error, file.name)) from error
    finally:
        sys.path.remove(folder)
        del sys.modules[module.__name__]
        _mark_neighbours(sys.modules.keys() - known, Path(folder))
    return module


def _mark_neighbours(names: set[str], folder: Path) -> None:
    for name in names:
        source = Path(getattr(sys.modules[name], "__dict__", {}).get("__file__") or "")
        if source.suffix == ".py" and source.is_relative_to(folder) and not is_installed(source):
            setattr(sys.modules[name], NEIGHBOUR, True)


def _forget_neighbours() -> None:
    """What an earlier model imported from beside it may have been edited since, or be another folder's."""
    for name, module in list(sys.modules.items()):
        if type(module) is types.ModuleType and NEIGHBOUR in vars(module):
            del sys.modules[name]
    importlib.invalidate_caches()


def error_message(error: Exception, file: str) -> str:
    """The user's own error, with its line in their file and no traceback."""
    lines = [frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == file]
    where = f"{file}, line {lines[-1]}" if lines else file
    return f"{where}: {type(error).__name__}: {error}"


def referred(given: Any, info: ValidationInfo) -> Any:
    """A Reference for text such as "model.py:cost", and anything else as it is."""
    found = REFERENCE.fullmatch(given) if isinstance(given, str) else None
    if not found:
        return given
    folder = (info.context or {}).get("folder", "")
    return Reference(file=Path(folder, found[1]), name=found[2])


def _function(given: Any, info: ValidationInfo) -> Any:
    given = referred(given, info)
    if not callable(given) and not isinstance(given, Reference):
        raise ValueError(f'should be a function, or its place as "model.py:name", not {given!r:.40}.')
    return given


UserFunction = Annotated[Any, BeforeValidator(_function)]


def _guarded_on_arrival(folder: str | None, sender: int) -> Guarded:
    """Runs before the function is unpickled, so that a worker can import the modules beside its file."""
    if folder and sender != os.getpid() and folder not in sys.path:
        sys.path.insert(0, folder)
    return Guarded.__new__(Guarded)


class Guarded:
    """A user's function. If it fails, its own error goes on, with the point that caused it."""

    def __init__(self, given: Any, modules: dict[Path, types.ModuleType] | None = None) -> None:
        self.function = given
        self.file: str | None = None
        self._folder: str | None = None
        if isinstance(given, Reference):
            self.function = given.load(modules)
            self.file = given.file.name
            self._folder = str(given.file.resolve().parent)
        if not callable(self.function):
            raise InputError(f"{self.file}: {given.name} is not a function.")

    def __reduce__(self) -> tuple[Any, ...]:
        return _guarded_on_arrival, (self._folder, os.getpid()), vars(self)

    @runs_user_code
    def __call__(self, x: Any, **keys: Any) -> Any:
        try:
            return self.function(x.copy(), **keys)
        except Exception as error:
            where = f"It was called with x = {x.tolist()!r:.2000}."
            if self.file:
                raise InputError(f"{error_message(error, self.file)}. {where}") from error
            error.add_note(where)
            raise
