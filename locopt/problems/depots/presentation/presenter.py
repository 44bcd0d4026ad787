"""Plans from the user, and plans for the user."""

from __future__ import annotations

from typing import Any

import numpy as np
import shapely

from locopt.core.errors import InputError
from locopt.core.evaluator import Evaluation
from locopt.core.presenter import Presenter
from locopt.core.report_data import Layer, Statement
from locopt.core.scores import Array
from locopt.problems.depots.data.instance import Instance
from locopt.problems.depots.evaluator import Locations
from locopt.problems.depots.presentation.solution import DepotsSolution
from locopt.problems.depots.presentation.statement import statement

LARGEST_COORDINATE = 1e100  # so that a squared distance is finite


class DepotsPresenter(Presenter[Locations]):
    def __init__(self, instance: Instance) -> None:
        self.instance = instance
        self.sources = instance.sources

    def statement(self) -> Statement:
        return statement(self.instance)

    def solution(self, evaluation: Evaluation[Locations]) -> DepotsSolution:
        return DepotsSolution(evaluation, self.instance)

    def parse(self, given: Any, key: str) -> Locations:
        """From pairs of coordinates in the user's system, alone or under "depots"."""
        count = self.instance.count
        frame = self.instance.frame
        expected = f"{key}: a plan is {count} pairs of coordinates"
        try:
            xy = np.array(given["depots"] if isinstance(given, dict) else given, float)
        except (KeyError, TypeError, ValueError, OverflowError):
            raise InputError(f"{expected}.") from None
        if xy.shape == (0,):
            xy = xy.reshape(0, 2)
        if xy.shape != (count, 2):
            raise InputError(f"{expected}, not the shape {xy.shape}.")
        for x, y in xy:
            if not (abs(x) <= LARGEST_COORDINATE and abs(y) <= LARGEST_COORDINATE):
                raise InputError(f"{key}: ({x:g}, {y:g}) is not a position.")
            if frame.user.geographic and abs(y) > 90:
                raise InputError(f"{key}: ({x:g}, {y:g}) has a latitude beyond 90°. Put the longitude first.")
        return Locations(xy=self.instance.on_chart(frame.adopt(xy, frame.user, key)))

    def sketch(self, points: Array, best: Locations) -> list[Layer]:
        return [
            Layer(role="particle", shapes=shapely.points(points.reshape(-1, 2))),
            Layer(role="best", shapes=shapely.points(best.xy)),
        ]
