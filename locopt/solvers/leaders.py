"""Who guides each particle."""

from __future__ import annotations

import math
from abc import abstractmethod
from typing import Annotated

import numpy as np
from pydantic import BeforeValidator, SerializeAsAny

from locopt.core.errors import InputError
from locopt.core.front import crowding
from locopt.core.model import Model
from locopt.core.options import Count, Options, Share, by_kind
from locopt.core.scores import COSTS, Array
from locopt.core.text import Text
from locopt.solvers.flock import Flock


class Leaders(Options):
    kind: str

    @abstractmethod
    def guides(self, flock: Flock) -> Array:
        """A guiding position for each particle."""

    @abstractmethod
    def describe(self) -> Text: ...

    def check(self, model: Model, particles: int) -> None:
        """Refuse a model or a swarm that these leaders do not suit."""


def best_of(neighbours: Array, flock: Flock) -> Array:
    """For each row of particle numbers, the best position that any of them remembers."""
    return flock.best[neighbours[np.arange(len(flock)), flock.rank[neighbours].argmin(axis=1)]]


def around(offsets: Array | list[int], flock: Flock) -> Array:
    return (np.arange(len(flock))[:, None] + offsets) % len(flock)


class Global(Leaders):
    kind: str = "global"

    def guides(self, flock: Flock) -> Array:
        return flock.best[flock.leader][None].repeat(len(flock), axis=0)

    def describe(self) -> Text:
        return Text("the global best (GPSO)", "全局最优（GPSO）")


class Ring(Leaders):
    kind: str = "ring"
    radius: Count = 1

    def guides(self, flock: Flock) -> Array:
        reach = min(self.radius, len(flock))
        return best_of(around(np.arange(-reach, reach + 1), flock), flock)

    def describe(self) -> Text:
        return Text("the best within {} on a ring (LPSO)", "半径为 {} 的环形邻域最优（LPSO）").format(
            self.radius
        )


class Grid(Leaders):
    """The von Neumann neighbourhood, on a torus wound as a helix so that any swarm size fits."""

    kind: str = "grid"

    def guides(self, flock: Flock) -> Array:
        width = math.isqrt(len(flock))
        return best_of(around([-width, -1, 0, 1, width], flock), flock)

    def describe(self) -> Text:
        return Text("the best of four neighbours on a von Neumann grid", "冯·诺依曼网格邻域最优")


class Switch(Leaders):
    """A ring to explore, then the global best from the share `at` of the run."""

    kind: str = "switch"
    at: Share = 0.5

    def guides(self, flock: Flock) -> Array:
        return (Ring() if flock.run.progress < self.at else Global()).guides(flock)

    def describe(self) -> Text:
        return Text(
            "a ring until {:.0%} of the run, then the global best",
            "前 {:.0%} 的进程取环形邻域最优，其后取全局最优",
        ).format(self.at)


class Islands(Leaders):
    """Sub-swarms. At each exchange, every island's worst particle takes the best of the island before."""

    kind: str = "islands"
    count: Count = 4
    every: Count = 20

    def check(self, model: Model, particles: int) -> None:
        if 2 * self.count > particles:
            raise InputError(f"leaders.count: {self.count} islands need at least {2 * self.count} particles.")

    def guides(self, flock: Flock) -> Array:
        islands = np.array_split(np.arange(len(flock)), self.count)
        if flock.run.iteration % self.every == 0:
            senders = np.roll([island[flock.rank[island].argmin()] for island in islands], 1)
            worst = [island[flock.rank[island].argmax()] for island in islands]
            for memory in (flock.best, flock.best_scores, flock.rank):
                memory[worst] = memory[senders]
        heads = [island[flock.rank[island].argmin()] for island in islands]
        return flock.best[np.repeat(heads, [len(island) for island in islands])]

    def describe(self) -> Text:
        return Text(
            "the best of each of {} sub-swarms, which exchange every {} iterations",
            "{} 个子群各自的最优，每 {} 代迁移一次",
        ).format(self.count, self.every)


class Peers(Leaders):
    """Another particle's best, drawn anew each time. It keeps a swarm of local optima varied."""

    kind: str = "peers"

    def guides(self, flock: Flock) -> Array:
        return flock.best[np.roll(np.arange(len(flock)), flock.run.rng.integers(1, max(len(flock), 2)))]

    def describe(self) -> Text:
        return Text("the best position of a random other particle", "随机选取的另一粒子的个体最优")


class Pareto(Leaders):
    """The less crowded of two random members of the archive (Nebro et al., 2009)."""

    kind: str = "archive"

    def check(self, model: Model, particles: int) -> None:
        if not model.front_size:
            raise InputError("leaders: 'archive' needs several objectives.")

    def guides(self, flock: Flock) -> Array:
        archive = flock.run.archive
        if not len(archive.points):
            return Global().guides(flock)
        room = crowding(archive.scores[:, COSTS])
        first, second = flock.run.rng.integers(len(room), size=(2, len(flock)))
        return archive.points[np.where(room[first] >= room[second], first, second)]

    def describe(self) -> Text:
        return Text(
            "an uncrowded member of the Pareto archive (MOPSO)", "外部档案中拥挤度较小的非支配解（MOPSO）"
        )


LEADERS: dict[str, type[Options]] = {
    "global": Global,
    "ring": Ring,
    "grid": Grid,
    "switch": Switch,
    "islands": Islands,
    "peers": Peers,
    "archive": Pareto,
}
AnyLeaders = Annotated[SerializeAsAny[Leaders], BeforeValidator(lambda given: by_kind(LEADERS, given))]
