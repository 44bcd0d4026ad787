"""A plan of depots, measured anew with true distances."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np
import shapely
from scipy.spatial import KDTree

from locopt.core.report_data import Chart, Layer, Map, Table
from locopt.core.scores import Array
from locopt.core.text import Text
from locopt.geo.embedding import unwrapped
from locopt.geo.places import Places
from locopt.geo.service import STATUS, Service

if TYPE_CHECKING:
    from locopt.problems.depots.model import DepotsModel

RIVALS = 4  # sites, nearest by chord, among which the nearest by true distance is sought


def _snapped(model: DepotsModel, chart: Array) -> Array:
    """A depot that only rounding keeps off a town goes onto it."""
    gap, town = KDTree(model.towns).query(model.shape.embed(chart))
    towns = model.charted(model.demand.points[town])
    onto = gap <= 1e-14 * np.abs(model.towns).max()
    if model.allowed is not None:
        onto &= shapely.intersects_xy(model.allowed, *towns.T)
    return np.where(onto[:, None], towns, chart)


class DepotPlan:
    """`depots` holds the new ones as [x, y] or [lon, lat], sorted, in the user's own system."""

    def __init__(self, model: DepotsModel, chart: Array) -> None:
        self._model = model
        xy = unwrapped(chart, 0) if model.shape.radius else chart
        shown = model.frame.export(xy)
        order = np.lexsort(shown.T[::-1])
        self.depots: list[list[float]] = shown[order].tolist()
        prefix = "D"
        while any(f"{prefix}{i + 1}" in model.existing.row_of for i in range(len(xy))):
            prefix = "N" + prefix.removesuffix("D")
        new = Places.labelled((f"{prefix}{i + 1}" for i in range(len(xy))), xy[order], model.frame.working)
        self._sites = new + model.existing
        self.service = self._serve()
        self.objective = self.service.worst if model.minimax else self.service.total

    def _serve(self) -> Service:
        model, xy = self._model, self._sites.points
        rivals = range(1, min(RIVALS, len(xy)) + 1)
        near = KDTree(model.shape.embed(xy)).query(model.towns, rivals, p=1 if model.shape.manhattan else 2)[
            1
        ]
        raw = model.metric.formula(model.demand.points[:, None], xy[near])
        towns, nearest = np.arange(len(raw)), raw.argmin(axis=1)
        distance, units = model.metric.units(raw[towns, nearest]), model.metric.units
        return Service(
            model.demand, self._sites, towns, near[towns, nearest], np.ones(len(raw)), distance, units.unit
        )

    def values(self) -> list[float]:
        return [self.service.total, self.service.worst] if self._model.front_size else [self.objective]

    def plan(self) -> dict[str, Any]:
        return {"depots": self.depots}

    def tables(self) -> list[Table]:
        model, sites = self._model, self._sites
        shown = model.frame.export(sites.points)
        nearest = KDTree(model.towns).query(model.shape.embed(sites.points))[1]
        columns = sites.columns(Text("Depot", "设施")) | {
            Text("Status", "类型"): [STATUS[i < model.count] for i in range(len(sites))]
            if len(model.existing)
            else None,
            model.frame.axes[0]: shown[:, 0],
            model.frame.axes[1]: shown[:, 1],
            Text("Near", "邻近地点"): model.demand.names[nearest],
        }
        depots = Table.of("depots", Text("The depots", "设施选址结果"), columns | self.service.workloads())
        return [depots, self.service.distances(), self.service.assignments()]

    def charts(self) -> list[Chart]:
        return [self.service.chart()]

    def map(self) -> Map:
        model, sites, site = self._model, self._sites, self.service.site
        groups = np.arange(len(sites))
        return Map(
            title=Text("The depots and the places that each serves", "设施位置及其服务范围"),
            crs=model.frame.crs,
            unit=model.frame.working.unit or model.demand.units.get("x", ""),
            layers=[
                *(Layer(role=key, shapes=[area]) for key, area in model.areas.items()),
                Layer(role="assignment", shapes=model.metric.lines(model.demand, sites[site]), group=site),
                model.demand.layer("demand", weight=model.weight, group=site),
                model.existing.layer("existing", group=groups[model.count :]),
                sites[: model.count].layer("facility", group=groups[: model.count]),
            ],
        ).crediting(model.sources)
