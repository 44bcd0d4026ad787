"""The kind's local search with perturbations and restarts, and no swarm. It shows what the swarm adds."""

from __future__ import annotations

import numpy as np

from locopt.core.budget import Budget
from locopt.core.contributions import Contribution
from locopt.core.model import Model
from locopt.core.options import Count
from locopt.core.report_data import Method
from locopt.core.run import Run
from locopt.solvers.heuristic import SEEDED, AnyStart, Heuristic
from locopt.solvers.polish import local_search
from locopt.solvers.wording import methods as wording


class Local(Heuristic):
    """Iterated local search (Lourenço, Martin and Stützle, 2003), restarted after `patience` failures in a row.

    >>> Local(patience=20).patience
    20
    """

    kind: str = "local"
    start: AnyStart = SEEDED
    polish: str | None = None
    patience: Count = 50

    def check(self, model: Model) -> None:
        super().check(model)
        local_search(model, self.polish)

    def default_budget(self, model: Model) -> Budget:
        return model.default_budget

    def search(self, model: Model, run: Run) -> None:
        search = local_search(model, self.polish)
        run.begin(search.title)
        improve = search.start(run)
        point = self.initial_population(model, run)
        while True:
            score = run.evaluate(point)
            run.begin(search.title)
            failures = 0
            while failures < self.patience:
                perturbed = run.space.mutate(point, run.rng) if failures else point
                trial = improve(perturbed[0])[None]
                trial_score = run.evaluate(trial)
                if self.ranking.order(np.concatenate((score, trial_score)), run)[0] == 1:
                    point = trial
                    score = trial_score
                    failures = 0
                else:
                    failures += 1
                run.end_iteration(trial, trial_score)
            point = self.sample(1, model, run)

    def describe(self, model: Model, contributions: list[Contribution] | None = None) -> Method:
        return wording.iterated_local_search(
            search=local_search(model, self.polish).title,
            patience=self.patience,
            ranking=self.ranking.describe(),
            setup=self.setup(model),
        )
