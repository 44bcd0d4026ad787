"""The vehicles' capacity."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping

import numpy as np

from locopt.core.compiled import inlined
from locopt.core.text import Text, figure
from locopt.routing import wording
from locopt.routing.data import ProblemData, Vehicle, overshoot, within
from locopt.routing.feature import Clauses, LoneTrips, RouteLimit, Screen

TOO_HEAVY = Text("The route through {} is too heavy, at {}.", "经过 {} 的路线超载，货量为 {}。")
NEVER_FITS = Text(
    "Too heavy for any vehicle or depot, at most {limit}: {stops}.",
    "以下客户点的货量超过车辆或车场的容量 {limit}：{stops}。",
)
OF_A_VEHICLE = Text("capacity {}", "载重 {}")
ROUNDING = 1e-9  # of a number of vehicles


@inlined
def excess_load(load: float, vehicle: Vehicle) -> float:
    """(load − Q)⁺."""
    return overshoot(load, vehicle.capacity)


def fewest_vehicles(data: ProblemData) -> int:
    """What the loads alone demand: ⌈Σ qᵢ / Q⌉, and a vehicle for each stop with qᵢ > Q / 2."""
    loads = data.stops.load[data.required]
    if not len(loads):
        return 0
    capacity = data.vehicles.capacity.max()
    by_sum = math.ceil(loads.sum() / capacity - ROUNDING)
    too_heavy_to_share = int((~within(loads, capacity / 2)).sum())
    return max(by_sum, too_heavy_to_share, 1)


def fits_alone(data: ProblemData, trips: LoneTrips) -> Screen:
    """Whether a stop's load fits both the vehicle and its depot."""
    room = np.minimum(data.vehicles.capacity, data.nodes.capacity[data.vehicles.depot])
    load = np.broadcast_to(data.stops.load, trips.out.shape)
    return Screen(holds=within(load, room[:, None]), values=load, phrase=NEVER_FITS, limit=room.max())


class Capacity(RouteLimit):
    name = "capacity"

    def in_use(self) -> bool:
        return bool(np.isfinite(self.data.vehicles.capacity).any())

    def unit(self) -> float:
        return self.data.usual_load

    def message(self, stops: Text, route: Mapping[str, float]) -> Text:
        return TOO_HEAVY.format(stops, figure(route["load"]))

    def screens(self, trips: LoneTrips) -> Iterator[Screen]:
        yield fits_alone(self.data, trips)

    def describe(self, vehicle: Vehicle, units: Mapping[str, str]) -> Text | None:
        return wording.of_a_vehicle(OF_A_VEHICLE, vehicle.capacity, units["load"])

    def statement(self) -> Clauses:
        equation = r"\sum_{i \in C} \sum_{j} q_i x_{ijk} \leq Q_k, \quad k \in K"
        return Clauses(
            symbols={"q_i": wording.LOAD_OF_A_STOP, "Q_k": Text("capacity of vehicle k", "车辆 k 的载重")},
            equations=[(equation, Text("No vehicle is overloaded.", "各车辆的载货量不超过其载重。"))],
        )
