"""Solvers side by side: tables, charts, and what the rank tests allow to be said."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence

import numpy as np

from locopt.core.report_data import Chart, Paragraph, Section, Series, Table
from locopt.core.text import Text, brief, figure, listed, round_column
from locopt.study.sample import Sample
from locopt.study.statistics import DIGITS, LEVEL, RankTest, overall_test, rank_tests

SOLVER = Text("Solver", "算法")
HEADERS = {
    "valid": Text("Runs with a plan", "可行次数"),
    "best": Text("Best", "最好值"),
    "mean": Text("Mean", "平均值"),
    "median": Text("Median", "中位数"),
    "worst": Text("Worst", "最差值"),
    "std": Text("Std. dev.", "标准差"),
    "gap": Text("Gap of the mean (%)", "平均间隙（%）"),
    "success": Text("Success (%)", "成功率（%）"),
    "converged": Text("Iterations to converge", "平均收敛代数"),
    "evaluations": Text("Evaluations", "平均评价次数"),
    "seconds": Text("Time (s)", "平均耗时（s）"),
}
# The factor and the decimals of a measure in a table.
SHOWN_AS = {
    "gap": (100, 3),
    "success": (100, 1),
    "converged": (1, 1),
    "evaluations": (1, 0),
    "seconds": (1, 3),
}


def measure_columns(samples: Sequence[Sample], *keys: str) -> dict[Text, object]:
    """Columns of measures. One that is empty throughout, or that counts no failure, is left out."""
    rows, columns = [sample.measures() for sample in samples], {}
    for key in keys:
        values = np.array([row[key] for row in rows], float)
        if key in SHOWN_AS:
            factor, decimals = SHOWN_AS[key]
            values = np.array(round_column(factor * values, decimals))
        if np.isfinite(values).any() and (key != "valid" or any(row["valid"] < row["runs"] for row in rows)):
            columns[HEADERS[key]] = values
    return dict(columns)


def _opening(samples: Sequence[Sample], interrupted: bool) -> Text:
    first, runs = samples[0], max(len(sample.values) for sample in samples)
    budget = first.setting.budget.completed_by(
        first.setting.solver.default_budget(first.setting.problem.model)
    )
    text = (
        Text(
            "Each solver was given {} independent runs, on the same seeds and one budget: {}.",
            "各算法采用相同的一组随机种子，分别独立运行 {} 次，终止条件均为：{}。",
        )
        if len(samples) > 1
        else Text(
            "The solver was given {} independent runs, each on the budget {}.",
            "算法独立运行 {} 次，终止条件为：{}。",
        )
    ).format(runs, budget.describe())
    if interrupted:
        text += Text(
            "The study was interrupted, and only finished runs count.", "实验被中断，以下仅统计已完成的运行。"
        )
    if len(samples) > 1 and not (budget.evaluations or budget.seconds):
        text += Text(
            "An iteration is not the same work for each, so weigh the results by evaluations and time.",
            "各算法单次迭代的计算量不同，比较时应同时参考评价次数与耗时。",
        )
    if first.of_fronts:
        text += Text(
            "A run is judged by its hypervolume: the share that its front dominates of a box around all fronts.",
            "各次运行以超体积指标评价，即其 Pareto 前沿所支配的区域占全部前沿外包区域的比例。",
        )
    if np.isfinite(first.threshold):
        text += Text("A run succeeds if it reaches {}.", "目标值达到 {} 的运行记为成功。").format(
            figure(first.threshold, 8 if abs(first.threshold) >= 1e5 else 6)
        )
    if any(len(sample.valid) < len(sample.values) for sample in samples):
        text += Text(
            "Runs without a plan are left out of the means, and rank last in the tests.",
            "未得到可行方案的运行不计入均值等统计量，在秩检验中列于末位。",
        )
    return text


def _boxes(samples: Sequence[Sample]) -> Chart:
    return Chart(
        name="boxes",
        title=Text("Spread of the results over the runs", "多次运行结果的箱线图"),
        x_label=SOLVER,
        y_label=samples[0].label,
        series=[Series(mark="box", x=[at], y=sample.valid) for at, sample in enumerate(samples)],
        x_ticks=[sample.setting.name for sample in samples],
        log_y=Chart.wants_log(np.concatenate([sample.valid for sample in samples])),
    )


def _bands(samples: Sequence[Sample]) -> Chart:
    longest = max(run.evaluations for sample in samples for run in sample.outcomes)
    spent, series = np.unique(np.geomspace(1, max(longest, 1), 200).round()), []
    for sample in samples:
        histories = [run.history for run in sample.outcomes]
        reached = np.array(
            [np.r_[np.nan, h.best][np.searchsorted(h.evaluations, spent, "right")] for h in histories]
        )
        costs = np.where(np.isnan(reached), np.inf, sample.sense * reached)
        quartiles = sample.sense * np.quantile(costs, (0.5, 0.25, 0.75), axis=0, method="nearest")
        shown = np.isfinite(quartiles[0]) & (spent <= max(run.evaluations for run in sample.outcomes))
        middle, low, high = np.where(np.isfinite(quartiles), quartiles, np.nan)[:, shown]
        series.append(Series(label=sample.setting.name, x=spent[shown], y=middle, low=low, high=high))
    if (bound := samples[0].bound) is not None:
        series.append(Series(label=Text("Proved bound", "已证明的界"), mark="level", y=[bound]))
    return Chart(
        name="bands",
        title=Text(
            "Convergence over the runs: the median and the middle half",
            "多次运行的收敛曲线（中位数及四分位区间）",
        ),
        x_label=Text("Evaluations", "评价次数"),
        y_label=samples[0].label,
        series=series,
        log_x=True,
        log_y=Chart.wants_log(np.concatenate([line.y for line in series])),
    )


def _tests(samples: Sequence[Sample]) -> Iterator[Paragraph | Table]:
    names, costs = [sample.setting.name for sample in samples], [sample.costs for sample in samples]
    tests = rank_tests(costs)

    def better(test: RankTest) -> int | None:
        return None if test.corrected >= LEVEL else test.first if test.wins > 0.5 else test.second

    text = Text(
        "Each pair was compared by a two-sided Wilcoxon rank-sum test, with Holm's correction, at the level {}. "
        "Values that agree to {} digits count as tied. The p-values allow for ties.",
        "对各算法两两进行双侧 Wilcoxon 秩和检验，并作 Holm 校正，显著性水平取 {}；前 {} "
        "位有效数字相同的结果视为相等，p 值的计算已考虑并列。",
    ).format(LEVEL, DIGITS)
    if len(samples) > 2:
        overall = overall_test(costs)
        text += Text(
            "The Kruskal-Wallis test over all gives p {}.", "Kruskal-Wallis 总体检验得 p {}。"
        ).format(
            "< 0.001" if overall < 0.001 else f"= {brief(overall)}"  # sampling cannot resolve much less
        )
    for index in sorted(range(len(samples)), key=lambda index: samples[index].standing):
        if beaten := [names[test.first + test.second - index] for test in tests if better(test) == index]:
            text += Text("{} is significantly better than {}.", "{} 显著优于 {}。").format(
                names[index], listed(beaten)
            )
    if all(better(test) is None for test in tests):
        text += Text("No difference is significant.", "各算法之间的差异均不显著。")
        runs = len(costs[0])
        if 2 * len(tests) >= LEVEL * math.comb(2 * runs, runs):
            text += Text("The runs are too few to show one reliably.", "运行次数过少，检验难以发现差异。")
    yield Paragraph(text=text, see=["rank-tests"])
    headers = [Text("A", "算法 A"), Text("B", "算法 B"), Text("A wins (%)", "A 胜率（%）"), Text("p", "p 值")]
    headers += [Text("Corrected p", "校正后 p 值"), Text("Better", "显著占优者")]
    rows = [
        (
            *(names[test.first], names[test.second], wins),
            *(brief(test.p), brief(test.corrected), None if (at := better(test)) is None else names[at]),
        )
        for test, wins in zip(tests, round_column((100 * test.wins for test in tests), 1), strict=True)
    ]
    yield Table.of_rows("rank-tests", Text("Rank-sum tests", "秩和检验结果"), headers, rows)


def _rivals(samples: Sequence[Sample]) -> Table:
    rows = []
    for sample in samples:
        method = sample.setting.solver.describe(sample.setting.problem.model)
        settings = [Text("{}: {}", "{}：{}").format(name, value) for name, value, _ in method.parameters]
        joined = Text("; ".join(part.en for part in settings), "；".join(part.zh for part in settings))
        rows.append((sample.setting.name, method.name, joined))
    headers = [SOLVER, Text("Method", "算法全称"), Text("Settings", "参数设置")]
    return Table.of_rows("rivals", Text("The solvers compared", "参与对比的算法"), headers, rows)


def section(samples: Sequence[Sample], interrupted: bool) -> Section:
    names, several = {SOLVER: [sample.setting.name for sample in samples]}, len(samples) > 1
    results = measure_columns(samples, "valid", "best", "mean", "median", "worst", "std")
    effort = measure_columns(samples, "gap", "success", "converged", "evaluations", "seconds")
    tables = [
        Table.of(
            "comparison", Text("{}, over the runs", "{}的统计结果").format(samples[0].label), names | results
        ),
        Table.of(
            "effort", Text("Success and effort, as means over the runs", "求解质量与计算量"), names | effort
        ),
    ]
    charts = [_boxes(samples)] if any(len(sample.valid) for sample in samples) else []
    charts += [_bands(samples)] if charts and not samples[0].of_fronts else []
    exhibits: list[Table | Chart] = [*([_rivals(samples)] if several else []), *tables, *charts]
    return Section(
        Text("Comparison of solvers", "算法对比") if several else Text("Repeated runs", "多次运行统计"),
        [
            Paragraph(text=_opening(samples, interrupted), see=[exhibit.name for exhibit in exhibits]),
            *exhibits,
            *(_tests(samples) if several else ()),
        ],
    )
