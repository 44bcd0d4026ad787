"""The tables of `fleet`, read and lined up."""

from __future__ import annotations

import math
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
from pydantic import Field

from locopt.core.errors import InputError, check_size
from locopt.core.options import Count, NonNegative, Options, Positive
from locopt.core.report_data import Source
from locopt.core.text import clock, figure
from locopt.geo.distances import Metric
from locopt.geo.places import Places
from locopt.geo.systems import Frame
from locopt.problems.fleet import hours
from locopt.readers import own_distances
from locopt.readers.distance import check_speed
from locopt.readers.facilities import read_beside
from locopt.readers.instances import read_instance
from locopt.readers.places import PlaceSource
from locopt.readers.questions import Keys, Question
from locopt.readers.times import TIMES

if TYPE_CHECKING:
    from locopt.problems.fleet.problem import Fleet

MOST_PLACES, MOST_GROUPS = 6_000, 2_000
OF_STOPS = {"load": "delivery"} | {name: name for name in (*TIMES, "prize")}
OF_DEPOTS = {name: name for name in ("capacity", "cost", "earliest", "latest")}
# Columns that would change a plan, though a fleet cannot use them.
UNSUPPORTED = ("date", "release", "origin", "needs")


class Vehicle(Options):
    """One type of vehicle. `count` is over all depots, and `speed` is in distance units an hour."""

    name: str | None = None
    count: Count | None = None
    capacity: float = Field(math.inf, gt=0)
    cost: NonNegative = 0.0
    max_distance: float = Field(math.inf, gt=0)
    speed: Positive | None = None

    @classmethod
    def spelt_out(cls, value: Any) -> Any:
        raise ValueError(f"should be a table such as {{ count = 4, capacity = 500 }}, not {value!r:.40}.")


class Inputs:
    """`places` holds the stops, and after them the depots."""

    metric: Metric
    frame: Frame

    def __init__(self, problem: Fleet) -> None:
        self.vehicles, self.sources = list(problem.vehicles), list[Source]()
        if not self.vehicles:
            raise InputError("vehicles: the list is empty.")
        self._has_speeds = any(vehicle.speed is not None for vehicle in self.vehicles)
        stops, depots = (
            self._from_tables(problem) if problem.instance is None else self._from_instance(problem)
        )
        if not len(stops):
            raise InputError("Every stop is a depot, so there is nothing to visit.")
        check_size("stops and depots", len(stops) + len(depots), MOST_PLACES)
        check_size("depots times vehicle types", len(depots) * len(self.vehicles), MOST_GROUPS)
        speeds = [vehicle.speed is not None for vehicle in self.vehicles]
        if any(speeds) and (not all(speeds) or problem.distance.speed):
            raise InputError("Give a speed for every type of vehicle, or else one speed under `distance`.")
        for vehicle in self.vehicles if any(speeds) and problem.distance.unit is None else ():
            check_speed(vehicle.speed or 0, self.metric.units.unit)
        self.stops, self.depots = self._on_one_clock(stops, depots)
        self.places = self.stops + self.depots
        self.names = [vehicle.name or str(number) for number, vehicle in enumerate(self.vehicles, 1)]
        if len(set(self.names)) < len(self.names):
            raise InputError("vehicles: two types have the same name.")

    @property
    def in_minutes(self) -> bool:
        return self._has_speeds or self.metric.units.unit == "min"

    def _from_tables(self, problem: Fleet) -> tuple[Places, Places]:
        if not problem.depots:
            raise InputError("depots is required: a table, or a list of the ids of stops.")
        ids = problem.depots if isinstance(problem.depots, tuple) else ()
        read = None
        if problem.stops:
            meanings, on_roads = OF_STOPS | (OF_DEPOTS if ids else {}), problem.distance.kind == "roads"
            blanks = {"prize": math.inf, "capacity": math.inf, "cost": 0.0}
            read = problem.stops.read(
                "stops",
                meanings,
                on_roads,
                may_be_blank=ids,
                blanks=blanks,
                most=MOST_PLACES,
                limits=(),
                most_load=max(vehicle.capacity for vehicle in self.vehicles),
            )
        if read and read.customers is not None and problem.distance.kind in ("matrix", "roads"):
            read = _found_by_customer(read, problem.distance.kind)
        self.metric, self.frame, stops = own_distances.measure(problem.stops, read, problem.distance, "stops")
        self.sources += [*([read.source] if read and read.source else []), *self.metric.sources]
        if not isinstance(problem.depots, PlaceSource):
            self._refuse_doubts(problem, {"stops": stops})
            stops, depots = self._parted(stops, stops.find(ids, "depots"))
            self._refuse_capacity_of_vehicles(problem, stops, depots)
            return stops, depots
        depots = read_beside(problem.depots, "depots", stops, self.frame, self.metric, OF_DEPOTS, limits=())
        self.sources += [depots.source] if depots.source else []
        self._refuse_doubts(problem, {"stops": stops, "depots": depots})
        return stops if read else stops[[stop not in depots.row_of for stop in stops.ids]], depots

    def _refuse_doubts(self, problem: Fleet, tables: dict[str, Places]) -> None:
        """Stop at a column that could change the plan and is not read, or at times whose unit is in doubt."""
        is_capacitated = any(vehicle.capacity < math.inf for vehicle in self.vehicles) or any(
            "capacity" in places.quantities for places in tables.values()
        )
        is_timed = any("latest" in places.quantities for places in tables.values())
        unset = [
            f"vehicles.{key}"
            for key in ("capacity", "count", "max_distance")
            if all(key not in vehicle.model_fields_set for vehicle in self.vehicles)
        ]
        for key, places in tables.items():
            limits = ["window", *["service"] * is_timed, *unset]
            if key == "stops":
                limits = [*["load", "pickup"] * is_capacitated, "prize", *limits, *UNSUPPORTED]
            if key == "depots":
                limits += ["capacity", "cost"]
            places.refuse_doubts(limits)
            if self.in_minutes and (question := hours.question_about_units(places)):
                raise getattr(problem, key).ask(key, question)

    def _refuse_capacity_of_vehicles(self, problem: Fleet, stops: Places, depots: Places) -> None:
        """In a table of stops, a "capacity" that leaves no plan is more likely the vehicles' than the depots'."""
        header = stops.source.columns.get("capacity") if stops.source else None
        required = stops.get("load")[np.isinf(stops.quantities.get("prize", np.full(len(stops), np.inf)))]
        capacity = depots.get("capacity")
        if header and problem.stops and problem.stops.capacity is None and capacity.sum() < required.sum():
            doubt = (
                f"{stops.label}: {header!r} gives the depots {figure(capacity.sum())}, less than the loads. "
                f"If it is the vehicles' capacity, they need capacity = {capacity.max():.15g} under `vehicles`."
            )
            answers: dict[str, Keys] = {
                "If it is the vehicles'": {"capacity": False},
                "If it is the depots'": {"capacity": header},
            }
            raise problem.stops.ask("stops", Question(doubt, answers))

    @staticmethod
    def _parted(nodes: Places, depots: list[int]) -> tuple[Places, Places]:
        return nodes[np.setdiff1d(np.arange(len(nodes)), depots)], nodes[depots]

    def _from_instance(self, problem: Fleet) -> tuple[Places, Places]:
        if not isinstance(problem.instance, Path):
            raise InputError("instance should be the name of a file.")
        instance, distance = read_instance(problem.instance), problem.distance
        if instance.content and distance.kind is None:
            nodes, self.frame = instance.nodes, Frame.of(instance.nodes.system)
            self.metric = instance.content.metric(nodes, distance.units(""))
        else:
            self.metric, self.frame, nodes = distance.measure(instance.nodes, "instance")
        # The file's times, prizes and limits are in the unit of its distances, and so are scaled with them.
        times = {key: distance.scale * values for key, values in nodes.quantities.items() if key != "load"}
        if "latest" in times and (distance.speed or any(vehicle.speed for vehicle in self.vehicles)):
            raise InputError(f"{nodes.label} measures time as distance, so a speed has no meaning with it.")
        given = {
            key: value * distance.scale if key == "max_distance" else value
            for key, value in instance.vehicles.items()
        }
        self.vehicles = [Vehicle.parse(given | vehicle.given()) for vehicle in self.vehicles]
        self.sources += [nodes.source] if nodes.source else []
        return self._parted(replace(nodes, quantities=nodes.quantities | times), instance.depots)

    def _on_one_clock(self, stops: Places, depots: Places) -> tuple[Places, Places]:
        """With times in minutes after one midnight, or else in the unit of the distances."""
        is_dated = "date" in stops.units.values() and depots.units.get("latest") != "clock"
        stops, depots = hours.from_first_midnight([stops, depots])
        stops = stops if is_dated else hours.through_the_night(stops, depots)
        if not self.in_minutes:
            stops, depots = hours.in_unit_of_travel([stops, depots], self.metric.units.unit)
        for places in (stops, depots):
            earliest, latest = places.get("earliest"), places.get("latest")
            spell = clock if places.units.get("latest") == "clock" else figure
            for row in np.flatnonzero(earliest > latest).tolist():
                raise InputError(
                    f"{places.label}, {places.titles([row])[0]}: "
                    f"its earliest time, {spell(earliest[row])}, is after its latest, {spell(latest[row])}."
                )
        return stops, depots


def _found_by_customer(stops: Places, distance: str) -> Places:
    """A matrix or a network knows a customer's id, and not those of its further visits."""
    assert stops.customers is not None
    if distance == "matrix":
        return replace(stops, names=stops.customers)
    return stops if stops.xy is not None or stops.nodes is not None else replace(stops, nodes=stops.customers)
