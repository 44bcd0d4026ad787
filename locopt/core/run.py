"""The one mutable object of a search: its generator, counts, best point, bound and history."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

import numpy as np

from locopt.core.budget import Budget
from locopt.core.compiled import Clock
from locopt.core.errors import withdraw_proof
from locopt.core.front import Archive
from locopt.core.history import MOST_FRAMES, MOST_ROWS, Thinned
from locopt.core.model import Model
from locopt.core.scores import COST, VIOLATION, Array, beats, best_first
from locopt.core.text import Text

PROVED = 1e-6  # the largest gap that is called optimal

Callback = Callable[["Run"], Any]


class Stop(Exception):
    """A limit was reached. Raised from within `Run`, so it also ends a library's inner loop."""


def relative_gap(value: float, bound: float) -> float:
    return abs(value - bound) / (abs(value) or 1)


class Run:
    """A search in progress. A callback may read `iteration`, `evaluations`, `objective` and `point`."""

    def __init__(
        self,
        model: Model,
        budget: Budget,
        seed: int,
        callback: Callback | None = None,
        trace: bool = False,
        show: Callback | None = None,
    ) -> None:
        self.model, self.budget, self.callback = model, budget, callback
        self.show = show  # called with each row of history, also within an iteration
        self.horizon = budget  # what schedules measure their progress against
        self.rng = np.random.default_rng(seed)
        self.clock = Clock()
        self.evaluations, self.iteration, self.improved_at = model.spent, 0, 0
        self.point: Array = np.empty(0)
        self.score: Array = np.full(3, np.inf)
        self.archive = Archive(model.front_size)
        self.bound = -math.inf  # on the cost
        self.proof: Text | None = None
        self.proof_failed = False
        self.penalty = math.nan
        self.memo: dict[str, Any] = {}  # what a kind works out once a run, and shares among its parts
        self.swarm: Array = np.empty((0, 0))
        self.rows, self.frames = Thinned(MOST_ROWS), Thinned(MOST_FRAMES) if trace else None
        self._swarm_scores: Array = np.empty((0, 3))

    @property
    def feasible(self) -> bool:
        return bool(self.score[VIOLATION] == 0)

    @property
    def cost(self) -> float:
        """The least cost of a valid plan so far."""
        return float(self.score[COST]) if self.feasible else math.inf

    @property
    def objective(self) -> float:
        """The best objective of a valid plan so far, or NaN."""
        return self.model.sense * self.cost if self.feasible else math.nan

    @property
    def stalled(self) -> int:
        """Iterations since the last improvement."""
        return self.iteration - self.improved_at

    @property
    def progress(self) -> float:
        """The share of the budget that is spent, by the limit nearest its end."""
        horizon = self.horizon
        spent = max(
            self.iteration / (horizon.iterations or math.inf),
            self.evaluations / (horizon.evaluations or math.inf),
            self.clock() / horizon.seconds if horizon.seconds else 0,
        )
        return min(spent, 1.0)

    @property
    def seconds_left(self) -> float:
        return max((self.budget.seconds or math.inf) - self.clock(), 0.0)

    @property
    def evaluations_left(self) -> float:
        # A noisy objective keeps one point's calls back, to measure the answer afresh.
        reserve = self.model.repeats if self.model.repeats > 1 else 0
        return (self.budget.evaluations or math.inf) - reserve - self.evaluations

    def allowance(self, wanted: float) -> float:
        """The evaluations that a local search may spend now, keeping one to cost its answer."""
        return max(min(wanted, self.evaluations_left - 1), 0) if self.seconds_left else 0

    def charge(self, evaluations: float) -> None:
        """Count the work of a compiled search."""
        if evaluations:
            self.evaluations += int(max(min(math.ceil(evaluations), self.evaluations_left - 1), 0))

    def evaluate(self, points: Array) -> Array:
        """Score points and remember the best. Raises Stop once a limit is reached."""
        repeats = self.model.repeats
        affordable = points[: int(min(len(points), self.evaluations_left / repeats))]
        if len(affordable):
            scores = self.model.evaluate(affordable)
            self.evaluations += repeats * len(affordable)
            self.offer(affordable, scores)
        if self.evaluations_left < repeats:
            raise Stop("evaluations")
        self.note()
        return scores

    def note(self) -> None:
        """Raise Stop if the search is over, and record the first points and the steps of a long local search."""
        self.check()
        if not self.rows or (self.evaluations > 1.2 * self.rows[-1][1] + 200 and self.rows.stride == 1):
            self.record()

    def offer(self, points: Array, scores: Array) -> None:
        """Remember the best of some scored points."""
        first = best_first(scores)[0]
        improved = not len(self.point) or beats(scores[first], self.score)
        if improved:
            self.point, self.score = points[first].copy(), scores[first].copy()
        if self.archive.size:
            improved |= self.archive.add(points, scores)
        if improved:
            self.improved_at = self.iteration

    def prove(self, bound: float, method: Text) -> None:
        """Record that no valid plan costs less than `bound`.

        Rounding can lift a tight bound just past the known plan. Anything more is a false proof, after which
        no bound of this run is trusted.
        """
        if bound > self.cost + PROVED * (abs(self.cost) or 1):
            withdraw_proof(f"the bound {self.model.sense * bound:.10g}", method)
            self.bound = -math.inf
            self.proof = None
            self.proof_failed = True
        elif bound > self.bound and not self.proof_failed:
            self.bound = float(min(bound, self.cost))
            self.proof = method

    def within(self, gap: float) -> bool:
        """Whether the best plan is proved to be within `gap` of the optimum."""
        return self.feasible and self.cost - self.bound <= gap * (abs(self.cost) or 1)

    @property
    def settled(self) -> bool:
        """Whether a proof may stop, as its time is up or the gap is as small as was asked."""
        return not self.seconds_left or self.within(max(self.budget.gap or 0, PROVED / 2))

    def check(self) -> None:
        """Raise Stop if the time is up, or the plan is as good as was asked or as can be."""
        budget = self.budget
        if budget.target is not None and self.cost <= self.model.sense * budget.target:
            raise Stop("target")
        if self.proof and self.within(budget.gap or 0):
            raise Stop("gap")
        if budget.seconds and self.clock() >= budget.seconds:
            raise Stop("seconds")

    def end_iteration(self, points: Array, scores: Array) -> None:
        """Note the state of the population, then raise Stop if the search is over."""
        self.swarm, self._swarm_scores = points, scores
        if self.rows.wants(self.iteration):
            self.record()
        if self.frames is not None and self.frames.wants(self.iteration):
            self.frames.append((self.iteration, points.copy(), self.point))
        if self.callback and self.callback(self):
            raise Stop("callback")
        if self.iteration == self.budget.iterations:
            raise Stop("iterations")
        if self.budget.stall and self.stalled >= self.budget.stall:
            raise Stop("stall")
        self.iteration += 1

    def record(self) -> None:
        """Add the present state to the history."""
        mean = diversity = share = math.nan
        if len(self.swarm):
            costs = self._swarm_scores[self._swarm_scores[:, VIOLATION] == 0, COST]
            share = len(costs) / len(self.swarm)
            mean = self.model.sense * costs.sum() / len(costs) if len(costs) else math.nan
            diversity = self.model.space.diversity(self.swarm) if len(self.swarm) > 1 else math.nan
        counts = (self.iteration, self.evaluations, self.clock())
        self.rows.append((*counts, self.objective, mean, diversity, share, self.penalty))
        if self.show:
            self.show(self)

    @contextmanager
    def phase(self, budget: Budget) -> Iterator[None]:
        """A part of the run with a budget of its own."""
        outer = self.budget, self.horizon
        self.budget = self.horizon = budget
        try:
            with suppress(Stop):
                yield
        finally:
            self.budget, self.horizon = outer
