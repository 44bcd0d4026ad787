"""Tours from the user, and tours for the user."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

from locopt.core.errors import InputError
from locopt.core.evaluator import Evaluation
from locopt.core.presenter import Presenter
from locopt.core.report_data import Layer, Statement
from locopt.core.scores import Array
from locopt.core.text import listed
from locopt.problems.tour.data.instance import Instance
from locopt.problems.tour.evaluator import Walk
from locopt.problems.tour.presentation.solution import TourSolution
from locopt.problems.tour.presentation.statement import statement
from locopt.readers import cells
from locopt.routing.maps import route_line


class TourPresenter(Presenter[Walk]):
    def __init__(self, instance: Instance) -> None:
        self.instance = instance
        self.sources = instance.sources

    def statement(self) -> Statement:
        return statement(self.instance)

    def solution(self, evaluation: Evaluation[Walk]) -> TourSolution:
        return TourSolution(evaluation, self.instance)

    def parse(self, given: Any, key: str) -> Walk:
        """A closed tour is the same from whichever stop it is listed, so it is read from `start`."""
        stops = self.instance.stops
        order = given.get("order") if isinstance(given, Mapping) else given
        if isinstance(order, str | Mapping) or not isinstance(order, Iterable):
            raise InputError(
                f"{key}: a tour is a list of the stops' ids, or a table with that list as `order`."
            )
        walk = np.array(stops.find([cells.label(stop) for stop in order], key), int)
        if len(walk) != len(stops):
            left_out = listed(stops.titles(np.setdiff1d(np.arange(len(stops)), walk)))
            raise InputError(
                f"{key}: an order lists all {len(stops)} stops, not {len(walk)}. It leaves out {left_out}."
            )
        circuit = self.instance.circuit
        if circuit.closed and circuit.start is not None:
            walk = circuit.walk(walk)
        return Walk(stops=walk)

    def sketch(self, points: Array, best: Walk) -> list[Layer]:
        stops = self.instance.stops
        if stops.xy is None:
            return super().sketch(points, best)
        line = route_line(self.instance.metric, stops[self.instance.circuit.visits(best.stops)])
        return [Layer(role="particle", shapes=[line])]
