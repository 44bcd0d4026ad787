"""The compiled relocation search, driven in short slices and charged to the run."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

import numpy as np

from locopt.core.run import Run
from locopt.core.scores import Array
from locopt.problems.depots import relocation
from locopt.problems.depots.ground import chart_all
from locopt.problems.depots.relocation import FINE, ROUGH, Districts, Scratch, Task

if TYPE_CHECKING:
    from locopt.problems.depots.model import DepotsModel

PROOF_WORK = 5e8  # distances that a default proof may spend on better plans
SLICE = 2e7  # distances between two looks at the clock
LONGEST_CALL = 5000  # evaluations' worth; settling needs far fewer, unless rounding makes it cycle
EFFORT = 60  # evaluations' worth of kicks in one call
HOT, COLD = 0.02, 0.002  # the worsening that a kick may bring, as a share of one district's cost


class Relocation:
    """Improves one plan a call. One evaluation is charged for every towns × sites distances.

    All its calls together stop at `work` distances.
    """

    def __init__(self, model: DepotsModel, run: Run, kicks: bool = True, work: float = math.inf) -> None:
        self.model, self.run, self.kicks, self.work_left = model, run, kicks, work
        towns, sites = len(model.merged), len(model.sites)
        self.plan, self.kept, self.best = (Districts.empty(model.sites, towns) for _ in range(3))
        self.scratch = Scratch.empty(sites, towns)
        self.price = max(len(model.demand) * sites, 500)

    def __call__(self, point: Array) -> Array:
        model, run, plan = self.model, self.run, self.plan
        limit = min(self.price * run.allowance(LONGEST_CALL), self.work_left)
        if not model.count or limit <= 0:
            return point
        blend = run.rng.uniform(-0.2, 1.2) if model.front_size else float(model.minimax)
        task = Task(model.merged, model.count, blend > 0.5)
        self.scratch.work[0] = 0
        plan.sites[: model.count] = model.shape.embed(point.reshape(-1, 2))
        if relocation.make_room(model.ground, task, plan.sites, run.rng):
            self._descend(task, limit, blend)
        self.work_left -= self.scratch.work[0] + self.price
        run.charge(self.scratch.work[0] / self.price + 1)
        improved = np.empty_like(point)
        chart_all(model.ground, plan.sites, improved)
        return improved

    def _descend(self, task: Task, limit: float, blend: float) -> None:
        ground, plan, work = self.model.ground, self.plan, self.scratch.work
        cap = 0.0 if task.minimax else math.inf
        relocation.assign(ground, task, plan, self.scratch)
        self._settle(task, cap, ROUGH, limit)
        if self.kicks:
            relocation.copy(plan, self.best)
            began = relocation.value(ground, task, plan)[0]
            end = min(work[0] + EFFORT * self.price, 0.9 * limit)
            heat = HOT * (COLD / HOT) ** self.run.progress
            while work[0] < end and self.run.seconds_left:
                stop = min(work[0] + SLICE, end)
                relocation.anneal(
                    ground, task, plan, self.kept, self.best, self.scratch, heat, stop, self.run.rng
                )
            # With no gain to show, the place where the walk ended is more use to a swarm than its start.
            if relocation.value(ground, task, self.best)[0] < began * (1 - 1e-5):
                relocation.copy(self.best, plan)
        if self.model.front_size:
            # The least total within some longest distance, between this plan's and the other end's.
            stretch = 1 + max(1 - blend, 0) if task.minimax else 1 - max(blend, 0)
            self._settle(task, stretch * math.sqrt(plan.reach.max()) or math.inf, ROUGH, limit)
        elif relocation.value(ground, task, plan)[0] * self.model.factor < 1.0002 * self.run.cost:
            self._settle(task, cap, FINE, limit)
            if task.minimax:  # within the longest distance, go for the least total
                self._settle(task, math.sqrt(plan.reach.max()) or math.inf, FINE, limit)

    def _settle(self, task: Task, cap: float, precision: float, limit: float) -> None:
        self.scratch.restless[:] = True
        work, done = self.scratch.work, False
        while not done and work[0] < limit and self.run.seconds_left:
            stop = min(work[0] + SLICE, limit)
            done = relocation.settle(self.model.ground, task, self.plan, self.scratch, cap, precision, stop)
