"""Steps that keep a swarm from settling too early."""

from __future__ import annotations

from typing import Literal

import numpy as np

from locopt.core.model import Model
from locopt.core.options import Count, Positive, Share
from locopt.core.run import Run
from locopt.core.text import Text
from locopt.solvers.flock import Flock
from locopt.solvers.polish import Act, Step, box_of
from locopt.solvers.starts import logistic


class Noise(Step):
    """Gaussian noise on the velocities, as a share of each range that fades over the run."""

    kind: str = "noise"
    size: Positive = 0.02
    before_costing = True

    def check(self, model: Model) -> None:
        box_of(model, self.kind)

    def start(self, run: Run) -> Act:
        box = box_of(run.model, self.kind)

        def act(flock: Flock) -> None:
            noise = self.size * (1 - run.progress) * box.span * run.rng.standard_normal(flock.position.shape)
            flock.position, flock.velocity = box.clip(flock.position + noise), flock.velocity + noise

        return act

    def describe(self, model: Model) -> Text:
        return Text(
            "Add fading noise of {:g} of each range to the velocities",
            "对速度施加幅度为取值范围 {:g} 倍且逐渐衰减的高斯扰动",
        ).format(self.size)


class Mutation(Step):
    """With some `chance`, one of a particle's variables is reset at random, or it takes a `near` step."""

    kind: str = "mutation"
    chance: Share = 0.1
    style: Literal["reset", "near"] = "reset"
    before_costing = True

    def start(self, run: Run) -> Act:
        def act(flock: Flock) -> None:
            chosen = np.flatnonzero(run.rng.random(len(flock)) < self.chance)
            if len(chosen):
                change = flock.space.reset if self.style == "reset" else flock.space.mutate
                flock.position[chosen] = change(flock.position[chosen], run.rng)

        return act

    def describe(self, model: Model) -> Text:
        how = Text("a random reset", "随机重置") if self.style == "reset" else Text("a nearby step", "邻域")
        return Text(
            "Mutate each particle with the chance {:g}, by {}", "以概率 {:g} 对粒子执行{}变异"
        ).format(self.chance, how)


class Chaos(Step):
    """The worst particles try points round the best, laid out by the logistic map in a shrinking radius."""

    kind: str = "chaos"
    count: Count = 3
    radius: Positive = 0.1

    def check(self, model: Model) -> None:
        box_of(model, self.kind)

    def start(self, run: Run) -> Act:
        box = box_of(run.model, self.kind)
        orbit = run.rng.random((self.count, box.size))

        def act(flock: Flock) -> None:
            orbit[:] = logistic(orbit)
            worst = flock.rank.argsort()[::-1][: min(self.count, len(flock) - 1)]
            offsets = self.radius * (1 - run.progress) ** 2 * box.span * (2 * orbit[: len(worst)] - 1)
            flock.put(worst, box.clip(flock.best[flock.leader] + offsets))

        return act

    def describe(self, model: Model) -> Text:
        return Text(
            "Send the {} worst particles to chaotic points near the best",
            "在全局最优附近作混沌扰动，替换最差的 {} 个粒子",
        ).format(self.count)


class Respawn(Step):
    """Particles start afresh when `stale` for so many iterations, or all when the `diversity` is below this.

    The best particle is spared.
    """

    kind: str = "respawn"
    stale: Count = 30
    diversity: Share = 0.0

    def start(self, run: Run) -> Act:
        ages, before = np.zeros(1, int), np.zeros(1)

        def act(flock: Flock) -> None:
            nonlocal ages, before
            ages = np.where((flock.best_scores == before).all(axis=1), ages + 1, 0)
            due = (ages >= self.stale) | (
                self.diversity > 0 and flock.space.diversity(flock.position) < self.diversity
            )
            due[flock.leader] = False
            if due.any():
                flock.put(np.flatnonzero(due), flock.space.sample(due.sum(), run.rng), forget=True)
            ages[due], before = 0, flock.best_scores.copy()

        return act

    def describe(self, model: Model) -> Text:
        stale = Text(
            "Respawn particles that have not improved for {} iterations", "重新初始化连续 {} 代未改进的粒子"
        ).format(self.stale)
        crowded = Text(
            "{}, and all but the best when diversity is below {:g}",
            "{}；多样性低于 {:g} 时重置最优粒子以外的全部粒子",
        )
        return crowded.format(stale, self.diversity) if self.diversity else stale


class Restart(Step):
    """The whole swarm starts afresh once its best has stood for `stall` iterations. The run keeps that best."""

    kind: str = "restart"
    stall: Count = 50

    def start(self, run: Run) -> Act:
        age, record = 0, np.zeros(1)

        def act(flock: Flock) -> None:
            nonlocal age, record
            age = (
                age + 1 if np.allclose(flock.best_scores[flock.leader], record, rtol=1e-9, atol=1e-12) else 0
            )
            record = flock.best_scores[flock.leader].copy()
            if age >= self.stall:
                age = 0
                flock.put(np.arange(len(flock)), flock.space.sample(len(flock), run.rng), forget=True)

        return act

    def describe(self, model: Model) -> Text:
        return Text(
            "Restart the swarm after {} iterations without improvement", "若连续 {} 代无改进，则重启整个种群"
        ).format(self.stall)
