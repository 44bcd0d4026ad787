"""A tour, measured anew with true distances."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from locopt.core.errors import NoPlan
from locopt.core.model import Solution
from locopt.core.report_data import Layer, Map, Table
from locopt.core.scores import Array
from locopt.core.text import Text, listed
from locopt.geo.routes import laid_out, route_line, route_map
from locopt.geo.service import DISTANCE

if TYPE_CHECKING:
    from locopt.problems.tour.model import TourModel


class TourPlan(Solution):
    """`order` holds each stop's id once, from the start."""

    def __init__(self, model: TourModel, walk: Array) -> None:
        self._model, circuit = model, model.circuit
        if circuit.symmetric and len(walk) > 1:  # of the two directions, always the same one
            if circuit.closed and walk[1] > walk[-1]:
                walk = np.r_[walk[0], walk[:0:-1]]
            elif not circuit.closed and circuit.start is None and circuit.end is None and walk[0] > walk[-1]:
                walk = walk[::-1]
        self._walk = walk
        self._visits = np.r_[walk, walk[:1]] if circuit.closed and len(walk) > 1 else walk
        self._from, self._to = model.stops[self._visits[:-1]], model.stops[self._visits[1:]]
        self.legs = model.metric.pairs(self._from, self._to)
        if np.isinf(self.legs).any():
            lacking = (
                f"{self._from.ids[leg]} → {self._to.ids[leg]}" for leg in np.flatnonzero(np.isinf(self.legs))
            )
            reason = Text(
                "No tour was found over the links given. The best lacks {}.",
                "未找到只使用已有连接的路线，最好的路线仍缺少 {}。",
            )
            raise NoPlan(reason.format(listed(lacking)))
        self.order: list[str] = model.stops.ids[walk].tolist()
        self.objective = float(self.legs.sum())

    def plan(self) -> dict[str, Any]:
        return {"order": self.order}

    def tables(self) -> list[Table]:
        unit, named = self._model.metric.units.unit, (self._to.names != self._to.ids).any()
        columns = {
            Text("Leg", "序号"): np.arange(1, len(self.legs) + 1),
            Text("From", "起点"): self._from.ids,
            Text("To", "终点"): self._to.ids,
            Text("Name", "终点名称"): self._to.names if named else None,
            DISTANCE.with_unit(unit): self.legs,
            Text("So far", "累计").with_unit(unit): self.legs.cumsum(),
        }
        return [Table.of("legs", Text("The legs in order", "访问顺序与各段距离"), columns)]

    def map(self) -> Map:
        model, stops, walk = self._model, self._model.stops, self._walk
        title = Text("The tour, with its stops numbered in order", "路线及访问顺序")
        if schematic := stops.xy is None:
            stops = laid_out(stops, model.metric.matrix(stops, stops))
        visited = stops[walk]
        known = np.array([name.isdigit() for name in visited.names]).all()
        names = [f"{step}" if known else f"{step} {name}" for step, name in enumerate(visited.names, 1)]
        ends = {"start": [0]} | ({} if model.circuit.closed else {"goal": [-1]})
        layers = [
            *model.metric.backdrop(),
            Layer(role="route", shapes=[route_line(model.metric, stops[self._visits])]),
            visited.layer("stop").model_copy(update={"name": names}),
            *(visited[rows].layer("start" if role == "start" else "goal") for role, rows in ends.items()),
        ]
        return route_map(title, stops, model.frame, layers, schematic).crediting(model.sources)

    def files(self) -> dict[str, str]:
        numbers = self.order if all(stop.isdigit() for stop in self.order) else (self._walk + 1).tolist()
        head = (
            f"NAME : solution.tour\nCOMMENT : Length = {self.objective:.12g}\nTYPE : TOUR\nDIMENSION : "
            f"{len(numbers)}"
        )
        return {"solution.tour": "\n".join([head, "TOUR_SECTION", *map(str, numbers), "-1", "EOF", ""])}
