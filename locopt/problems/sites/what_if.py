"""A plan beside others: the user's own, itself less one site, and those with more or fewer sites."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import numpy as np

from locopt.core.budget import Budget
from locopt.core.report_data import Chart, Series, Table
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
LOAD_UNSERVED = Text("Load that finds no site", "无处承接的负荷")
WEIGHT_UNSERVED = Text("Weight that finds no site", "无处承接的权重")
NEGLIGIBLE = 1e-6  # of a place's share
Measures = dict[Text, float]


def _relaxed(terms: Terms) -> Terms:
    """With everyone served if there is room, and the radius only measured."""
    share = 0.0 if terms.radius < math.inf else None
    return replace(
        terms, objective="total", share=share, min_spacing=0, spending=math.inf, imbalance=math.inf
    )


def _total_label(model: SitesModel) -> Text:
    unit = weighted_unit(model.inputs.demand, model.inputs.metric.units.unit)
    return Text("Total weighted distance", "加权总距离").with_unit(unit)


def _within_capacity(terms: Terms, plan: Plan) -> Plan:
    """A site that is overloaded serves the same part of each of its places."""
    loads = np.bincount(plan.site, plan.share * terms.load[plan.place], len(terms.capacity))
    part = np.divide(
        terms.capacity, loads, out=np.ones(len(loads)), where=loads > terms.capacity * (1 + NEGLIGIBLE)
    )
    return plan.model_copy(update={"share": plan.share * part[plan.site]})


def _measures(model: SitesModel, terms: Terms, plan: Plan) -> Measures:
    """The distances are NaN unless all are served: over fewer places they would shrink, and look like a gain."""
    plan = _within_capacity(terms, plan)
    verdict = terms.judge(plan)
    unserved = 1 - np.bincount(plan.place, plan.share, len(terms.weight))
    unserved[unserved < NEGLIGIBLE] = 0
    measures: Measures = {
        LOAD_UNSERVED if model.terms.allocated else WEIGHT_UNSERVED: (
            float(unserved @ (terms.load if model.terms.allocated else terms.weight))
        ),
        _total_label(model): math.nan if unserved @ terms.weight else verdict.total,
        Text("Longest distance", "最大服务距离").with_unit(model.inputs.metric.units.unit): (
            math.nan if unserved.any() else verdict.worst
        ),
    }
    if terms.radius < math.inf:
        measures[COVERED] = 100 * (terms.weight @ verdict.covered) / (terms.weight.sum() or 1)
    return measures


def _table(name: str, title: Text, labels: dict[Text, Any], rows: list[Measures]) -> Table:
    columns = {measure: [row[measure] for row in rows] for measure in rows[0]}
    unserved = next(iter(columns))
    if not any(columns[unserved]):
        del columns[unserved]
    if np.isnan(list(columns.values())).any():
        title += Text("(no distance is given where demand goes unserved)", "（有需求未获服务时不计距离）")
    return Table.of(name, title, labels | columns)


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
    rows = [_measures(model, before, earlier), _measures(model, terms, plan)]
    yield _table("before-and-after", Text("Before and after", "优化前后对比"), columns, rows)


def losses(model: SitesModel, plan: Plan) -> Iterator[Table]:
    """The plan without each site in turn; of very many, only the busiest."""
    terms, opened = _relaxed(model.terms), plan.opened
    if len(opened) < 2:
        return
    most = max(int(WORK / (len(opened) * len(terms.weight) * (300 if terms.allocated else 5))), 3)
    tried = opened[np.sort(np.argsort(-terms.loads(plan), kind="stable")[:most])]
    rows = [_measures(model, terms, allocate(terms, opened[opened != site])) for site in tried]
    # These rows are allocated for the least total distance. So must the first be, or a loss could beat it.
    intact, whole = Text("none", "无"), allocate(terms, opened)
    if terms.judge(whole).total < terms.judge(plan).total * (1 - NEGLIGIBLE) and not terms.judge(
        whole
    ).faults.get("capacity"):
        intact, plan = Text("none, allocated for least distance", "无（按总距离最小重新分配）"), whole
    names = {Text("Site lost", "失效设施"): [intact, *model.inputs.sites.titles(tried)]}
    title = Text("What it costs to lose one site", "单个设施失效的影响")
    if len(tried) < len(opened):
        title += Text("(the {} busiest)", "（负荷最大的 {} 个）").format(len(tried))
    yield _table("losses", title, names, [_measures(model, terms, plan), *rows])


def by_number_of_sites(model: SitesModel, plan: Plan) -> Iterator[Chart]:
    """Cover, or with no radius total distance, by one quick swap search for each number of sites."""
    own, covering = _relaxed(model.terms), model.terms.radius < math.inf
    terms = replace(unlimited(own), objective="coverage" if covering else "total", share=None)
    free, new = np.flatnonzero(~terms.fixed), len(plan.opened) - terms.fixed.sum()
    most = min(max(new if model.terms.objective == "fewest" else 2 * new, 8), len(free))
    counts = np.unique(np.r_[np.linspace(0, most, 11).round(), new].astype(int))
    counts = counts[counts + terms.fixed.sum() > 0]
    label = COVERED if covering else _total_label(model)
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
        point = SwapSearch(sized, Run(model.encoding, budget, 0))(point)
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
