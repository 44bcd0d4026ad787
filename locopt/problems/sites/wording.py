"""How a report states the model of sites."""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import TYPE_CHECKING

from locopt.core.report_data import Statement
from locopt.core.text import Math, Text, figure
from locopt.geo.service import weighted_unit
from locopt.problems.sites.terms import Terms

if TYPE_CHECKING:
    from locopt.problems.sites.model import SitesModel

SWAPS = Text("swapping open sites for closed ones", "设施点交换搜索")
TRANSPORT = Text(
    "swapping sites, with places shared out by least-cost flow", "基于最小费用流分配的设施点交换搜索"
)
PACKING = Text("swapping sites, and annealing the allocation of places", "设施点交换与需求分配的退火搜索")
CARRIED = r"\sum_{i \in I} \sum_{j \in J} w_i d_{ij} x_{ij}"
# Each objective's model, its name and its formula.
GOALS = {
    "total": (
        Text("The p-median model", "p-中位选址模型"),
        Text("Total weighted distance", "加权总距离"),
        rf"\min {CARRIED}",
    ),
    "cost": (
        Text("Fixed-charge location", "带固定费用的设施选址模型"),
        Text("Total cost", "总成本"),
        rf"\min {CARRIED} + \sum_{{j \in N}} f_j y_j",
    ),
    "worst": (
        Text("The p-center model", "p-中心选址模型"),
        Text("Longest distance", "最大服务距离"),
        r"\min \max_{x_{ij} > 0} d_{ij}",
    ),
    "coverage": (
        Text("Maximal covering location", "最大覆盖选址模型"),
        Text("Weight covered", "覆盖权重"),
        r"\max \sum_{i \in I} w_i z_i",
    ),
    "fewest": (
        Text("Set covering location", "集合覆盖选址模型"),
        Text("New sites", "新建设施数"),
        r"\min \sum_{j \in N} y_j",
    ),
    "dispersion": (
        Text("The p-dispersion model", "p-分散选址模型"),
        Text("Least distance between sites", "设施间最小距离"),
        r"\max \min_{y_j = y_k = 1} d_{jk}, \quad j \in N, \; k \neq j",
    ),
}


def _symbols(terms: Terms, unit: str) -> Iterator[tuple[str, Text]]:
    yield "I", Text("the places, {:,} in all", "需求点集合，共 {:,} 个").format(len(terms.weight))
    yield "J", Text("all sites, {:,} in all", "全部设施点集合，共 {:,} 个").format(len(terms.fixed))
    yield (
        "N",
        Text("the sites that are not yet open, {:,} in all", "可新建的候选点集合，共 {:,} 个").format(
            (~terms.fixed).sum()
        ),
    )
    yield "w_i", Text("weight of place i", "需求点 i 的权重")
    yield "d_{ij}", Text("distance between i and j", "i 与 j 之间的距离").with_unit(unit)
    yield "y_j", Text("1 if site j is open, and else 0", "0-1 变量，设施点 j 启用时取 1")
    divisible = Text("the share of place i that site j serves", "需求点 i 由设施 j 承担的比例")
    yield (
        "x_{ij}",
        divisible
        if terms.split
        else Text("1 if site j serves place i", "0-1 变量，设施 j 服务需求点 i 时取 1"),
    )
    if terms.radius < math.inf:
        yield "R", Text("the radius, {}", "覆盖半径，取 {}").format(f"{figure(terms.radius)} {unit}".strip())
        yield "z_i", Text("the share of place i that is covered", "需求点 i 被覆盖的比例")
    if terms.cost.any() or terms.objective == "cost" or terms.spending < math.inf:
        yield "f_j", Text("cost of opening site j", "候选点 j 的建设成本")
    if terms.allocated:
        yield "q_i", Text("load of place i", "需求点 i 的负荷")
    if terms.capacity.min() < math.inf:
        yield "Q_j", Text("capacity of site j", "设施 j 的容量")


def _constraints(terms: Terms) -> Iterator[tuple[str, Text]]:
    once = r"\leq" if terms.optional else "="
    whom = (
        Text("A place is served at most once", "每个需求点至多被服务一次")
        if terms.optional
        else Text("Every place is served", "每个需求点都须得到服务")
    )
    yield (
        rf"\sum_{{j \in J}} x_{{ij}} {once} 1, \quad x_{{ij}} \leq y_j, \quad i \in I, \; j \in J",
        Text("{}, and only by open sites.", "{}，且只能由已启用的设施提供。").format(whom),
    )
    if terms.distance.max(initial=0) == math.inf:
        yield (
            r"x_{ij} = 0, \quad d_{ij} = \infty",
            Text("No place is served over a missing link.", "互不连通的两点之间不能提供服务。"),
        )
    if terms.fixed.any():
        yield r"y_j = 1, \quad j \notin N", Text("The existing sites stay open.", "已有设施保持启用。")
    if terms.count is not None:
        yield (
            rf"\sum_{{j \in N}} y_j = {terms.count}",
            Text("The number of new sites is given.", "新建设施的数量给定。"),
        )
    if terms.radius < math.inf:
        every = Text("Every place is served within the radius.", "每个需求点都须在覆盖半径内得到服务。")
        some = Text(
            "A place is covered if it is served within the radius.",
            "在覆盖半径内得到服务的需求点视为被覆盖。",
        )
        relation = r"\leq" if terms.backup and not terms.strict else "="
        formula = rf"z_i {relation} \sum_{{j : d_{{ij}} \leq R}} x_{{ij}}" + " = 1" * terms.strict
        yield formula + r", \quad i \in I", every if terms.strict else some
    if terms.backup:
        yield (
            rf"z_i > 0 \Rightarrow \sum_{{j : d_{{ij}} \leq R}} y_j \geq {terms.backup + 1}, \quad i \in I",
            Text(
                "A covered place has further sites within the radius.",
                "被覆盖的需求点在半径内还须有备用设施。",
            ),
        )
    if terms.share is not None:
        yield (
            rf"\sum_{{i \in I}} w_i z_i \geq {terms.share:.10g} \sum_{{i \in I}} w_i",
            Text("Enough of the weight is covered.", "被覆盖的权重不低于给定比例。"),
        )
    if terms.capacity.min() < math.inf:
        yield (
            r"\sum_{i \in I} q_i x_{ij} \leq Q_j, \quad j \in J",
            Text("No site is overloaded.", "各设施的负荷不超过其容量。"),
        )
    if terms.imbalance < math.inf:
        yield (
            rf"\sum_{{i \in I}} q_i (x_{{ij}} - x_{{ik}}) \leq {terms.imbalance:.10g}, \quad y_j = y_k = 1",
            Text(
                "The loads of the open sites are near each other.", "任意两个启用设施的负荷之差不超过给定值。"
            ),
        )
    if terms.min_spacing:
        yield (
            rf"y_j + y_k \leq 1, \quad d_{{jk}} < {terms.min_spacing:.10g}, \; j \in N, \; k \neq j",
            Text(
                "Each new site keeps its distance from every other.",
                "新建设施与其他任一设施的距离不小于最小间距。",
            ),
        )
    if terms.spending < math.inf:
        yield (
            rf"\sum_{{j \in N}} f_j y_j \leq {terms.spending:.10g}",
            Text("The new sites are within the spending limit.", "建设总成本不超过投资上限。"),
        )


def statement(model: SitesModel) -> Statement:
    terms, demand, unit = model.terms, model.inputs.demand, model.inputs.metric.units.unit
    title, name, formula = GOALS[terms.objective]
    units = {
        "total": weighted_unit(demand, unit),
        "coverage": demand.units.get("weight", ""),
        "cost": "",
        "fewest": "",
    }
    goal = Text(
        "The objective is below. Ties go to the least total distance.",
        "目标函数如下；目标值相同时，取加权总距离最小者。",
    )
    equations = [
        (formula, Text("The objective is below.", "目标函数如下。") if terms.objective == "total" else goal)
    ]
    nearest = (
        []
        if terms.allocated
        else [Text("A place goes to its nearest open site.", "需求点由最近的启用设施服务。")]
    )
    return Statement(
        title=title,
        summary=Text(
            "The task is to choose among {:,} candidate sites, to serve {:,} places.",
            "从 {:,} 个候选点中选择新建设施，为 {:,} 个需求点提供服务。",
        ).format((~terms.fixed).sum(), len(demand)),
        objectives=[name],
        units=[units.get(terms.objective, unit)],
        symbols=[(Math(symbol), meaning) for symbol, meaning in _symbols(terms, unit)],
        equations=[(Math(latex), meaning) for latex, meaning in (*equations, *_constraints(terms))],
        notes=[*nearest, model.inputs.metric.describe()],
    )
