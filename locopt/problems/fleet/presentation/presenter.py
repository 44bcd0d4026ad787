"""Routes from the user, and routes for the user."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import numpy as np

from locopt.core.errors import InputError
from locopt.core.evaluator import Evaluation
from locopt.core.presenter import Presenter
from locopt.core.report_data import Layer, Statement
from locopt.core.scores import Array
from locopt.problems.fleet.evaluator import FleetEvaluator, FleetPlan, Route
from locopt.problems.fleet.presentation.solution import FleetSolution
from locopt.problems.fleet.presentation.statement import statement
from locopt.readers import cells
from locopt.routing.maps import route_line

A_ROUTE = '{ depot = "A", stops = ["b", "c"] }'


def _is_list(given: Any) -> bool:
    return isinstance(given, list | tuple | np.ndarray)


class FleetPresenter(Presenter[FleetPlan]):
    def __init__(self, evaluator: FleetEvaluator) -> None:
        self.instance = evaluator.instance
        self.features = evaluator.features
        self.sources = evaluator.instance.inputs.sources

    def statement(self) -> Statement:
        return statement(self.instance, self.features)

    def solution(self, evaluation: Evaluation[FleetPlan]) -> FleetSolution:
        return FleetSolution(evaluation, self.instance, self.features)

    def parse(self, given: Any, key: str) -> FleetPlan:
        routes = given.get("routes") if isinstance(given, Mapping) else given
        if routes is None or not _is_list(routes):
            raise InputError(f"{key}: a plan is a list of `routes`, each like {A_ROUTE}.")
        return FleetPlan.of([self._route(route, key) for route in routes])

    def _route(self, given: Any, key: str) -> Route:
        inputs = self.instance.inputs
        if not isinstance(given, Mapping) or "depot" not in given or not _is_list(given.get("stops")):
            raise InputError(f"{key}: a route looks like {A_ROUTE}.")
        name = str(given.get("vehicle", inputs.names[0]))
        if name not in inputs.names:
            raise InputError(f"{key}: there is no vehicle {name!r}.")
        (depot,) = inputs.depots.find([cells.label(given["depot"])], key)
        # One by one, as a stop that stands twice is a violation and not a mistake of form.
        stops = [inputs.stops.find([cells.label(stop)], key)[0] for stop in given["stops"]]
        return Route(vehicle=depot * len(inputs.names) + inputs.names.index(name), stops=np.array(stops, int))

    def sketch(self, points: Array, best: FleetPlan) -> list[Layer]:
        """The best routes alone, as those of several particles would hide each other."""
        inputs = self.instance.inputs
        if inputs.places.xy is None:
            return super().sketch(points, best)
        lines = [route_line(inputs.metric, inputs.places[walk]) for walk in best.walks(self.instance.data)]
        return [Layer(role="particle", shapes=lines)]
