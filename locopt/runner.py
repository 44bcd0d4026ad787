"""From a scenario to its output folder."""

from __future__ import annotations

import os
from pathlib import Path

from locopt import console
from locopt.core.errors import Infeasible
from locopt.core.run import Run
from locopt.core.solve import check_budget, solve
from locopt.core.text import figure, listed
from locopt.folder import Folder
from locopt.report.blocks import Document, ReportOptions
from locopt.report.compose import compose
from locopt.report.reproduction import Reproduction
from locopt.report.typeset import printable
from locopt.scenario import Scenario

VALID, NO_PLAN, INTERRUPTED = 0, 3, 130


def prepare(scenario: Scenario) -> None:
    """Read the data and refuse what cannot run, before anything is written."""
    model = scenario.problem.model
    console.show_sources(model)
    scenario.solver.fitted(model)
    check_budget(model, scenario.budget)


def check(scenario: Scenario) -> int:
    """Show what was understood, without solving."""
    prepare(scenario)
    model = scenario.problem.model
    statement, solver = model.statement(), scenario.solver.fitted(model)
    for source in model.sources:
        for meaning, span in source.ranges.items():
            print(printable(f"{source.key}.{meaning}: {span}"))
    print(printable(sum(statement.notes, statement.summary)))
    print(f"Objective: {listed(statement.label(i) for i in range(len(statement.objectives)))}.")
    budget = scenario.budget.completed_by(solver.usual_budget(model))
    print(f"Solver: {solver.describe(model).name}, for {budget.describe()}.")
    try:
        model.precheck()
    except Infeasible as error:
        console.note(f"No plan exists. {error.reason}")
        return NO_PLAN
    return VALID


def run(scenario: Scenario, out: Path, workers: int | None, report: bool) -> int:
    """Solve or resume, write the folder, and return the exit status."""
    prepare(scenario)
    folder = Folder(out)
    folder.refuse_to_hold(scenario.inputs())
    _say_where(folder.begin(scenario.fingerprint()))
    if folder.is_finished:
        console.note(f"{out} already holds the results of this scenario and data.")
        console.show_summary(document := folder.load())
    else:
        console.show_summary(document := _solve(scenario, workers, report))
        folder.store(document, scenario.report)
    if document.result["stopped"] == "interrupted":
        console.note(f"Interrupted. The best plan so far is in {out}; `locopt report` draws its report.")
        return INTERRUPTED
    if report:
        draw(folder, document, scenario.report)
    else:
        print(f"Results: {out / 'result.json'}")
    return NO_PLAN if document.result["solution"] is None else VALID


def _solve(scenario: Scenario, workers: int | None, report: bool) -> Document:
    with console.progress("Solving") as advance:

        def watch(run: Run) -> None:
            if run.iteration % run.rows.stride == 0:
                advance(
                    run.progress, f"best {figure(run.objective)}" if run.feasible else "no valid plan yet"
                )

        result = solve(
            scenario.problem,
            scenario.solver,
            scenario.budget,
            scenario.seed,
            watch,
            workers or 1,
            scenario.report.animation,
        )
        return compose(result, Reproduction(result, scenario.seed), scenario.title, with_landscape=report)


def draw(folder: Folder, document: Document, options: ReportOptions) -> None:
    with console.progress("Drawing"):
        aside = folder.draw(document, options)
    _say_where(aside)
    files = [folder.path / f"report.{'tex' if name == 'latex' else name}" for name in options.formats]
    print(f"Report: {', '.join(map(os.fspath, files or [folder.path]))}")


def _say_where(aside: Path | None) -> None:
    if aside:
        console.note(f"The earlier files were moved to {aside}.")
