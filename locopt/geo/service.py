"""Tables and a chart of who is served from where, for every kind that places facilities."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from locopt.core.report_data import Chart, Series, Table
from locopt.core.scores import Array
from locopt.core.text import Text
from locopt.geo.places import Places

DISTANCE, WEIGHT = Text("Distance", "距离"), Text("Weight", "权重")
STATUS = {True: Text("new", "新建"), False: Text("existing", "已有")}


@dataclass(frozen=True)
class Service:
    """Rows of service: a share of the `place` is served by the `site`, at a `distance`."""

    demand: Places
    sites: Places
    place: Array
    site: Array
    share: Array
    distance: Array
    unit: str

    @property
    def weight(self) -> Array:
        return self.demand.get("weight")[self.place] * self.share

    @property
    def total(self) -> float:
        return float((self.weight * self.distance).sum())

    @property
    def worst(self) -> float:
        return float(self.distance.max(initial=0))

    def per_site(self, values: Array) -> Array:
        return np.bincount(self.site, values, len(self.sites))

    def workloads(self) -> dict[Text, Array | list[float | None]]:
        """Columns with one row a site."""
        served, longest = self.per_site(self.weight), np.zeros(len(self.sites))
        np.maximum.at(longest, self.site, self.distance)
        carried = self.per_site(self.weight * self.distance)
        return {
            Text("Places", "服务点数"): np.bincount(self.site, minlength=len(self.sites)),
            WEIGHT.with_unit(self.demand.units.get("weight", "")): served,
            Text("Mean distance", "平均距离").with_unit(self.unit): [
                total / weight if weight else None for total, weight in zip(carried, served, strict=True)
            ],
            Text("Longest", "最远距离").with_unit(self.unit): longest,
        }

    def assignments(self) -> Table:
        columns = self.demand[self.place].columns(Text("Place", "需求点")) | {
            WEIGHT.with_unit(self.demand.units.get("weight", "")): self.demand.get("weight")[self.place],
            Text("Served by", "服务设施"): self.sites.ids[self.site],
            Text("Share", "分担比例"): self.share if (self.share < 1).any() else None,
            DISTANCE.with_unit(self.unit): self.distance,
        }
        return Table.of("assignments", Text("Who is served from where", "需求点的分配结果"), columns)

    def _reached(self) -> tuple[Array, Array]:
        """Distances in order, and the percentage of all weight served within each."""
        order = np.argsort(self.distance)
        return self.distance[order], 100 * np.cumsum(self.weight[order]) / (
            self.demand.get("weight").sum() or 1
        )

    def distances(self) -> Table:
        distance, reached = self._reached()
        rows: list[tuple[Text, float]] = []
        if self.weight.any():
            rows.append((Text("Weighted mean", "加权平均"), self.total / self.weight.sum()))
            within = Text("{}% of the weight is within", "{}% 的权重在此距离内")
            for share in (50, 90, 95):
                if reached[-1] >= share:
                    rows.append((within.format(share), distance[np.searchsorted(reached, share - 1e-9)]))
        rows.append((Text("Longest", "最远距离"), self.worst))
        headers = [Text("Measure", "指标"), DISTANCE.with_unit(self.unit)]
        title = Text("Service distances", "服务距离统计")
        if len(np.unique(self.place)) < len(self.demand):
            title += Text("(of the covered places)", "（仅计已覆盖的需求点）")
        return Table.of_rows("service-distances", title, headers, rows)

    def chart(self) -> Chart:
        distance, reached = self._reached()
        shown = np.unique(np.linspace(0, len(distance) - 1, min(len(distance), 1000)).astype(int))
        return Chart(
            name="service",
            title=Text("Share of the demand served within each distance", "各服务距离内的需求覆盖比例"),
            x_label=DISTANCE.with_unit(self.unit),
            y_label=Text("Weight served (%)", "累计权重（%）"),
            series=[Series(mark="steps", x=np.r_[0, distance[shown]], y=np.r_[0, reached[shown]])],
        )


def weighted_unit(demand: Places, unit: str) -> Text | str:
    """The unit of weight times distance."""
    header = demand.source.columns.get("weight", "").lower() if demand.source else ""
    if not unit or "weight" not in demand.quantities or (not header and (demand.get("weight") == 1).all()):
        return unit
    if "weight" in demand.units:
        return f"{demand.units['weight']}·{unit}"
    people = any(word in header for word in ("pop", "人口", "人数", "people", "resident", "inhabitant"))
    return (Text("person·{}", "人·{}") if people else Text("weight·{}", "权重·{}")).format(unit)
