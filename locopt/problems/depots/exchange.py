"""A move that knows the towns: a particle takes over those districts in which its guide does better."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components
from scipy.spatial import KDTree

from locopt.core.run import Run
from locopt.core.scores import Array
from locopt.core.swarm import MoveDescription, Swarm
from locopt.core.text import Text
from locopt.geo.embedding import Shape

SAME = 0.1  # two depots count as one if they are closer than this share of a typical trip
DESCRIPTION = MoveDescription(
    Text("taking over the guide's better districts", "移植引导粒子的较优分区"),
    Text(
        "A particle has no velocity. It takes over those districts in which its guide does better.",
        "粒子没有速度，而是移植引导粒子中较优的分区。",
    ),
)


@dataclass(frozen=True, eq=False, kw_only=True)
class Exchange:
    """Partition crossover (Whitley, Hains and Howe, 2009), carried over from tours to depots."""

    shape: Shape
    towns: Array  # x, y, z and weight
    existing: Array

    def __call__(self, swarm: Swarm, run: Run) -> None:
        pairs = zip(swarm.position, swarm.neighbourhood_best, strict=True)
        swarm.position = np.array([self._exchanged(*pair) for pair in pairs])
        run.charge(2 * len(swarm))

    def _exchanged(self, own: Array, guide: Array) -> Array:
        """Where two plans differ in separate parts of the map, each part can come from either."""
        count, weight = len(own) // 2, self.towns[:, 3]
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
