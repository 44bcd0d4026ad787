"""PyVRP's iterated local search, on the problem scaled to whole numbers.

The package's paper (Wouda, Lan and Kool, 2024) describes the hybrid genetic search of its earlier versions.
"""

from __future__ import annotations

import math
import warnings
from typing import Any, NamedTuple

import numpy as np

from locopt.core.run import Run
from locopt.core.scores import Array
from locopt.problems.fleet.data.instance import Instance
from locopt.problems.fleet.engines.route_search import SHORT_CALL, RouteSearch
from locopt.problems.fleet.evaluator import FleetPlan, Route
from locopt.routing.data import TOLERANCE, ProblemData

ITERATION_COST = 20  # evaluations charged for one of PyVRP's iterations
PATIENCE = 40  # iterations without a gain that end one search, for each stop
CHECKPOINT_INTERVAL = 50  # iterations
STOPS_A_CHECKPOINT = 100  # a larger plan is read back more rarely, as that takes longer

DIGITS = 5  # that a usual amount keeps after its first
LARGEST = 2**40  # PyVRP's sums overflow from about 2**44

FIRST_PENALTY = 10.0  # usual legs for one usual excess
STOPS_A_VEHICLE = 10  # over which its fixed cost is spread, to set that penalty
PENALTY_OPTIONS: dict[str, Any] = {"solutions_between_updates": 100, "min_penalty": 1e-3, "max_penalty": 1e6}


class Scales(NamedTuple):
    """Powers of ten, which keep typed decimals exact and make the search the same in metres and kilometres."""

    distance: float
    load: float
    time: float

    @classmethod
    def of(cls, data: ProblemData) -> Scales:
        usual = (data.usual_leg, data.usual_load, _usual_time(data))
        return cls(*(10.0 ** (DIGITS - math.floor(math.log10(amount))) for amount in usual))


def _usual_time(data: ProblemData) -> float:
    return data.usual_leg * data.types.pace.mean()


def _whole(values: Any, scale: float, rounding: Any) -> Array:
    """Needs are rounded up and limits down, so that a plan feasible in whole numbers is so in real ones."""
    scaled = np.minimum(np.asarray(values, float) * scale, LARGEST)
    is_whole = np.abs(scaled - scaled.round()) <= TOLERANCE * scaled
    return np.where(is_whole, scaled.round(), rounding(scaled)).astype(np.int64)


def _window(data: ProblemData, opens: float, closes: float, scales: Scales) -> dict[str, int]:
    if not data.timed:
        return {}
    early = int(_whole(opens, scales.time, np.ceil))
    late = int(_whole(closes, scales.time, np.floor))
    return {"tw_early": early, "tw_late": max(early, late)}


def _client(pyvrp: Any, data: ProblemData, stop: int, scales: Scales) -> Any:
    node = data.nodes[stop]
    required = bool(node.prize == math.inf)
    return pyvrp.Client(
        stop,
        delivery=[int(_whole(node.load, scales.load, np.ceil))],
        service_duration=int(_whole(node.service, scales.time, np.ceil)) if data.timed else 0,
        prize=0 if required else int(_whole(node.prize, scales.distance, np.round)),
        required=required,
        **_window(data, node.earliest, node.latest, scales),
    )


def _depot_hours(data: ProblemData, depot: int, scales: Scales) -> dict[str, int]:
    node = data.nodes[depot]
    return _window(data, node.earliest + node.service, node.latest, scales)


def _vehicle_type(pyvrp: Any, data: ProblemData, row: int, profile: int, scales: Scales) -> Any:
    vehicle = data.vehicles[row]
    limits = _depot_hours(data, vehicle.depot, scales)
    if vehicle.max_distance < math.inf:
        limits["max_distance"] = int(_whole(vehicle.max_distance, scales.distance, np.floor))
    return pyvrp.VehicleType(
        num_available=int(min(data.available[vehicle.type], data.stop_count)),
        capacity=[int(_whole(vehicle.capacity, scales.load, np.floor))],
        start_depot=int(vehicle.depot - data.stop_count),
        end_depot=int(vehicle.depot - data.stop_count),
        fixed_cost=int(_whole(vehicle.cost, scales.distance, np.round)),
        profile=profile,
        **limits,
    )


def _translated(pyvrp: Any, data: ProblemData, scales: Scales) -> Any:
    """The problem in PyVRP's model, with one profile for each speed."""
    pace = data.vehicles.pace if data.timed else np.zeros(len(data.vehicles))
    paces, profiles = np.unique(pace, return_inverse=True)
    depots = range(data.stop_count, len(data.nodes))
    return pyvrp.ProblemData(
        locations=[pyvrp.Location(0, 0) for _ in range(len(data.nodes))],
        clients=[_client(pyvrp, data, stop, scales) for stop in range(data.stop_count)],
        depots=[pyvrp.Depot(depot, **_depot_hours(data, depot, scales)) for depot in depots],
        vehicle_types=[_vehicle_type(pyvrp, data, *pair, scales) for pair in enumerate(profiles.tolist())],
        distance_matrices=[_whole(data.distance, scales.distance, np.ceil)] * len(paces),
        duration_matrices=[_whole(data.distance, scales.time * pace, np.ceil) for pace in paces],
    )


def _first_penalties(data: ProblemData, scales: Scales) -> tuple[list[float], float, float]:
    """For excess load, time warp and excess distance: one usual excess costs a few legs, whatever the units."""
    leg = scales.distance * (data.usual_leg + data.types.cost.mean() / STOPS_A_VEHICLE)
    excess_load = FIRST_PENALTY * leg / (scales.load * data.usual_load)
    time_warp = FIRST_PENALTY * leg / (scales.time * _usual_time(data))
    return [excess_load], time_warp, FIRST_PENALTY


class PyvrpSearch(RouteSearch):
    """A call runs until the search has stood still for a while, or its turn ends."""

    def __init__(self, instance: Instance, run: Run) -> None:
        super().__init__(instance, run)
        with run.clock.paused():
            import pyvrp
            from pyvrp import search
        scales = Scales.of(self.data)
        self.pyvrp = pyvrp
        self.problem = _translated(pyvrp, self.data, scales)
        self.rng = pyvrp.RandomNumberGenerator(seed=int(run.rng.integers(2**31)))
        neighbours = search.compute_neighbours(self.problem)
        self.local_search = search.LocalSearch(
            self.problem, self.rng, neighbours, search.PerturbationManager()
        )
        for operator in search.OPERATORS:
            if operator.supports(self.problem):
                self.local_search.add_operator(operator(self.problem))
        options = pyvrp.PenaltyParams(**PENALTY_OPTIONS)
        self.penalties = pyvrp.PenaltyManager(_first_penalties(self.data, scales), options)

        self._unoffered: Any = None  # PyVRP's best solution, until it is read back
        self._iterations = 0
        self._improved_at = 0

    def improve(self, plan: FleetPlan) -> None:
        pyvrp = self.pyvrp
        start = self._solution(plan)
        is_short = self.has_short_turn or self.counts_calls
        if self.run.iteration == 0 or not is_short:  # a full descent can take longer than a short call
            start = self.local_search(start, self.penalties.max_cost_evaluator(), exhaustive=True)
        self._iterations = 0
        self._note_best(start)
        callbacks = pyvrp.IteratedLocalSearchCallbacks()
        callbacks.on_best = self._note_best
        options = pyvrp.IteratedLocalSearchParams(callbacks=callbacks)
        search = pyvrp.IteratedLocalSearch(self.problem, self.penalties, self.local_search, start, options)
        with warnings.catch_warnings():
            # The result says what failed.
            warnings.simplefilter("ignore", pyvrp.exceptions.PenaltyBoundWarning)
            try:
                search.run(self._should_stop, collect_stats=False)
            finally:  # a limit, the callback or Ctrl-C can end the run between two offers
                self._offer_best()

    def _offer_best(self) -> None:
        if self._unoffered is not None:
            self.found(self._plan(self._unoffered))
            self._unoffered = None

    def _note_best(self, solution: Any) -> None:
        self._unoffered = solution
        self._improved_at = self._iterations

    def _should_stop(self, best_cost: int) -> bool:
        """PyVRP calls this before each iteration."""
        size = self.data.stop_count
        self._iterations += 1
        self.run.charge(ITERATION_COST)
        has_stalled = self._iterations - self._improved_at > PATIENCE * size
        has_had_its_call = self.counts_calls and ITERATION_COST * self._iterations >= SHORT_CALL * size
        if self._iterations % (CHECKPOINT_INTERVAL * math.ceil(size / STOPS_A_CHECKPOINT)) == 1:
            self._offer_best()
        if self._iterations % CHECKPOINT_INTERVAL == 1:
            self.run.checkpoint()
        return has_stalled or has_had_its_call or not self.run.allowance(1)

    def _solution(self, plan: FleetPlan) -> Any:
        """A random one where the plan uses more vehicles than there are, which PyVRP cannot hold."""
        data = self.data
        used = np.bincount(data.vehicles.type[plan.vehicles], minlength=len(data.available))
        if (used > data.available).any():
            return self.pyvrp.Solution.make_random(self.problem, self.rng)
        routes = [self.pyvrp.Route(self.problem, stops.tolist(), vehicle) for vehicle, stops in plan.routes()]
        return self.pyvrp.Solution(self.problem, routes)

    @staticmethod
    def _plan(solution: Any) -> FleetPlan:
        return FleetPlan.of(
            Route(route.vehicle_type(), np.array([visit.idx for visit in route if visit.is_client()]))
            for route in solution.routes()
        )
