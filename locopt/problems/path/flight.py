"""Paths in the air."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any

import numpy as np
import shapely
from scipy.ndimage import map_coordinates

from locopt.core.budget import Budget
from locopt.core.engines import LocalSearch
from locopt.core.report_data import Statement
from locopt.core.run import Run
from locopt.core.scores import Array, scored
from locopt.problems.path import wording
from locopt.problems.path.airspace import Sky, measure, relax, too_low
from locopt.problems.path.collisions import Field
from locopt.problems.path.model import PathModel
from locopt.problems.path.roadmap import Roadmap, beside, lattice
from locopt.problems.path.solution import FlightPlan
from locopt.problems.path.taut import corners_of

if TYPE_CHECKING:
    from locopt.problems.path.problem import WaypointPath

LEVELS = (0.03, 0.15, 0.4, 1.0)  # of the roadmap, as shares of the room between the ground and the top
TRIES = 400  # for each waypoint, in one call of the local search


class FlightModel(PathModel):
    fewest_waypoints = 10

    def __init__(self, problem: WaypointPath) -> None:
        super().__init__(problem)
        scene, plane = self.scene, self.scene.plane
        self.min_height, self.ceiling, self.max_climb = problem.min_height, problem.ceiling, problem.max_climb
        heights, (low, high) = np.zeros((1, 1)), (scene.low, scene.high)
        if scene.raster:
            heights, (low, high) = (
                scene.raster.heights,
                plane.local(np.array([scene.raster.low, scene.raster.high])),
            )
        cell = (high - low) / heights.shape[::-1]
        floor = np.pad(heights + problem.min_height, 1, mode="edge")  # level out to the raster's very edge
        relief = float(np.nanmax(floor) - np.nanmin(floor)) + 0.01 * scene.scale
        slope = np.tan(np.radians(problem.max_climb)) * plane.shortest if problem.max_climb else np.inf
        self.sky = Sky(
            floor,
            tuple(low - cell / 2),
            tuple(cell),
            relief,
            float(slope),
            scene.threats,
            problem.threat_weight,
        )
        self._radii = (scene.sizes[:, 0] + problem.clearance) / plane.shortest
        self._levels = scene.sizes[:, 1:] + (-problem.clearance, problem.clearance)
        self.field = Field.of(scene.shapes, self._radii, self._levels, scene.low, scene.high)
        self.stops = np.array([self._aloft(index) for index in range(len(scene.stops))])
        tops = np.r_[np.nanmax(floor), self.stops[:, 2], self._levels[np.isfinite(self._levels)]]
        self.low = np.r_[scene.low, min(np.nanmin(floor), self.stops[:, 2].min())]
        self.high = np.r_[
            scene.high,
            min(tops.max() + 0.2 * (np.ptp(tops) + relief), np.inf if self.ceiling is None else self.ceiling),
        ]

    def floor_at(self, xy: Array) -> Array:
        """The least altitude allowed."""
        return map_coordinates(
            self.sky.heights, ((xy - self.sky.origin) / self.sky.cell).T[::-1], order=1, mode="nearest"
        )

    def _aloft(self, index: int) -> Array:
        """A stop with its altitude, which is the least allowed if none is given."""
        scene, xy = self.scene, self.scene.stops[index]
        floor = float(self.floor_at(xy[None])[0])
        if np.isnan(floor):
            raise scene.error(index, "is over cells of the terrain that have no data")
        point = (xy[0], xy[1], scene.given[index][2] if len(scene.given[index]) == 3 else floor)
        if too_low(self.sky, point, point):
            ground = floor - self.min_height
            where = (
                "under the ground"
                if point[2] < ground
                else f"less than min_height = {self.min_height:g} above the ground"
            )
            raise scene.error(index, f"is {where}, which is at {ground:g} there")
        if self.ceiling is not None and point[2] > self.ceiling:
            raise scene.error(index, f"is above the ceiling, {self.ceiling:g}")
        beside_it = shapely.distance(scene.shapes, shapely.Point(xy)) < np.maximum(
            self._radii * (1 - 1e-12), 1e-9 * scene.scale
        )
        if (beside_it & (self._levels[:, 0] < point[2]) & (point[2] < self._levels[:, 1])).any():
            raise scene.error(index, "is inside a no-fly zone or its clearance")
        return np.array(point)

    def measured(self, origins: Array, targets: Array) -> Array:
        """The cost and the fault of each segment."""
        out = np.empty((2, len(origins)))
        measure(self.field, self.sky, np.ascontiguousarray(origins), np.ascontiguousarray(targets), out)
        return out

    def segment_costs(self, origins: Array, targets: Array) -> Array:
        cost, fault = self.measured(origins, targets)
        return np.where(fault > 0, np.inf, cost)

    @cached_property
    def roadmap(self) -> Roadmap:
        scene = self.scene
        xy = np.r_[
            lattice(scene.low, scene.high, 32),
            beside(corners_of(self.field), 1e-5 * scene.scale)[:20_000],
            scene.stops,
        ]
        floor = self.floor_at(xy)
        points = np.concatenate([np.c_[xy, floor + share * (self.high[2] - floor)] for share in LEVELS])
        points = points[((points >= self.low) & (points <= self.high)).all(axis=1)]
        return Roadmap(self.stops, points, 12 * len(LEVELS), self.segment_costs)

    def evaluate(self, points: Array) -> Array:
        lines = self.polylines(points)
        cost, fault = self.measured(lines[:, :-1].reshape(-1, 3), lines[:, 1:].reshape(-1, 3)).reshape(
            2, len(lines), -1
        )
        return scored(cost.sum(axis=1), fault.sum(axis=1) / self.scene.scale)

    def decode(self, point: Array, score: Array) -> FlightPlan:
        return FlightPlan(self, self.polylines(point[None])[0])

    def _relaxed(self, run: Run, point: Array) -> Array:
        line, free = self.polylines(point[None])[0], self.is_free
        state = np.tile(self.measured(line[:-1], line[1:]), (2, 1))
        for _ in range(4):
            tries = int(len(line) * run.allowance(TRIES) / 4)
            checked = relax(
                self.field, self.sky, line, line.copy(), state, free, self.low, self.high, tries, run.rng
            )
            run.charge((checked + tries / 10) / len(line))
        return line[free].ravel()

    def searches(self) -> Mapping[str, LocalSearch]:
        return {
            "tighten": LocalSearch(
                name="tighten",
                title=wording.RELAX,
                supports={"length"},
                start=lambda run: partial(self._relaxed, run),
            )
        }

    def settings(self, solver: str) -> dict[str, Any]:
        # A long flight would wreck a polished path, so the swarm moves gently and breeds its routes instead.
        gentle = {"inertia": 0.0, "cognitive": 0.1, "social": 0.1, "leaders": "switch", "steps": ["genetic"]}
        return super().settings(solver) | (gentle if solver == "pso" else {})

    def usual_budget(self) -> Budget:
        return Budget(evaluations=int(min(150_000, 4e6 / len(self.is_free))))

    def bound(self, run: Run) -> None:
        direct = np.linalg.norm(np.diff(self.stops, axis=0), axis=1).sum()
        run.prove(direct * self.scene.plane.shortest, wording.STRAIGHT)

    def statement(self) -> Statement:
        return wording.in_the_air(self)
