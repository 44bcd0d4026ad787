"""The `[study]` keys, and the settings that they stand for."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import product
from pathlib import Path
from typing import Annotated, Any, Literal, Self, TypeVar

from pydantic import BeforeValidator, Field, ValidationInfo, model_validator

from locopt.core.budget import Budget
from locopt.core.errors import InputError, check_size
from locopt.core.model import Problem
from locopt.core.options import Count, NonNegative, Options, as_list, plain_keys
from locopt.core.solve import check_budget
from locopt.core.solver import Solver
from locopt.core.usercode import referred

MOST_RUNS = 100_000
COMMON_EVALUATIONS = 20_000  # for rivals, where neither the user nor the kind counts evaluations
SECTIONS = ("problem", "solver", "budget")
Part = Literal["compare", "sweep", "tune", "confirm"]
O = TypeVar("O", bound=Options)  # noqa: E741


def _located(value: Any, info: ValidationInfo) -> Any:
    """A swept value, with the files that it names found beside the scenario."""
    if isinstance(value, dict):
        return {key: _located(item, info) for key, item in value.items()}
    if isinstance(value, str) and Path(value).suffix[1:].isalpha():
        file = Path((info.context or {}).get("folder", ""), value)
        return file if file.is_file() else value
    return referred(value, info)


def _factors(given: Any, info: ValidationInfo, prefix: str = "") -> dict[str, list[Any]]:
    if not isinstance(given, dict) or not given:
        raise ValueError('should be a table such as { "problem.count" = [3, 5, 8] }.')
    factors: dict[str, list[Any]] = {}
    for name, values in given.items():
        key, values = f"{prefix}{name}", values.tolist() if hasattr(values, "tolist") else values
        if isinstance(values, dict):  # TOML nests a dotted key that has no quotes
            factors |= _factors(values, info, key + ".")
        elif key.partition(".")[0] not in SECTIONS or "." not in key:
            raise ValueError(f"{key!r} should begin with problem., solver. or budget.")
        elif not isinstance(values, list | tuple | range) or not values:
            raise ValueError(f"{key} needs a list of the values to try.")
        else:
            factors[key] = [_located(value, info) for value in values]
    return factors


Grid = Annotated[dict[str, list[Any]], BeforeValidator(lambda given, info: _factors(given, info))]


class Design(Options):
    """What to run. Several keys in one sweep make a grid; a list of sweeps varies one at a time."""

    runs: Count = Field(10, description="independent runs of each solver")
    compare: tuple[Solver, ...] = ()
    sweep: Annotated[tuple[Grid, ...], BeforeValidator(as_list)] = Field(
        (), description='values to try, as {"problem.count" = [3, 5, 8]}'
    )
    tune: Grid | None = Field(None, description="values of the solver's keys, to pick the best of")
    tolerance: NonNegative = Field(0.001, description="a run succeeds within this share of the best")

    @model_validator(mode="after")
    def _can_run(self) -> Self:
        for key in self.tune or ():
            if not key.startswith("solver."):
                raise InputError(f"tune picks among the solver's keys. Put {key} in `sweep`.")
        settings = 1 + sum(math.prod(map(len, grid.values())) for grid in (*self.sweep, self.tune or {}))
        check_size("runs in the study", self.runs * settings * max(len(self.compare), 1), MOST_RUNS)
        return self


def spelt(value: Any) -> Any:
    """A setting's value for a table: a number as it is, and anything else as short text."""
    keys = plain_keys(value, lambda item: getattr(item, "name", getattr(item, "__name__", "data")))
    if isinstance(keys, dict):
        return ", ".join(f"{key} = {spelt(item)}" for key, item in keys.items())
    if isinstance(keys, list):
        return f"[{', '.join(str(spelt(item)) for item in keys)}]"
    return str(keys).lower() if isinstance(keys, bool) else keys


@dataclass(frozen=True, eq=False)
class Setting:
    """One problem, one fitted solver and one budget, to be run on every seed."""

    part: Part
    name: str
    problem: Problem
    solver: Solver
    budget: Budget
    changes: Mapping[str, Any] = field(default_factory=dict)  # from the scenario as written
    grid: int = 0  # which of the sweeps it belongs to


def _with_key(options: O, key: str, value: Any) -> dict[str, Any]:
    head, _, rest = key.partition(".")
    inner = getattr(options, head, None)
    inner = inner[0] if isinstance(inner, tuple) and len(inner) == 1 else inner  # one type of vehicle, say
    if rest and isinstance(inner, tuple) and inner:
        raise InputError(f"{head} is a list, so sweep it whole.")
    if rest and isinstance(inner, Options):
        return {head: inner.changed(**_with_key(inner, rest, value))}
    for step in reversed(rest.split(".") if rest else []):
        value = {step: value}
    return {head: value}


def _varied(options: O, section: str, changes: Mapping[str, Any]) -> O:
    keys: dict[str, Any] = {}
    for key, value in changes.items():
        if key.startswith(section + "."):
            keys |= _with_key(options.model_copy(update=keys), key.partition(".")[2], value)
    if keys.get("kind", kind := getattr(options, "kind", None)) != kind:
        raise InputError(f"{section}.kind cannot be swept. List rival solvers under `compare`.")
    return options.changed(**keys) if keys else options


def _names(solvers: tuple[Solver, ...]) -> list[str]:
    """Solvers of one kind are told apart by their options."""
    uses = Counter(solver.label for solver in solvers)
    names = []
    for solver in solvers:
        keys = {key: value for key, value in solver.given().items() if key not in ("kind", "name")}
        names.append(f"{solver.label} ({spelt(keys)})" if keys and uses[solver.label] > 1 else solver.label)
    for name in (name for name, count in Counter(names).items() if count > 1):
        raise InputError(f"study.compare: {name!r} is listed twice. Give each its own `name`.")
    return names


def common_budget(problem: Problem, design: Design, budget: Budget) -> Budget:
    """Rivals get one budget. Left to themselves, they would each take their own usual one."""
    keys = [key for grid in design.sweep for key in grid]
    rivals = len(design.compare) > 1 or design.tune or any(key.startswith("solver.") for key in keys)
    limited = budget.has_horizon or budget.stall or any(key.startswith("budget.") for key in keys)
    if limited or not rivals:
        return budget
    return budget.changed(evaluations=problem.model.default_budget.evaluations or COMMON_EVALUATIONS)


def settings(problem: Problem, design: Design, budget: Budget) -> Iterator[Setting]:
    """Every setting, each checked. A solver's keys are varied on the first solver alone."""
    rivals = list(zip(_names(design.compare), design.compare, strict=True))
    problems: dict[tuple[Any, ...], Problem] = {(): problem}  # so that each one's data is read once
    grids: list[tuple[Part, Mapping[str, list[Any]]]] = [("compare", {})]
    grids += [("sweep", grid) for grid in design.sweep]
    grids += [("tune", design.tune)] if design.tune else []
    for number, (part, grid) in enumerate(grids):
        for values in product(*grid.values()):
            changes = dict(zip(grid, values, strict=True))
            own = tuple((key, id(value)) for key, value in changes.items() if key.startswith("problem."))
            try:
                if own not in problems:
                    problems[own] = _varied(problem, "problem", changes)
                model, limits = problems[own].model, _varied(budget, "budget", changes)
                check_budget(model, limits)
                for name, solver in rivals[:1] if any(key.startswith("solver.") for key in grid) else rivals:
                    fitted = _varied(solver, "solver", changes).fitted(model)
                    yield Setting(part, name, problems[own], fitted, limits, changes, number)
            except InputError as error:
                raise InputError(f"With {spelt(changes)}: {error}" if changes else str(error)) from error
