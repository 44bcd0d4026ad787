"""The problem as bare arrays, and the one judge of a plan."""

from __future__ import annotations

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

import numpy as np

from locopt.core.errors import InputError
from locopt.core.evaluator import Plan as BasePlan
from locopt.core.scores import Array
from locopt.core.stored import Integers, Numbers

Objective = Literal["total", "worst", "coverage", "fewest", "cost", "dispersion"]
HAIR = 1e-12  # a limit is met if only rounding takes a distance past it
SLACK = 1e-8  # the same for sums, some of which come from a linear program
UNBOUNDED = (
    "objective = 'dispersion' has no greatest value here: sites can be chosen with no link between any two, "
    "and so are infinitely far apart. Give the missing distances between the sites, or raise `count`."
)


class Plan(BasePlan):
    """The open sites, and rows of service: a `share` of a `place` is served by a `site`."""

    opened: Integers
    place: Integers
    site: Integers
    share: Numbers


def plan_of(opened: Array, place: Array, site: Array, share: Array) -> Plan:
    return Plan(opened=opened, place=place, site=site, share=share)


class Verdict(NamedTuple):
    """`total` charges a place that no site serves as if it were `far` away."""

    objective: float
    total: float
    worst: float
    covered: Array  # the share of each place
    faults: dict[str, float]  # how far each limit is broken


@dataclass(frozen=True, eq=False, kw_only=True)
class Terms:
    """`distance` has one row a site. `apart` holds those between sites, where a limit needs them.

    Both are infinite where there is no link.
    """

    distance: Array
    apart: Array
    weight: Array
    load: Array
    capacity: Array
    cost: Array
    fixed: Array
    objective: Objective
    count: int | None
    radius: float = math.inf
    share: float | None = None
    backup: int = 0
    split: bool = False
    min_spacing: float = 0.0
    spending: float = math.inf
    imbalance: float = math.inf

    @property
    def sense(self) -> int:
        return -1 if self.objective in ("coverage", "dispersion") else 1

    @property
    def reach(self) -> float:
        return self.radius * (1 + HAIR)

    @cached_property
    def far(self) -> float:
        """More than any distance that has a link."""
        return 2 * float(self.distance.max(where=np.isfinite(self.distance), initial=0)) or 1.0

    @cached_property
    def allocated(self) -> bool:
        """Whether places are shared out by choice, as opposed to going to the nearest site."""
        return bool(np.isfinite(self.capacity).any()) or self.imbalance < math.inf

    @property
    def optional(self) -> bool:
        """Whether a place that is not covered goes unserved."""
        return self.objective == "coverage" or (self.objective == "fewest" and self.share is not None)

    @property
    def strict(self) -> bool:
        """Whether every place must be covered."""
        return self.radius < math.inf and self.objective != "coverage" and self.share is None

    @cached_property
    def opening(self) -> Array:
        """What each site adds to the objective by being open."""
        return self.cost * (self.objective == "cost") + ~self.fixed * (self.objective == "fewest")

    @property
    def spare_weight(self) -> float:
        """The weight that may go uncovered under `share`."""
        return math.inf if self.share is None else (1 - self.share + SLACK) * self.weight.sum()

    def nearest(self, opened: Array) -> Plan:
        if not len(opened):
            return plan_of(opened, opened, opened, np.empty(0))
        distance = self.distance[opened]
        place = np.flatnonzero(np.isfinite(distance.min(axis=0)))
        return plan_of(opened, place, opened[distance.argmin(axis=0)[place]], np.ones(len(place)))

    def lacking(self, opened: Array) -> Array:
        """For each place, how many more open sites it needs within the radius."""
        return np.maximum(self.backup + 1 - (self.distance[opened] <= self.reach).sum(axis=0), 0)

    def gaps(self, opened: Array) -> Array:
        """The distance of each pair of open sites of which one is new."""
        first, second = (opened[side] for side in np.triu_indices(len(opened), 1))
        return self.apart[first, second][~(self.fixed[first] & self.fixed[second])]

    def loads(self, plan: Plan) -> Array:
        return np.bincount(plan.site, plan.share * self.load[plan.place], len(self.fixed))[plan.opened]

    def judge(self, plan: Plan) -> Verdict:
        size, new = len(self.weight), plan.opened[~self.fixed[plan.opened]]
        distance = self.distance[plan.site, plan.place]
        unserved = 1 - np.bincount(plan.place, plan.share, size)
        unserved *= unserved > 10 * SLACK
        total = float((self.weight[plan.place] * plan.share * distance).sum())
        total += self.far * float((self.weight * unserved).sum())
        covered = np.bincount(plan.place, plan.share * (distance <= self.reach), size)
        lacking = self.lacking(plan.opened) if self.backup else np.zeros(1)
        covered = covered * (lacking == 0)
        missed = float((self.weight * (1 - covered)).sum())
        gaps = self.gaps(plan.opened) if self.apart.size else np.empty(0)
        spent, worst = float(self.cost[new].sum()), float(distance.max(initial=0))
        faults = {
            "reach": 0 if self.optional and len(plan.opened) else unserved.sum(),
            "radius": plan.share[distance > self.reach].sum() + lacking.sum() if self.strict else 0,
            "share": max(missed - self.spare_weight, 0) / (self.weight.mean() or 1),
            "min_spacing": (gaps < self.min_spacing * (1 - HAIR)).sum(),
            "spending": max(spent - self.spending * (1 + HAIR), 0) / (self.cost.mean() or 1),
        }
        if self.allocated and len(plan.opened):
            loads, usual = self.loads(plan), self.load.mean() or 1
            faults["capacity"] = np.maximum(loads - self.capacity[plan.opened] * (1 + SLACK), 0).sum() / usual
            faults["imbalance"] = max(np.ptp(loads) - self.imbalance - SLACK * loads.max(), 0) / usual
        objective = {
            "total": total,
            "cost": total + spent,
            "worst": worst,
            "coverage": float((self.weight * covered).sum()),
            "fewest": len(new),
            "dispersion": gaps.min(initial=math.inf),
        }[self.objective]
        broken = {name: float(amount) for name, amount in faults.items() if amount}
        return Verdict(float(objective), total, worst, covered, broken)

    def score(self, plan: Plan) -> Array:
        """Ties go to the least total distance."""
        verdict = self.judge(plan)
        if math.isinf(verdict.objective) and self.objective == "dispersion":
            if not verdict.faults:
                raise InputError(UNBOUNDED)
            verdict = verdict._replace(objective=0.0)
        # Sums in another order differ by rounding, which must not decide a tie.
        cost = float(f"{self.sense * verdict.objective:.13g}")
        return np.array([sum(verdict.faults.values()), cost, verdict.total])
