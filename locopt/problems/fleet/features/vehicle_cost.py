"""A fixed cost for each vehicle used."""

from __future__ import annotations

from collections.abc import Mapping

from locopt.core.evaluator import Tables
from locopt.core.text import Text
from locopt.routing import wording
from locopt.routing.data import Vehicle
from locopt.routing.feature import Clauses, Feature

OF_A_VEHICLE = Text("cost {}", "固定成本 {}")


class VehicleCost(Feature):
    name = "vehicle_cost"
    cost_title = Text("Vehicles", "车辆固定成本")

    def in_use(self) -> bool:
        return bool(self.data.vehicles.cost.any())

    def cost(self, tables: Tables) -> float:
        return tables["routes"]["cost"].sum()

    def describe(self, vehicle: Vehicle, units: Mapping[str, str]) -> Text | None:
        return wording.of_a_vehicle(OF_A_VEHICLE, vehicle.cost)

    def statement(self) -> Clauses:
        symbols = {"F_k": Text("cost of using vehicle k", "车辆 k 的固定成本")}
        return Clauses(symbols=symbols, cost=r"\sum_{k} F_k u_k")
