"""A fleet's routes, checked and costed anew."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any

import numpy as np

from locopt.core.errors import NoPlan
from locopt.core.model import Solution
from locopt.core.report_data import Chart, Layer, Map, Series, Table
from locopt.core.scores import Array
from locopt.core.text import Text, clock, round_column
from locopt.geo.routes import laid_out, route_line, route_map
from locopt.geo.service import DISTANCE
from locopt.problems.fleet.trips import failure, trips_of

if TYPE_CHECKING:
    from locopt.problems.fleet.model import FleetModel

ROUTE, DEPOT, LOAD = Text("Route", "路线"), Text("Depot", "车场"), Text("Load", "载货量")


class FleetPlan(Solution):
    """`routes` holds each route's `depot` and `stops`, and its `vehicle` where there are several types."""

    def __init__(self, model: FleetModel, plan: Array) -> None:
        self._inputs, self._terms = inputs, terms = model.inputs, model.terms
        self._sources = model.sources
        self._trips = trips = trips_of(terms, plan)
        if reason := failure(terms, trips, inputs.places):
            raise NoPlan(reason)
        ids, typed = inputs.places.ids, len(inputs.names) > 1
        self.routes: list[dict[str, Any]] = [
            {"depot": ids[trip.walk[0]], "stops": ids[trip.stops].tolist()}
            | ({"vehicle": inputs.names[trip.kind]} if typed else {})
            for trip in trips
        ]
        self._opened = np.unique([trip.walk[0] for trip in trips]).astype(int)
        self._skipped = np.setdiff1d(np.arange(len(inputs.stops)), plan)
        self.skipped: list[str] = ids[self._skipped].tolist()
        late = sum(trip.late.sum() for trip in trips)
        self._costs = {
            DISTANCE.with_unit(inputs.metric.units.unit): sum(trip.length for trip in trips),
            Text("Vehicles", "车辆固定成本"): sum(terms.cost[trip.kind] for trip in trips),
            Text("Depots", "车场启用成本"): terms.depot_cost[self._opened].sum(),
            Text("Lateness", "迟到惩罚"): late and terms.lateness * late,
            Text("Prizes lost", "放弃的收益"): terms.prize[self._skipped].sum(),
        }
        longest = max((trip.length for trip in trips), default=0)
        self.objective = float((sum(self._costs.values()), longest, len(trips))[terms.objective])

    def plan(self) -> dict[str, Any]:
        return {"routes": self.routes} | (
            {"skipped": self.skipped} if np.isfinite(self._terms.prize).any() else {}
        )

    @property
    def _has_times(self) -> bool:
        terms = self._terms
        return bool(terms.timed or terms.service.any() or terms.earliest.any() or (terms.pace != 1).any())

    @property
    def _by_the_clock(self) -> bool:
        return "clock" in (*self._inputs.stops.units.values(), *self._inputs.depots.units.values())

    def _times(self, heading: Text, minutes: Array) -> dict[Text, Any]:
        if not self._has_times:
            return {}
        if self._by_the_clock:
            return {heading: list(map(clock, minutes))}
        return {heading.with_unit("min" * self._inputs.in_minutes): minutes}

    def _overview(self) -> Table:
        inputs, trips, terms = self._inputs, self._trips, self._terms
        load, capacity = (
            np.array([trip.on_board[0] for trip in trips]),
            terms.capacity[[trip.kind for trip in trips]],
        )
        columns = {
            ROUTE: np.arange(1, len(trips) + 1),
            DEPOT: [route["depot"] for route in self.routes],
            Text("Vehicle", "车型"): [inputs.names[trip.kind] for trip in trips]
            if inputs.names[1:]
            else None,
            Text("Stops", "客户点数"): [len(trip.stops) for trip in trips],
            DISTANCE.with_unit(inputs.metric.units.unit): [trip.length for trip in trips],
            LOAD.with_unit(inputs.stops.units.get("load", "")): load if load.any() else None,
            Text("Full (%)", "满载率（%）"): round_column(100 * load / capacity, 1)
            if np.isfinite(capacity).any()
            else None,
            **self._times(Text("Leaves", "出发"), np.array([trip.leaves[0] for trip in trips])),
            **self._times(Text("Returns", "返回"), np.array([trip.arrives[-1] for trip in trips])),
        }
        return Table.of("routes", Text("The routes", "各车辆路线汇总"), columns)

    def _timetable(self) -> Table:
        inputs, unit = self._inputs, self._inputs.stops.units.get("load", "")
        walk, legs, arrives, begins, leaves, late, on_board = (
            np.concatenate([getattr(trip, key) for trip in self._trips])
            for key in ("walk", "legs", "arrives", "begins", "leaves", "late", "on_board")
        )
        columns = {
            ROUTE: np.repeat(np.arange(1, len(self._trips) + 1), [len(trip.walk) for trip in self._trips]),
            **inputs.places[walk].columns(Text("Stop", "客户点")),
            Text("Leg", "路段长度").with_unit(inputs.metric.units.unit): legs,
            **self._times(Text("Arrives", "到达"), arrives),
            **(self._times(Text("Begins", "开始服务"), begins) if (begins > arrives + 1e-9).any() else {}),
            **self._times(Text("Leaves", "离开"), leaves),
            Text("Late", "迟到").with_unit("min" * inputs.in_minutes): late if late.any() else None,
            Text("Delivered", "卸货量").with_unit(unit): self._terms.load[walk] if on_board.any() else None,
            Text("On board", "剩余载货").with_unit(unit): on_board if on_board.any() else None,
        }
        return Table.of(
            "timetable", Text("Each vehicle's timetable and load", "各车辆的访问顺序、时刻与载货量"), columns
        )

    def tables(self) -> list[Table]:
        terms, places, tables = self._terms, self._inputs.places, [self._overview()]
        parts = [(name, cost) for at, (name, cost) in enumerate(self._costs.items()) if cost or not at]
        rows = [*parts, *[(Text("Total", "合计"), sum(self._costs.values()))] * (len(parts) > 1)]
        tables.append(
            Table.of_rows(
                "costs",
                Text("The cost by part", "成本构成"),
                [Text("Part", "项目"), Text("Cost", "成本")],
                rows,
            )
        )
        if len(self._inputs.depots) > 1:
            own = [[trip for trip in self._trips if trip.walk[0] == depot] for depot in self._opened]
            capacity = terms.depot_capacity[self._opened]
            columns = places[self._opened].columns(DEPOT) | {
                Text("Routes", "路线数"): list(map(len, own)),
                LOAD: [sum(trip.on_board[0] for trip in trips) for trips in own],
                Text("Capacity", "容量"): [
                    c if c < math.inf else None for c in places.get("capacity")[self._opened]
                ]
                if np.isfinite(capacity).any()
                else None,
                Text("Cost", "启用成本"): terms.depot_cost[self._opened] if terms.depot_cost.any() else None,
            }
            tables.append(Table.of("depots", Text("The depots used", "启用的车场"), columns))
        if self.skipped:
            lost = places[self._skipped].columns(Text("Stop", "客户点")) | {
                Text("Prize", "收益"): terms.prize[self._skipped]
            }
            tables.append(Table.of("skipped", Text("The stops skipped", "放弃的客户点"), lost))
        return tables + ([self._timetable()] if self._trips else [])

    def charts(self) -> list[Chart]:
        if not self._trips:
            return []
        hours, series = 60 if self._by_the_clock else 1, []
        for label, spans in (
            (Text("Driving", "行驶"), [(trip.leaves[:-1], trip.arrives[1:]) for trip in self._trips]),
            (Text("Service", "服务"), [(trip.begins, trip.leaves) for trip in self._trips]),
            (Text("Waiting", "等待"), [(trip.arrives, trip.begins) for trip in self._trips]),
        ):
            row = np.repeat(np.arange(len(spans)), [len(low) for low, _ in spans])
            low, high = (np.concatenate(side) / hours for side in zip(*spans, strict=True))
            if (kept := high > low + 1e-9).any():
                series.append(Series(label=label, mark="spans", y=row[kept], low=low[kept], high=high[kept]))
        late = [
            (begins / hours, row)
            for row, trip in enumerate(self._trips)
            for begins in trip.begins[trip.late > 0]
        ]
        if late:
            x, y = np.transpose(late)
            series.append(Series(label=Text("Late", "迟到"), mark="star", x=x, y=y))
        axis = Text("Time", "时间").with_unit("min" * self._inputs.in_minutes)
        axis = axis if self._has_times else DISTANCE.with_unit(self._inputs.metric.units.unit)
        chart = Chart(
            name="gantt",
            title=Text("Gantt chart of the routes", "车辆调度甘特图"),
            x_label=Text("Time of day", "时刻") if self._by_the_clock else axis,
            y_label=ROUTE,
            clock_x=self._by_the_clock,
            series=series,
            y_ticks=[str(number + 1) for number in range(len(self._trips))],
        )
        return [chart] if series else []

    def map(self) -> Map:
        inputs, places, size = self._inputs, self._inputs.places, len(self._inputs.stops)
        title = Text("The routes and their depots", "车场位置与车辆路线")
        if schematic := places.xy is None:
            places = laid_out(
                places, np.where(self._terms.distance < self._terms.no_link, self._terms.distance, np.inf)
            )
        numbers, route_of = np.arange(1, len(self._trips) + 1), np.zeros(size, int)
        for number, trip in zip(numbers, self._trips, strict=True):
            route_of[trip.stops] = number
        lines = [route_line(inputs.metric, places[trip.walk]) for trip in self._trips]
        visited = np.flatnonzero(route_of)
        layers = [
            *inputs.metric.backdrop(),
            Layer(role="route", shapes=lines, id=numbers.astype(str), group=numbers),
            places[np.setdiff1d(np.arange(size, len(places)), self._opened)].layer("candidate"),
            places[visited].layer("stop", group=route_of[visited]),
            places[self._skipped].layer("uncovered"),
            places[self._opened].layer("depot"),
        ]
        return route_map(title, places, inputs.frame, layers, schematic).crediting(self._sources)

    def files(self) -> dict[str, str]:
        """As CVRPLIB has it: the stops are numbered from 1 in the order of their table, depots left out."""
        lines = [
            f"Route #{number}: {' '.join(map(str, trip.stops + 1))}"
            for number, trip in enumerate(self._trips, 1)
        ]
        return {"solution.sol": "\n".join([*lines, f"Cost {self.objective:.12g}", ""])}
