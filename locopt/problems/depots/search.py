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

SLICE = 2e7  # distances between two looks at the clock
EFFORT = 60  # evaluations' worth of kicks in one call
HOT, COLD = 0.03, 0.002


class Relocation:
    """Improves one plan a call. One evaluation is charged for every towns × sites distances."""

    def __init__(self, model: DepotsModel, run: Run, kicks: bool = True) -> None:
        self.model, self.run, self.kicks = model, run, kicks
        towns, sites = len(model.merged), len(model.sites)
        self.plan, self.kept, self.best = (Districts.empty(model.sites, towns) for _ in range(3))
        self.scratch = Scratch.empty(sites, towns)
        self.price = max(len(model.demand) * sites, 500)

    def __call__(self, point: Array) -> Array:
        model, run, plan = self.model, self.run, self.plan
        limit = self.price * run.allowance(math.inf)
        if not model.count or not limit:
            return point
        blend = run.rng.uniform(-0.2, 1.2) if model.front_size else float(model.minimax)
        task = Task(model.merged, model.count, blend > 0.5)
        self.scratch.work[0] = 0
        plan.sites[: model.count] = model.shape.embed(point.reshape(-1, 2))
        if relocation.make_room(model.ground, task, plan.sites, run.rng):
            self._descend(task, limit, blend)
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
            end = min(work[0] + EFFORT * self.price, 0.9 * limit)
            heat = HOT * (COLD / HOT) ** self.run.progress
            while work[0] < end and self.run.seconds_left:
                stop = min(work[0] + SLICE, end)
                relocation.anneal(
                    ground, task, plan, self.kept, self.best, self.scratch, heat, stop, self.run.rng
                )
            relocation.copy(self.best, plan)
        if (
            self.model.front_size
            or relocation.value(ground, task, plan)[0] * self.model.factor < 1.0002 * self.run.cost
        ):
            self._settle(task, cap, FINE, limit)
            # Within the longest distance, or a share more or less of it, go for the least total.
            if task.minimax or 0 < blend <= 0.5:
                stretch = 1 + 0.5 * (1 - min(blend, 1)) if task.minimax else 1 - 0.5 * blend
                self._settle(task, stretch * math.sqrt(plan.reach.max()) or math.inf, FINE, limit)

    def _settle(self, task: Task, cap: float, precision: float, limit: float) -> None:
        self.scratch.restless[:] = True
        work, done = self.scratch.work, False
        while not done and work[0] < limit and self.run.seconds_left:
            stop = min(work[0] + SLICE, limit)
            done = relocation.settle(self.model.ground, task, self.plan, self.scratch, cap, precision, stop)
