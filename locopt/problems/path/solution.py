"""A path, checked anew and measured in the world."""

from __future__ import annotations

from itertools import pairwise
from typing import TYPE_CHECKING, Any

import numpy as np
import shapely

from locopt.core.errors import NoPlan
from locopt.core.presenter import Solution
from locopt.core.report_data import Chart, Layer, Map, Series, Surface, Table
from locopt.core.scores import VIOLATION, Array
from locopt.core.text import Text, round_column
from locopt.problems.path import arcs as curves
from locopt.problems.path.airspace import exposure

if TYPE_CHECKING:
    from locopt.problems.path.flight import FlightModel
    from locopt.problems.path.ground import GroundModel
    from locopt.problems.path.model import PathModel

COLLIDES = Text(
    "No path to the goal was found that keeps clear of everything; one may still exist.",
    "未找到满足全部约束且通往终点的路径，但不排除这样的路径存在。",
)
LENGTH, ALTITUDE = Text("Length", "长度"), Text("Altitude", "高度")


def _without_noise(values: Array, scale: float) -> Array:
    """A value is 0 if only rounding, or the tolerance by which a path clears a corner, keeps it from 0."""
    return np.where(np.abs(values) < 1e-8 * scale, 0.0, values)


class PathPlan(Solution):
    """`points` is the polyline from start to goal, in the user's own system."""

    def __init__(self, model: PathModel, line: Array) -> None:
        self._scene = scene = model.scene
        shown = scene.exported(line)
        for stop, given, own in zip(model.stops, scene.given, scene.stops, strict=True):  # to the last digit
            here = np.abs(line - stop).max(axis=1) <= 1e-11 * scene.scale
            shown[here, :2], line[here, :2] = given[:2], own
        self._line, self.points = line, shown.tolist()
        self._lengths = scene.plane.lengths(
            np.c_[scene.frame.adopt(shown[:, :2], scene.frame.user, "the path"), shown[:, 2:]]
        )
        self.objective = self.length = float(self._lengths.sum())

    def plan(self) -> dict[str, Any]:
        return {"points": self.points}

    def _map(self, scenery: list[Layer], bends: Array, surface: Surface | None = None) -> Map:
        scene = self._scene
        route = scene.layer("route", [shapely.linestrings(self._line[:, :2])], id=["path"])
        return Map(
            title=Text("The path in its scene", "场景与规划路径"),
            crs=scene.frame.crs,
            unit=scene.unit,
            surface=surface,
            view=scene.world_box.bounds,
            layers=[*scenery, route, scene.layer("waypoint", shapely.points(bends[:, :2]))],
        ).crediting(scene.sources)


class GroundPlan(PathPlan):
    def __init__(self, model: GroundModel, point: Array) -> None:
        if model.evaluate(point[None])[0, VIOLATION]:
            raise NoPlan(COLLIDES)
        self._model = model
        self._arcs, _, step = model.arcs_of(point)
        super().__init__(model, model.scene.plane.dense(curves.polyline(self._arcs, step, model.hair)))

    def tables(self) -> list[Table]:
        arcs, scene, least = self._arcs, self._scene, 100 * self._model.hair
        entries, exits = curves.touch(arcs, 0), curves.touch(arcs, arcs[:, curves.SWEEP])
        pieces: list[tuple[Text, Array, Array, Array, float, float]] = []
        nowhere = np.full(2, np.nan)
        for k, (*_, radius, _, sweep, _) in enumerate(arcs):
            if abs(radius) * sweep > least:
                turn = Text("left arc", "左转圆弧") if radius > 0 else Text("right arc", "右转圆弧")
                pieces.append((turn, entries[k], exits[k], arcs[k, :2], abs(radius), abs(radius) * sweep))
            if k + 1 < len(arcs) and (
                (gap := float(np.hypot(*(entries[k + 1] - exits[k])))) > least or not pieces
            ):
                pieces.append((Text("line", "直线"), exits[k], entries[k + 1], nowhere, np.nan, gap))
        shapes, starts, ends, centres, radii, lengths = zip(*pieces, strict=True)
        columns: dict[Text, Any] = {
            Text("Piece", "段"): np.arange(1, len(pieces) + 1),
            Text("Shape", "类型"): list(shapes),
        }
        curved = bool(np.isfinite(radii).any())
        groups = [
            (Text("From", "起点"), starts),
            (Text("To", "终点"), ends),
            *[(Text("Centre", "圆心"), centres)] * curved,
        ]
        for name, points in groups:
            shown = np.where(np.isnan(points), np.nan, scene.exported(np.nan_to_num(points)))
            for axis, values in zip(scene.frame.axes, shown.T, strict=True):
                columns[Text("{} {}", "{}{}").format(name, axis)] = _without_noise(
                    values, np.nanmax(np.abs(shown))
                )
        columns[Text("Radius", "半径")] = np.array(radii) if curved else None
        columns[LENGTH.with_unit(scene.unit)] = np.array(lengths)
        return [
            Table.of("pieces", Text("The lines and arcs of the path", "路径各段的端点、圆心与长度"), columns)
        ]

    def map(self) -> Map:
        bends = curves.touch(self._arcs[1:-1], self._arcs[1:-1, curves.SWEEP] / 2)
        return self._map(self._scene.layers(self._model.clearance, "obstacle"), bends)


class FlightPlan(PathPlan):
    """`objective` is `length`, plus the weighted `exposure` to threats."""

    def __init__(self, model: FlightModel, line: Array) -> None:
        if model.measured(line[:-1], line[1:])[1].any():
            raise NoPlan(COLLIDES)
        self._model = model
        super().__init__(model, line)
        means = [exposure(model.sky.threats, tuple(a), tuple(b)) for a, b in pairwise(line)]
        self._exposures = self._lengths * means
        self.exposure = float(self._exposures.sum())
        self.objective = self.length + model.sky.threat_weight * self.exposure

    def tables(self) -> list[Table]:
        model, line, scene, shown = self._model, self._line, self._scene, np.array(self.points)
        climb = np.degrees(np.arcsin((np.diff(line[:, 2]) / np.maximum(self._lengths, 1e-300)).clip(-1, 1)))
        above_ground = line[:, 2] - model.floor_at(line[:, :2]) + model.min_height
        columns = {
            Text("Point", "航点"): np.arange(len(line)),
            scene.frame.axes[0]: shown[:, 0],
            scene.frame.axes[1]: shown[:, 1],
            ALTITUDE: shown[:, 2],
            Text("Above ground", "离地高度"): _without_noise(above_ground, np.abs(line[:, 2]).max()),
            Text("Climb (°)", "爬升角（°）"): [
                None,
                *round_column(_without_noise(climb, 90), 2),
            ],
            Text("Flown", "累计航程").with_unit(scene.unit): np.r_[0, self._lengths.cumsum()],
            Text("Exposure", "累计威胁暴露"): np.r_[0, self._exposures.cumsum()]
            if len(scene.threats)
            else None,
        }
        return [Table.of("waypoints", Text("The waypoints of the flight", "航点表"), columns)]

    def charts(self) -> list[Chart]:
        model, line = self._model, self._line
        flown = np.r_[0, self._scene.plane.lengths(self._scene.plane.world(line[:, :2])).cumsum()]
        along = np.union1d(np.linspace(0, flown[-1], 600), flown)
        floor = model.floor_at(np.column_stack([np.interp(along, flown, axis) for axis in line[:, :2].T]))
        ground = floor - model.min_height
        series = [
            Series(label=Text("Flight", "航迹"), mark="curve", x=flown, y=line[:, 2]),
            *(
                [Series(label=Text("Least allowed", "最低安全高度"), x=along, y=floor)]
                if model.min_height
                else []
            ),
            Series(
                label=Text("Ground", "地形"),
                mark="area",
                x=along,
                low=0 * along + np.nanmin(ground) - 0.05 * model.sky.relief,
                high=ground,
            ),
            *(
                [Series(label=Text("Ceiling", "升限"), mark="level", y=[model.ceiling])]
                if model.ceiling is not None
                else []
            ),
        ]
        unit = self._scene.unit
        across = Text("Distance over the ground", "水平距离").with_unit(unit)
        title = Text("Height profile of the flight", "航迹高度剖面")
        return [
            Chart(
                name="profile", title=title, x_label=across, y_label=ALTITUDE.with_unit(unit), series=series
            )
        ]

    def map(self) -> Map:
        model, scene, surface = self._model, self._scene, None
        if scene.raster:
            x, y = np.linspace(scene.low, scene.high, min(2 * max(scene.raster.heights.shape), 300)).T
            z = (
                model.floor_at(np.stack(np.meshgrid(x, y), axis=2).reshape(-1, 2)).reshape(len(y), -1)
                - model.min_height
            )
            x, y = scene.plane.world(np.c_[x, y]).T
            surface = Surface(
                label=Text("Ground height", "地面高程").with_unit(scene.unit), x=x, y=y, z=z, relief=True
            )
        return self._map(scene.layers(model.clearance, "forbidden"), self._line[1:-1], surface)
