"""How a report states the depots model."""

from __future__ import annotations

from typing import TYPE_CHECKING

from locopt.core.report_data import Statement
from locopt.core.text import Math, Text, figure
from locopt.geo.service import weighted_unit

if TYPE_CHECKING:
    from locopt.problems.depots.model import DepotsModel

ALTERNATE = Text("alternate location and allocation", "交替选址—分配")
RELOCATE = Text("alternate location and allocation, with annealed relocations", "带退火重定位的交替选址—分配")
LAGRANGE = Text(
    "Lagrangian relaxation, with branch and bound over all positions", "拉格朗日松弛与连续区域上的分支定界"
)
WITNESSES = Text("covering a subset of the places", "需求点子集上的集合覆盖松弛")
FAR_APART = Text("places too far apart to share a depot", "彼此远离的需求点集")
TOTAL, WORST = Text("Total weighted distance", "加权总距离"), Text("Longest distance", "最大服务距离")


def statement(model: DepotsModel) -> Statement:
    unit, existing = model.metric.units.unit, len(model.existing)
    sites = r"j \in N \cup E" if existing else r"j \in N"
    total = Math(rf"\min \sum_{{i=1}}^{{n}} w_i \min_{{{sites}}} d(a_i, x_j)")
    worst = Math(rf"\min \max_{{i}} \min_{{{sites}}} d(a_i, x_j)")
    goals = [(TOTAL, total, weighted_unit(model.demand, unit)), (WORST, worst, unit)]
    goals = goals if model.front_size else [goals[model.minimax]]
    symbols = [
        (Math("n"), Text("number of places, {:,}", "需求点个数，共 {:,} 个").format(len(model.demand))),
        (Math("a_i"), Text("position of place i", "需求点 i 的位置")),
        *([(Math("w_i"), Text("weight of place i", "需求点 i 的权重"))] if goals[0][0] is TOTAL else []),
        (Math("N"), Text("the new depots, {} in all", "新建设施集合，共 {} 个").format(model.count)),
        *(
            [(Math("E"), Text("the existing depots, {} in all", "已有设施集合，共 {} 个").format(existing))]
            if existing
            else []
        ),
        (Math("x_j"), Text("position of depot j", "设施 j 的位置")),
        (Math("d"), Text("distance", "距离函数").with_unit(unit)),
    ]
    nearest = Text("Each place is served by its nearest depot.", "每个需求点由距其最近的设施服务。")
    equations = [(formula, nearest if goal is goals[0][0] else Text("", "")) for goal, formula, _ in goals]
    if model.areas:
        symbols.append((Math(r"\Omega"), Text("the area where building is allowed", "允许建设的区域")))
        equations.append(
            (
                Math(r"x_j \in \Omega, \quad j \in N"),
                Text("New depots stand in the allowed area.", "新建设施须位于允许区域内。"),
            )
        )
    if model.min_spacing:
        symbols.append(
            (Math("s"), Text("least spacing, {}", "最小间距，取 {}").format(figure(model.min_spacing)))
        )
        spaced = Text(
            "Each new depot keeps its distance from every other.",
            "新建设施与其他任一设施的距离不小于最小间距。",
        )
        equations.append((Math(r"d(x_j, x_k) \geq s, \quad j \in N, \; k \neq j"), spaced))
    return Statement(
        title=Text("Continuous facility location", "连续型设施选址"),
        summary=Text(
            "The task is to place {} new depots, each at any position, to serve {:,} places.",
            "在连续区域内确定 {} 个新建设施的位置，为 {:,} 个需求点提供服务。",
        ).format(model.count, len(model.demand)),
        objectives=[goal for goal, _, _ in goals],
        units=[unit for _, _, unit in goals],
        symbols=symbols,
        equations=equations,
        notes=[model.metric.describe()],
    )
