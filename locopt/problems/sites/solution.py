"""A choice of sites, judged anew."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np
import shapely

from locopt.core.evaluator import Evaluation
from locopt.core.presenter import Solution
from locopt.core.report_data import Chart, Layer, Map, Table
from locopt.core.text import Text
from locopt.geo.embedding import central_meridian, unwrapped
from locopt.geo.service import DISTANCE, STATUS, WEIGHT, Service
from locopt.problems.sites import what_if

if TYPE_CHECKING:
    from locopt.problems.sites.model import SitesModel

MOST_WAYS = 3000  # places whose way to their site is traced


class SitePlan(Solution):
    """`open` holds the ids of the open sites, and `served` rows of a place, a site and a share."""

    def __init__(self, model: SitesModel, evaluation: Evaluation) -> None:
        super().__init__(evaluation)
        plan = evaluation.plan
        self._model, self._plan, terms, inputs = model, plan, model.terms, model.inputs
        self._verdict = verdict = terms.judge(plan)
        rows = np.lexsort((plan.site, plan.place))
        rows = rows[verdict.covered[plan.place[rows]] > 0] if terms.optional else rows
        place, site = plan.place[rows], plan.site[rows]
        self.service = Service(
            inputs.demand,
            inputs.sites[plan.opened],
            place,
            np.searchsorted(plan.opened, site),
            plan.share[rows],
            terms.distance[site, place],
            inputs.metric.units.unit,
        )
        self.open: list[str] = self.service.sites.ids.tolist()
        self.served = list(
            map(
                list,
                zip(inputs.demand.ids[place], inputs.sites.ids[site], plan.share[rows].tolist(), strict=True),
            )
        )

    def plan(self) -> dict[str, Any]:
        return {"open": self.open, "served": self.served}

    def _workloads(self) -> Table:
        terms, service, opened = self._model.terms, self.service, self._plan.opened
        capacity, new = terms.capacity[opened], ~terms.fixed[opened]
        loaded = terms.allocated or "load" in service.demand.quantities
        columns = service.sites.columns(Text("Site", "设施")) | {
            Text("Status", "类型"): None if new.all() else [STATUS[is_new] for is_new in new.tolist()],
            **service.workloads(),
            Text("Load", "负荷"): service.per_site(terms.load[service.place] * service.share)
            if loaded
            else None,
            Text("Capacity", "容量"): np.where(capacity < np.inf, capacity, np.nan)
            if (capacity < np.inf).any()
            else None,
            Text("Cost", "建设成本"): terms.cost[opened] if terms.cost.any() else None,
        }
        return Table.of(
            "sites", Text("The open sites and their workloads", "选址结果及各设施的工作量"), columns
        )

    def _uncovered(self) -> list[Table]:
        terms, demand = self._model.terms, self.service.demand
        short = np.flatnonzero(self._verdict.covered < 1 - 1e-6)
        if not len(short):
            return []
        distance = terms.distance[np.ix_(self._plan.opened, short)]
        linked = np.isfinite(distance.min(axis=0))
        columns = demand[short].columns(Text("Place", "需求点")) | {
            WEIGHT.with_unit(demand.units.get("weight", "")): (terms.weight * (1 - self._verdict.covered))[
                short
            ],
            Text("Nearest open site", "最近设施"): np.where(
                linked, self.service.sites.ids[distance.argmin(axis=0)], None
            ),
            DISTANCE.with_unit(self.service.unit): np.where(linked, distance.min(axis=0), np.nan),
        }
        return [Table.of("uncovered", Text("The places not covered", "未被覆盖的需求点"), columns)]

    def tables(self) -> list[Table]:
        return [
            self._workloads(),
            *what_if.before_and_after(self._model, self._plan),
            self.service.distances(),
            *self._uncovered(),
            *what_if.losses(self._model, self._plan),
            self.service.assignments(),
        ]

    def charts(self) -> list[Chart]:
        return [self.service.chart(), *what_if.by_number_of_sites(self._model, self._plan)]

    def map(self) -> Map | None:
        inputs, service, opened = self._model.inputs, self.service, self._plan.opened
        demand, sites, groups = inputs.demand, service.sites, np.arange(len(opened))
        if demand.xy is None or sites.xy is None:
            return None
        main = np.full(len(demand), -1)
        by_share = service.share.argsort(kind="stable")
        main[service.place[by_share]] = service.site[by_share]
        covered, new = (self._verdict.covered > 0) & (main >= 0), ~inputs.fixed[opened]
        places_xy, sites_xy = demand.xy, sites.xy
        if inputs.frame.geographic:  # so that an area across the 180th meridian does not span the world
            meridian = central_meridian(np.r_[places_xy, sites_xy][:, 0])
            places_xy, sites_xy = unwrapped(places_xy, meridian), unwrapped(sites_xy, meridian)
        areas = [shapely.multipoints(np.r_[places_xy[covered & (main == k)], sites_xy[[k]]]) for k in groups]
        areas = shapely.buffer(
            shapely.convex_hull(areas), 0.012 * np.ptp(places_xy, axis=0).max(), quad_segs=3
        )
        traced = slice(None if len(service.place) <= MOST_WAYS else 0)
        ways = inputs.ways(demand[service.place[traced]], sites[service.site[traced]])
        unused = [
            k
            for k, site in enumerate(inputs.sites.ids)
            if site not in sites.row_of and site not in demand.row_of
        ]
        weight = demand.get("weight")
        return Map(
            title=Text("The sites and their service areas", "设施位置及其服务范围"),
            crs=inputs.frame.crs,
            unit=inputs.frame.working.unit or demand.units.get("x", ""),
            layers=[
                Layer(role="area", shapes=areas, group=groups),
                *inputs.metric.backdrop(),
                Layer(role="assignment", shapes=ways, group=service.site[traced]),
                inputs.sites[unused if len(unused) <= MOST_WAYS / 3 else []].layer("candidate"),
                demand[covered].layer("demand", weight=weight[covered], group=main[covered]),
                demand[~covered].layer("uncovered"),
                sites[~new].layer("existing", group=groups[~new]),
                sites[new].layer("facility", group=groups[new]),
            ],
        ).crediting(self._model.sources)
