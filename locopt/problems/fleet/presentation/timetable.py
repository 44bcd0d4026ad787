"""Each route's calls in order, from its depot and back: as a table, and as a Gantt chart."""

from __future__ import annotations

from typing import Any

import numpy as np

from locopt.core.evaluator import Tables
from locopt.core.report_data import Chart, Series, Table
from locopt.core.scores import Array
from locopt.core.text import Text, clock
from locopt.problems.fleet import wording
from locopt.problems.fleet.data.instance import Instance
from locopt.readers.clocks import HOUR

INSTANT = 1e-9  # a shorter time is rounding


class Timetable:
    """Each array has an entry for every call: at the depot before each route, and at the end of each leg."""

    def __init__(self, instance: Instance, tables: Tables) -> None:
        nodes = instance.data.nodes
        self.inputs = inputs = instance.inputs
        self.has_times = bool(
            instance.data.timed
            or nodes.service.any()
            or nodes.earliest.any()
            or (instance.data.vehicles.pace != 1).any()
        )
        self.by_the_clock = "clock" in (*inputs.stops.units.values(), *inputs.depots.units.values())

        legs = tables["legs"]
        stops = tables["stops"]
        routes = tables["routes"]
        self.route_count = len(routes["depot"])
        first_legs = np.searchsorted(legs["route"], np.arange(self.route_count))

        def calls(at_departure: Any, at_stops: Any, at_return: Any) -> Array:
            column = np.broadcast_to(at_return, len(legs["route"])).copy()
            column[stops["leg"]] = at_stops
            return np.insert(column, first_legs, at_departure)

        loading_begins = routes["departure"] - nodes.service[routes["depot"]]
        self.route = np.insert(legs["route"], first_legs, np.arange(self.route_count))
        self.node = np.insert(legs["head"], first_legs, routes["depot"])
        self.leg = np.insert(legs["distance"], first_legs, 0.0)
        self.arrives = np.insert(legs["arrival"], first_legs, loading_begins)
        self.begins = calls(loading_begins, stops["start"], legs["arrival"])
        self.leaves = calls(routes["departure"], stops["start"] + stops["service"], legs["arrival"])
        self.late = calls(0.0, stops["late"], 0.0)
        self.delivered = calls(0.0, stops["load"], 0.0)
        self.on_board = calls(routes["load"], legs["load"][stops["leg"] + 1], 0.0)

    def times(self, heading: Text, minutes: Array) -> dict[Text, Any]:
        """A column of times, or none where time is only distance."""
        if not self.has_times:
            return {}
        if self.by_the_clock:
            return {heading: list(map(clock, minutes))}
        return {heading.with_unit(self.inputs.units["time"]): minutes}

    def table(self) -> Table:
        units = self.inputs.units
        columns: dict[Text, Any] = {wording.ROUTE: self.route + 1}
        columns |= self.inputs.places[self.node].columns(wording.STOP)
        columns[wording.LEG.with_unit(units["distance"])] = self.leg
        columns |= self.times(wording.ARRIVES, self.arrives)
        if (self.begins > self.arrives + INSTANT).any():
            columns |= self.times(wording.BEGINS, self.begins)
        columns |= self.times(wording.LEAVES, self.leaves)
        if self.late.any():
            columns[wording.LATE.with_unit(units["time"])] = self.late
        if self.on_board.any():
            columns[wording.DELIVERED.with_unit(units["load"])] = self.delivered
            columns[wording.ON_BOARD.with_unit(units["load"])] = self.on_board
        return Table.of("timetable", wording.TIMETABLE, columns)

    def gantt_chart(self) -> Chart | None:
        unit = HOUR if self.by_the_clock else 1
        is_first = np.diff(self.route, prepend=-1) > 0
        sets_out = np.where(is_first, self.arrives, np.roll(self.leaves, 1))
        spans = {
            wording.DRIVING: (sets_out, self.arrives),
            wording.SERVICE: (self.begins, self.leaves),
            wording.WAITING: (self.arrives, self.begins),
        }
        series = []
        for label, (start, end) in spans.items():
            shown = end > start + INSTANT
            if shown.any():
                low = start[shown] / unit
                high = end[shown] / unit
                series.append(Series(label=label, mark="spans", y=self.route[shown], low=low, high=high))
        late = self.late > 0
        if late.any():
            series.append(
                Series(label=wording.LATE, mark="star", x=self.begins[late] / unit, y=self.route[late])
            )
        if not series:
            return None
        return Chart(
            name="gantt",
            title=wording.GANTT,
            x_label=self._axis(),
            y_label=wording.ROUTE,
            clock_x=self.by_the_clock,
            series=series,
            y_ticks=[str(number + 1) for number in range(self.route_count)],
        )

    def _axis(self) -> Text:
        if self.by_the_clock:
            return wording.TIME_OF_DAY
        if self.has_times:
            return wording.TIME.with_unit(self.inputs.units["time"])
        return wording.DISTANCE.with_unit(self.inputs.units["distance"])
