"""How a report states the tour model."""

from __future__ import annotations

from typing import TYPE_CHECKING

from locopt.core.report_data import Statement
from locopt.core.text import Math, Text

if TYPE_CHECKING:
    from locopt.problems.tour.model import TourModel

LIN_KERNIGHAN = Text("Lin–Kernighan search with double-bridge kicks", "带双桥扰动的 Lin–Kernighan 搜索")
OR_OPT = Text("Or-opt search with double-bridge kicks", "带双桥扰动的 Or-opt 搜索")
TWO_OPT = Text("2-opt search", " 2-opt 局部搜索")
HELD_KARP = Text("the Held–Karp relaxation", " Held–Karp 松弛")
ASSIGNMENT = Text("the assignment relaxation", "指派问题松弛")
SUBTOURS = Text("integer programming with subtour cuts, on HiGHS", "带子回路消除约束的整数规划（HiGHS）")
EVERY_ORDER = Text("trying every order", "枚举全部访问顺序")


def statement(model: TourModel) -> Statement:
    circuit, unit = model.circuit, model.metric.units.unit
    notes = [model.metric.describe()]
    for stop, note in (
        (circuit.start, Text("It starts at {}.", "起点为 {}。")),
        (circuit.end, Text("It ends at {}.", "终点为 {}。")),
    ):
        if stop is not None:
            notes.insert(-1, note.format(*model.stops.titles([stop])))
    if not circuit.symmetric:
        notes.append(Text("They depend on the direction.", "两点间往返距离可以不同。"))
    ends = [
        formula
        for stop, formula in ((circuit.start, r"\pi_1 = a"), (circuit.end, r"\pi_n = b"))
        if stop is not None
    ]
    fixed = (
        Math(r", \quad ".join(ends)),
        Text("The start a and the end b are given.", "起点 a 与终点 b 给定。")
        if len(ends) == 2
        else Text("The start a is given.", "起点 a 给定。")
        if circuit.start is not None
        else Text("The end b is given.", "终点 b 给定。"),
    )
    back = r" + d(\pi_n, \pi_1)" if circuit.closed else ""
    shape = Text("closed tour", "闭合回路") if circuit.closed else Text("open path", "开放路径")
    return Statement(
        title=Text("Travelling salesman problem", "旅行商问题"),
        summary=Text(
            "The task is to find the shortest {} through {:,} stops.",
            "求经过全部 {1:,} 个点各一次的最短{0}。",
        ).format(shape, circuit.stops),
        objectives=[
            Text("Travel time", "总行程时间") if model.metric.units.speed else Text("Length", "路线总长度")
        ],
        units=[unit],
        symbols=[
            (Math("n"), Text("number of stops, {:,}", "访问点个数，共 {:,} 个").format(circuit.stops)),
            (Math(r"\pi_k"), Text("the stop visited in step k", "第 k 个访问的点")),
            (Math("d(i, j)"), Text("distance from stop i to stop j", "点 i 到点 j 的距离").with_unit(unit)),
        ],
        equations=[
            (
                Math(rf"\min_{{\pi}} \sum_{{k=1}}^{{n-1}} d(\pi_k, \pi_{{k+1}}){back}"),
                Text(
                    "The order is a permutation, so each stop is visited once.",
                    "访问顺序是全部点的一个排列，因此每个点恰好被访问一次。",
                ),
            ),
            *([fixed] if ends else []),
        ],
        notes=notes,
    )
