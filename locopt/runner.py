"""From a scenario to its output folder."""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass, replace
from pathlib import Path

from locopt import console
from locopt.api import document_of
from locopt.core.dependencies import OpenedFiles, is_installed, watching
from locopt.core.errors import Infeasible, InputError
from locopt.core.run import Run
from locopt.core.solve import check_animation, check_budget, check_feasibility, solve
from locopt.core.text import figure, listed
from locopt.folder import Folder
from locopt.report.blocks import Document, ReportOptions
from locopt.report.typeset import printable
from locopt.result import Result
from locopt.scenario import Scenario
from locopt.study.conduct import Campaign
from locopt.study.jobs import Workers
from locopt.study.result import Study

VALID, NO_PLAN, INTERRUPTED = 0, 3, 130
REPORT_COMPANIONS = ("tables.xlsx", "reproduce.py", "reproduce.toml", "source.txt")


def prepare(scenario: Scenario) -> Campaign | None:
    """Read the data and refuse what cannot run, before anything is written. Gives the study, if any."""
    model = scenario.problem.model
    console.show_sources(model)
    if scenario.study is None:
        scenario.solver.fitted(model)
        check_budget(model, scenario.budget)
    if scenario.report.animation:
        check_animation(model)
    return scenario.campaign()


def check(scenario: Scenario) -> int:
    """Show what was understood, without solving."""
    campaign, model = prepare(scenario), scenario.problem.model
    statement = model.presenter.statement()
    for source in model.presenter.sources:
        for meaning, span in source.ranges.items():
            print(printable(f"{source.key}.{meaning}: {span}"))
    print(printable(sum(statement.notes, statement.summary)))
    print(f"Objective: {listed(statement.label(i) for i in range(len(statement.objectives)))}.")
    solver = campaign.settings[0].solver if campaign else scenario.solver.fitted(model)
    budget = (campaign or scenario).budget.completed_by(solver.default_budget(model))
    print(f"Solver: {solver.describe(model).name}, for {budget.describe()}.")
    if campaign:
        print(f"Study: {campaign.design.runs} runs of each of {len(campaign.settings)} settings.")
    try:
        check_feasibility(model)
    except Infeasible as error:
        console.note(f"No plan exists. {error.reason}")
        return NO_PLAN
    return VALID


class _Watch:
    """What the user's code depends on. `known` is what it opened before the search, and is fingerprinted."""

    def __init__(self, scenario: Scenario, opened: OpenedFiles) -> None:
        for reference in scenario.user_code():  # a solver's own code has not been loaded yet
            if reference.file.resolve() not in opened.inputs():
                reference.load()
        self.known = opened.inputs()
        self._opened, self._seen = opened, len(opened.read)
        self._unforeseen: set[Path] = set()

    def unforeseen(self) -> set[Path]:
        """The files that it turned to only during the search. A change in them would go unnoticed."""
        if len(self._opened.read) > self._seen:
            self._seen = len(self._opened.read)
            self._unforeseen |= {
                file for file in self._opened.inputs() - self.known if not is_installed(file)
            }
        return self._unforeseen


def run(scenario: Scenario, out: Path, workers: Workers, report: bool) -> int:
    """Solve or resume, write the folder, and return the exit status."""
    if workers.scheduler and not scenario.study:
        raise InputError("--scheduler spreads the runs of a study, and this scenario has none.")
    with watching() if scenario.user_code() else nullcontext(OpenedFiles()) as opened:
        campaign = prepare(scenario)
        watch = _Watch(scenario, opened)
        folder = Folder(out)
        folder.refuse_to_hold([*scenario.inputs(), *watch.known])
        folder.refuse_to_overwrite(_files_foreseen(scenario, report))
        with folder.locked():
            with _telling_of_moves(folder):
                folder.begin(scenario.fingerprint(watch.known))
            with _telling_of_moves(folder):
                if folder.is_finished:
                    document = _resume(scenario, folder)
                else:
                    document = _solve_and_store(scenario, campaign, folder, workers, watch, report)
            if document.result["stopped"] == "interrupted":
                rest = (
                    "the same command finishes the study" if campaign else "`locopt report` draws its report"
                )
                console.note(f"Interrupted. The best plan so far is in {out}; {rest}.")
                return INTERRUPTED
            if report:
                draw(folder, document, scenario.report)
            else:
                print(f"Results: {out / 'result.json'}")
    return NO_PLAN if document.result["solution"] is None else VALID


def _files_foreseen(scenario: Scenario, report: bool) -> Iterator[str]:
    """The files whose names are known before the search, so that a clash costs no time."""
    yield "result.json"
    if scenario.problem.kind != "function":
        yield "solution.geojson"
    if scenario.study:
        yield "runs.csv"
    if report:
        yield from (*scenario.report.reports, *REPORT_COMPANIONS)


def _resume(scenario: Scenario, folder: Folder) -> Document:
    console.note(f"{folder.path} already holds the results of this scenario and data.")
    document = folder.load()
    folder.restore(document, options=scenario.report)
    title = scenario.title or scenario.problem.model.presenter.statement().title
    if title != document.title:
        document = document.model_copy(update={"title": title})
        folder.store(document, scenario.report)
    console.show_summary(document)
    return document


@dataclass(frozen=True)
class _CautiousShelf:
    """Stores a study's runs for as long as the fingerprint covers all that they depend on."""

    folder: Folder
    watch: _Watch

    def recall(self, name: str) -> bytes | None:
        return self.folder.recall(name)

    def keep(self, name: str, content: bytes) -> None:
        if not self.watch.unforeseen():
            self.folder.keep(name, content)


def _solve_and_store(
    scenario: Scenario,
    campaign: Campaign | None,
    folder: Folder,
    workers: Workers,
    watch: _Watch,
    report: bool,
) -> Document:
    workers = replace(workers, shelf=_CautiousShelf(folder, watch))
    results = _study(campaign, workers) if campaign else _solve(scenario, workers)
    document = document_of(results, scenario.title, with_landscape=report)
    console.show_summary(document)
    runs = results.run_table() if isinstance(results, Study) else None
    unforeseen = sorted(file.name for file in watch.unforeseen())
    folder.store(document, scenario.report, runs, reusable=not unforeseen)
    if unforeseen:
        console.note(
            f"Your code first read {listed(unforeseen)} during the search, so a rerun will solve again. "
            "To resume instead, read the data at the top of your file."
        )
    return document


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
        return Result.of(
            solve(*search, workers=workers.count or 1, trace=scenario.report.animation, show=show)
        )


def draw(folder: Folder, document: Document, options: ReportOptions) -> None:
    with _telling_of_moves(folder), console.progress("Drawing"):
        folder.draw(document, options)
    files = [folder.path / name for name in options.reports]
    print(f"Report: {', '.join(map(os.fspath, files or [folder.path]))}")


@contextmanager
def _telling_of_moves(folder: Folder) -> Iterator[None]:
    try:
        yield
    finally:
        while folder.asides:
            console.note(f"The earlier files were moved to {folder.asides.pop(0)}.")
