"""PyVRP's iterated local search (Wouda, Lan and Kool, 2024), on the problem scaled to whole numbers."""

from __future__ import annotations

import math
import warnings
from importlib.util import find_spec
from typing import Any

import numpy as np

from locopt.core.run import Run
from locopt.core.scores import Array
from locopt.problems.fleet.search import RouteSearch, is_siting
from locopt.problems.fleet.terms import TOTAL, Terms, plan_of, routes_of

PRICE = 20  # evaluations charged for one of PyVRP's iterations
PATIENCE = 40  # iterations without a gain that end one search, for each stop
LARGEST = 2**40  # PyVRP's sums overflow from about 2**44


def fits(terms: Terms) -> bool:
    """PyVRP has no cost or capacity of depots, no soft windows, and counts vehicles at each depot."""
    size = len(terms.prize)
    one_fleet = len(terms.load) == size + 1 or bool((terms.available >= size).all())
    roomy = terms.depot_capacity[size:].min() >= terms.load.sum() and not is_siting(terms)
    plain = terms.objective == TOTAL and terms.lateness == math.inf and not terms.use_all
    return plain and one_fleet and roomy and find_spec("pyvrp") is not None


def _whole(values: Any, scale: float, rounding: Any) -> Any:
    """Needs are rounded up and limits down, so that a plan valid in whole numbers is valid in real ones."""
    scaled = np.minimum(np.asarray(values, float) * scale, LARGEST)
    return np.where(
        np.abs(scaled - scaled.round()) <= 2e-12 * scaled, scaled.round(), rounding(scaled)
    ).astype(np.int64)


def _scale(usual: float) -> float:
    """A power of ten keeps typed decimals exact, and makes the search the same in metres and kilometres."""
    return 10.0 ** (5 - math.floor(math.log10(usual)))


class PyvrpSearch(RouteSearch):
    """Runs until it has stood still for a while, or the budget ends."""

    def __init__(self, terms: Terms, run: Run) -> None:
        super().__init__(terms, run)
        with run.clock.paused():
            import pyvrp
            from pyvrp import search
        self.pyvrp, usual_time = pyvrp, terms.usual_leg * terms.pace.mean()
        self.scales = far, heavy, long = _scale(terms.usual_leg), _scale(terms.usual_load), _scale(usual_time)
        self.data = self._data()
        self.rng = pyvrp.RandomNumberGenerator(seed=int(run.rng.integers(2**31)))
        self.search = search.LocalSearch(
            self.data, self.rng, search.compute_neighbours(self.data), search.PerturbationManager()
        )
        for operator in search.OPERATORS:
            if operator.supports(self.data):
                self.search.add_operator(operator(self.data))
        # Penalties start where one usual excess costs a few legs, whatever the units.
        leg = far * (terms.usual_leg + terms.cost.mean() / 10)
        first = [10 * leg / (heavy * terms.usual_load)], 10 * leg / (long * usual_time), 10.0
        limits = pyvrp.PenaltyParams(solutions_between_updates=100, min_penalty=1e-3, max_penalty=1e6)
        self.penalties = pyvrp.PenaltyManager(first, limits)

    def _data(self) -> Any:
        terms, pyvrp, (far, heavy, long), size = self.terms, self.pyvrp, self.scales, len(self.terms.prize)
        load, service, opens = (
            _whole(part, scale, np.ceil).tolist()
            for part, scale in ((terms.load, heavy), (terms.service, long), (terms.earliest, long))
        )
        closes = np.maximum(_whole(terms.latest, long, np.floor), opens).tolist()
        windows = [
            {"tw_early": a, "tw_late": b} if terms.timed else {} for a, b in zip(opens, closes, strict=True)
        ]
        clients = [
            pyvrp.Client(
                stop,
                delivery=[load[stop]],
                service_duration=service[stop] * terms.timed,
                prize=int(_whole(prize, far, np.round)) if prize < math.inf else 0,
                required=bool(prize == math.inf),
                **windows[stop],
            )
            for stop, prize in enumerate(terms.prize)
        ]
        paces, profile = np.unique(terms.pace * terms.timed, return_inverse=True)
        types = [
            pyvrp.VehicleType(
                num_available=int(min(terms.available[kind], size)),
                capacity=[int(_whole(terms.capacity[kind], heavy, np.floor))],
                start_depot=home - size,
                end_depot=home - size,
                fixed_cost=int(_whole(terms.cost[kind], far, np.round)),
                profile=int(profile[kind]),
                **windows[home],
                **(
                    {"max_distance": int(_whole(limit, far, np.floor))}
                    if (limit := terms.max_distance[kind]) < math.inf
                    else {}
                ),
            )
            for home, kind in zip(terms.home.tolist(), terms.kind.tolist(), strict=True)
        ]
        return pyvrp.ProblemData(
            locations=[pyvrp.Location(0, 0) for _ in load],
            clients=clients,
            depots=[pyvrp.Depot(node, **windows[node]) for node in range(size, len(load))],
            vehicle_types=types,
            distance_matrices=[_whole(terms.distance, far, np.ceil)] * len(paces),
            duration_matrices=[_whole(terms.distance, long * pace, np.ceil) for pace in paces],
        )

    def _solution(self, plan: Array) -> Any:
        routes, terms = routes_of(self.terms, plan), self.terms
        used = np.bincount([terms.kind[group] for group, _ in routes], minlength=len(terms.cost))
        if (used > terms.available).any():
            return self.pyvrp.Solution.make_random(self.data, self.rng)
        return self.pyvrp.Solution(
            self.data, [self.pyvrp.Route(self.data, stops.tolist(), g) for g, stops in routes]
        )

    def _take(self, solution: Any) -> None:
        routes = [
            (route.vehicle_type(), np.array([activity.idx for activity in route if activity.is_client()]))
            for route in solution.routes()
        ]
        self.found(plan_of(self.terms, routes))

    def improve(self, plan: Array) -> None:
        pyvrp, run, patience = self.pyvrp, self.run, PATIENCE * len(self.terms.prize)
        latest, idle, steps = [self._solution(plan)], 0, 0

        class Watch(pyvrp.IteratedLocalSearchCallbacks):  # type: ignore[name-defined]
            def on_best(self, best: Any) -> None:
                nonlocal idle
                latest[:], idle = [best], 0

        def stop(_: int) -> bool:
            nonlocal idle, steps
            idle, steps = idle + 1, steps + 1
            run.charge(PRICE)
            ended = idle > patience or not run.allowance(1)
            if latest and (ended or steps % 50 == 1):  # reading a plan back costs as much as an iteration
                self._take(latest.pop())
            return ended

        start = latest[0]
        if not run.iteration:
            latest[0] = start = self.search(start, self.penalties.max_cost_evaluator(), exhaustive=True)
        settings = pyvrp.IteratedLocalSearchParams(callbacks=Watch())
        with warnings.catch_warnings():
            warnings.simplefilter(
                "ignore", pyvrp.exceptions.PenaltyBoundWarning
            )  # the result says what failed
            pyvrp.IteratedLocalSearch(self.data, self.penalties, self.search, start, settings).run(
                stop, False
            )
