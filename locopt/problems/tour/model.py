"""A tour with its data read."""

from __future__ import annotations

from collections.abc import Mapping
from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import connected_components

from locopt.core.budget import Budget
from locopt.core.errors import Infeasible, InputError, check_size
from locopt.core.model import LocalSearch, Model
from locopt.core.report_data import Layer, Statement
from locopt.core.run import Run
from locopt.core.scores import Array, scored
from locopt.core.text import Text, listed
from locopt.geo.distances import Metric
from locopt.geo.places import Places
from locopt.geo.routes import route_line
from locopt.geo.systems import Frame
from locopt.problems.tour import proofs, wording
from locopt.problems.tour.circuit import Circuit
from locopt.problems.tour.legs import Legs, from_coordinates
from locopt.problems.tour.search import TourSearch, candidates_of
from locopt.problems.tour.solution import TourPlan
from locopt.problems.tour.space import TourSpace
from locopt.readers import cells, own_distances

if TYPE_CHECKING:
    from locopt.problems.tour.problem import Tour

MOST_STOPS, MOST_IN_A_MATRIX = 1_000_000, 6_000
SMALL = 300  # up to here a matrix of true distances is cheaper than any formula
TINY = 4  # too few nodes for a double bridge or a triangulation


def _measured(problem: Tour) -> tuple[Metric, Frame, Places]:
    source, distance = problem.stops, problem.distance
    stops = source.read("stops", on_roads=distance.kind == "roads", most=MOST_STOPS) if source else None
    return own_distances.measure(source, stops, distance, "stops")


class TourModel(Model):
    """A point is an order of the stops."""

    def __init__(self, problem: Tour) -> None:
        self.metric, self.frame, self.stops = _measured(problem)
        self.sources = list(
            filter(None, [self.stops.source if problem.stops else None, *self.metric.sources])
        )
        size = len(self.stops)
        start, end = (
            None if stop is None else self.stops.find([stop], key)[0]
            for key, stop in (("start", problem.start), ("end", problem.end))
        )
        closed = end is None or end == start
        if problem.closed is not None and end is not None and problem.closed != closed:
            raise InputError(f"closed = {str(problem.closed).lower()} contradicts `start` and `end`.")
        closed = closed and problem.closed is not False
        legs = from_coordinates(self.metric, self.stops) if size > SMALL else None
        self.pace = self.metric.units.pace if legs else 1.0
        if legs is None:
            check_size("stops with a matrix of distances", size, MOST_IN_A_MATRIX)
            legs = Legs(self.metric.matrix(self.stops, self.stops))
        self.circuit = Circuit(legs, closed, start, None if closed else end)
        self.space = TourSpace(length=size, cyclic=closed, circuit=self.circuit)
        self.penalty_scale = float(np.nan_to_num(self.circuit.missing, posinf=1))

    def evaluate(self, points: Array) -> Array:
        legs = self.circuit.leg_costs(points)
        missing = legs >= self.circuit.missing
        return scored(self.pace * legs.sum(axis=1, where=~missing), missing.sum(axis=1))

    def decode(self, point: Array, score: Array) -> TourPlan:
        return TourPlan(self, self.circuit.walk(self.circuit.cycle(point.astype(int))))

    def encode(self, plan: Any) -> Array:
        rows = self.stops.find(map(cells.label, plan["order"] if isinstance(plan, dict) else plan), "guess")
        if len(rows) != len(self.stops):
            raise InputError(f"guess: an order lists all {len(self.stops)} stops, not {len(rows)}.")
        return np.array(rows)

    def seeds(self, count: int, run: Run) -> Array:
        if self.circuit.size <= TINY:
            return self.space.sample(count, run.rng)
        candidates = candidates_of(self.circuit, run)
        run.charge(2 * count)
        return np.array([self.circuit.walk(candidates.first_tour(run.rng)) for _ in range(count)])

    def searches(self) -> Mapping[str, LocalSearch]:
        def search(name: Text, **options: Any) -> LocalSearch:
            if self.circuit.size <= TINY:
                return LocalSearch(name, lambda run: run.rng.permuted)
            return LocalSearch(name, partial(TourSearch, self.circuit, **options))

        if not self.circuit.symmetric:  # reversing a stretch would change its cost
            return {"or-opt": search(wording.OR_OPT, depth=0, segments=True, kicks=True)}
        return {
            "lin-kernighan": search(wording.LIN_KERNIGHAN, depth=8, segments=True, kicks=True),
            "or-opt": search(wording.OR_OPT, depth=2, segments=True, kicks=True),
            "2-opt": search(wording.TWO_OPT, depth=1, segments=False, kicks=False),
        }

    def settings(self, solver: str) -> dict[str, Any]:
        if solver == "sa":
            return {"cooling": 0.02}
        if solver != "pso" or self.circuit.size <= TINY:
            return {}
        return {"particles": 24 if self.circuit.size < 30_000 else 4, "move": "edges", "leaders": "peers"}

    def usual_budget(self) -> Budget:
        size = self.circuit.size
        return Budget(evaluations=int(min(20 * size**2 + 200, 100_000, max(3.5e8 / size, 3500))))

    def precheck(self) -> None:
        circuit = self.circuit
        if np.isinf(circuit.missing):
            return
        linked = circuit.legs.data < circuit.missing
        np.fill_diagonal(linked, False)
        stops = linked[: circuit.stops, : circuit.stops]
        part = connected_components(csr_array(stops), connection="strong" if circuit.closed else "weak")[1]
        cut_off = part != np.bincount(part).argmax()
        if circuit.symmetric and circuit.size > 2 and not cut_off.any():
            cut_off = linked.sum(axis=1)[: circuit.stops] < 2
        if cut_off.any():
            reason = Text(
                "The links do not let a tour reach and leave {}.", "现有连接无法使路线到达并离开 {}。"
            )
            raise Infeasible(reason.format(listed(self.stops.titles(np.flatnonzero(cut_off)))))

    def bound(self, run: Run) -> None:
        proofs.prove(self, run, thorough=False)

    def exact(self, run: Run) -> None:
        proofs.prove(self, run, thorough=True)

    def exact_method(self) -> Text:
        return wording.SUBTOURS if self.circuit.size <= proofs.MOST_EXACT else wording.HELD_KARP

    def sketch(self, points: Array, best: Array) -> list[Layer]:
        if self.stops.xy is None:
            return super().sketch(points, best)
        walk = self.circuit.walks(best[None])[0]
        return [
            Layer(
                role="particle",
                shapes=[route_line(self.metric, self.stops[np.r_[walk, walk[: self.circuit.closed]]])],
            )
        ]

    def statement(self) -> Statement:
        return wording.statement(self)
