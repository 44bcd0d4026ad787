"""The runs of one setting, and their measures."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from locopt.core.history import History
from locopt.core.outcome import Outcome
from locopt.core.scores import Array
from locopt.core.text import Text
from locopt.study.design import Setting
from locopt.study.jobs import Record
from locopt.study.statistics import hypervolumes, rounded


@dataclass(frozen=True, eq=False)
class Sample:
    """`values` holds each run's objective, or its front's hypervolume, or NaN if it found no plan."""

    setting: Setting
    numbers: list[int]
    outcomes: list[Outcome]
    values: Array
    threshold: float  # the value that a run must reach to count as a success
    bound: float | None

    @property
    def of_fronts(self) -> bool:
        return self.setting.problem.model.has_front

    @property
    def sense(self) -> int:
        return -1 if self.of_fronts else self.setting.problem.model.sense

    @property
    def label(self) -> Text:
        if self.of_fronts:
            return Text("Hypervolume", "超体积")
        return self.setting.problem.model.presenter.statement().label()

    @property
    def costs(self) -> Array:
        return np.where(np.isnan(self.values), np.inf, self.sense * self.values)

    @property
    def valid(self) -> Array:
        return self.values[~np.isnan(self.values)]

    @property
    def successes(self) -> Array:
        return self.costs <= self.sense * self.threshold

    @property
    def standing(self) -> tuple[float, ...]:
        """Lower is better: the median, then the runs that failed, then the mean."""
        mean = self.sense * self.valid.mean() if len(self.valid) else math.inf
        return tuple(rounded(np.array([np.median(self.costs), np.isnan(self.values).mean(), mean])))

    def measures(self) -> dict[str, float]:
        """Those of the objective are over the runs that found a plan."""
        valid = self.valid if len(self.valid) else np.array([math.nan])
        ordered, mean = valid[np.argsort(self.sense * valid)], valid.mean()
        settled = [converged_at(run.history) for run in self.outcomes if np.isfinite(run.history.best).any()]
        return {
            "runs": len(self.values),
            "valid": len(self.valid),
            "best": ordered[0],
            "mean": mean,
            "median": np.median(valid),
            "worst": ordered[-1],
            "std": (valid.std(ddof=1) if np.ptp(rounded(valid)) else 0) if len(valid) > 1 else math.nan,
            "gap": math.nan if self.bound is None else _gap(mean, self.bound),
            "success": self.successes.mean(),
            "converged": np.mean(settled) if settled and not self.of_fronts else math.nan,
            "evaluations": np.mean([run.evaluations for run in self.outcomes]),
            "seconds": np.mean([run.seconds for run in self.outcomes]),
        }


def _gap(mean: float, bound: float) -> float:
    """0 where the two differ only by rounding."""
    return 0.0 if math.isclose(mean, bound, rel_tol=1e-12) else abs(mean - bound) / (abs(mean) or 1)


def margin(value: float, tolerance: float = 0.001) -> float:
    """A share of a value, or of 1 where the value is as good as 0."""
    return max(tolerance, 1e-9) * (abs(value) if abs(value) >= 1e-3 else 1)


def converged_at(history: History) -> float:
    """The iteration from which the best value stayed within 0.1% of its last."""
    return history.iteration[(np.abs(history.best - history.best[-1]) <= margin(history.best[-1])).argmax()]


def samples_of(
    runs: Sequence[tuple[Setting, dict[int, Record]]], bound: float | None, tolerance: float
) -> list[Sample]:
    """The samples of some settings of one problem, which share a yardstick: the best of all their runs."""
    model = runs[0][0].problem.model
    found = [record.values for _, records in runs for record in records.values()]
    if model.has_front:
        values, sense = hypervolumes([model.sense * front for front in found]), -1
    else:
        values, sense = np.array([rows[0, 0] if len(rows) else math.nan for rows in found]), model.sense
    best = sense * np.fmin.reduce(sense * values)
    parts = np.split(values, np.cumsum([len(records) for _, records in runs])[:-1])
    return [
        Sample(
            setting,
            list(records),
            [record.outcome for record in records.values()],
            part,
            best + sense * margin(best, tolerance)
            if setting.budget.target is None
            else setting.budget.target,
            bound,
        )
        for (setting, records), part in zip(runs, parts, strict=True)
    ]
