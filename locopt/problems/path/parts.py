"""The parts of a path's model."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

import numpy as np

from locopt.core.encoding import Encoding
from locopt.core.engines import Bound, Construction
from locopt.core.errors import InputError
from locopt.core.evaluator import Evaluation, Evaluator, Objective, Tables, Violation
from locopt.core.model import Model
from locopt.core.presenter import Presenter, Solution
from locopt.core.report_data import Layer, Statement
from locopt.core.scores import COST, VIOLATION, Array
from locopt.problems.path import wording
from locopt.problems.path.model import Path
from locopt.problems.path.solution import COLLIDES


class PathEvaluator(Evaluator[Path]):
    plan_type = Path

    def __init__(self, instance: Any) -> None:
        super().__init__([Objective("length")])
        self.instance = instance

    def tabulate(self, plan: Path) -> Tables:
        score = self.instance.evaluate(plan.point[None])
        return {"path": {"length": score[:, COST], "violation": score[:, VIOLATION]}}

    def terms(self, plan: Path, tables: Tables) -> dict[str, float]:
        return {"length": tables["path"]["length"][0]}

    def violations(self, plan: Path, tables: Tables) -> Iterator[Violation]:
        if amount := tables["path"]["violation"][0]:
            yield Violation(constraint="obstacles", amount=amount, message=COLLIDES)


class PathEncoding(Encoding[Path]):
    def __init__(self, instance: Any) -> None:
        scale = instance.penalty_scale
        super().__init__(PathEvaluator(instance), instance.space, constrained=True, penalty_scale=scale)
        self.instance = instance

    def decode(self, point: Array) -> Path:
        return Path(point=point)

    def encode(self, plan: Path) -> Array:
        return plan.point if plan.point.ndim == 1 else np.zeros(0)

    def score(self, points: Array) -> Array:
        return self.instance.evaluate(points)


class PathPresenter(Presenter[Path]):
    def __init__(self, instance: Any) -> None:
        self.instance = instance
        self.sources = instance.sources

    def statement(self) -> Statement:
        return self.instance.statement()

    def solution(self, evaluation: Evaluation[Path]) -> Solution:
        solution = self.instance.decode(evaluation.plan.point, evaluation.score)
        solution.evaluation = evaluation
        return solution

    def parse(self, given: Any, key: str) -> Path:
        try:
            return Path(point=self.instance.encode(given))
        except (KeyError, TypeError, ValueError):
            raise InputError(f"{key}: a path is a list of points.") from None

    def sketch(self, points: Array, best: Path) -> list[Layer]:
        return self.instance.sketch(points, best)


def assembled(instance: Any) -> Model:
    bound = Bound(title=wording.STRAIGHT, supports={"length"}, prove=instance.bound)
    exact_methods = []
    if hasattr(instance, "exact"):
        exact_methods = [Bound(title=wording.TANGENTS, supports={"length"}, prove=instance.exact)]
    return Model(
        instance=instance,
        features={"length"},
        encoding=PathEncoding(instance),
        presenter=PathPresenter(instance),
        constructions=[Construction(title=wording.ROADMAP, supports={"length"}, build=instance.seeds)],
        searches=list(instance.searches().values()),
        bounds=[bound],
        exact_methods=exact_methods,
        default_budget=instance.usual_budget(),
        presets={name: instance.settings(name) for name in ("pso", "textbook", "ga", "sa", "local")},
    )
