"""A fleet's plan, and its value."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import NamedTuple, Self

import numpy as np

from locopt.core.evaluator import Columns, Evaluator, Objective, Plan, Tables, Violation
from locopt.core.scores import Array
from locopt.core.stored import Integers
from locopt.core.text import listed
from locopt.problems.fleet import wording
from locopt.problems.fleet.data.instance import OBJECTIVES, Instance
from locopt.problems.fleet.features.catalogue import features_of
from locopt.problems.fleet.features.objectives import objective_terms
from locopt.routing.data import ProblemData
from locopt.routing.tables import legs_of, tabulate


class Route(NamedTuple):
    vehicle: int  # a row of `ProblemData.vehicles`, which gives the type and the depot
    stops: Array


class FleetPlan(Plan):
    """The `stops` of all routes end to end, and for each route its vehicle and its number of stops.

    >>> plan = FleetPlan.of([Route(0, np.array([2, 0])), Route(1, np.array([1]))])
    >>> plan.model_dump()
    {'vehicles': [0, 1], 'sizes': [2, 1], 'stops': [2, 0, 1]}
    """

    vehicles: Integers = ()
    sizes: Integers = ()
    stops: Integers = ()

    @classmethod
    def of(cls, routes: Iterable[Route]) -> Self:
        """A route with no stop is a vehicle that stays at home, and is left out."""
        driven = [route for route in routes if len(route.stops)]
        return cls(
            vehicles=[route.vehicle for route in driven],
            sizes=[len(route.stops) for route in driven],
            stops=np.concatenate([route.stops for route in driven]) if driven else (),
        )

    def routes(self) -> list[Route]:
        ends = self.sizes.cumsum().tolist()
        rows = zip(self.vehicles.tolist(), self.sizes.tolist(), ends, strict=True)
        return [Route(vehicle, self.stops[end - size : end]) for vehicle, size, end in rows]

    def walks(self, data: ProblemData) -> list[Array]:
        """Each route's nodes, from its depot and back to it."""
        depots = data.vehicles.depot[self.vehicles, None]
        pairs = zip(depots, self.routes(), strict=True)
        return [np.concatenate((depot, route.stops, depot)) for depot, route in pairs]


class FleetEvaluator(Evaluator[FleetPlan]):
    """The tables are those of `routing.tables.tabulate`, with the `depots` used and the stops `skipped`.

    The terms are `total`, `longest`, `fewest` and `distance`, and the cost of each feature in use that has one.
    """

    plan_type = FleetPlan

    def __init__(self, instance: Instance) -> None:
        super().__init__([Objective(OBJECTIVES[instance.data.objective])], tie_break="distance")
        self.instance = instance
        self.features = features_of(instance)
        self.feature_names = {name for feature in self.features for name in feature.names()}

    def tabulate(self, plan: FleetPlan) -> Tables:
        data = self.instance.data
        walks = plan.walks(data)
        distances = data.distance[legs_of(walks)]
        distances[distances >= data.big_m] = np.inf
        tables = tabulate(data.nodes, data.vehicles[plan.vehicles], walks, distances)
        skipped = np.flatnonzero((self._visits(plan) == 0) & ~data.required)
        return {
            **tables,
            "depots": self._depots(tables["routes"]),
            "skipped": {"node": skipped, "prize": data.nodes.prize[skipped]},
        }

    def terms(self, plan: FleetPlan, tables: Tables) -> dict[str, float]:
        costs = {feature.name: feature.cost(tables) for feature in self.features if feature.cost_title}
        return objective_terms(tables, costs) | costs

    def violations(self, plan: FleetPlan, tables: Tables) -> Iterator[Violation]:
        visits = self._visits(plan)
        unserved = np.flatnonzero((visits == 0) & self.instance.data.required)
        repeated = np.flatnonzero(visits > 1)
        for stops, phrase in ((unserved, wording.UNSERVED), (repeated, wording.SERVED_AGAIN)):
            if len(stops):
                message = phrase.format(listed(self.instance.inputs.places.titles(stops)))
                yield Violation(constraint="visits", amount=len(stops), message=message)
        for feature in self.features:
            yield from feature.violations(tables)

    def _visits(self, plan: FleetPlan) -> Array:
        return np.bincount(plan.stops, minlength=self.instance.data.stop_count)

    def _depots(self, routes: Columns) -> Columns:
        nodes = self.instance.data.nodes
        opened, depot_of = np.unique(routes["depot"], return_inverse=True)
        return {
            "node": opened,
            "routes": np.bincount(depot_of),
            "load": np.bincount(depot_of, routes["load"]),
            "capacity": nodes.capacity[opened],
            "cost": nodes.cost[opened],
        }
