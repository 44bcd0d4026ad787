"""A move that knows the towns: a particle takes over those districts in which its guide does better."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from numpy.random import Generator
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components
from scipy.spatial import KDTree

from locopt.core.scores import Array
from locopt.core.space import Move, Pulls
from locopt.core.text import Text
from locopt.geo.embedding import Shape
from locopt.spaces.pointset import PointSet

SAME = 0.1  # two depots count as one if they are closer than this share of a typical trip
EXCHANGE = Move(Text("taking over the guide's better districts", "移植引导粒子的较优分区"), options=())


@dataclass(frozen=True, eq=False, kw_only=True)
class DepotSpace(PointSet):
    """Partition crossover (Whitley, Hains and Howe, 2009), carried over from tours to depots."""

    shape: Shape
    towns: Array  # x, y, z and weight
    existing: Array
    moves = PointSet.moves | {"districts": EXCHANGE}

    @property
    def price(self) -> float:
        return 2 if self.move == "districts" else 0

    def fly(
        self, position: Array, velocity: Array, best: Array, guide: Array, pulls: Pulls, rng: Generator
    ) -> tuple[Array, Array]:
        if self.move != "districts":
            return super().fly(position, velocity, best, guide, pulls, rng)
        return np.array([self._exchanged(*pair) for pair in zip(position, guide, strict=True)]), velocity

    def _exchanged(self, own: Array, guide: Array) -> Array:
        """Where two plans differ in separate parts of the map, each part can come from either."""
        count, weight = self.size // 2, self.towns[:, 3]
        pairs = np.r_[own, guide].reshape(-1, 2)
        sites = self.shape.embed(pairs)
        trees = [KDTree(np.r_[half, self.existing]) for half in (sites[:count], sites[count:])]
        norm = 1 if self.shape.manhattan else 2
        (trip, mine), (other_trip, theirs) = (tree.query(self.towns[:, :3], p=norm) for tree in trees)
        apart, twin = trees[1].query(sites[:count])
        shared = np.flatnonzero((apart < SAME * trip.mean()) & (twin < count))
        differs = np.ones(2 * count + 1, bool)  # the last entry stands for every existing depot
        differs[np.r_[shared, count + twin[shared], -1]] = False
        mine, theirs = np.where(mine < count, mine, -1), np.where(theirs < count, theirs + count, -1)
        linked = differs[mine] & differs[theirs]
        ends = np.r_[mine[linked], shared], np.r_[theirs[linked], count + twin[shared]]
        parts, part = connected_components(coo_array((np.ones(len(ends[0])), ends), (2 * count,) * 2), False)
        holder = np.where(differs[mine] | ~differs[theirs], mine, theirs)
        saving = np.bincount(part[holder], (holder >= 0) * weight * (trip - other_trip), parts)
        surplus = np.bincount(part, np.repeat([-1, 1], count), parts)
        taken = (surplus == 0) & (saving > 0)
        uneven = surplus != 0  # these keep the count only if all are taken
        taken |= uneven & (saving[uneven].sum() > 0)
        return pairs[taken[part] == np.repeat([False, True], count)].ravel()
