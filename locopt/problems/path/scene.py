"""Everything that a path's scenario names, read, lined up, and moved onto the scene's own plane."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np
import shapely

from locopt.core.errors import InputError, check_size
from locopt.core.report_data import Layer, Role
from locopt.core.scores import Array
from locopt.geo.antimeridian import moved_near, nearest_turn
from locopt.geo.planes import Azimuthal, Plane, Rescaled
from locopt.geo.systems import PLANAR, WGS84, Frame, System
from locopt.readers import units
from locopt.readers.coordinates import looks_like_degrees
from locopt.readers.rasters import Raster
from locopt.readers.solids import Setting, Solids, converted

if TYPE_CHECKING:
    from locopt.problems.path.problem import WaypointPath

MOST_VERTICES = 500_000
METRES_A_DEGREE = 110_000


def _typed_system(typed: Array, known: System | None, parts: list[Solids]) -> System:
    """The system of the start, the goal and the typed shapes."""
    user = known or next((part.system for part in parts if part.system), None)
    if user is None and looks_like_degrees(typed) and np.ptp(typed, axis=0).max() < 1:
        raise InputError('start and goal look like degrees. Say crs = 4326, or crs = "planar".')
    if user and user.geographic and (np.abs(typed) > (360, 90)).any():
        raise InputError(
            "start and goal must be lon, lat, as the data is on the globe. "
            'If it is planar, say so: obstacles = { file = "...", crs = "planar" }.'
        )
    if user == WGS84 and not known and (typed % 1 == 0).all() and np.ptp(typed, axis=0).max() > 1:
        raise InputError(
            'The obstacles are read as lon/lat, but start and goal look planar. Say crs = "planar" or 4326.'
        )
    return user or PLANAR


class Scene:
    """`stops` are the start, the via points and the goal. `low` and `high` are the corners of the bounds."""

    def __init__(self, problem: WaypointPath) -> None:
        known = System.of(problem.crs) if problem.crs else None
        raster = problem.terrain.read(known) if problem.terrain else None
        known = known or (raster.system or PLANAR if raster else None)
        self.given = [problem.start, *problem.via, problem.goal]
        self.names = ["start", *(f"via point {i + 1}" for i in range(len(problem.via))), "goal"]
        setting = Setting(system=known, bounds=problem.bounds, is_flight=problem.is_flight)
        obstacles = [part.solids("obstacles", setting) for part in problem.obstacles]
        threats = [part.solids("threats", replace(setting, is_flight=False)) for part in problem.threats]
        self.sources = [part.source for part in (raster, *obstacles, *threats) if part and part.source]

        typed = np.array([point[:2] for point in self.given])
        user = _typed_system(typed, known, obstacles + threats)
        if raster and raster.system:
            self.frame = Frame(user, Frame.of(raster.system).working)
        else:
            self.frame = Frame.of(user, user.distorts(typed))
        self.unit = "m" if self.frame.geographic or user.geographic else user.unit
        stops = self.frame.adopt(typed, user, "start")
        # Longitudes run on past 180 wherever the scene does, so that it is in one piece.
        self._meridian = (raster.low[0] + raster.high[0]) / 2 if raster else stops[0, 0]
        self._wraps = user.geographic and (np.abs(typed[:, 0]) <= 180).all()
        stops = self._adopted(typed, "start")
        self.raster = raster and self._lined_up(raster)
        self.world_shapes, self.sizes = self._joined(obstacles)
        check_size(
            "the obstacles' vertices", shapely.get_num_coordinates(self.world_shapes).sum(), MOST_VERTICES
        )
        self._stand_on_ground(problem.heights)
        centres, sizes = self._joined(threats)
        if (shapely.get_dimensions(centres) > 0).any() or not sizes[:, 0].all():
            raise InputError("threats: each must be a circle, or a point with a radius.")
        box = problem.bounds or next((part.extent for part in obstacles if part.extent), None)
        low, high = self._bounds(problem, box, stops)
        self.plane = self._plane(low, high, problem.is_flight)
        # A box in degrees is no box on the plane, so the search keeps to one inside it.
        sides = [
            self.plane.local(np.linspace(low, high, 21) * keep + fixed * (1 - keep))
            for fixed in (low, high)
            for keep in np.eye(2)[::-1]
        ]
        self.low = np.array([sides[0][:, 0].max(), sides[1][:, 1].max()])
        self.high = np.array([sides[2][:, 0].min(), sides[3][:, 1].min()])
        self.outer = np.concatenate(sides).min(axis=0), np.concatenate(sides).max(axis=0)
        self.world_box = shapely.box(*low, *high)
        self.stops = self.plane.local(stops)
        self.low, self.high = (
            np.minimum(self.low, self.stops.min(axis=0)),
            np.maximum(self.high, self.stops.max(axis=0)),
        )
        self.shapes = self.plane.local_shapes(self.world_shapes)
        self.threats = np.c_[self.plane.local(shapely.get_coordinates(centres)), sizes[:, 0]]
        self.scale = float(np.hypot(*(self.high - self.low)))

    def _adopted(self, xy: Array, label: str) -> Array:
        xy = self.frame.adopt(xy, self.frame.user, label)
        return nearest_turn(xy, self._meridian) if self.frame.geographic else xy

    def _lined_up(self, raster: Raster) -> Raster:
        """The raster with its corners in the working system, and its heights in the scene's unit."""
        low, high = self.frame.adopt(np.array([raster.low, raster.high]), raster.system or PLANAR, "terrain")
        return replace(raster, low=low, high=high, heights=converted(raster.heights, raster.unit, self.unit))

    def _joined(self, parts: list[Solids]) -> tuple[Array, Array]:
        """Simple shapes in the working system, and for each its radius, base and height."""
        shapes = np.concatenate([np.empty(0, object), *(part.within(self.frame) for part in parts)])
        sizes = np.concatenate([np.empty((0, 3)), *(part.sizes_in(self.unit) for part in parts)])
        for _ in range(2):  # a collection may hold multi-part shapes
            shapes, owner = shapely.get_parts(shapes, return_index=True)
            sizes = sizes[owner]
        shapes, sizes = shapes[~shapely.is_empty(shapes)], sizes[~shapely.is_empty(shapes)]
        return moved_near(shapes, self._meridian) if self.frame.geographic else shapes, sizes

    def _stand_on_ground(self, heights: str | None) -> None:
        """Turn heights above the ground into altitudes. As an altitude, a mast's 30 m may be under the hill."""
        if self.raster is None or heights == "altitudes":
            return
        for index in np.flatnonzero(np.isfinite(self.sizes[:, 1:]).any(axis=1)):
            lowest, highest = self.raster.range_within(self.world_shapes[index].bounds)
            if heights == "above-ground":
                self.sizes[index, 1:] += np.nan_to_num([lowest, highest])
            elif self.sizes[index, 2] <= lowest:
                raise InputError(
                    f"obstacles: a height of {self.sizes[index, 2]:g} is under the ground, which is at "
                    f'{lowest:g} there. Say heights = "above-ground", or heights = "altitudes" if that is meant.'
                )

    def _plane(self, low: Array, high: Array, is_flight: bool) -> Plane:
        working = self.frame.working
        if self.frame.geographic:
            return Plane(low, high, geographic=True) if is_flight else Azimuthal(low, high)
        if self.raster and (working != self.frame.user or working.distorts(np.array([low, high]))):
            if not units.symbol(self.unit):
                raise InputError(
                    f"Lengths in {self.unit} cannot be converted. Give the points with crs = 4326."
                )
            return Rescaled(low, high, working, units.factor("km", self.unit))
        return Plane(low, high, geographic=False)

    def _bounds(
        self, problem: WaypointPath, box: tuple[float, ...] | None, stops: Array
    ) -> tuple[Array, Array]:
        if box:
            low, high = np.sort(self._adopted(np.reshape(box, (2, 2)), "bounds"), axis=0)
        elif self.raster:
            low, high = self.raster.low, self.raster.high
        else:
            low, high = shapely.total_bounds([*self.world_shapes, *shapely.points(stops)]).reshape(2, 2)
            room = 2 * (self.sizes[:, 0].max(initial=0) + problem.clearance) + 4 * problem.turn_radius
            degree = METRES_A_DEGREE * np.array([max(np.cos(np.radians(np.abs(stops[:, 1]).max())), 0.01), 1])
            margin = (0.1 * (high - low).max() or 1) + room / (degree if self.frame.geographic else 1)
            low, high = low - margin, high + margin
        limits = [("the bounds", low, high)]
        if self.raster:
            limits.insert(0, ("the terrain's raster", self.raster.low, self.raster.high))
            low, high = np.maximum(low, self.raster.low), np.minimum(high, self.raster.high)
        for what, least, most in limits:
            for index in np.flatnonzero(((stops < least) | (stops > most)).any(axis=1)):
                raise self.error(int(index), f"is outside {what}, {np.r_[least, most].round(6).tolist()}")
        return low, high

    def error(self, stop: int, complaint: str) -> InputError:
        return InputError(f"The {self.names[stop]}, {list(self.given[stop])}, {complaint}.")

    def exported(self, points: Array) -> Array:
        """Points of the plane, with any heights, in the user's own system."""
        xy = self.frame.export(self.plane.world(points[:, :2]))
        return np.c_[nearest_turn(xy, 0) if self._wraps else xy, points[:, 2:]]

    def imported(self, points: Array) -> Array:
        return np.c_[self.plane.local(self._adopted(points[:, :2], "guess")), points[:, 2:]]

    def layer(self, role: Role, shapes: Array | list[shapely.Geometry], **properties: list[str]) -> Layer:
        return Layer(
            role=role, shapes=shapely.transform(np.array(shapes, object), self.plane.world), **properties
        )

    def layers(self, clearance: float, solid: Role) -> list[Layer]:
        """The bounds, the obstacles with their clearance, and the stops."""
        radius, box = self.sizes[:, 0], shapely.box(*self.outer[0], *self.outer[1])
        bodies = np.where(radius > 0, shapely.buffer(self.shapes, radius, quad_segs=32), self.shapes)
        grown = shapely.buffer(self.shapes, radius + clearance) if clearance else []
        stops = shapely.points(self.stops)
        return [
            self.layer(
                "threat",
                shapely.buffer(shapely.points(self.threats[:, :2]), self.threats[:, 2], quad_segs=32),
            ),
            self.layer("clearance", [shapely.union_all(grown) & box] if len(grown) else []),
            self.layer(solid, [body for body in shapely.intersection(bodies, box) if not body.is_empty]),
            self.layer("stop", stops[1:-1], name=[str(i + 1) for i in range(len(stops) - 2)]),
            self.layer("start", stops[:1]),
            self.layer("goal", stops[-1:]),
        ]
