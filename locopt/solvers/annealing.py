"""Simulated annealing on the same encoding as the swarm."""

from __future__ import annotations

import numpy as np
from pydantic import Field

from locopt.core.exhibits import Method
from locopt.core.model import Model
from locopt.core.options import Count, Positive
from locopt.core.run import Run
from locopt.core.scores import COSTS
from locopt.core.text import Math, Text
from locopt.solvers.heuristic import Heuristic


class Annealing(Heuristic):
    """The temperature starts at `heat` times the typical change of one move, and falls to `cooling` times that.

    >>> Annealing(heat=0.2).heat
    0.2
    """

    kind: str = "sa"
    heat: Positive = 0.3
    cooling: float = Field(3e-4, gt=0, le=1)
    moves: Count = 30

    def search(self, run: Run) -> None:
        space, rng = run.model.space, run.rng
        point = self.first_points(run)
        score = run.evaluate(point)
        nearby = run.evaluate(space.mutate(point.repeat(self.moves, axis=0), rng))
        known = np.r_[score, nearby][:, COSTS]
        known = known[np.isfinite(known).all(axis=1)]
        typical = np.abs(known - known[:1]).sum(axis=0) / max(len(known) - 1, 1)
        while True:
            run.end_iteration(point, score)
            cooled = self.cooling**run.progress
            for luck in rng.exponential(size=self.moves):
                trial = space.mutate(point, rng, cooled**0.5)
                found = run.evaluate(trial)
                # Metropolis's rule as a discount on the trial, so that any ranking can apply it.
                rivals = np.concatenate((found, score))
                rivals[0, COSTS] -= self.heat * typical * cooled * luck
                if self.ranking.order(rivals, run)[0] == 0:
                    point, score = trial, found

    def describe(self, model: Model) -> Method:
        rule = Text(
            "A move that is worse by Δ is accepted at the temperature T with this chance.",
            "温度为 T 时，以如下概率接受使目标值变差 Δ 的新解。",
        )
        return Method(
            name=Text("simulated annealing", "模拟退火算法"),
            why=Text(
                "Simulated annealing accepts some worse moves, ever more rarely, and so leaves local optima.",
                "模拟退火算法以逐渐减小的概率接受较差的解，从而跳出局部最优。",
            ),
            equations=[(Math(r"P = \exp(-\Delta / T)"), rule)],
            parameters=[
                (
                    Text("First temperature", "初始温度"),
                    f"{self.heat:g}",
                    Text("In typical changes of one move", "以邻域移动的平均变化量为单位"),
                ),
                (
                    Text("Cooling", "终止温度比"),
                    f"{self.cooling:g}",
                    Text("Last temperature over the first", "终止温度与初始温度之比"),
                ),
                (
                    Text("Moves", "马尔可夫链长度"),
                    str(self.moves),
                    Text("At each temperature", "每个温度下的尝试次数"),
                ),
                self.ranking_parameter(),
            ],
            setup=[*self.setup(), Text("Set the temperature from trial moves", "根据试探移动确定初始温度")],
            loop=[
                Text(
                    "Try {} neighbours in turn, each by the Metropolis rule",
                    "依次产生 {} 个邻域解，按 Metropolis 准则接受",
                ).format(self.moves),
                Text("Lower the temperature geometrically", "按几何级数降温"),
            ],
        )
