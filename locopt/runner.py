"""From a scenario to its output folder."""

from __future__ import annotations

import os
from dataclasses import replace
from pathlib import Path

from locopt import console
from locopt.api import document_of
from locopt.core.errors import Infeasible, InputError
from locopt.core.result import Result
from locopt.core.run import Run
from locopt.core.solve import check_budget, solve
from locopt.core.text import figure, listed
from locopt.folder import Folder
from locopt.report.blocks import Document, ReportOptions
from locopt.report.typeset import printable
from locopt.scenario import Scenario
from locopt.study.conduct import Campaign
from locopt.study.jobs import Workers
from locopt.study.result import Study

VALID, NO_PLAN, INTERRUPTED = 0, 3, 130


def prepare(scenario: Scenario) -> Campaign | None:
    """Read the data and refuse what cannot run, before anything is written. Gives the study, if any."""
    model = scenario.problem.model
    console.show_sources(model)
    if scenario.study is None:
        scenario.solver.fitted(model)
        check_budget(model, scenario.budget)
    return scenario.campaign()


def check(scenario: Scenario) -> int:
    """Show what was understood, without solving."""
    campaign, model = prepare(scenario), scenario.problem.model
    statement = model.statement()
    for source in model.sources:
        for meaning, span in source.ranges.items():
            print(printable(f"{source.key}.{meaning}: {span}"))
    print(printable(sum(statement.notes, statement.summary)))
    print(f"Objective: {listed(statement.label(i) for i in range(len(statement.objectives)))}.")
    solver = campaign.settings[0].solver if campaign else scenario.solver.fitted(model)
    budget = (campaign or scenario).budget.completed_by(solver.usual_budget(model))
    print(f"Solver: {solver.describe(model).name}, for {budget.describe()}.")
    if campaign:
        print(f"Study: {campaign.design.runs} runs of each of {len(campaign.settings)} settings.")
    try:
        model.precheck()
    except Infeasible as error:
        console.note(f"No plan exists. {error.reason}")
        return NO_PLAN
    return VALID


def run(scenario: Scenario, out: Path, workers: Workers, report: bool) -> int:
    """Solve or resume, write the folder, and return the exit status."""
    if workers.scheduler and not scenario.study:
        raise InputError("--scheduler spreads the runs of a study, and this scenario has none.")
    campaign, folder = prepare(scenario), Folder(out)
    folder.refuse_to_hold(scenario.inputs())
    _say_where(folder.begin(scenario.fingerprint()))
    if folder.is_finished and (not campaign or (out / "runs.csv").exists()):
        console.note(f"{out} already holds the results of this scenario and data.")
        title = scenario.title or scenario.problem.model.statement().title
        console.show_summary(document := folder.load().model_copy(update={"title": title}))
        folder.store(document, scenario.report, only_missing=True)
    else:
        results = _study(campaign, replace(workers, shelf=folder)) if campaign else _solve(scenario, workers)
        console.show_summary(document := document_of(results, scenario.title, with_landscape=report))
        folder.store(document, scenario.report, results.run_table() if isinstance(results, Study) else None)
    if document.result["stopped"] == "interrupted":
        rest = "the same command finishes the study" if campaign else "`locopt report` draws its report"
        console.note(f"Interrupted. The best plan so far is in {out}; {rest}.")
        return INTERRUPTED
    if report:
        draw(folder, document, scenario.report)
    else:
        print(f"Results: {out / 'result.json'}")
    return NO_PLAN if document.result["solution"] is None else VALID


def _study(campaign: Campaign, workers: Workers) -> Study:
    with console.progress("Studying") as advance:
        return campaign.conduct(
            replace(workers, tell=lambda done, total: advance(done / total, f"{done}/{total}"))
        )


def _solve(scenario: Scenario, workers: Workers) -> Result:
    with console.progress("Solving") as advance:

        def show(run: Run) -> None:
            advance(run.progress, f"best {figure(run.objective)}" if run.feasible else "no valid plan yet")

        search = scenario.problem, scenario.solver, scenario.budget, scenario.seed
        return solve(*search, workers=workers.count or 1, trace=scenario.report.animation, show=show)


def draw(folder: Folder, document: Document, options: ReportOptions) -> None:
    with console.progress("Drawing"):
        aside = folder.draw(document, options)
    _say_where(aside)
    files = [folder.path / f"report.{'tex' if name == 'latex' else name}" for name in options.formats]
    print(f"Report: {', '.join(map(os.fspath, files or [folder.path]))}")


def _say_where(aside: Path | None) -> None:
    if aside:
        console.note(f"The earlier files were moved to {aside}.")
