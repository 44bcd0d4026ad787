"""The kind's local search with kicks and restarts, and no swarm. It shows what the swarm adds."""

from __future__ import annotations

import numpy as np

from locopt.core.budget import Budget
from locopt.core.exhibits import Method
from locopt.core.model import Model
from locopt.core.options import Count
from locopt.core.run import Run
from locopt.core.text import Text
from locopt.solvers.heuristic import Heuristic
from locopt.solvers.polish import local_search
from locopt.solvers.starts import Start, starting_points


class Local(Heuristic):
    """Iterated local search (Lourenço, Martin and Stützle, 2003).

    >>> Local(patience=20).patience
    20
    """

    kind: str = "local"
    start: Start = "seeded"
    polish: str | None = None
    patience: Count = 50

    def check(self, model: Model) -> None:
        super().check(model)
        local_search(model, self.polish)

    def usual_budget(self, model: Model) -> Budget:
        return model.usual_budget()

    def search(self, run: Run) -> None:
        improve = local_search(run.model, self.polish).start(run)
        point = self.first_points(run)
        while True:
            score, failures = run.evaluate(point), 0
            while failures < self.patience:
                kicked = run.model.space.mutate(point, run.rng) if failures else point
                trial = improve(kicked[0])[None]
                scores = np.concatenate((score, run.evaluate(trial)))
                failures += 1
                if self.ranking.order(scores, run)[0] == 1:
                    point, score, failures = trial, scores[1:], 0
                run.end_iteration(trial, scores[1:])
            point = starting_points(self.start, (), 1, run)

    def describe(self, model: Model) -> Method:
        return Method(
            name=Text("iterated local search", "迭代局部搜索算法"),
            why=Text(
                "One solution is improved by local search, and kicked whenever that fails. No population is kept.",
                "该算法只维护一个当前解，反复执行局部搜索，并在未获改进时施加扰动。",
            ),
            parameters=[
                (
                    Text("Patience", "重启阈值"),
                    str(self.patience),
                    Text("Failures in a row before a restart", "连续失败达到该次数后重新开始"),
                ),
                self.ranking_parameter(),
            ],
            setup=self.setup(),
            loop=[
                Text("Kick the solution if the last try failed", "若上一轮未改进，则扰动当前解"),
                Text("Improve it by {}", "执行{}").format(local_search(model, self.polish).name),
                Text(
                    "Keep it if it is better; restart when patience ends",
                    "若更优则接受；达到重启阈值则重新开始",
                ),
            ],
        )
