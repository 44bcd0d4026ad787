"""Points from the user, and points for the user."""

from __future__ import annotations

from typing import Any

import numpy as np
import shapely

from locopt.core.errors import InputError
from locopt.core.evaluator import Evaluation
from locopt.core.presenter import Presenter
from locopt.core.report_data import Layer, Statement
from locopt.core.scores import Array
from locopt.problems.function.encoding import FunctionEncoding
from locopt.problems.function.evaluator import Point
from locopt.problems.function.presentation.solution import FunctionSolution
from locopt.problems.function.presentation.statement import statement


class FunctionPresenter(Presenter[Point]):
    def __init__(self, encoding: FunctionEncoding) -> None:
        self.encoding = encoding
        self.instance = encoding.instance

    def statement(self) -> Statement:
        return statement(self.instance)

    def solution(self, evaluation: Evaluation[Point]) -> FunctionSolution:
        return FunctionSolution(evaluation, self.encoding)

    def parse(self, given: Any, key: str) -> Point:
        variables = self.instance.variables
        try:
            x = np.asarray(given["x"] if isinstance(given, dict) else given, float)
        except (KeyError, TypeError, ValueError):
            raise InputError(f"{key}: a point is a list of {len(variables)} numbers.") from None
        if x.shape != (len(variables),):
            raise InputError(f"{key}: a point has {len(variables)} variables, not the shape {x.shape}.")
        if variables.is_permutation:
            if not np.array_equal(np.sort(x), np.arange(len(x))):
                raise InputError(f"{key}: {x.tolist()!r:.200} is no permutation of 0 to {len(x) - 1}.")
            return Point(x=x)
        if not ((variables.low <= x) & (x <= variables.high)).all():
            raise InputError(f"{key}: the point {x.tolist()!r:.200} is outside the bounds.")
        for index in np.flatnonzero(variables.integer & (x != x.round())):
            raise InputError(f"{key}: x[{index}] is an integer variable, so it cannot be {x[index]:g}.")
        return Point(x=x)

    def sketch(self, points: Array, best: Point) -> list[Layer]:
        if not self.instance.has_contours:
            return super().sketch(points, best)
        return [
            Layer(role="particle", shapes=shapely.points(points)),
            Layer(role="best", shapes=[shapely.Point(best.x)]),
        ]
