"""Driving the compiled search: how long each annealing is, how it cools, and the removal of vehicles."""

from __future__ import annotations

import math

import numpy as np

from locopt.core.run import Run
from locopt.core.scores import COST, TIE, VIOLATION, Array, beats
from locopt.engines.annealing import Cooling
from locopt.problems.fleet.data.instance import FEWEST, LONGEST, Instance
from locopt.problems.fleet.engines.route_search import SHORT_CALL, RouteSearch
from locopt.problems.fleet.engines.sisr.annealing import anneal
from locopt.problems.fleet.engines.sisr.geometry import Geometry
from locopt.problems.fleet.engines.sisr.objective import Best, Penalties
from locopt.problems.fleet.engines.sisr.routes import Routes, update
from locopt.problems.fleet.evaluator import FleetPlan
from locopt.problems.fleet.features.catalogue import excess_units
from locopt.problems.fleet.features.depots import chooses_depots
from locopt.routing.data import within
from locopt.routing.features.capacity import fewest_vehicles

COOLING = Cooling(initial=0.5, final=0.02)  # in mean legs of the plan
LONGEST_MEAN_LEG = 3.0  # usual legs; a random start must not set the temperature
HOTTER_FOR_LONGEST = 9.0  # as the longest route counts many times in the cost
SHORT_TURN_COOLED = 0.5  # the part of the cooling that a short turn skips, so that it spares a good start

LONG_CALL = 1200  # steps for each stop, in the first long annealing; the second has twice as many, and so on
# Siting is location-routing: the search also chooses the depots.
SITING_OPENING = 0.7  # the share of the budget in which many sets of depots are tried
SITING_SHARE = 0.1  # of what is left of the budget, for one of those

# Under `fewest`, the shares of a call for a first feasible plan, and for each try with one vehicle less.
FIRST_PLAN_SHARE = 0.05
REMOVAL_SHARE = 0.5

# A slice is the steps at one temperature. Its work, steps × (stops + overhead), takes about 20 ms.
SLICE_WORK = 500_000
STEP_OVERHEAD = 50
FEWEST_SLICES = 20  # in one cooling
STEPS_BETWEEN_OFFERS = 10  # for each stop, which leaves the evaluator a small share of the time


class RuinAndRecreate(RouteSearch):
    """One annealing a call, or several under `fewest`. A step is charged as one evaluation."""

    def __init__(self, instance: Instance, run: Run) -> None:
        super().__init__(instance, run)
        data = instance.data
        self.geometry = Geometry.of(data)
        self.routes = Routes.empty(data)
        self.best = Best.none(self.routes)
        self.excess_units = excess_units(instance)
        self.penalties = Penalties.initial(data, self.excess_units)
        self.allowed = np.arange(len(data.vehicles))
        self.is_siting = chooses_depots(data)
        self.slice = SLICE_WORK // (data.stop_count + STEP_OVERHEAD)
        self._offered = self.best.score.copy()
        self._opening_iterations = 0

    def improve(self, plan: FleetPlan) -> None:
        self.allowed = self._vehicles_allowed(plan)
        self.best.score[:] = math.inf
        self._offered[:] = math.inf
        steps = self._steps()
        is_exploring = self.is_siting and self.run.progress < SITING_OPENING and not self.has_short_turn
        self.load(plan, most_routes=len(self.routes.summary))
        try:
            if self.data.objective == FEWEST:
                self._remove_vehicles(steps)
            self._cool(steps, share=SITING_SHARE if is_exploring else 1.0)
        finally:  # a limit, the callback or Ctrl-C can end the run between two offers
            self._offer_best()

    def _steps(self) -> float:
        """The length of this call's annealing, unless the budget or the turn ends it sooner."""
        size = self.data.stop_count
        iteration = self.run.iteration
        if self.counts_calls:
            return SHORT_CALL * size
        if self.is_siting:
            return SHORT_CALL * size * (1 + iteration)
        if self.has_short_turn:
            self._opening_iterations = iteration + 1
            return LONG_CALL * size
        return LONG_CALL * size * max(1 + iteration - self._opening_iterations, 1)

    def _vehicles_allowed(self, plan: FleetPlan) -> Array:
        """Those at the depots that the plan opens or that cost nothing, and at more if these lack room."""
        data = self.data
        is_open = data.nodes.cost == 0
        is_open[data.vehicles.depot[plan.vehicles]] = True
        if not self.is_siting or not len(plan.stops):
            is_open[:] = True
        depots_open = is_open[data.stop_count :]
        capacity = data.depots.capacity
        load = data.required_load
        for depot in self.run.rng.permutation(len(depots_open)):
            if within(load, capacity[depots_open].sum()):
                break
            depots_open[depot] = True
        return np.flatnonzero(is_open[data.vehicles.depot])

    def load(self, plan: FleetPlan, most_routes: int) -> None:
        """Start from a plan. Routes for which there is no vehicle are broken up, the lightest first."""
        data = self.data
        routes = self.routes
        routes.clear(most_routes)
        loads = data.nodes.load
        types = data.vehicles.type
        row = 0
        for vehicle, stops in sorted(plan.routes(), key=lambda route: -loads[route.stops].sum()):
            if row < most_routes and routes.used[types[vehicle]] < data.available[types[vehicle]]:
                routes.stops[row, : len(stops)] = stops
                update(data, routes, row, len(stops), vehicle, 0)
                row += 1
        absent = np.flatnonzero((routes.route_of < 0) & data.required)
        routes.absent[: len(absent)] = absent
        routes.counts.absent = len(absent)
        self.penalties = Penalties.initial(data, self.excess_units)

    def _remove_vehicles(self, steps: float) -> None:
        """Allow one route less for as long as the stops still fit, and leave the best plan loaded."""
        self._cool(FIRST_PLAN_SHARE * steps, share=FIRST_PLAN_SHARE)
        while self.score[VIOLATION] == 0 and self.score[COST] > fewest_vehicles(self.data):
            fewer = int(self.score[COST]) - 1
            self.load(self.plan, most_routes=fewer)
            self._cool(steps, share=REMOVAL_SHARE, until_feasible=True)
            if self.score[COST] > fewer:
                break
        is_feasible = self.score[VIOLATION] == 0
        self.load(self.plan, most_routes=int(self.score[COST]) if is_feasible else len(self.routes.summary))

    def _cool(self, steps: float, share: float, until_feasible: bool = False) -> None:
        """Cool over so many steps, or over a share of what is left of the turn if that ends sooner."""
        run = self.run
        began = run.progress
        span = share * (run.turn_end - began)
        if span <= 0 or (self.counts_calls and not self.has_short_turn):
            span = math.inf
        steps = min(steps, span * (run.horizon.evaluations or math.inf))
        slice_steps = min(self.slice, math.ceil(steps / FEWEST_SLICES))
        skipped = self._cooling_skipped()

        done = 0
        offer_due = 0
        elapsed = 0.0
        while elapsed < 1 and (count := int(run.allowance(min(slice_steps, math.ceil(steps - done))))):
            temperature = self._temperature(skipped + (1 - skipped) * elapsed)
            self.anneal(temperature, done, count)
            run.charge(count)
            done += count
            elapsed = max(done / steps, (run.progress - began) / span)
            if until_feasible and self._best_fits():
                break
            if done >= offer_due:
                offer_due = done + STEPS_BETWEEN_OFFERS * self.data.stop_count
                self._offer_best()
            run.checkpoint()
        self._offer_best()

    def anneal(self, temperature: float, done: int, count: int) -> None:
        """`count` more steps at one temperature."""
        anneal(
            self.data,
            self.geometry,
            self.routes,
            self.penalties,
            self.best,
            self.allowed,
            temperature,
            (done, done + count),
            self.run.rng,
        )

    def _cooling_skipped(self) -> float:
        """How far down the cooling a call begins. Short calls cool once more over the whole run."""
        if self.counts_calls:
            return self.run.progress
        return SHORT_TURN_COOLED if self.has_short_turn and not self.is_siting else 0.0

    def _temperature(self, progress: float) -> float:
        routes = self.routes
        distance = min(routes.summary["distance"].sum(), self.best.score[TIE])
        mean_leg = distance / (self.data.stop_count + routes.used.sum())
        unit = min(mean_leg, LONGEST_MEAN_LEG * self.data.usual_leg)
        if self.data.objective == LONGEST:
            unit *= HOTTER_FOR_LONGEST
        return float(unit * COOLING.temperature(progress))

    def _best_fits(self) -> bool:
        """Under `fewest`, whether the best plan is feasible with no more routes than are now allowed."""
        score = self.best.score
        return bool(score[VIOLATION] == 0 and score[COST] <= self.routes.counts[0].most_routes)

    def _offer_best(self) -> None:
        if beats(self.best.score, self._offered):
            self._offered[:] = self.best.score
            self.found(self.best.plan())
