"""Sets of points in a plane, where the order of the points means nothing."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.random import Generator
from scipy.optimize import linear_sum_assignment
from scipy.spatial.distance import cdist

from locopt.core.scores import Array
from locopt.core.space import Pulls
from locopt.spaces.box import Box

Symmetry = Literal["match", "sort", "none"]


def sorting(points: Array) -> Array:
    """For each row of x, y pairs, the order of its pairs by x and then y."""
    return np.lexsort((points[:, 1::2], points[:, 0::2]))


def matching(points: Array, guides: Array) -> Array:
    """For each row, the order of its pairs that lies closest to the guide's pairs."""
    orders = [
        linear_sum_assignment(cdist(guide.reshape(-1, 2), row.reshape(-1, 2), "sqeuclidean"))[1]
        for row, guide in zip(points, guides, strict=True)
    ]
    return np.array(orders).reshape(len(points), -1)


def reordered(points: Array, order: Array) -> Array:
    pairs = points.reshape(*order.shape, 2)
    return np.take_along_axis(pairs, order[..., None], axis=1).reshape(points.shape)


@dataclass(frozen=True, eq=False, kw_only=True)
class PointSet(Box):
    """p points as a vector of 2p numbers. All p! orders are one plan, and `symmetry` says how to cope."""

    symmetry: Symmetry = "match"
    moves = {name: move._replace(options=(*move.options, "symmetry")) for name, move in Box.moves.items()}

    def place(self, unit: Array) -> Array:
        points = super().place(unit)
        return reordered(points, sorting(points))

    def fly(
        self, position: Array, velocity: Array, best: Array, guide: Array, pulls: Pulls, rng: Generator
    ) -> tuple[Array, Array]:
        if self.symmetry == "sort":
            order = sorting(position)
            best, guide = reordered(best, sorting(best)), reordered(guide, sorting(guide))
        elif self.symmetry == "match":
            order = matching(position, guide)
            best = reordered(best, matching(best, guide))
        if self.symmetry != "none":
            position, velocity = reordered(position, order), reordered(velocity, order)
        return super().fly(position, velocity, best, guide, pulls, rng)

    def mutate(self, points: Array, rng: Generator, reach: float = 1.0) -> Array:
        """Move one point of each set: mostly a short way, and sometimes anywhere."""
        pairs = points.reshape(len(points), -1, 2).copy()
        chance = rng.random((len(points), 4))
        chosen = np.arange(len(points)), (chance[:, 0] * pairs.shape[1]).astype(int)
        step = 0.1 * max(reach, 0.01) * self.span[:2] * rng.standard_normal((len(points), 2))
        anywhere = self.low[:2] + chance[:, 2:] * self.span[:2]
        pairs[chosen] = np.where(chance[:, 1:2] < 0.2, anywhere, pairs[chosen] + step)
        return self.clip(pairs.reshape(points.shape))

    def cross(self, mothers: Array, fathers: Array, rng: Generator) -> Array:
        """The mother's points on one side of a random line, and the father's on the other."""
        count = self.size // 2
        angle = rng.uniform(0, 2 * np.pi, (len(mothers), 1))
        mothers, fathers = (
            reordered(rows, np.argsort(rows[:, 0::2] * np.cos(angle) + rows[:, 1::2] * np.sin(angle)))
            for rows in (mothers, fathers)
        )
        cut = rng.integers(1, max(count, 2), (len(mothers), 1))
        return np.where(np.arange(self.size) < 2 * cut, mothers, fathers)

    def diversity(self, points: Array) -> float:
        # Sorting each axis on its own makes the measure blind to the order of the points.
        axes = np.sort(points.reshape(len(points), -1, 2), axis=1).reshape(points.shape)
        return super().diversity(axes) * (self.size / 2) ** 0.5
