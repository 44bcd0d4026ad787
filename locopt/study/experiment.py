"""A study before it runs: every setting that its keys stand for, each checked."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import product
from typing import Any

import numpy as np

from locopt.core.budget import Budget
from locopt.core.errors import InputError
from locopt.core.model import Problem
from locopt.core.solve import check_budget
from locopt.study.design import Design
from locopt.study.settings import Part, Setting, named, short_form, touches, varied

COMMON_EVALUATIONS = 20_000  # where neither the user nor the kind counts evaluations


@dataclass(frozen=True, eq=False, kw_only=True)
class Experiment:
    """The first of `settings` is the scenario as written, with its first solver."""

    design: Design
    budget: Budget
    seed: int
    settings: list[Setting]

    def seeds(self, part: Part) -> list[int]:
        """One for each run. All settings meet the same seeds, but a tuning is confirmed on fresh ones."""
        stream = 1 if part == "confirm" else 0
        states = np.random.SeedSequence([self.seed, stream]).generate_state(self.design.runs)
        return (states >> 1).tolist()  # 31 bits, which every library takes


def set_up(problem: Problem, design: Design, budget: Budget, seed: int) -> Experiment:
    """Read the data of every setting, and refuse the study if any could not run.

    >>> import locopt
    >>> from locopt.solvers.swarm import Textbook
    >>> design = Design(compare=[Textbook()], sweep={"solver.particles": [10, 20]})
    >>> experiment = set_up(locopt.Function(objective="sphere", dimensions=2), design, Budget(), seed=0)
    >>> [(setting.part, setting.solver.particles) for setting in experiment.settings]
    [('compare', 30), ('sweep', 10), ('sweep', 20)]
    """
    if budget.target is not None and "tolerance" in design.model_fields_set:
        raise InputError("study.tolerance has no meaning with a target, which then defines success.")
    budget = _common_budget(problem, design, budget)
    return Experiment(
        design=design, budget=budget, seed=seed, settings=list(_settings(problem, design, budget))
    )


def _common_budget(problem: Problem, design: Design, budget: Budget) -> Budget:
    """Solvers that are compared get one budget. Left to themselves, they would each take their own usual one."""
    swept = [key for grid in design.sweep for key in grid]
    compares_solvers = len(design.compare) > 1 or design.tune or touches(swept, "solver")
    is_limited = budget.has_horizon or budget.stall or touches(swept, "budget")
    if is_limited or not compares_solvers:
        return budget
    return budget.changed(evaluations=problem.model.default_budget.evaluations or COMMON_EVALUATIONS)


def _variations(design: Design) -> Iterator[tuple[Part, int, dict[str, Any]]]:
    """The part, the number of the grid and the changes, for each point of each grid."""
    grids: list[tuple[Part, Mapping[str, list[Any]]]] = [("compare", {})]
    grids += [("sweep", grid) for grid in design.sweep]
    if design.tune:
        grids.append(("tune", design.tune))
    for number, (part, grid) in enumerate(grids):
        for values in product(*grid.values()):
            yield part, number, dict(zip(grid, values, strict=True))


def _settings(problem: Problem, design: Design, budget: Budget) -> Iterator[Setting]:
    """A solver's keys are varied on the first solver alone."""
    all_solvers = list(named(design.compare).items())
    problems: dict[tuple[Any, ...], Problem] = {(): problem}  # so that each one's data is read once
    for part, grid, changes in _variations(design):
        identity = tuple((key, id(value)) for key, value in changes.items() if key.startswith("problem."))
        solvers = all_solvers[:1] if touches(changes, "solver") else all_solvers
        try:
            if identity not in problems:
                problems[identity] = varied(problem, "problem", changes)
            model = problems[identity].model
            varied_budget = varied(budget, "budget", changes)
            check_budget(model, varied_budget)
            for name, solver in solvers:
                yield Setting(
                    part=part,
                    name=name,
                    problem=problems[identity],
                    solver=varied(solver, "solver", changes).fitted(model),
                    budget=varied_budget,
                    changes=changes,
                    grid=grid,
                )
        except InputError as error:
            if not changes:
                raise
            raise InputError(f"With {short_form(changes)}: {error}") from error
