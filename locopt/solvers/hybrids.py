"""Steps that join the swarm with another method."""

from __future__ import annotations

import math

import numpy as np
from pydantic import Field

from locopt.core.errors import InputError
from locopt.core.model import Model
from locopt.core.options import Count, Positive
from locopt.core.run import Run
from locopt.core.scores import COST, COSTS, VIOLATION, Array
from locopt.core.text import Text
from locopt.solvers.flock import Flock
from locopt.solvers.polish import Act, Step, box_of

MEMORY = 200  # recent points that the surrogate is fitted to


class Breed(Step):
    """PSO-GA: the worst `share` of the particles are replaced by children of the better half."""

    kind: str = "genetic"
    share: float = Field(0.2, gt=0, le=0.5)

    def start(self, run: Run) -> Act:
        def act(flock: Flock) -> None:
            order, count = flock.rank.argsort(), math.ceil(self.share * len(flock))
            mothers, fathers = flock.best[run.rng.choice(order[: max(len(flock) // 2, 2)], (2, count))]
            children = flock.space.cross(mothers, fathers, run.rng)
            mutants = flock.space.mutate(children, run.rng, 1 - run.progress)
            flock.put(
                order[-count:], np.where(run.rng.random((count, 1)) < 0.3, mutants, children), forget=True
            )

        return act

    def describe(self, model: Model) -> Text:
        return Text(
            "Replace the worst {:.0%} by children of the better half (PSO-GA)",
            "由较优的一半粒子交叉变异产生子代，替换最差的 {:.0%}（PSO-GA）",
        ).format(self.share)


class Anneal(Step):
    """PSO-SA: a worse position may replace a particle's best, by the Metropolis rule.

    The temperature is `heat` times the spread of the bests, and falls a thousandfold over the run.
    """

    kind: str = "anneal"
    heat: Positive = 1.0

    def start(self, run: Run) -> Act:
        def act(flock: Flock) -> None:
            valid = (flock.scores[:, VIOLATION] == 0) & (flock.best_scores[:, VIOLATION] == 0)
            rows = np.flatnonzero(valid)
            if len(rows) < 2:
                return
            bests = flock.best_scores[rows, COSTS]
            allowed = (
                self.heat * 1e-3**run.progress * bests.std(axis=0) * run.rng.exponential(size=(len(rows), 1))
            )
            rows = rows[(flock.scores[rows, COSTS] - bests < allowed).all(axis=1) & (rows != flock.leader)]
            flock.best[rows], flock.best_scores[rows] = flock.position[rows], flock.scores[rows]
            flock.remember()

        return act

    def describe(self, model: Model) -> Text:
        return Text(
            "Let worse positions replace bests by the Metropolis rule (PSO-SA)",
            "按 Metropolis 准则以一定概率接受较差位置为个体最优（PSO-SA）",
        )


class Cooperate(Step):
    """Cooperative PSO (van den Bergh and Engelbrecht, 2004; Li and Yao, 2012).

    Each block of variables is judged within the best point so far, and each particle keeps its better block.
    """

    kind: str = "cooperative"
    block: Count = 5

    def check(self, model: Model) -> None:
        if self.block >= box_of(model, self.kind).size or model.front_size:
            raise InputError("steps: 'cooperative' needs one objective, and more variables than one `block`.")

    def start(self, run: Run) -> Act:
        def act(flock: Flock) -> None:
            count, context, held = (
                len(flock),
                flock.best[flock.leader].copy(),
                flock.best_scores[[flock.leader]],
            )
            merged = flock.best.copy()
            for first in range(0, len(context), self.block):
                block = slice(first, first + self.block)
                trials = np.tile(context, (2 * count + 1, 1))
                trials[:-1, block] = np.r_[flock.position[:, block], flock.best[:, block]]
                scores = np.r_[run.evaluate(trials[:-1]), held]
                ranks = flock.ranking.ranks(scores, run)
                better = ranks[:count] < ranks[count:-1]
                merged[better, block] = flock.position[better, block]
                context, held = trials[ranks.argmin()], scores[[ranks.argmin()]]
            merged[flock.leader] = context
            flock.best, flock.best_scores = merged, run.evaluate(merged)
            flock.rank = flock.ranking.ranks(flock.best_scores, run)

        return act

    def describe(self, model: Model) -> Text:
        return Text(
            "Judge each block of {} variables within the best point (cooperative PSO)",
            "每 {} 个变量为一组，在当前最优解中分组评价（协同粒子群）",
        ).format(self.block)


class Screen(Step):
    """Each particle tries variants of its move on a radial-basis surrogate, and makes the best."""

    kind: str = "surrogate"
    candidates: int = Field(20, ge=2, le=1000)
    before_costing = True

    def check(self, model: Model) -> None:
        box_of(model, self.kind)
        if model.front_size:
            raise InputError("steps: 'surrogate' needs a single objective.")

    def start(self, run: Run) -> Act:
        from scipy.interpolate import RBFInterpolator

        box = box_of(run.model, self.kind)
        points, scores = np.empty((0, box.size)), np.empty((0, 3))
        last: Array | None = None

        def act(flock: Flock) -> None:
            nonlocal points, scores, last
            # The scores are still those of the positions before this move.
            points = np.r_[points, flock.best if last is None else last][-MEMORY:]
            scores = np.r_[scores, flock.best_scores if last is None else flock.scores][-MEMORY:]
            known = np.unique(points, axis=0, return_index=True)[1]
            known = known[np.isfinite(scores[known, COST])]
            if len(known) > 2:
                values = scores[known, COST] + run.model.penalty_scale * scores[known, VIOLATION]
                centre, reach = points[known].mean(axis=0), np.ptp(points[known], axis=0) + 1e-300
                guess = RBFInterpolator(
                    (points[known] - centre) / reach, values, kernel="multiquadric", epsilon=1, smoothing=1e-7
                )
                stretch = run.rng.uniform(-1, 0.5, (self.candidates, *flock.position.shape))
                stretch[0] = 0
                trials = box.clip(flock.position + stretch * flock.velocity)
                predicted = guess(((trials - centre) / reach).reshape(-1, box.size)).reshape(
                    self.candidates, -1
                )
                chosen = trials[predicted.argmin(axis=0), np.arange(len(flock))]
                flock.position, flock.velocity = chosen, flock.velocity + chosen - flock.position
            last = flock.position

        return act

    def describe(self, model: Model) -> Text:
        return Text(
            "Screen {} variants of each move on a radial-basis surrogate",
            "用径向基函数代理模型从 {} 个候选位置中择优",
        ).format(self.candidates)
