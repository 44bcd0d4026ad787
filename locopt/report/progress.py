"""Charts of one run: its convergence, its diversity, its penalty and its front."""

from __future__ import annotations

from typing import Any

import numpy as np

from locopt.core.conclusion import Conclusion
from locopt.core.front import knee
from locopt.core.report_data import Chart, Map, Series, Table
from locopt.core.scores import Array
from locopt.core.text import Text

ITERATION = Text("Iteration", "迭代次数")


def charts(result: Conclusion) -> list[Chart]:
    history, found = result.history, []

    def over_the_run(name: str, title: Text, label: Text, values: Array, **axes: Any) -> None:
        if len(np.unique(history.iteration[np.isfinite(values)])) > 2 and np.nanmax(values) > 0:
            ends = np.diff(history.iteration, append=np.inf) > 0  # a long local search has rows of its own
            series = [Series(x=history.iteration[ends], y=values[ends])]
            found.append(
                Chart(name=name, title=title, x_label=ITERATION, y_label=label, series=series, **axes)
            )

    if result.front is None and np.isfinite(history.best).any():
        series = [
            Series(label=Text("Best so far", "当前最优"), mark="steps", x=history.evaluations, y=history.best)
        ]
        # A bound far below the curve would press it flat.
        reach = 3 * np.ptp(history.best[np.isfinite(history.best)]) or np.inf
        if result.bound is not None and abs(history.best[-1] - result.bound) <= reach:
            series.append(Series(label=Text("Proved bound", "已证明的界"), mark="level", y=[result.bound]))
        found.append(
            Chart(
                name="convergence",
                title=Text("Convergence of the search", "算法收敛曲线"),
                x_label=Text("Evaluations", "评价次数"),
                y_label=result.problem.model.presenter.statement().label(),
                series=series,
                log_y=Chart.wants_log(history.best),
            )
        )
    spread = Text("Diversity (1 is random)", "多样性（随机分布为 1）")
    over_the_run(
        "diversity", Text("Diversity of the population", "种群多样性变化曲线"), spread, history.diversity
    )
    if np.isfinite(history.penalty).any() or (history.feasible < 1).any():
        over_the_run(
            "penalty",
            Text("Weight of the penalty", "罚因子变化曲线"),
            Text("Penalty", "罚因子"),
            history.penalty,
            log_y=True,
        )
        valid = Text("Valid solutions (%)", "可行解比例（%）")
        over_the_run(
            "feasible-share",
            Text("Share of valid solutions", "种群中可行解的比例"),
            valid,
            100 * history.feasible,
            y_range=(-3, 103),
        )
    return found


def front(result: Conclusion) -> list[Chart | Table]:
    if result.front is None:
        return []
    model, values = result.problem.model, result.front
    statement, chosen = model.presenter.statement(), knee(model.sense * values)
    columns: dict[Text, object] = {Text("Plan", "方案"): np.arange(1, len(values) + 1)}
    columns |= {statement.label(i): column for i, column in enumerate(values.T)}
    columns[Text("Knee", "拐点")] = [Text("yes", "是") if row == chosen else "" for row in range(len(values))]
    pairs = [
        Chart(
            name="front" if other == 1 else f"front-{other + 1}",
            title=Text("The Pareto front", "Pareto 前沿"),
            x_label=statement.label(0),
            y_label=statement.label(other),
            series=[
                Series(label=Text("Front", "非支配解"), mark="points", x=values[:, 0], y=values[:, other]),
                Series(
                    label=Text("Knee", "拐点"), mark="star", x=values[[chosen], 0], y=values[[chosen], other]
                ),
            ],
        )
        for other in range(1, values.shape[1])
    ]
    return [*pairs, Table.of("front-plans", Text("The plans on the front", "Pareto 前沿上的方案"), columns)]


def map_of(result: Conclusion, with_landscape: bool = True) -> Map | None:
    """The plan's map. That of a function's own landscape also shows where the swarm ended."""
    drawn = result.solution.map() if result.solution else None
    if result.solution is None or drawn is None or drawn.axes is None:
        return drawn
    layers = drawn.layers
    if result.swarm is not None and len(result.swarm) > 1:
        layers = [
            result.problem.model.presenter.sketch(result.swarm, result.solution.evaluation.plan)[0],
            *layers,
        ]
    return drawn.model_copy(
        update={"layers": layers, "surface": result.solution.landscape() if with_landscape else None}
    )
