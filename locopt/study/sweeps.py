"""What sweeps and tunings show."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

import numpy as np

from locopt.core.front import knee
from locopt.core.report_data import Chart, Paragraph, Section, Series, Table
from locopt.core.text import Text, brief, figure, listed, percent
from locopt.study.comparison import SOLVER, measure_columns
from locopt.study.design import spelt
from locopt.study.sample import Sample
from locopt.study.statistics import LEVEL, rank_tests

NAMES = {
    "problem.count": Text("Number of new facilities", "新建设施数"),
    "problem.radius": Text("Radius", "覆盖半径"),
    "problem.min_spacing": Text("Least spacing", "最小间距"),
    "problem.clearance": Text("Clearance", "安全距离"),
    "problem.vehicles.count": Text("Number of vehicles", "车辆数"),
    "problem.vehicles.capacity": Text("Vehicle capacity", "车辆载重"),
    "solver.particles": Text("Particles", "粒子数"),
    "solver.inertia": Text("Inertia", "惯性权重"),
    "solver.cognitive": Text("Cognitive pull", "个体学习因子"),
    "solver.social": Text("Social pull", "社会学习因子"),
    "solver.speed_limit": Text("Speed limit", "速度上限"),
    "solver.leaders": Text("Guides", "邻域拓扑"),
    "solver.population": Text("Population", "种群规模"),
    "budget.evaluations": Text("Evaluations allowed", "评价次数上限"),
    "budget.iterations": Text("Iterations allowed", "迭代次数上限"),
    "budget.seconds": Text("Seconds allowed", "时间上限（s）"),
}


def _name(key: str) -> Text:
    return NAMES.get(key, Text(key, key))


def _described(sample: Sample, skip: int = 0) -> Text:
    changes = list(sample.setting.changes.items())[skip:]
    return listed(Text("{} = {}", "{} = {}").format(_name(key), spelt(value)) for key, value in changes)


def _label(samples: Sequence[Sample]) -> Text:
    labels = {sample.label for sample in samples}
    return labels.pop() if len(labels) == 1 else Text("Objective", "目标值")


def _of_problems(samples: Sequence[Sample]) -> bool:
    return all(key.startswith("problem.") for key in samples[0].setting.changes)


def _table(name: str, title: Text, samples: Sequence[Sample]) -> Table:
    names = [sample.setting.name for sample in samples]
    columns: dict[Text, object] = {
        _name(key): [spelt(sample.setting.changes[key]) for sample in samples]
        for key in samples[0].setting.changes
    }
    columns[SOLVER] = names if len(set(names)) > 1 else None
    repeated = ("mean", "median", "std") if any(len(sample.values) > 1 for sample in samples) else ()
    columns |= measure_columns(samples, "valid", "best", *repeated)
    if _of_problems(samples) and any(sample.bound is not None for sample in samples):
        columns[Text("Proved bound", "已证明的界")] = [sample.bound for sample in samples]
    return Table.of(name, title, columns | measure_columns(samples, "evaluations", "seconds"))


def _chart(name: str, title: Text, samples: Sequence[Sample]) -> Chart:
    """Over the first key, with one curve for each solver and each value of the other keys."""
    key, several = next(iter(samples[0].setting.changes)), len({s.setting.name for s in samples}) > 1
    levels = list(dict.fromkeys(spelt(sample.setting.changes[key]) for sample in samples))
    numeric = all(isinstance(level, int | float) and np.isfinite(level) for level in levels)
    curves: dict[Text, list[tuple[float, ...]]] = {}
    for sample in samples:
        level = spelt(sample.setting.changes[key])
        low, middle, high = np.quantile(sample.valid if len(sample.valid) else [np.nan], (0.25, 0.5, 0.75))
        middle = sample.measures()["best"] if _of_problems(samples) else middle
        label = Text(*[sample.setting.name * several] * 2) + _described(sample, skip=1)
        curves.setdefault(label, []).append((level if numeric else levels.index(level), middle, low, high))
    series = []
    for label, rows in curves.items():
        x, y, low, high = np.array(sorted(rows)).T
        band = {} if _of_problems(samples) else {"low": low, "high": high}
        series.append(Series(label=label, mark="curve", x=x, y=y, **band))
    shown = (
        Text("(best run)", "（最好值）")
        if _of_problems(samples)
        else Text("(median and middle half)", "（中位数及四分位区间）")
    )
    return Chart(
        name=name,
        title=title + shown,
        x_label=_name(key),
        y_label=_label(samples),
        series=series,
        x_ticks=[] if numeric else [str(level) for level in levels],
        log_y=Chart.wants_log(np.concatenate([curve.y for curve in series])),
    )


def _trend(chart: Chart, sample: Sample) -> Text:
    """The ends of a sweep over one number and, where its gains shrink, the point at which it bends most."""
    if len(sample.setting.changes) > 1 or chart.x_ticks or len({len(curve.x) for curve in chart.series}) > 1:
        return Text("", "")
    best = sample.sense * np.fmin.reduce([sample.sense * curve.y for curve in chart.series])
    x, y = chart.series[0].x[np.isfinite(best)], best[np.isfinite(best)]
    if len(x) < 2:
        return Text("", "")
    text = Text(
        "From {} to {}, the best objective goes from {} to {}.",
        "该参数由 {} 增至 {} 时，最好目标值由 {} 变为 {}。",
    ).format(*map(figure, (x[0], x[-1], y[0], y[-1])))
    if len(x) < 4 or y[0] == y[-1] or x[0] == x[-1]:
        return text
    left = (y - y[-1]) / (y[0] - y[-1])
    bend = knee(np.c_[x, left])
    if (np.diff(left) > 1e-9).any() or 1 - left[bend] <= (x[bend] - x[0]) / (x[-1] - x[0]) + 0.05:
        return text
    return text + Text(
        "The curve bends most at {}, which already gives {} of that change.",
        "曲线的拐点位于 {} 处，此时已实现全部变化量的 {}，此后边际效益递减。",
    ).format(figure(x[bend]), percent(1 - left[bend]))


def _sweep(number: int, samples: Sequence[Sample]) -> Iterator[Paragraph | Table | Chart]:
    keys = listed(map(_name, samples[0].setting.changes))
    title = Text("Sensitivity to: {}", "{}对结果的影响").format(keys)
    runs = max(len(sample.values) for sample in samples)
    text = Text(
        "{0}: each setting was run {1} by {2}, with all else unchanged.",
        "保持其余条件不变，改变{0}，每组取值用 {2} 运行 {1} 次。",
    ).format(
        keys,
        Text("once" if runs == 1 else f"{runs} times", str(runs)),
        listed(dict.fromkeys(sample.setting.name for sample in samples)),
    )
    exhibits: list[Table | Chart] = [
        _table(f"sweep-{number}-results", Text("{}: {}", "{}：{}").format(title, _label(samples)), samples)
    ]
    if any(len(sample.valid) for sample in samples) and not (samples[0].of_fronts and _of_problems(samples)):
        exhibits.append(chart := _chart(f"sweep-{number}", title, samples))
        best = min(samples, key=lambda sample: sample.standing)
        lead = Text("The best median is at {}.", "{} 时中位数最好。").format(_described(best))
        same_problem = all(sample.setting.problem is best.setting.problem for sample in samples)
        text += _trend(chart, best) if _of_problems(samples) else lead if same_problem else Text("", "")
    solved = {_described(sample) for sample in samples if len(sample.valid)}
    if unsolved := [setting for setting in dict.fromkeys(map(_described, samples)) if setting not in solved]:
        text += Text("No plan was found with {}.", "{} 时未得到可行方案。").format(listed(unsolved))
    yield Paragraph(text=text, see=[exhibit.name for exhibit in exhibits])
    yield from exhibits


def sensitivity(sweeps: Sequence[Sequence[Sample]]) -> Section:
    items = [item for number, samples in enumerate(sweeps, 1) for item in _sweep(number, samples)]
    return Section(Text("Sensitivity", "灵敏度分析"), items)


def tuning(tried: Sequence[Sample], confirmed: Sequence[Sample]) -> Section:
    title, best = (
        Text("The settings tried", "各参数组合的求解结果"),
        min(tried, key=lambda sample: sample.standing),
    )
    text = Text(
        "Of the {} settings tried for {}, the best median is at {}.",
        "对 {1} 的 {0} 组参数进行试验，{2} 时中位数最好。",
    ).format(len(tried), best.setting.name, _described(best))
    exhibits: list[Table | Chart] = [_table("tuning-results", title, tried)]
    exhibits += [_chart("tuning", title, tried)] if len(best.valid) else []
    if len(confirmed) == 2:
        (test,) = rank_tests([sample.costs for sample in confirmed])
        verdict = Text("not significantly different from", "与原参数无显著差异")
        if test.p < LEVEL:
            won = Text("significantly better than", "显著优于原参数")
            verdict = won if test.wins > 0.5 else Text("significantly worse than", "显著劣于原参数")
        text += Text(
            "The best of many is flattered by luck, so it was run again on fresh seeds. There it is {} the "
            "setting as written (rank-sum test, p = {}).",
            "为排除择优带来的偶然性，另取一组随机种子重新运行，该组参数{}（秩和检验，p = {}）。",
        ).format(verdict, brief(test.p))
        columns = {Text("Setting", "参数"): [Text("Tuned", "调优后"), Text("As written", "原参数")]}
        measures = measure_columns(
            confirmed, "valid", "best", "mean", "median", "std", "evaluations", "seconds"
        )
        exhibits.append(
            Table.of(
                "confirmation", Text("The check on fresh seeds", "新种子下的验证结果"), columns | measures
            )
        )
    paragraph = Paragraph(text=text, see=[exhibit.name for exhibit in exhibits])
    return Section(Text("Tuning", "参数调优"), [paragraph, *exhibits])
