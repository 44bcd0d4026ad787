"""Plans from the user, and plans for the user."""

from __future__ import annotations

from typing import Any

import shapely

from locopt.core.evaluator import Evaluation
from locopt.core.presenter import Presenter
from locopt.core.report_data import Layer, Statement
from locopt.core.scores import Array
from locopt.problems.sites.data.inputs import Inputs
from locopt.problems.sites.encoding.subsets import SitesEncoding
from locopt.problems.sites.evaluator import Plan
from locopt.problems.sites.presentation.parsing import parse_plan
from locopt.problems.sites.presentation.solution import SitesSolution
from locopt.problems.sites.presentation.statement import statement


class SitesPresenter(Presenter[Plan]):
    def __init__(self, inputs: Inputs, encoding: SitesEncoding) -> None:
        self.inputs = inputs
        self.encoding = encoding
        self.instance = encoding.instance
        self.sources = inputs.sources

    def statement(self) -> Statement:
        return statement(self.instance, self.inputs.metric)

    def solution(self, evaluation: Evaluation[Plan]) -> SitesSolution:
        return SitesSolution(evaluation, self.inputs, self.instance)

    def parse(self, given: Any, key: str) -> Plan:
        return parse_plan(given, key, self.encoding.evaluator)

    def sketch(self, points: Array, best: Plan) -> list[Layer]:
        xy = self.instance.sites.xy
        if xy is None:
            return super().sketch(points, best)
        return [
            Layer(role="particle", shapes=shapely.points(xy[points.any(axis=0)])),
            Layer(role="best", shapes=shapely.points(xy[best.opened])),
        ]
