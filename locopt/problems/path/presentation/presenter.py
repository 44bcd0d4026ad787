"""Paths from the user, and paths for the user."""

from __future__ import annotations

from typing import Any

import numpy as np
import shapely

from locopt.core.errors import InputError
from locopt.core.evaluator import Evaluation
from locopt.core.presenter import Presenter
from locopt.core.report_data import Layer, Statement
from locopt.core.scores import Array
from locopt.problems.path import wording
from locopt.problems.path.data.instance import Flight
from locopt.problems.path.encoding import WaypointEncoding
from locopt.problems.path.evaluator import Path
from locopt.problems.path.presentation.flight import FlightSolution
from locopt.problems.path.presentation.ground import GroundSolution
from locopt.problems.path.presentation.scenery import layer
from locopt.problems.path.presentation.solution import PathSolution
from locopt.problems.path.presentation.statement import statement

FARTHEST = 1000  # times the scene's size: a point beyond it must be in another system or unit


class PathPresenter(Presenter[Path]):
    def __init__(self, encoding: WaypointEncoding) -> None:
        self.encoding = encoding
        self.instance = encoding.instance
        self.sources = encoding.instance.scene.sources

    def statement(self) -> Statement:
        return statement(self.instance, int(self.encoding.is_waypoint.sum()))

    def solution(self, evaluation: Evaluation[Path]) -> PathSolution:
        if isinstance(self.instance, Flight):
            return FlightSolution(evaluation, self.instance)
        return GroundSolution(evaluation, self.instance)

    def parse(self, given: Any, key: str) -> Path:
        """A list of points, or a table with one under `points`. Every vertex is kept as it is."""
        scene = self.instance.scene
        dimensions = self.instance.stops.shape[1]
        malformed = InputError(f"{key}: a path is a list of points with {dimensions} coordinates each.")
        try:
            points = np.asarray(given["points"] if isinstance(given, dict) else given, float)
        except (KeyError, TypeError, ValueError):
            raise malformed from None
        if points.ndim != 2 or len(points) < 2 or points.shape[1] != dimensions:
            raise malformed

        def refuse_unless(is_sound: Array, complaint: str) -> None:
            if not is_sound.all():
                row = int(is_sound.all(axis=1).argmin())
                raise InputError(
                    f"{key}: point {row + 1}, {wording.point(points[row].tolist())}, {complaint}."
                )

        refuse_unless(np.isfinite(points), "has a coordinate that is no finite number")
        vertices = scene.from_user(points, key)
        is_near = np.abs(vertices - self.instance.stops[0]) <= FARTHEST * scene.scale
        refuse_unless(is_near, "is far outside the scene. Give the points in the system of `start`")
        return Path.through(vertices)

    def sketch(self, points: Array, best: Path) -> list[Layer]:
        lines = shapely.linestrings(self.encoding.polylines(points)[..., :2])
        return [layer(self.instance.scene, "particle", lines)]
