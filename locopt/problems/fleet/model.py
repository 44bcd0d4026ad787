"""A fleet with its data read."""

from __future__ import annotations

from collections.abc import Mapping
from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np

from locopt.core.budget import Budget
from locopt.core.errors import Infeasible, InputError
from locopt.core.model import LocalSearch, Model
from locopt.core.report_data import Layer, Statement
from locopt.core.run import Run
from locopt.core.scores import Array
from locopt.core.text import Text
from locopt.geo.routes import route_line
from locopt.problems.fleet import proofs, pyvrp_search, reasons, wording
from locopt.problems.fleet.inputs import Inputs
from locopt.problems.fleet.search import RuinAndRecreate, is_siting
from locopt.problems.fleet.solution import FleetPlan
from locopt.problems.fleet.space import FleetSpace
from locopt.problems.fleet.split import giant_tour, marks, memberships, score_all, split
from locopt.problems.fleet.terms import FEWEST, plan_of, routes_of, terms_of
from locopt.problems.fleet.trips import failure, trips_of
from locopt.readers import cells

if TYPE_CHECKING:
    from locopt.problems.fleet.problem import Fleet


class FleetModel(Model):
    """A point is a giant tour."""

    def __init__(self, problem: Fleet) -> None:
        self.inputs = Inputs(problem)
        self.sources, self.terms = self.inputs.sources, terms_of(problem, self.inputs)
        self.space = FleetSpace(length=len(self.inputs.stops) + marks(self.terms), terms=self.terms)
        self.penalty_scale = 1 if self.terms.objective == FEWEST else self.terms.usual_leg

    def _plan(self, point: Array) -> Array:
        point = point.astype(np.int64)
        return point[1:] if point[0] < 0 else split(self.terms, point)

    def evaluate(self, points: Array) -> Array:
        return score_all(self.terms, np.ascontiguousarray(points, np.int64))

    def decode(self, point: Array, score: Array) -> FleetPlan:
        return FleetPlan(self, self._plan(point))

    def encode(self, plan: Any) -> Array:
        inputs, routes = self.inputs, []
        for route in plan["routes"] if isinstance(plan, dict) else plan:
            if not isinstance(route, dict) or not {"depot", "stops"} <= route.keys():
                raise InputError('guess: a route looks like { depot = "A", stops = ["b", "c"] }.')
            if (name := str(route.get("vehicle", inputs.names[0]))) not in inputs.names:
                raise InputError(f"guess: there is no vehicle {name!r}.")
            depot = inputs.depots.find([cells.label(route["depot"])], "guess")[0]
            rows = inputs.stops.find(map(cells.label, route["stops"]), "guess")
            routes.append((depot * len(inputs.names) + inputs.names.index(name), np.array(rows, int)))
        stops, groups = memberships(self.terms, plan_of(self.terms, routes))
        visits = np.bincount(stops, minlength=len(inputs.stops))
        for stop in inputs.stops.ids[(visits > 1) | ((visits == 0) & np.isinf(self.terms.prize))]:
            raise InputError(f"guess: {stop!r} must be on exactly one route.")
        return giant_tour(self.terms, stops, groups)

    def seeds(self, count: int, run: Run) -> Array:
        assert isinstance(self.space, FleetSpace)
        return np.array([self.space.seeded(run.rng) for _ in range(count)])

    def searches(self) -> Mapping[str, LocalSearch]:
        own = {"ruin-recreate": LocalSearch(wording.RUIN, partial(RuinAndRecreate, self.terms))}
        if not pyvrp_search.fits(self.terms):
            return own
        return {"pyvrp": LocalSearch(wording.PYVRP, partial(pyvrp_search.PyvrpSearch, self.terms))} | own

    def settings(self, solver: str) -> dict[str, Any]:
        if solver == "sa":
            return {"cooling": 0.02}
        particles = 6 if is_siting(self.terms) else 3
        return {"particles": particles, "move": "routes", "leaders": "peers"} if solver == "pso" else {}

    def usual_budget(self) -> Budget:
        size = len(self.inputs.stops)
        effort = 2 if is_siting(self.terms) else 1
        return Budget(
            evaluations=int(effort * min(200 * size**2 + 500, 3000 * size, 400_000, max(3e8 / size, 150_000)))
        )

    def precheck(self) -> None:
        for reason in reasons.at_a_glance(self.terms, self.inputs.stops):
            raise Infeasible(reason)

    def _prove(self, run: Run, thorough: bool) -> None:
        known = self._plan(run.point) if len(run.point) else np.empty(0, np.int64)
        if not proofs.prove(self.terms, run, known, thorough):
            nearest = failure(self.terms, trips_of(self.terms, known), self.inputs.places)
            raise Infeasible(wording.IMPOSSIBLE + (nearest or wording.NOTHING))

    def bound(self, run: Run) -> None:
        self._prove(run, thorough=False)

    def exact(self, run: Run) -> None:
        self._prove(run, thorough=True)

    def exact_method(self) -> Text:
        if proofs.arcs(self.terms) > proofs.MOST_ARCS:
            raise InputError(
                f"exact: this fleet has over {proofs.MOST_ARCS:,} possible legs, too many for a proof."
            )
        return proofs.PROGRAM

    def sketch(self, points: Array, best: Array) -> list[Layer]:
        places, terms = self.inputs.places, self.terms
        if places.xy is None:
            return super().sketch(points, best)
        walks = (
            np.r_[terms.home[group], stops, terms.home[group]]
            for group, stops in routes_of(terms, self._plan(best))
        )
        return [
            Layer(role="particle", shapes=[route_line(self.inputs.metric, places[walk]) for walk in walks])
        ]

    def statement(self) -> Statement:
        return wording.statement(self)
