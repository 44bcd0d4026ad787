"""A portfolio of local searches, for a function of which nothing is known."""

from __future__ import annotations

import math

from locopt.core.run import Run
from locopt.core.scores import Array
from locopt.problems.function.data.instance import Instance
from locopt.problems.function.engines.cma import cma_search
from locopt.problems.function.engines.coordinates import coordinate_search
from locopt.problems.function.engines.gradient import gradient_descent

CHEAP_SHARE = 0.3  # what the cheap searches may spend, as a share of what CMA-ES has
CHEAP_SURCHARGE = 200  # evaluations, so that descents which end at once do not keep the turn
SWEEPS = 3  # of coordinate search, in the first turn
STEPS_AFTER_SWEEP = 20
WIDE_SIGMA = 0.2
FINE_SIGMA = 1e-5
FINE_EVALUATIONS = 100  # for each variable
CONVERGENCE_EVALUATIONS = 400  # for each variable, that CMA-ES needs with its usual population
MOST_FIRST_FACTOR = 5
MOST_FACTOR = 100


class Portfolio:
    """Takes turns between cheap searches that suit smooth or separable functions, and CMA-ES.

    The population of CMA-ES doubles at each of its turns, as in IPOP-CMA-ES (Auger and Hansen, 2005).
    """

    def __init__(self, instance: Instance, run: Run) -> None:
        self.instance = instance
        self.run = run
        self.spent_on_cheap = 0
        self.spent_on_cma = 0
        # A large population sees through ripples, but needs a budget that lets it converge.
        points = (run.horizon.evaluations or math.inf) / instance.repeats
        affordable = points / (CONVERGENCE_EVALUATIONS * run.space.size)
        self.population_factor = min(max(affordable, 1), MOST_FIRST_FACTOR)

    def __call__(self, start: Array) -> Array:
        before = self.run.evaluations
        is_noisy = self.instance.repeats > 1
        if is_noisy or self.spent_on_cheap > CHEAP_SHARE * self.spent_on_cma:
            point = cma_search(self.run, start, WIDE_SIGMA, self.population_factor)
            self.population_factor = min(2 * self.population_factor, MOST_FACTOR)
            self.spent_on_cma += self.run.evaluations - before
            return point
        point = gradient_descent(self.instance, self.run, start)
        if not self.spent_on_cheap:
            point = self._thorough(point)
        self.spent_on_cheap += self.run.evaluations - before + CHEAP_SURCHARGE
        return point

    def _thorough(self, point: Array) -> Array:
        for _ in range(SWEEPS):
            scanned = coordinate_search(self.run, point)
            if scanned is point:
                break
            point = gradient_descent(self.instance, self.run, scanned, steps=STEPS_AFTER_SWEEP)
        # This finishes what a kink or rounding hides from a gradient.
        return cma_search(self.run, point, FINE_SIGMA, most_evaluations=FINE_EVALUATIONS * len(point))
