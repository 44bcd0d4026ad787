"""The model of depots, as a paper states it. Each feature supplies its own symbols and equations."""

from __future__ import annotations

from locopt.core.report_data import Statement
from locopt.core.text import Text
from locopt.problems.depots.data.instance import Instance
from locopt.problems.depots.features import objectives
from locopt.problems.depots.features.registry import limits_in_use


def statement(instance: Instance) -> Statement:
    clauses = [feature.statement(instance) for feature in (objectives, *limits_in_use(instance))]
    summary = Text(
        "The task is to place {} new depots, each at any position, to serve {:,} places.",
        "在连续区域内确定 {} 个新建设施的位置，为 {:,} 个需求点提供服务。",
    )
    return Statement(
        title=Text("Continuous facility location", "连续型设施选址"),
        summary=summary.format(instance.count, len(instance.demand)),
        objectives=[objectives.DESCRIPTIONS[name].title for name in instance.objectives],
        units=[objectives.unit(instance, name) for name in instance.objectives],
        symbols=[symbol for clause in clauses for symbol in clause.symbols],
        equations=[equation for clause in clauses for equation in clause.equations],
        notes=[instance.metric.describe()],
    )
