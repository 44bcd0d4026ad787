"""A plan beside others: the user's own, itself less one site, and those with more or fewer sites."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from locopt.core.budget import Budget
from locopt.core.exhibits import Chart, Series, Table
from locopt.core.run import Run
from locopt.core.text import Text
from locopt.geo.service import weighted_unit
from locopt.problems.sites.allocation import allocate, unlimited
from locopt.problems.sites.search import SwapSearch, price
from locopt.problems.sites.terms import Plan, Terms

if TYPE_CHECKING:
    from locopt.problems.sites.model import SitesModel

WORK = 2e9  # distances that each of these may look at
COVERED = Text("Weight covered (%)", "覆盖率（%）")


def _relaxed(terms: Terms) -> Terms:
    """With everyone served if there is room, and the radius only measured."""
    share = 0.0 if terms.radius < math.inf else None
    return replace(
        terms, objective="total", share=share, min_spacing=0, spending=math.inf, imbalance=math.inf
    )


def _measures(model: SitesModel, terms: Terms, plan: Plan) -> dict[Text, float]:
    verdict, unit = terms.judge(plan), model.inputs.metric.units.unit
    carried = terms.weight[plan.place] * plan.share
    total = (carried * terms.distance[plan.site, plan.place]).sum()
    stranded = (terms.load * (1 - np.bincount(plan.place, plan.share, len(terms.load)))).sum()
    stranded += np.maximum(terms.loads(plan) - terms.capacity[plan.opened], 0).sum()
    measures = {
        Text("Total weighted distance", "加权总距离").with_unit(
            weighted_unit(model.inputs.demand, unit)
        ): total,
        Text("Longest distance", "最大服务距离").with_unit(unit): verdict.worst,
        COVERED: 100 * (terms.weight * verdict.covered).sum() / (terms.weight.sum() or 1),
        Text("Load that finds no site", "无处承接的负荷"): stranded * (stranded > 1e-6 * terms.load.sum()),
    }
    return {name: value for name, value in measures.items() if name != COVERED or terms.radius < math.inf}


def _columns(rows: list[dict[Text, float]]) -> dict[Text, list[float]]:
    *names, stranded = rows[0]
    shown = [*names, stranded] if any(row[stranded] for row in rows) else names
    return {name: [row[name] for row in rows] for name in shown}


def before_and_after(model: SitesModel, plan: Plan) -> Iterator[Table]:
    """Against the `baseline`, or else against the existing sites alone."""
    terms = _relaxed(model.terms)
    if model.baseline is not None and model.baseline_distance is not None:
        size, name = len(model.baseline), Text("Baseline", "对照方案")
        before = replace(
            terms,
            distance=model.baseline_distance,
            capacity=np.array(model.baseline.get("capacity")),
            apart=np.empty((0, 0)),
            cost=np.zeros(size),
            fixed=np.ones(size, bool),
        )
    elif 0 < terms.fixed.sum() < len(plan.opened):
        before, name = terms, Text("Existing sites alone", "仅已有设施")
    else:
        return
    earlier = allocate(before, np.flatnonzero(before.fixed))
    columns = {
        Text("Plan", "方案"): [name, Text("This plan", "优化方案")],
        Text("Sites", "设施数"): [len(earlier.opened), len(plan.opened)],
    }
    measures = _columns([_measures(model, before, earlier), _measures(model, terms, plan)])
    yield Table.of("before-and-after", Text("Before and after", "优化前后对比"), columns | measures)


def losses(model: SitesModel, plan: Plan) -> Iterator[Table]:
    """The plan without each site in turn; of very many, only the busiest."""
    terms, opened = _relaxed(model.terms), plan.opened
    if len(opened) < 2:
        return
    most = max(int(WORK / (len(opened) * len(terms.weight) * (300 if terms.allocated else 5))), 3)
    tried = opened[np.sort(np.argsort(-terms.loads(plan), kind="stable")[:most])]
    rows = [_measures(model, terms, allocate(terms, opened[opened != site])) for site in tried]
    names = {Text("Site lost", "失效设施"): [Text("none", "无"), *model.inputs.sites.titles(tried)]}
    title = Text("What it costs to lose one site", "单个设施失效的影响")
    if len(tried) < len(opened):
        title += Text("(the {} busiest)", "（负荷最大的 {} 个）").format(len(tried))
    yield Table.of("losses", title, names | _columns([_measures(model, terms, plan), *rows]))


def by_number_of_sites(model: SitesModel, plan: Plan) -> Iterator[Chart]:
    """Cover, or with no radius total distance, by one quick swap search for each number of sites."""
    own, covering = _relaxed(model.terms), model.terms.radius < math.inf
    terms = replace(unlimited(own), objective="coverage" if covering else "total", share=None)
    free, new = np.flatnonzero(~terms.fixed), len(plan.opened) - terms.fixed.sum()
    most = min(max(new if model.terms.objective == "fewest" else 2 * new, 8), len(free))
    counts = np.unique(np.r_[np.linspace(0, most, 11).round(), new].astype(int))
    counts = counts[counts + terms.fixed.sum() > 0]
    label = COVERED if covering else next(iter(_measures(model, own, plan)))
    if len(counts) < 3 or (not covering and np.isinf(terms.distance).any()):
        return
    # The plan's own sites come first, so that the curve passes through the plan or beyond it.
    order = np.r_[
        np.intersect1d(free, plan.opened),
        np.random.default_rng(0).permutation(np.setdiff1d(free, plan.opened)),
    ]
    values = []
    for count in counts.tolist():
        sized, point = replace(terms, count=count), terms.fixed.astype(float)
        point[order[:count]] = 1
        budget = Budget(evaluations=int(WORK / len(counts) / price(sized)) + 2)
        point = SwapSearch(sized, Run(model, budget, 0))(point)
        values.append(_measures(model, sized, sized.nearest(np.flatnonzero(point)))[label])
    aside = Text("Quick search", "快速搜索")
    yield Chart(
        name="number-of-sites",
        title=Text(
            "{} against the number of new sites, with no other limit", "{}随新建设施数的变化（不计其他约束）"
        ).format(Text("Cover", "覆盖率") if covering else Text("Total distance", "加权总距离")),
        x_label=Text("New sites", "新建设施数"),
        y_label=label,
        series=[
            Series(label=aside, mark="curve", x=counts, y=values),
            Series(
                label=Text("This plan", "本文方案"),
                mark="star",
                x=[new],
                y=[_measures(model, own, plan)[label]],
            ),
        ],
    )
