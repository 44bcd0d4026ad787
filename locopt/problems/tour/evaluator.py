"""The length of a tour, in true distances."""

from __future__ import annotations

from collections.abc import Iterator

from locopt.core.evaluator import Evaluator, Objective, Plan, Tables, Violation
from locopt.core.stored import Integers
from locopt.problems.tour.data.instance import Instance
from locopt.problems.tour.features import TOTAL, ends, missing_links
from locopt.routing.tables import tabulate_route


class Walk(Plan):
    """Each stop once, from the first to the last, by its row in the instance."""

    stops: Integers


class TourEvaluator(Evaluator[Walk]):
    """total = Σ distance, over the legs. A missing link adds nothing to it, and is a violation.

    The tables `legs` and `stops` are those of `routing.tables`, for one route.
    """

    plan_type = Walk

    def __init__(self, instance: Instance) -> None:
        super().__init__([Objective(TOTAL)])
        self.instance = instance

    def tabulate(self, plan: Walk) -> Tables:
        circuit = self.instance.circuit
        visits = circuit.visits(plan.stops)
        distances = self.instance.distances(visits[:-1], visits[1:])
        return tabulate_route(visits, distances, closed=circuit.closed)

    def terms(self, plan: Walk, tables: Tables) -> dict[str, float]:
        return {TOTAL: tables["legs"]["distance"].sum()}

    def violations(self, plan: Walk, tables: Tables) -> Iterator[Violation]:
        yield from ends.violations(self.instance, plan.stops)
        yield from missing_links.violations(self.instance, tables["legs"])
