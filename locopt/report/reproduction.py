"""What a reader needs to run it again: the scenario, a script, versions and source. No path is kept."""

from __future__ import annotations

import inspect
import platform
from collections.abc import Iterator
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import shapely
import tomli_w

from locopt import __version__
from locopt.core.conclusion import Conclusion
from locopt.core.options import Options, plain_keys
from locopt.core.report_data import Paragraph
from locopt.core.text import Text, listed
from locopt.report.blocks import Block, Heading, Listing

LIBRARIES = ("numpy", "scipy", "numba", "highspy", "shapely", "pyproj", "cmaes", "pyvrp")
PRESENTATION = {"wording", "presentation"}  # modules that have no part in the search
FAMILIES = {"tour": "routing", "fleet": "routing", "depots": "location", "sites": "location"}


def _packages_behind(kind_module: str) -> list[str]:
    """The folders of a built-in kind and of the layer that it shares."""
    parent, _, kind = kind_module.rpartition(".")
    if parent != "locopt.problems":
        return []
    return [f"problems/{kind}", *([FAMILIES[kind]] if kind in FAMILIES else [])]


class Code(str):
    """Text that a script holds as it is, without quotes."""

    __repr__ = str.__str__


def _literal(value: Any) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(f"{_literal(key)}: {_literal(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(_literal, value)) + "]"
    return f'float("{value}")' if isinstance(value, float) and not np.isfinite(value) else repr(value)


class Reproduction:
    """`solver`, `budget` and `seed` are those of `result`; `study` holds the arguments of `compare`."""

    def __init__(self, result: Conclusion, seed: int, study: Options | None = None) -> None:
        self.result, self.seed = result, seed
        self.data: dict[str, str] = {}  # data that came from memory, as files for the script to read
        self.functions: dict[str, str] = {}
        self._names: dict[str, Path] = {}
        self.problem = plain_keys(result.problem, self._spell)
        self.problem_class = self._class_name(result.problem)
        self.solver = self._solver(result.solver)
        self.budget = plain_keys(result.budget, self._spell)
        self.study = plain_keys(study, self._spell) if study else None
        if self.study:
            self.study["compare"] = [self._solver(solver) for solver in study.given()["compare"]]  # type: ignore[union-attr]

    def _class_name(self, options: Options) -> str:
        """A class from outside the package is listed and imported like the user's own functions."""
        home = type(options).__module__
        return (
            f"locopt.{type(options).__name__}" if home.startswith("locopt.") else self._spell(type(options))
        )

    def _solver(self, solver: Options) -> Any:
        if type(solver).__module__.startswith("locopt."):
            return plain_keys(solver, self._spell)
        keys = ", ".join(
            f"{key}={_literal(value)}" for key, value in plain_keys(solver.given(), self._spell).items()
        )
        return Code(f"{self._class_name(solver)}({keys})")

    def _spell(self, value: Any) -> Any:
        if isinstance(value, Path):
            name = value.name
            if self._names.setdefault(name, value) != value:  # two files of one name, from two folders
                name = f"{len(self._names)}-{name}"
                self._names[name] = value
            return name
        if hasattr(value, "spelling"):
            return value.spelling(self._spell)
        if isinstance(value, pd.DataFrame | shapely.Geometry) or hasattr(value, "crs"):
            return self._exported(value)
        if hasattr(value, "tolist"):
            return plain_keys(value.tolist(), self._spell)
        name = getattr(value, "__name__", "")
        name = name if name.isidentifier() else f"your_function_{len(self.functions) + 1}"
        try:
            self.functions[name] = inspect.getsource(value)
        except (OSError, TypeError):
            self.functions[name] = ""
        return Code(name)

    def _exported(self, data: Any) -> str:
        name = f"input-{len(self.data) + 1}"
        if isinstance(data, shapely.Geometry) or hasattr(data, "crs"):
            from locopt.report.exports import geojson_of

            self.data[name + ".geojson"] = geojson_of(data)
            return name + ".geojson"
        labelled = data.index.name is not None or not isinstance(data.index, pd.RangeIndex)
        self.data[name + ".csv"] = data.to_csv(index=labelled, lineterminator="\n")
        return name + ".csv"

    def script(self) -> str:
        keys = "".join(
            f"    {key}={_literal(value)},\n" for key, value in self.problem.items() if key != "kind"
        )
        budget = ", ".join(f"{key}={_literal(value)}" for key, value in self.budget.items())
        lines = [
            "import locopt\n",
            *(f"from your_model import {name}  # its source is in source.txt\n" for name in self.functions),
            f"problem = {self.problem_class}(\n{keys})",
            f"budget = locopt.Budget({budget})",
        ]
        if self.study:
            arguments = {"solvers": self.study["compare"]} | self.study
            keys = "".join(
                f"    {key}={_literal(value)},\n" for key, value in arguments.items() if key != "compare"
            )
            lines += [
                f"study = locopt.compare(\n    problem,\n{keys}    budget=budget,\n    seed={self.seed},\n)",
                "print(study.summary)",
                "result = study.best",
            ]
        else:
            lines += [
                f"solver = {_literal(self.solver)}",
                f"result = locopt.solve(problem, solver, budget, seed={self.seed})",
            ]
        return "\n".join([*lines, "print(result.status, result.objective, result.bound)\n"])

    def scenario(self) -> str:
        keys = {"seed": self.seed, "problem": self.problem, "budget": self.budget, "study": self.study}
        keys["solver"] = None if self.study else self.solver
        return tomli_w.dumps({key: value for key, value in keys.items() if value not in (None, {})})

    def source(self) -> str:
        """The user's own functions, then the modules behind this problem and this solver."""
        package = Path(__file__).parent.parent
        kind = type(self.result.problem).__module__.rpartition(".")[0]
        modules = {
            file
            for folder in ("spaces", "engines", "solvers", *_packages_behind(kind))
            for file in (package / folder).rglob("*.py")
            if not PRESENTATION.intersection(file.relative_to(package).with_suffix("").parts)
        }
        modules |= {package / f"core/{name}.py" for name in ("evaluator", "run", "swarm", "solve")}
        own = {name: file for name, file in self._names.items() if file.suffix == ".py" and file.exists()}
        sources = self.functions | {
            name: file.read_text(encoding="utf-8", errors="replace") for name, file in own.items()
        }
        sources |= {
            file.relative_to(package.parent).as_posix(): file.read_text(encoding="utf-8")
            for file in sorted(modules)
        }
        return "\n\n".join(f"# ===== {name} =====\n\n{code}" for name, code in sources.items())

    def files(self) -> dict[str, str]:
        files = {"reproduce.py": self.script(), "source.txt": self.source()} | self.data
        return files if self.functions else files | {"reproduce.toml": self.scenario()}

    def blocks(self) -> Iterator[Block]:
        versions = listed(f"{name} {version(name)}" for name in LIBRARIES if find_spec(name))
        text = Text(
            "The seed was {3}, under locopt {0} and Python {1} with {2}. The script below, reproduce.py, repeats "
            "the work when run beside the data. The source code that ran is listed in source.txt.",
            "计算环境为 locopt {0}、Python {1} 及 {2}，随机种子为 {3}。将下列脚本 reproduce.py "
            "与数据置于同一目录下运行"
            "即可复现结果，所用程序的源代码见 source.txt。",
        ).format(__version__, platform.python_version(), versions, self.seed)
        if self.result.budget.seconds or self.result.stopped in ("interrupted", "callback"):
            text += Text(
                "This search was not ended by work done alone, so a repeat may end at another plan.",
                "本次搜索的终止时刻与运行速度或人工干预有关，重复运行的结果可能不同。",
            )
        yield Heading(heading=Text("Reproduction", "结果复现"))
        yield Paragraph(text=text)
        lines: list[Text | str] = [
            line if len(line) < 400 else line[:200] + " ..." for line in self.script().splitlines()
        ]
        yield Listing(caption=Text("The script", "复现脚本"), lines=lines)
