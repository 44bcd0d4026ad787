"""A scene's own plane, with its origin nearby. On the globe it is in metres."""

from __future__ import annotations

import numpy as np
import pyproj
import shapely

from locopt.core.errors import InputError, check_size
from locopt.core.scores import Array
from locopt.geo.antimeridian import nearest_turn
from locopt.geo.distances import GEOD, euclidean, geodesic
from locopt.geo.systems import WGS84, System

WIDEST_KM = 1000


class Plane:
    """A true length lies between `shortest` and `longest` times its length on this plane.

    This one only shifts and scales each axis, so a raster's cells stay a grid.
    """

    def __init__(self, low: Array, high: Array, geographic: bool) -> None:
        self.origin, self.geographic = (low + high) / 2, geographic
        self.scale, self.shortest, self.longest = np.ones(2), 1.0, 1.0
        if geographic:
            check_size("the scene's width in km", float(geodesic(low, high)), WIDEST_KM)
            latitude = np.radians(np.linspace(low[1], high[1], 101))
            squash = 1 - GEOD.es * np.sin(latitude) ** 2
            metres = np.radians(GEOD.a) * np.c_[np.cos(latitude) / squash**0.5, (1 - GEOD.es) / squash**1.5]
            self.scale = metres[50]
            self.shortest, self.longest = (metres / self.scale).min(), (metres / self.scale).max()

    def local(self, xy: Array) -> Array:
        return (xy - self.origin) * self.scale

    def world(self, xy: Array) -> Array:
        return xy / self.scale + self.origin

    def local_shapes(self, shapes: Array) -> Array:
        return shapely.transform(shapes, self.local)

    def dense(self, points: Array) -> Array:
        """A polyline with vertices enough to be the same line in the world."""
        return points

    def lengths(self, world: Array) -> Array:
        """The true length of each segment of a polyline, which may have heights."""
        flat = self._ground_lengths(world[:-1, :2], world[1:, :2])
        return np.hypot(flat, np.diff(world[:, 2])) if world.shape[1] == 3 else flat

    def _ground_lengths(self, origins: Array, targets: Array) -> Array:
        return 1000 * geodesic(origins, targets) if self.geographic else euclidean(origins, targets)


class Rescaled(Plane):
    """A projection's grid, scaled to true lengths: a unit of Web Mercator is half a metre at 60° north."""

    SAMPLES = 11  # along each side of the scene, at which the distortion is measured

    def __init__(self, low: Array, high: Array, system: System, units_a_km: float) -> None:
        super().__init__(low, high, geographic=False)
        self._system, self._units_a_km = system, units_a_km
        axes = np.linspace(low, high, self.SAMPLES).T
        points = np.stack(np.meshgrid(*axes), axis=-1).reshape(-1, 2)
        step = 1e-3 * (high - low).max()

        def squared_stretch(direction: tuple[int, int]) -> Array:
            half = step / 2 * np.array(direction)
            return (self._ground_lengths(points - half, points + half) / step) ** 2

        # The metric tensor: ds² = e dx² + 2 f dx dy + g dy². Its eigenvalues are the extreme stretches, squared.
        e, g = squared_stretch((1, 0)), squared_stretch((0, 1))
        f = (squared_stretch((1, 1)) - squared_stretch((1, -1))) / 4
        middle = len(points) // 2
        self.scale = np.sqrt([e[middle], g[middle]])
        tensors = np.array([[e, f], [f, g]]).transpose(2, 0, 1) / np.outer(self.scale, self.scale)
        if not np.isfinite(tensors).all():
            raise InputError(f"terrain: some of it lies outside {system.name}. Check its `crs`.")
        stretches = np.sqrt(np.linalg.eigvalsh(tensors))
        self.shortest, self.longest = float(stretches.min()), float(stretches.max())
        check_size("the scene's width in km", np.hypot(*(high - low) * self.scale) / units_a_km, WIDEST_KM)

    def _ground_lengths(self, origins: Array, targets: Array) -> Array:
        return self._units_a_km * geodesic(*(self._system.convert(xy, WGS84) for xy in (origins, targets)))


class Azimuthal(Plane):
    """The azimuthal equidistant projection, which stretches 10 km from its middle by less than 1e-6."""

    STEP = 200  # metres between vertices, within which a line in degrees strays from ours by a millimetre

    def __init__(self, low: Array, high: Array) -> None:
        super().__init__(low, high, geographic=True)
        self._projection = pyproj.Proj(proj="aeqd", lon_0=self.origin[0], lat_0=self.origin[1], ellps="WGS84")
        angle = 1.01 * np.hypot(*(high - low) * self.scale) / 2 / GEOD.b
        self.shortest, self.longest = float(np.sinc(angle / np.pi)), 1.0

    def local(self, xy: Array) -> Array:
        return np.column_stack(self._projection(*xy.T.tolist()))

    def world(self, xy: Array) -> Array:
        degrees = self._projection(xy[:, 0].tolist(), xy[:, 1].tolist(), inverse=True)
        return nearest_turn(np.column_stack(degrees), self.origin[0])

    def local_shapes(self, shapes: Array) -> Array:
        return super().local_shapes(shapely.segmentize(shapes, self.STEP / self.scale.max()))

    def dense(self, points: Array) -> Array:
        return shapely.get_coordinates(shapely.segmentize(shapely.linestrings(points), self.STEP))
