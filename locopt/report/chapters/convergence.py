"""How the search went: what each part of the method contributed, and charts of its history."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

import numpy as np

from locopt.core.conclusion import Conclusion
from locopt.core.history import History
from locopt.core.report_data import Chart, Paragraph, Series, Table
from locopt.core.scores import Array
from locopt.core.text import Text
from locopt.report.blocks import Block, Heading
from locopt.report.wording import convergence as wording

LEAST_ITERATIONS = 3  # for a curve over the iterations
BOUND_REACH = 3  # in heights of the curve. A bound farther away would press the curve flat
PERCENT_AXIS = (-3, 103)


def blocks(result: Conclusion) -> Iterator[Block]:
    """Nothing where the method has only one part, and its history nothing to draw."""
    outcome = result.outcome
    has_parts = len(outcome.contributions) > 1
    curves = charts(result)
    if has_parts or curves:
        yield Heading(heading=wording.HEADING)
    if has_parts:
        yield Paragraph(text=wording.CONTRIBUTIONS, see=["contributions"])
        yield _contributions(result)
    if curves:
        text = wording.ENDED_AT_ONCE
        if outcome.iterations:
            text = wording.LAST_IMPROVEMENT.format(last=outcome.improved_at, iterations=outcome.iterations)
        yield Paragraph(text=text, see=[chart.name for chart in curves])
        yield from curves


def _contributions(result: Conclusion) -> Table:
    parts = result.outcome.contributions
    model = result.problem.model
    unit = model.presenter.statement().units[0]
    columns = {
        wording.PART: [wording.as_label(entry.part) for entry in parts],
        wording.EVALUATIONS: [entry.evaluations for entry in parts],
        wording.IMPROVEMENTS: [entry.improvements for entry in parts],
        wording.GAIN.with_unit(unit): None if model.has_front else [entry.gain for entry in parts],
    }
    return Table.of("contributions", wording.CONTRIBUTIONS_TITLE, columns)


def charts(result: Conclusion) -> list[Chart]:
    """The best value, the diversity, the penalty and the feasible share: those that the run has."""
    history = result.history
    found = [
        _best_so_far(result),
        _by_iteration(history, history.diversity, "diversity", wording.DIVERSITY_TITLE, wording.DIVERSITY),
    ]
    if np.isfinite(history.penalty).any() or (history.feasible < 1).any():
        penalty = _by_iteration(
            history, history.penalty, "penalty", wording.PENALTY_TITLE, wording.PENALTY, log_y=True
        )
        feasible_share = _by_iteration(
            history,
            100 * history.feasible,
            "feasible-share",
            wording.FEASIBLE_SHARE_TITLE,
            wording.FEASIBLE_SHARE,
            y_range=PERCENT_AXIS,
        )
        found += [penalty, feasible_share]
    return [chart for chart in found if chart]


def _best_so_far(result: Conclusion) -> Chart | None:
    history = result.history
    finite = history.best[np.isfinite(history.best)]
    if result.front is not None or not len(finite):
        return None
    series = [Series(label=wording.BEST_SO_FAR, mark="steps", x=history.evaluations, y=history.best)]
    reach = BOUND_REACH * np.ptp(finite) or np.inf
    if result.bound is not None and abs(history.best[-1] - result.bound) <= reach:
        series.append(Series(label=wording.PROVED_BOUND, mark="level", y=[result.bound]))
    return Chart(
        name="convergence",
        title=wording.CONVERGENCE_TITLE,
        x_label=wording.EVALUATIONS,
        y_label=result.problem.model.presenter.statement().label(),
        series=series,
        log_y=Chart.wants_log(history.best),
    )


def _by_iteration(
    history: History, values: Array, name: str, title: Text, label: Text, **axes: Any
) -> Chart | None:
    measured = np.unique(history.iteration[np.isfinite(values)])
    if len(measured) < LEAST_ITERATIONS or np.nanmax(values) <= 0:
        return None
    ends_iteration = np.diff(history.iteration, append=np.inf) > 0  # a long local search has rows of its own
    series = Series(x=history.iteration[ends_iteration], y=values[ends_iteration])
    return Chart(name=name, title=title, x_label=wording.ITERATION, y_label=label, series=[series], **axes)
