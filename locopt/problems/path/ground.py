"""Paths on the ground."""

from __future__ import annotations

import copy
import math
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np
import shapely

from locopt.core.budget import Budget
from locopt.core.engines import Improve, LocalSearch
from locopt.core.errors import Infeasible
from locopt.core.report_data import Statement
from locopt.core.run import Run
from locopt.core.scores import Array, scored
from locopt.core.text import Text
from locopt.problems.path import arcs as curves
from locopt.problems.path import wording
from locopt.problems.path.collisions import HAIR, Field, intrusions
from locopt.problems.path.model import Path, PathModel
from locopt.problems.path.roadmap import Roadmap, beside, lattice
from locopt.problems.path.sides import free_sides
from locopt.problems.path.solution import GroundPlan
from locopt.problems.path.taut import corners_of, sharp_path, smooth_path

if TYPE_CHECKING:
    from locopt.problems.path.problem import WaypointPath

COARSE = np.pi / 181  # between the samples of a particle's arcs
USUAL_CORNERS, MOST_CORNERS, MOST_SMOOTH = 12_000, 100_000, 400  # in one tangent graph
USUAL_TESTS, MOST_TESTS = 3e8, 3e10  # of a segment against an edge, for one path
STRAY = 0.003  # metres by which an edge that is straight in degrees may miss its line on the plane


def _limited(field: Field, tests: float, run: Run) -> Callable[[], bool]:
    """Whether a tangent graph may go on growing."""
    end = field.stamps[-2:].sum() + tests
    return lambda: bool(run.seconds_left and field.stamps[-2:].sum() < end)


class GroundModel(PathModel):
    """A point is a particle's waypoints in a row, or the table of arcs of a path that was pulled taut.

    `sides` holds the points that may stand for each stop, and `stops` those through which the particles go.
    """

    fewest_waypoints = 4

    def __init__(self, problem: WaypointPath) -> None:
        super().__init__(problem)
        scene = self.scene
        self.low, self.high, self.hair = scene.low, scene.high, HAIR * scene.scale
        self.turn_radius = problem.turn_radius
        self._radius = problem.turn_radius / scene.plane.shortest
        plain = (shapely.get_dimensions(scene.shapes) == 2) & (scene.sizes[:, 0] == 0)
        merged = shapely.get_parts(shapely.union_all(scene.shapes[plain]))
        self._shapes = np.r_[merged, scene.shapes[~plain]]
        self._radii = np.r_[np.zeros(len(merged)), scene.sizes[~plain, 0]] + problem.clearance
        self.field = self._field(1 / scene.plane.shortest, scene.low, scene.high)
        self.corners = corners_of(self.field)
        self.sides = [self._sides_of(index) for index in range(len(scene.stops))]
        self.stops = np.concatenate(self.sides)
        if len(self.stops) > len(self.sides):
            self.stops = self._roadmap(self.stops).best_stops([len(sides) for sides in self.sides])

    def _field(self, stretch: float, low: Array, high: Array) -> Field:
        levels = np.tile([-np.inf, np.inf], (len(self._shapes), 1))
        return Field.of(self._shapes, stretch * self._radii, levels, low, high)

    def _sides_of(self, index: int) -> Array:
        scene, stop = self.scene, self.scene.stops[index]
        polygons = self._shapes[shapely.get_dimensions(self._shapes) == 2]
        tolerance = max(self.hair, STRAY * scene.plane.geographic)
        if len(sides := free_sides(self.field, polygons, stop, tolerance)):
            return sides
        # Radii are stretched where the plane distorts, so a stop on a rim must step out by as much.
        angle = np.arange(64) * np.pi / 32
        ring = np.c_[np.cos(angle), np.sin(angle)]
        step = self.hair + (1 / scene.plane.shortest - 1) * self._radii.max(initial=0)
        spots = stop + step * np.r_[2 * ring, 8 * ring]
        near = polygons[shapely.dwithin(polygons, shapely.Point(stop), 20 * step)]
        inside = shapely.contains_xy(near[:, None], *spots.T).any(axis=0)
        free = ~inside & (intrusions(self.field, spots, spots) == 0)
        if not free.any():
            too_close = f"is within the clearance, {self.clearance:g}, of an obstacle"
            gaps = shapely.distance(self._shapes, shapely.Point(stop)) - self._radii + self.clearance
            raise scene.error(index, too_close if gaps.min() > 0 else "is inside an obstacle")
        return spots[free][:1]

    def segment_costs(self, origins: Array, targets: Array) -> Array:
        blocked = intrusions(self.field, origins, targets, hasty=True) > 0
        return np.where(blocked, np.inf, np.hypot(*(targets - origins).T))

    def _roadmap(self, stops: Array) -> Roadmap:
        points = np.r_[lattice(self.low, self.high, 20), beside(self.corners, 1e-5 * self.scene.scale)]
        free = points[intrusions(self.field, points, points, hasty=True) == 0]
        return Roadmap(stops, free, 10, self.segment_costs)

    @cached_property
    def roadmap(self) -> Roadmap:
        return self._roadmap(self.stops)

    def arcs_of(self, point: Array) -> tuple[Array, float, float]:
        """A point's arcs, how far they are from joining up, and the angle between their samples."""
        if point.ndim == 2:
            return point, 0.0, curves.FINE
        legs = np.cumsum(~self.is_free) - 1
        return *curves.through(
            self.polylines(point[None])[0], np.minimum(legs, legs[-2]), self._radius
        ), COARSE

    def _measured(self, lines: Array, misfit: float = 0.0) -> Array:
        cut = intrusions(self.field, lines[:, :-1].reshape(-1, 2), lines[:, 1:].reshape(-1, 2)).reshape(
            len(lines), -1
        )
        lengths = np.linalg.norm(np.diff(lines, axis=1), axis=2)
        return scored(lengths.sum(axis=1), (cut.sum(axis=1) + misfit) / self.scene.scale)

    def evaluate(self, points: Array) -> Array:
        if points.ndim == 2 and not self.turn_radius:
            return self._measured(self.polylines(points))
        shapes = (self.arcs_of(point) for point in points)
        return np.concatenate(
            [
                self._measured(curves.polyline(arcs, step, self.hair)[None], misfit)
                for arcs, misfit, step in shapes
            ]
        )

    def decode(self, point: Array, score: Array) -> GroundPlan:
        model = copy.copy(self)
        if point.ndim == 2:  # a taut path picks its own sides
            model.stops = self._sides_passed(point)
        return GroundPlan(model, point)

    def _sides_passed(self, arcs: Array) -> Array:
        passed = zip(self.sides, curves.stops_of(arcs), strict=True)
        return np.array([sides[np.hypot(*(sides - point).T).argmin()] for sides, point in passed])

    def searches(self) -> Mapping[str, LocalSearch]:
        return {
            "tighten": LocalSearch(
                name="tighten", title=wording.TIGHTEN, supports={"length"}, start=self._tightener
            )
        }

    def _taut(self, corners: Array, stops: Array, run: Run, tests: float = USUAL_TESTS) -> Array | None:
        """Offer the run the shortest path that bends only round these corners. A smooth one passes `stops`."""
        before, arcs = self.field.stamps[-1], None
        going_on = _limited(self.field, tests, run)
        with suppress(TimeoutError):
            if self.turn_radius:
                arcs = smooth_path(self.field, corners[:MOST_SMOOTH], stops, self._radius, going_on)
            else:
                arcs = sharp_path(self.field, corners, self.sides, going_on)[0]
        run.charge((self.field.stamps[-1] - before + len(corners) ** 2) / 50 / len(self.is_free) + 1)
        if arcs is not None:
            run.offer(Path(point=arcs))
        return arcs

    def _nearest_corners(self, line: Array) -> Array:
        gaps = (
            shapely.distance(shapely.linestrings(line), shapely.points(self.corners[:, :2]))
            - self.corners[:, 2]
        )
        return self.corners[gaps.argsort(kind="stable")]

    def _tightener(self, run: Run) -> Improve:
        usual = (2 if self.turn_radius else 6) * len(self.is_free) + 10
        width = usual

        def tighten(point: Array) -> Array:
            nonlocal width
            if not run.allowance(1):
                return point
            arcs = self._taut(self._nearest_corners(self.polylines(point[None])[0])[:width], self.stops, run)
            width = usual if run.feasible else min(2 * width, 2000)
            if arcs is None:
                return point
            bends, owner = curves.corners(arcs, np.pi / 2)
            legs = [
                np.r_[[start], bends[arcs[owner, curves.LEG] == leg], [self.stops[leg + 1]]]
                for leg, start in enumerate(self.stops[:-1])
            ]
            return self.particle(legs) if max(map(len, legs)) <= self.waypoints + 2 else point

        return tighten

    def usual_budget(self) -> Budget:
        return Budget(iterations=2 if self.turn_radius else 10)

    def bound(self, run: Run) -> None:
        self._prove(run, USUAL_CORNERS, USUAL_TESTS)

    def exact(self, run: Run) -> None:
        self._prove(run, MOST_CORNERS, math.inf if run.budget.seconds else MOST_TESTS)

    @cached_property
    def _slack(self) -> float:
        """The most that hairs, and the steps from the stops to their sides, can change a path's length."""
        steps = [
            np.hypot(*(sides - stop).T).max()
            for sides, stop in zip(self.sides, self.scene.stops, strict=True)
        ]
        return float(sum(steps) + sum(steps[1:-1]) + 10 * self.hair * len(steps))

    def _prove(self, run: Run, most: int, tests: float) -> None:
        """The shortest path with sharp turns, on a scene that errs on the roomy side where the plane distorts."""
        plane, stops = self.scene.plane, self.scene.stops
        direct = np.hypot(*np.diff(stops, axis=0).T)
        run.prove(max(direct.sum() - self._slack, 0) * plane.shortest, wording.STRAIGHT)
        field = self._field(1.0, *self.scene.outer) if plane.geographic else self.field
        corners = corners_of(field)
        # A path no longer than ours keeps within an ellipse round each leg.
        away = np.linalg.norm(corners[:, None, :2] - stops, axis=2) - corners[:, 2:3]
        detour = (away[:, :-1] + away[:, 1:] - direct).min(axis=1)
        corners = corners[detour <= run.cost * (1 + 1e-9) + 2 * self._slack - direct.sum()]
        if len(corners) > most:
            return
        try:
            arcs, missed = sharp_path(field, corners, self.sides, _limited(field, tests, run))
        except TimeoutError:
            return
        if arcs is None:
            if not run.feasible:
                raise Infeasible(wording.unreachable(missed, len(stops)))
            return
        entries, exits = curves.touch(arcs, 0), curves.touch(arcs, arcs[:, curves.SWEEP])
        sweeps = arcs[:, curves.SWEEP] * (arcs[:, curves.RADIUS] != 0)
        length = np.hypot(*(entries[1:] - exits[:-1]).T).sum() + np.abs(arcs[:, curves.RADIUS]) @ sweeps
        run.prove(max(length - self._slack - self.hair * sweeps.sum(), 0) * plane.shortest, wording.TANGENTS)
        if self.turn_radius or plane.geographic:
            near = self._nearest_corners(curves.polyline(arcs, COARSE, self.hair))
            self._taut(near[: 4 * len(arcs) + 30], self._sides_passed(arcs), run, tests)
        else:
            run.offer(Path(point=arcs))

    def exact_method(self) -> Text:
        return wording.TANGENTS

    def statement(self) -> Statement:
        return wording.on_the_ground(self)
