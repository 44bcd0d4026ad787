"""Local search under capacities: sites are changed with places split, and the places are then made whole."""

from __future__ import annotations

import math
from collections.abc import Iterator

import numpy as np

from locopt.core.run import Run
from locopt.core.scores import Array, beats
from locopt.problems.sites.allocation import packed, shared
from locopt.problems.sites.terms import Plan, Terms

RIVALS, NEAR_SITES = 4, 12  # tried for each open site, and for each place
SWEEPS, SWEEPS_AN_EVALUATION = 300, 20


class Reallocation:
    """Improves one subset a call. Its best plans go straight to the run, as a subset may not bring them back."""

    def __init__(self, terms: Terms, run: Run) -> None:
        self.terms, self.run = terms, run
        self.near_sites = None
        if terms.count != 0 and not (terms.apart.size or terms.backup or terms.spending < math.inf):
            kept = min(NEAR_SITES, len(terms.fixed))
            nearest = [np.argpartition(column, kept - 1)[:kept].copy() for column in terms.distance.T]
            self.near_sites = np.array(nearest)

    def __call__(self, point: Array) -> Array:
        if not self.run.allowance(1):
            return point
        plan = shared(self.terms, np.flatnonzero(point))
        # The best sites for split places need not be the best for whole ones, so some tries keep their own.
        if self.terms.split or not self.run.iteration or self.run.rng.random() < 0.7:
            plan = self._descend(plan)
        if not self.terms.split and len(plan.opened):
            plan = self._whole(plan)
        return np.bincount(plan.opened, minlength=len(point)).astype(float)

    def _offer(self, plan: Plan) -> Array:
        return self.run.offer(plan).score

    def _rivals(self, plan: Plan, site: int) -> list[int]:
        """The closed sites that would serve a site's places best, and one by chance."""
        terms, rows = self.terms, plan.site == site
        closed = np.setdiff1d(np.arange(len(terms.fixed)), plan.opened, assume_unique=True)
        distance = np.minimum(terms.distance[np.ix_(closed, plan.place[rows])], terms.far)
        cost = (distance * (terms.weight[plan.place] * plan.share)[rows]).sum(axis=1) + terms.opening[closed]
        return [*closed[cost.argsort(kind="stable")[:RIVALS]], *self.run.rng.permutation(closed)[:1]]

    def _neighbours(self, plan: Plan, site: int) -> Iterator[Array]:
        rest, any_number = plan.opened[plan.opened != site], self.terms.count is None
        if any_number and not self.terms.fixed[site]:
            yield rest
        for rival in self._rivals(plan, site):
            if not self.terms.fixed[site]:
                yield np.sort(np.r_[rest, rival])
            if any_number:
                yield np.sort(np.r_[plan.opened, rival])

    def _descend(self, plan: Plan) -> Plan:
        terms, run, score = self.terms, self.run, self.terms.score(plan)
        waiting = list(run.rng.permutation(plan.opened)) if terms.count != 0 else []
        while waiting:
            for opened in self._neighbours(plan, waiting.pop()):
                if not run.allowance(1):
                    return plan
                run.charge(1)
                if beats(found := terms.score(trial := shared(terms, opened)), score):
                    waiting = [site for site in waiting if site in opened] + list(
                        np.setdiff1d(opened, plan.opened)
                    )
                    plan, score = trial, found
                    break
        return plan

    def _annealed(self, plan: Plan, longest: float = math.inf) -> tuple[Plan, Array]:
        run = self.run
        sweeps = max(int(SWEEPS_AN_EVALUATION * run.allowance(SWEEPS / SWEEPS_AN_EVALUATION)), 1)
        run.charge(sweeps / SWEEPS_AN_EVALUATION)
        plan = packed(self.terms, plan, sweeps, run.rng, longest, self.near_sites, lambda: run.seconds_left)
        return plan, self._offer(plan)

    def _whole(self, plan: Plan) -> Plan:
        terms, (plan, score) = self.terms, self._annealed(plan)
        # Whole places can need more room than split ones.
        while (
            score[0] and terms.count is None and len(plan.opened) < len(terms.fixed) and self.run.allowance(1)
        ):
            fullest = plan.opened[(terms.loads(plan) - terms.capacity[plan.opened]).argmax()]
            larger = np.sort(np.r_[plan.opened, self._rivals(plan, fullest)[0]])
            trial, found = self._annealed(shared(terms, larger))
            if not beats(found, score):
                break
            plan, score = trial, found
        while terms.objective == "worst" and not score[0] and self.run.allowance(1):
            trial, found = self._annealed(plan, math.nextafter(terms.judge(plan).worst, -1))
            if found[0] or found[1] >= score[1]:
                break
            plan, score = trial, found
        return plan
