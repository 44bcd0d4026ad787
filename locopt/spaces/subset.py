"""Subsets of some items, as rows of 0 and 1."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.random import Generator

from locopt.core.scores import Array
from locopt.core.space import Move, Pulls, Space
from locopt.core.text import Math, Text

BINARY = (
    Math(r"v_i \leftarrow w v_i + c_1 r_1 (b_i - x_i) + c_2 r_2 (g_i - x_i)"),
    Text(
        "A position x has 1 for each chosen item and 0 for the others. With b its best and g its guide, the "
        "items with the greatest x + v are chosen next, and now and then one is exchanged at random.",
        "位置 x 为 0-1 向量，取 1 表示选中该项；b 为个体最优，g 为引导位置。按下式更新速度后，"
        "选取 x + v 最大的若干项作为新位置，并以一定概率随机交换一项。",
    ),
)
MOVES = {
    "binary": Move(Text("velocities on 0-1 vectors", "0-1 向量上的速度更新"), (BINARY,)),
    "blend": Move(Text("taking over some of the guide's choices", "吸收引导解的部分选点"), options=()),
}
RESTLESS = 0.5  # the chance of one random exchange, without which equal subsets could never move again


@dataclass(frozen=True, eq=False, kw_only=True)
class Subset(Space):
    """The `fixed` items are always in. Of the others `count` are, or any number where it is None."""

    fixed: Array
    count: int | None = None
    density: float = 0.5  # where any number may be in, the share that a first subset holds at most
    move: str = "binary"
    moves = MOVES

    @property
    def size(self) -> int:
        return len(self.fixed)

    @cached_property
    def _free(self) -> Array:
        return np.flatnonzero(~self.fixed)

    def _chosen(self, keys: Array) -> Array:
        """The items with the greatest keys, or those with a key over a half."""
        points, keys = np.tile(self.fixed, (len(keys), 1)).astype(float), keys[:, self._free]
        if self.count is None:
            points[:, self._free] = keys > 0.5
        elif self.count:
            greatest = np.argpartition(-keys, self.count - 1, axis=1)[:, : self.count]
            np.put_along_axis(points, self._free[greatest], 1, axis=1)
        return points

    def place(self, unit: Array) -> Array:
        return self._chosen(unit - 0.5 + self.density * (unit.sum(axis=1, keepdims=True) % 1))

    def launch(self, count: int, rng: Generator) -> Array:
        return rng.uniform(-0.5, 0.5, (count, self.size))

    def fly(
        self, position: Array, velocity: Array, best: Array, guide: Array, pulls: Pulls, rng: Generator
    ) -> tuple[Array, Array]:
        if self.move == "blend":
            moved = self.cross(best, guide, rng)
            restless = (moved == best).all(axis=1) | (moved == guide).all(axis=1)
        else:
            own, lead = rng.random((2, *position.shape))
            velocity = pulls.inertia * velocity + pulls.cognitive * own * (best - position)
            velocity = (velocity + pulls.social * lead * (guide - position)).clip(-2, 2)
            moved, restless = self._chosen(position + velocity), rng.random(len(position)) < RESTLESS
        moved[restless] = self.mutate(moved[restless], rng)
        return moved, velocity

    def mutate(self, points: Array, rng: Generator, reach: float = 1.0) -> Array:
        """One item leaves and one enters. Where the number is free, perhaps only one of the two happens."""
        points = points.copy()
        for point, (first, second, which) in zip(points, rng.random((len(points), 3)), strict=True):
            inside, outside = self._free[point[self._free] > 0], np.flatnonzero(point == 0)
            both = bool(len(inside) and len(outside))
            if both if self.count is not None else len(inside) and which < 0.75:
                point[inside[int(first * len(inside))]] = 0
            if both if self.count is not None else len(outside) and which > 0.25:
                point[outside[int(second * len(outside))]] = 1
        return points

    def cross(self, mothers: Array, fathers: Array, rng: Generator) -> Array:
        """What both parents hold stays, and the rest is drawn from what either holds."""
        return self._chosen((mothers + fathers) / 2 + rng.uniform(-0.25, 0.25, mothers.shape))

    def diversity(self, points: Array) -> float:
        shares = points[:, self._free].mean(axis=0)
        usual = shares.mean() if len(shares) else 0
        spread = (shares * (1 - shares)).mean() * len(points) / (len(points) - 1) if 0 < usual < 1 else 0
        return float(spread and spread / (usual * (1 - usual)))
