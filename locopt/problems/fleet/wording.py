"""How a report states the model of a fleet."""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import TYPE_CHECKING

import numpy as np

from locopt.core.report_data import Statement
from locopt.core.text import Math, Text, figure, listed
from locopt.problems.fleet.inputs import Vehicle
from locopt.problems.fleet.search import is_siting
from locopt.problems.fleet.terms import TOTAL, Terms

if TYPE_CHECKING:
    from locopt.problems.fleet.model import FleetModel

PYVRP = Text("PyVRP's iterated local search", " PyVRP 的迭代局部搜索")
RUIN = Text("locopt's annealed ruin and recreate", "带退火的破坏—重建搜索（locopt 内置）")
IMPOSSIBLE = Text("The vehicles are too few for all the limits together.", "现有车辆无法同时满足各项约束。")
NOTHING = Text("", "")
DRIVEN = r"\sum_{i, j} d_{ij} x_{ijk}"
Line = tuple[str, Text]


def _costs(terms: Terms) -> Iterator[tuple[str, Line]]:
    """Each further part of the total, with its symbol."""
    if terms.cost.any():
        yield r"\sum_{k} F_k u_k", ("F_k", Text("cost of using vehicle k", "车辆 k 的固定成本"))
    if terms.depot_cost.any():
        yield r"\sum_{h} f_h y_h", ("f_h", Text("cost of using depot h", "车场 h 的启用成本"))
    if terms.lateness < math.inf:
        price = Text("cost of being late, for each unit of time: {}", "单位时间的迟到惩罚，取 {}")
        yield r"\lambda \sum_{i \in C} \max(t_i - l_i, 0)", (r"\lambda", price.format(figure(terms.lateness)))
    if np.isfinite(terms.prize).any():
        yield (
            r"\sum_{i \in P} p_i (1 - z_i)",
            ("p_i", Text("prize of stop i, lost if it is skipped", "客户点 i 的收益，不访问则损失")),
        )


def _limits(terms: Terms) -> Iterator[tuple[Line, list[Line]]]:
    """Each constraint, with the symbols that it brings."""
    optional, load = np.isfinite(terms.prize).any(), ("q_i", Text("load of stop i", "客户点 i 的货量"))
    once = Text(
        "A stop is visited once, unless it has a prize and is skipped.",
        "每个客户点恰好访问一次，有收益的客户点可以放弃。",
    )
    yield (
        (
            r"\sum_{k} \sum_{j} x_{ijk} = "
            + (r"z_i, \quad i \in C; \quad z_i = 1, \quad i \notin P" if optional else r"1, \quad i \in C"),
            once if optional else Text("Each stop is visited once.", "每个客户点恰好被访问一次。"),
        ),
        [
            ("P", Text("the stops that have a prize", "有收益的客户点集合")),
            ("z_i", Text("1 if stop i is visited", "0-1 变量，访问客户点 i 时取 1")),
        ]
        * bool(optional),
    )
    yield (
        (
            r"\sum_{j} x_{ijk} = \sum_{j} x_{jik}, \quad \sum_{j \in C} x_{h_k j k} = u_k"
            + " = 1" * terms.use_all
            + r", \quad i \in V_k, \; k \in K",
            Text(
                "A vehicle that is used drives one round trip from its depot.",
                "每辆启用的车辆从所属车场出发，最终返回该车场。",
            ),
        ),
        [
            ("u_k", Text("1 if vehicle k is used", "0-1 变量，启用车辆 k 时取 1")),
        ],
    )
    yield (
        (
            r"\sum_{i, j \in S} x_{ijk} \leq \left| S \right| - 1, "
            r"\quad S \subseteq C, \; \left| S \right| \geq 1, \; k \in K",
            Text("No loop misses the depot.", "消除不经过车场的子回路。"),
        ),
        [],
    )
    if np.isfinite(terms.capacity).any():
        yield (
            (
                r"\sum_{i \in C} \sum_{j} q_i x_{ijk} \leq Q_k, \quad k \in K",
                Text("No vehicle is overloaded.", "各车辆的载货量不超过其载重。"),
            ),
            [load, ("Q_k", Text("capacity of vehicle k", "车辆 k 的载重"))],
        )
    if np.isfinite(terms.depot_capacity[len(terms.prize) :]).any():
        yield (
            (
                r"\sum_{k : h_k = h} \sum_{i \in C} \sum_{j} q_i x_{ijk} \leq W_h, \quad h \in H",
                Text("No depot is overloaded.", "各车场的发货量不超过其容量。"),
            ),
            [load, ("W_h", Text("capacity of depot h", "车场 h 的容量"))],
        )
    if terms.depot_cost.any():
        yield (
            (
                r"u_k \leq y_{h_k}, \quad k \in K",
                Text("Vehicles start only from open depots.", "车辆只能从已启用的车场出发。"),
            ),
            [("y_h", Text("1 if depot h is open", "0-1 变量，启用车场 h 时取 1"))],
        )
    if np.isfinite(terms.max_distance).any():
        yield (
            (
                rf"{DRIVEN} \leq L_k, \quad k \in K",
                Text("No route is too long.", "各路线的长度不超过最大里程。"),
            ),
            [("L_k", Text("greatest distance of vehicle k", "车辆 k 的最大里程"))],
        )
    if terms.timed:
        yield from _timing(hard=terms.lateness == math.inf)


def _timing(hard: bool) -> Iterator[tuple[Line, list[Line]]]:
    """Only stops have a time t. A depot has two for each vehicle, which its opening hours bound."""
    leaving = r"x_{h_k j k} = 1 \Rightarrow t_j \geq e_{h_k} + \tau_{h_k j k}, \quad j \in C, \; k \in K"
    driving = r"x_{ijk} = 1 \Rightarrow t_j \geq t_i + s_i + \tau_{ijk}, \quad i, j \in C, \; k \in K"
    returning = (
        r"x_{i h_k k} = 1 \Rightarrow t_i + s_i + \tau_{i h_k k} \leq l_{h_k}, \quad i \in C, \; k \in K"
    )
    symbols = [
        ("t_i, s_i", Text("start and length of service at stop i", "在客户点 i 开始服务的时刻与服务时长")),
        ("e_i, l_i", Text("time window of the stop or depot i", "客户点或车场 i 的时间窗")),
        (r"\tau_{ijk}", Text("time for vehicle k from i to j", "车辆 k 由 i 到 j 的行驶时间")),
    ]
    yield (leaving, Text("A vehicle leaves after its depot opens.", "车辆在车场开放后出发。")), symbols
    yield (driving, Text("Service and driving take their time.", "相邻客户点之间须留足服务与行驶时间。")), []
    yield (returning, Text("A vehicle is back before its depot closes.", "车辆在车场关闭前返回。")), []
    if hard:
        within = Text("Service begins within its window.", "须在时间窗内开始服务。")
        yield (r"e_i \leq t_i \leq l_i, \quad i \in C", within), []
    else:
        not_early = Text("Service begins no sooner than its window.", "不得早于时间窗开始服务。")
        yield (r"t_i \geq e_i, \quad i \in C", not_early), []


def _fleet(vehicle: Vehicle, name: str | None, far: str, heavy: str) -> Text:
    phrases = {
        "capacity": Text("capacity {}", "载重 {}"),
        "cost": Text("cost {}", "固定成本 {}"),
        "max_distance": Text("at most {} of distance", "最大里程 {}"),
        "speed": Text("speed {}", "速度 {}"),
    }
    units = {"capacity": heavy, "max_distance": far, "speed": far and f"{far}/h"}
    count = (
        Text("{} in all", "共 {} 辆").format(vehicle.count)
        if vehicle.count
        else Text("any number", "数量不限")
    )
    facts = [
        phrase.format(f"{figure(value)} {units.get(key, '')}".strip())
        for key, phrase in phrases.items()
        if 0 < (value := getattr(vehicle, key) or 0) < math.inf
    ]
    label = Text("Vehicles of type {}", "车型 {}").format(name) if name else Text("Vehicles", "车辆")
    return Text("{}: {}.", "{}：{}。").format(label, listed([count, *facts]))


def statement(model: FleetModel) -> Statement:
    terms, inputs, unit = model.terms, model.inputs, model.inputs.metric.units.unit
    costs, limits = list(_costs(terms)) * (terms.objective == TOTAL), list(_limits(terms))
    name, formula, unit = (
        (
            Text("Total cost", "总成本") if costs else Text("Total distance", "总里程"),
            " + ".join([rf"\min \sum_{{k}} {DRIVEN}", *(part for part, _ in costs)]),
            "" if costs else unit,
        ),
        (Text("Longest route", "最长路线的长度"), rf"\min \max_{{k}} {DRIVEN}", unit),
        (Text("Vehicles used", "使用车辆数"), r"\min \sum_{k} u_k", ""),
    )[terms.objective]
    symbols = {
        "C": Text("the stops, {:,} in all", "客户点集合，共 {:,} 个").format(len(inputs.stops)),
        "H, K": Text("the depots, and the vehicles available", "车场集合与可用车辆集合"),
        "h_k": Text("depot of vehicle k, which the plan chooses", "决策变量，车辆 k 所属的车场")
        if len(inputs.depots) > 1
        else Text("depot of vehicle k", "车辆 k 所属的车场"),
        "V_k": Text("the stops and the depot of vehicle k", "全部客户点及车辆 k 所属车场构成的集合"),
        "d_{ij}": Text("distance from i to j", "由 i 到 j 的距离").with_unit(inputs.metric.units.unit),
        "x_{ijk}": Text(
            "1 if vehicle k drives from i to j; 0 if either is another depot",
            "0-1 变量，车辆 k 由 i 驶向 j 时取 1；i 或 j 为其他车场时恒为 0",
        ),
    }
    symbols |= dict([*(line for _, lines in limits for line in lines), *(line for _, line in costs)])
    goal = Text("The objective is below.", "目标函数如下。")
    goal += (
        Text("Ties go to the least total distance.", "目标值相同时，取总里程最小者。")
        if terms.objective
        else NOTHING
    )
    return Statement(
        title=Text("Location and routing", "选址—路径问题")
        if is_siting(terms)
        else Text("Vehicle routing", "车辆路径问题"),
        summary=Text(
            "The task is to route vehicles from {} through {:,} stops.",
            "安排车辆从{}出发，访问 {:,} 个客户点。",
        ).format(
            (
                Text("some of {} candidate depots", " {} 个候选车场中选定的车场")
                if is_siting(terms)
                else Text("{} depots", " {} 个车场")
            ).format(len(inputs.depots))
            if len(inputs.depots) > 1
            else Text("one depot", "同一车场"),
            len(inputs.stops),
        ),
        objectives=[name],
        units=[unit],
        symbols=[(Math(symbol), meaning) for symbol, meaning in symbols.items()],
        equations=[
            (Math(latex), meaning) for latex, meaning in ((formula, goal), *(line for line, _ in limits))
        ],
        notes=[
            *(
                _fleet(
                    vehicle,
                    name if inputs.names[1:] else None,
                    inputs.metric.units.unit,
                    inputs.stops.units.get("load", ""),
                )
                for vehicle, name in zip(inputs.vehicles, inputs.names, strict=True)
            ),
            inputs.metric.describe(),
        ],
    )
