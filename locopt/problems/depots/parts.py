"""The evaluator, the encoding and the presenter of `depots`."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

import numpy as np
import shapely

from locopt.core.encoding import Encoding
from locopt.core.errors import InputError
from locopt.core.evaluator import Evaluation, Evaluator, Objective, Tables, Violation
from locopt.core.presenter import Presenter, Solution
from locopt.core.report_data import Chart, Layer, Map, Statement, Table
from locopt.core.scores import Array
from locopt.core.text import Text, figure
from locopt.problems.depots import wording
from locopt.problems.depots.model import DepotsModel, Locations
from locopt.problems.depots.solution import DepotPlan, _snapped


class DepotsEvaluator(Evaluator[Locations]):
    plan_type = Locations

    def __init__(self, model: DepotsModel) -> None:
        names = ["total", "worst"] if model.front_size else ["worst" if model.minimax else "total"]
        super().__init__([Objective(name) for name in names], "total" if model.minimax else None)
        self.model = model

    def tabulate(self, plan: Locations) -> Tables:
        service = DepotPlan(self.model, plan.xy.reshape(-1, 2)).service
        return {"places": {"distance": service.distance, "weight": service.weight}}

    def terms(self, plan: Locations, tables: Tables) -> dict[str, float]:
        places = tables["places"]
        return {"total": (places["weight"] * places["distance"]).sum(), "worst": places["distance"].max()}

    def violations(self, plan: Locations, tables: Tables) -> Iterator[Violation]:
        model, xy = self.model, plan.xy.reshape(-1, 2)
        if model.allowed is not None:
            for point in xy[~shapely.intersects_xy(model.allowed, *xy.T)]:
                amount = shapely.distance(model.allowed, shapely.Point(point)) / model.extent + 1e-12
                message = Text("A depot is outside the allowed region.", "有设施位于允许区域之外。")
                yield Violation(constraint="region", amount=amount, message=message)
        if model.min_spacing:
            gaps = model.factor * model.metric.formula(xy[:, None], np.r_[xy, model.existing.points])
            gaps = gaps[np.triu_indices(len(xy), 1, gaps.shape[1])]
            for gap in gaps[gaps < model.min_spacing * (1 - 1e-12)]:
                message = Text(
                    "Two depots are {} apart, under min_spacing.", "两个设施相距 {}，小于最小间距。"
                )
                yield Violation(
                    constraint="min_spacing",
                    amount=1 - gap / model.min_spacing,
                    message=message.format(figure(gap)),
                )


class DepotsEncoding(Encoding[Locations]):
    def __init__(self, model: DepotsModel) -> None:
        constrained = model.allowed is not None or bool(model.min_spacing)
        super().__init__(
            DepotsEvaluator(model), model.space, constrained=constrained, penalty_scale=model.penalty_scale
        )
        self.model = model
        self.move_options = model.swarm_keys

    def decode(self, point: Array) -> Locations:
        return Locations(xy=_snapped(self.model, point.reshape(-1, 2)))

    def encode(self, plan: Locations) -> Array:
        return self.space.confine(plan.xy.ravel())

    def score(self, points: Array) -> Array:
        return self.model.evaluate(points)


class DepotsSolution(Solution):
    def __init__(self, model: DepotsModel, evaluation: Evaluation[Locations]) -> None:
        super().__init__(evaluation)
        self._plan = DepotPlan(model, evaluation.plan.xy.reshape(-1, 2))
        self.depots, self.service = self._plan.depots, self._plan.service

    def plan(self) -> dict[str, Any]:
        return self._plan.plan()

    def tables(self) -> list[Table]:
        return self._plan.tables()

    def charts(self) -> list[Chart]:
        return self._plan.charts()

    def map(self) -> Map:
        return self._plan.map()


class DepotsPresenter(Presenter[Locations]):
    def __init__(self, model: DepotsModel) -> None:
        self.model, self.sources = model, model.sources

    def statement(self) -> Statement:
        return wording.statement(self.model)

    def solution(self, evaluation: Evaluation[Locations]) -> DepotsSolution:
        return DepotsSolution(self.model, evaluation)

    def parse(self, given: Any, key: str) -> Locations:
        model = self.model
        try:
            xy = np.asarray(given["depots"] if isinstance(given, dict) else given, float)
        except (KeyError, TypeError, ValueError):
            raise InputError(f"{key}: a plan is {model.count} pairs of coordinates.") from None
        if xy.shape != (model.count, 2):
            raise InputError(
                f"{key}: a plan is {model.count} pairs of coordinates, not the shape {xy.shape}."
            )
        return Locations(xy=model.charted(model.frame.adopt(xy, model.frame.user, key)))

    def sketch(self, points: Array, best: Locations) -> list[Layer]:
        return [
            Layer(role="particle", shapes=shapely.points(points.reshape(-1, 2))),
            Layer(role="best", shapes=shapely.points(best.xy.reshape(-1, 2))),
        ]
