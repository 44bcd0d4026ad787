"""Steps against premature convergence."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal, cast

import numpy as np

from locopt.core.options import Count, Positive, Share
from locopt.core.run import Run
from locopt.core.scores import Array
from locopt.core.swarm import Swarm
from locopt.core.text import Text
from locopt.solvers.starts import logistic
from locopt.solvers.steps.step import Step
from locopt.solvers.wording import parts as wording
from locopt.spaces.box import Box


@dataclass
class Stagnation:
    """The scores that a step saw last, and for how many iterations they have stood."""

    scores: Array
    age: Array | int = 0


class Noise(Step):
    """Gaussian noise on the positions and velocities, as a share of each range that fades over the run."""

    kind: str = "noise"
    size: Positive = 0.02
    needs_real_variables = True

    def __call__(self, swarm: Swarm, run: Run) -> None:
        deviation = self.size * (1 - run.progress) * cast(Box, swarm.space).span
        noise = deviation * run.rng.standard_normal(swarm.position.shape)
        swarm.position = swarm.position + noise
        if swarm.velocity.size:  # some moves have none
            swarm.velocity = swarm.velocity + noise


class Mutation(Step):
    """With some `chance`, one of a particle's variables is reset at random, or it takes a `near` step."""

    kind: str = "mutation"
    chance: Share = 0.1
    style: Literal["reset", "near"] = "reset"

    def __call__(self, swarm: Swarm, run: Run) -> None:
        chosen = np.flatnonzero(run.rng.random(len(swarm)) < self.chance)
        if len(chosen):
            mutate = swarm.space.reset if self.style == "reset" else swarm.space.mutate
            swarm.position[chosen] = mutate(swarm.position[chosen], run.rng)

    def describe(self) -> Text:
        return wording.MUTATIONS[self.style].format(self.chance)


class Chaos(Step):
    """The worst particles try points round the best, laid out by the logistic map in a shrinking radius."""

    kind: str = "chaos"
    count: Count = 3
    radius: Positive = 0.1
    after_evaluation = True
    needs_real_variables = True

    def __call__(self, swarm: Swarm, run: Run) -> None:
        box = cast(Box, swarm.space)
        orbit = run.cached(id(self), lambda: run.rng.random((self.count, box.size)))
        orbit[:] = logistic(orbit)
        worst = swarm.rank.argsort()[::-1][: min(self.count, len(swarm) - 1)]
        radius = self.radius * (1 - run.progress) ** 2 * box.span
        offsets = radius * (2 * orbit[: len(worst)] - 1)
        swarm.relocate(worst, box.confine(swarm.global_best + offsets))


class Respawn(Step):
    """Particles start afresh when `stale` for so many iterations, or all when the `diversity` is below this.

    The best particle is spared.
    """

    kind: str = "respawn"
    stale: Count = 30
    diversity: Share = 0.0
    after_evaluation = True

    def __call__(self, swarm: Swarm, run: Run) -> None:
        stagnation = run.cached(id(self), lambda: Stagnation(scores=np.array(np.nan)))
        unchanged = (swarm.personal_best_scores == stagnation.scores).all(axis=1)
        age = np.where(unchanged, stagnation.age + 1, 0)
        crowded = self.diversity > 0 and swarm.space.diversity(swarm.position) < self.diversity
        due = (age >= self.stale) | crowded
        due[swarm.best_particle] = False
        if due.any():
            swarm.reinitialise(np.flatnonzero(due), swarm.space.sample(due.sum(), run.rng))
        stagnation.age = np.where(due, 0, age)
        stagnation.scores = swarm.personal_best_scores.copy()

    def describe(self) -> Text:
        stale = super().describe()
        return wording.RESPAWN_WHEN_CROWDED.format(stale, self.diversity) if self.diversity else stale


class Restart(Step):
    """The whole swarm starts afresh once its best has stood for `stall` iterations. The run keeps that best."""

    kind: str = "restart"
    stall: Count = 50
    after_evaluation = True

    def __call__(self, swarm: Swarm, run: Run) -> None:
        stagnation = run.cached(id(self), lambda: Stagnation(scores=np.array(np.nan)))
        best_score = swarm.personal_best_scores[swarm.best_particle].copy()
        unchanged = np.allclose(best_score, stagnation.scores, rtol=1e-9, atol=1e-12)
        stagnation.age = stagnation.age + 1 if unchanged else 0
        stagnation.scores = best_score
        if stagnation.age >= self.stall:
            stagnation.age = 0
            swarm.reinitialise(np.arange(len(swarm)), swarm.space.sample(len(swarm), run.rng))
