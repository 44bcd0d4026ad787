"""Carrying a study out: its runs, then the confirmation of a tuning, then one proof for each problem."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from locopt.core.budget import Budget
from locopt.core.conclusion import conclude
from locopt.core.errors import InputError
from locopt.core.model import Problem
from locopt.core.outcome import Proof
from locopt.result import Result
from locopt.study.design import Design, Setting, common_budget, settings
from locopt.study.jobs import Record, Workers, proof_job, run_job
from locopt.study.result import Study
from locopt.study.sample import Sample, samples_of
from locopt.study.statistics import rounded


class Campaign:
    """Made, it has checked every setting and run none."""

    def __init__(self, problem: Problem, design: Design, budget: Budget, seed: int) -> None:
        if budget.target is not None and "tolerance" in design.model_fields_set:
            raise InputError("study.tolerance has no meaning with a target, which then defines success.")
        self.design, self.seed = design, seed
        self.budget = common_budget(problem, design, budget)
        self.settings = list(settings(problem, design, self.budget))
        # Every setting meets the same seeds. The second row is kept fresh, to confirm a tuning.
        self._seeds = [np.random.SeedSequence([seed, row]).generate_state(design.runs) >> 1 for row in (0, 1)]
        self._done: dict[str, Record] = {}

    def conduct(self, workers: Workers) -> Study:
        """After Ctrl-C, the study holds the runs that had ended."""
        planned, interrupted = list(self.settings), False
        try:
            self._run(planned, workers)
            if tried := [sample for sample in self._samples(planned) if sample.setting.part == "tune"]:
                winner = min(tried, key=lambda sample: sample.standing).setting
                planned += [replace(setting, part="confirm") for setting in (winner, planned[0])]
                self._run(planned, workers)
            self._prove(self._samples(planned), workers)
        except KeyboardInterrupt:
            if not any(sample.setting.part == "compare" for sample in self._samples(planned)):
                raise
            interrupted = True
        samples = self._samples(planned)
        sample, run = _best_run([sample for sample in samples if sample.setting.part == "compare"])
        setting = sample.setting
        ending = {"stopped": "interrupted"} if interrupted else {}
        outcome = sample.outcomes[run].model_copy(update={"proof": self._proof(setting.problem)} | ending)
        best = Result.of(conclude(setting.problem, setting.solver, setting.budget, outcome))
        return Study(best, setting.name, samples, self.design, self.seed)

    def _run(self, planned: list[Setting], workers: Workers) -> None:
        jobs = {
            f"{index}-{run}": partial(
                run_job,
                setting.problem.model,
                setting.solver,
                setting.budget,
                int(self._seeds[setting.part == "confirm"][run - 1]),
            )
            for run in range(1, self.design.runs + 1)  # run by run, so that a study cut short is still even
            for index, setting in enumerate(planned)
        }
        workers.finish({name: job for name, job in jobs.items() if name not in self._done}, self._done)

    def _indices(self, problem: Problem) -> list[int]:
        return [index for index, setting in enumerate(self.settings) if setting.problem is problem]

    def _prove(self, samples: list[Sample], workers: Workers) -> None:
        jobs = {}
        for problem in {id(sample.setting.problem): sample.setting.problem for sample in samples}.values():
            own = [sample for sample in samples if sample.setting.problem is problem]
            if problem.model.has_bound and any(sample.setting.budget.bound for sample in own):
                sample, run = _best_run(own)
                name = f"{self._indices(problem)[0]}-proof"
                jobs[name] = partial(proof_job, problem.model, sample.outcomes[run])
        workers.finish(jobs, self._done)

    def _proof(self, problem: Problem) -> Proof:
        """The strongest thing that any run or proof has shown of a problem."""
        runs = (*range(1, self.design.runs + 1), "proof")
        names = (f"{index}-{run}" for index in self._indices(problem) for run in runs)
        return max(
            (self._done[name].outcome.proof for name in names if name in self._done),
            key=lambda proof: (bool(proof.impossible), -math.inf if proof.bound is None else proof.bound),
        )

    def _samples(self, planned: list[Setting]) -> list[Sample]:
        groups: dict[int, list[tuple[Setting, dict[int, Record]]]] = {}
        for index, setting in enumerate(planned):
            names = {run: f"{index}-{run}" for run in range(1, self.design.runs + 1)}
            if records := {run: self._done[name] for run, name in names.items() if name in self._done}:
                groups.setdefault(id(setting.problem), []).append((setting, records))
        samples = []
        for runs in groups.values():
            problem = runs[0][0].problem
            proved = self._proof(problem).bound
            bound = None if proved is None else problem.model.sense * proved
            samples += samples_of(runs, bound, self.design.tolerance)
        order = {id(setting): index for index, setting in enumerate(planned)}
        return sorted(samples, key=lambda sample: order[id(sample.setting)])


def _best_run(samples: Sequence[Sample]) -> tuple[Sample, int]:
    """Of equal runs, the first. Of runs with no plan, the one nearest to having one."""
    runs = [(sample, run, cost) for sample in samples for run, cost in enumerate(rounded(sample.costs))]
    return min(runs, key=lambda one: (one[2], one[0].outcomes[one[1]].score[0]))[:2]
