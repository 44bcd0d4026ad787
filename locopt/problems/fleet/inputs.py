"""The tables of `fleet`, read and lined up."""

from __future__ import annotations

import math
import warnings
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
from pydantic import Field

from locopt.core.errors import InputError, check_size
from locopt.core.exhibits import Source
from locopt.core.options import Count, NonNegative, Options, Positive
from locopt.core.text import figure
from locopt.geo.distances import Metric
from locopt.geo.places import Places
from locopt.geo.systems import Frame
from locopt.readers.distance import check_speed
from locopt.readers.facilities import read_beside
from locopt.readers.instances import read_instance
from locopt.readers.places import TIMES, PlaceSource

if TYPE_CHECKING:
    from locopt.problems.fleet.problem import Fleet

MOST_PLACES, MOST_GROUPS = 6_000, 2_000
OF_STOPS = {"load": "delivery"} | {name: name for name in (*TIMES, "prize")}
OF_DEPOTS = {name: name for name in ("capacity", "cost", "earliest", "latest")}
MINUTES = {"h": 60, "hour": 60, "hours": 60, "小时": 60, "s": 1 / 60, "秒": 1 / 60}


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
        self.in_minutes = any(speeds) or self.metric.units.unit == "min"
        self.stops, self.depots = self._timed(stops), self._timed(depots)
        self.places = self.stops + self.depots
        self.names = [vehicle.name or str(number) for number, vehicle in enumerate(self.vehicles, 1)]
        if len(set(self.names)) < len(self.names):
            raise InputError("vehicles: two types have the same name.")

    def _from_tables(self, problem: Fleet) -> tuple[Places, Places]:
        if not problem.depots:
            raise InputError("depots is required: a table, or a list of the ids of stops.")
        ids = problem.depots if isinstance(problem.depots, tuple) else ()
        read = None
        if problem.stops:
            meanings, on_roads = OF_STOPS | (OF_DEPOTS if ids else {}), problem.distance.kind == "roads"
            blanks = {"prize": math.inf, "capacity": math.inf, "cost": 0.0}
            read = problem.stops.read("stops", meanings, on_roads, ids, blanks, most=MOST_PLACES)
        self.metric, self.frame, stops = problem.distance.measure(read, "stops")
        self.sources += [*([read.source] if read and read.source else []), *self.metric.sources]
        if not isinstance(problem.depots, PlaceSource):
            return self._parted(stops, stops.find(ids, "depots"))
        depots = read_beside(problem.depots, "depots", stops, self.frame, self.metric, OF_DEPOTS)
        self.sources += [depots.source] if depots.source else []
        return stops if read else stops[[stop not in depots.row_of for stop in stops.ids]], depots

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

    def _timed(self, places: Places) -> Places:
        """With times in minutes, where a speed makes them so."""
        times = {}
        for name in (name for name in TIMES if name in places.quantities):
            unit = places.units.get(name, "")
            if unit == "clock" and not self.in_minutes:
                raise InputError(
                    f"{places.label}: {name} holds times of day, so the vehicles need a `speed`."
                )
            times[name] = places.get(name) * (MINUTES.get(unit, 1) if self.in_minutes else 1)
        places = replace(places, quantities=places.quantities | times)
        earliest, latest = places.get("earliest"), places.get("latest")
        if (
            self.in_minutes
            and "latest" not in places.units
            and 0 < latest.max(where=latest < np.inf, initial=0) <= 24
        ):
            advice = 'If they are hours, add "(h)" to their headers, or write them as 08:30.'
            warnings.warn(f"{places.label}: the time windows are read as minutes. {advice}", stacklevel=2)
        for row in np.flatnonzero(earliest > latest).tolist():
            raise InputError(
                f"{places.label}, {places.titles([row])[0]}: "
                f"its earliest time, {figure(earliest[row])}, is after its latest, {figure(latest[row])}."
            )
        return places
