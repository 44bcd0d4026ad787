"""A path's model, as a paper states it. Each feature adds its own symbols and equations."""

from __future__ import annotations

from locopt.core.report_data import Statement
from locopt.core.text import Math, Text
from locopt.problems.path.data.instance import Flight, Instance
from locopt.problems.path.features import in_use, threats


def statement(instance: Instance, waypoints: int) -> Statement:
    """`waypoints` is their number in one particle."""
    unit = instance.scene.unit
    objective = (Math(r"\min_{\gamma} L"), Text("", ""))
    symbols = [
        (Math(r"\gamma(s)"), Text("the point of the path after a length s", "路径上弧长为 s 处的点")),
        (Math("L"), Text("length of the path", "路径总长度").with_unit(unit)),
    ]
    constraints: list[tuple[Math, Text]] = []
    for feature in in_use(instance):
        clause = feature.statement(instance)
        objective = clause.objective or objective
        symbols += clause.symbols
        constraints += clause.equations

    if isinstance(instance, Flight):
        title = Text("Flight path over terrain", "三维航迹规划")
        summary = Text(
            "The task is to find the best safe flight over the ground.",
            "求满足地形与飞行约束的最优三维航迹。",
        )
        name = Text("Length", "航程")
        if threats.in_use(instance):
            name = Text("Length plus exposure", "航程与威胁代价之和")
    else:
        title = Text("Shortest path among obstacles", "避障最短路径规划")
        summary = Text(
            "The task is to find the shortest path that avoids the obstacles.", "求避开全部障碍物的最短路径。"
        )
        name = Text("Length", "路径长度")
    note = Text(
        "The search describes a path by {} waypoints, and tests whole segments.",
        "搜索时每条路径由 {} 个路径点表示，碰撞检测针对整条线段进行。",
    )
    return Statement(
        title=title,
        summary=summary,
        objectives=[name],
        units=[unit],
        symbols=symbols,
        equations=[objective, *constraints],
        notes=[note.format(waypoints)],
    )
