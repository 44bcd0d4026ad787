"""What the histories say went wrong, and what to try. A finding needs more than half of the runs."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from locopt.core.history import History
from locopt.core.report_data import Paragraph, Section, Table
from locopt.core.scores import Array
from locopt.core.text import Text, percent
from locopt.study.comparison import SOLVER
from locopt.study.sample import Sample, margin

UNSTABLE = 0.01  # the standard deviation, as a share of the mean


def _since(history: History, share: float) -> Array:
    """The rows from that last one before a share of the evaluations was spent."""
    first = np.searchsorted(history.evaluations, share * history.evaluations[-1], "right") - 1
    return np.arange(max(first, 0), len(history.best))


def _improved_since(history: History, share: float) -> bool:
    best = history.best[_since(history, share)]
    return bool(np.isfinite(best[-1]) and not abs(best[0] - best[-1]) <= margin(best[-1]))


def converged_early(history: History) -> bool:
    settled = np.isfinite(history.best[-1]) and not _improved_since(history, 0.5)
    return bool(settled and not history.diversity[-1] > 0.1)


def still_improving(history: History) -> bool:
    return _improved_since(history, 0.9)


def oscillating(history: History) -> bool:
    steps = np.diff(history.mean[_since(history, 0.75)])
    turns = np.sign(steps[1:]) * np.sign(steps[:-1]) < 0
    return bool(len(turns) >= 4 and turns.mean() > 0.5 and history.diversity[-1] > 0.25)


def mostly_infeasible(history: History) -> bool:
    shares = history.feasible[np.isfinite(history.feasible)]
    return bool(np.isnan(history.best[-1]) or (len(shares) and shares.mean() < 0.5))


class Symptom(NamedTuple):
    shows: Callable[[History], bool]
    name: Text
    evidence: Text
    remedy: Text


SYMPTOMS = (
    Symptom(
        mostly_infeasible,
        Text("Mostly infeasible", "可行解过少"),
        Text("In {} of {} runs, most solutions broke a constraint", "{1} 次运行中有 {0} 次，多数解违反约束"),
        Text("Start from a valid plan, or repair solutions", "从可行方案出发，或对解进行修复"),
    ),
    Symptom(
        converged_early,
        Text("Converged too early", "早熟收敛"),
        Text(
            "{} of {} runs fell short, yet stood still from halfway",
            "{1} 次运行中有 {0} 次未达标，且后半程已停滞",
        ),
        Text("Add restarts or mutation, or use a larger population", "加入重启或变异，或增大种群规模"),
    ),
    Symptom(
        still_improving,
        Text("Still improving", "尚未收敛"),
        Text(
            "{} of {} runs gained over 0.1% in their last tenth",
            "{1} 次运行中有 {0} 次在最后 10% 的进程中改进超过 0.1%",
        ),
        Text("Raise the budget", "增加计算量"),
    ),
    Symptom(
        oscillating,
        Text("Oscillating", "种群振荡"),
        Text(
            "{} of {} runs ended spread out, with a swinging mean",
            "{1} 次运行中有 {0} 次种群始终分散，均值反复波动",
        ),
        Text(
            "Take smaller steps: less inertia, pull or mutation",
            "减小步长，如降低惯性权重、学习因子或变异概率",
        ),
    ),
)


def findings(sample: Sample) -> Iterator[tuple[Text, Text, Text]]:
    """Each as its name, its evidence and its remedy. Runs that succeeded show no symptom."""
    short = [run.history for run, done in zip(sample.outcomes, sample.successes, strict=True) if not done]
    for symptom in SYMPTOMS:
        if 2 * (count := sum(map(symptom.shows, short))) > len(sample.outcomes):
            yield symptom.name, symptom.evidence.format(count, len(sample.outcomes)), symptom.remedy
    measures = sample.measures()
    if short and measures["std"] > margin(measures["mean"], UNSTABLE):
        spread = percent(measures["std"] / (abs(measures["mean"]) or 1))
        yield (
            Text("Unstable between runs", "结果不稳定"),
            Text("The standard deviation is {} of the mean", "标准差为均值的 {}").format(spread),
            Text("Report several runs, and add local search", "以多次运行的统计量为准，并加入局部搜索"),
        )


def section(samples: Sequence[Sample]) -> Section:
    title = Text("Diagnosis", "运行诊断")
    rows = [(sample.setting.name, *finding) for sample in samples for finding in findings(sample)]
    if not rows:
        text = Text(
            "No early convergence, unfinished descent, oscillation, lack of valid solutions or instability "
            "was found in the histories.",
            "对各次运行的迭代过程进行检查，未发现早熟收敛、尚未收敛、种群振荡、可行解过少或结果不稳定的现象。",
        )
        return Section(title, [Paragraph(text=text)])
    text = Text(
        "The histories of the runs show the following.", "对各次运行的迭代过程进行检查，发现以下现象。"
    )
    headers = [SOLVER, Text("Finding", "现象"), Text("Evidence", "依据"), Text("Remedy", "改进建议")]
    table = Table.of_rows("diagnosis", Text("Findings and remedies", "诊断结果与改进建议"), headers, rows)
    return Section(title, [Paragraph(text=text, see=[table.name]), table])
