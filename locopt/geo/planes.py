"""A scene's own plane, with its origin nearby. On the globe it is in metres."""

from __future__ import annotations

import numpy as np
import pyproj
import shapely

from locopt.core.errors import InputError, check_size
from locopt.core.scores import Array
from locopt.geo.antimeridian import nearest_turn
from locopt.geo.distances import euclidean, geodesic
from locopt.geo.ellipsoid import GEOD, METRES_A_KM, lengths_of_a_degree
from locopt.geo.systems import WGS84, System

WIDEST_KM = 1000
# Where the distortion is measured. Both are odd, so that one sample is the scene's middle.
SAMPLED_LATITUDES = 101
SAMPLES_A_SIDE = 11
DIFFERENCE_STEP = 1e-3  # as a share of the scene's size
RADIUS_MARGIN = 1.01  # the scene's radius is measured on a plane, which may be a little short
VERTEX_SPACING = 200  # metres, within which a line in degrees strays from ours by a millimetre


def _check_width(kilometres: float) -> None:
    check_size("the scene's width in km", kilometres, WIDEST_KM)


class Plane:
    """A true length lies between `shortest` and `longest` times its length on this plane.

    This one only shifts and scales each axis, so a raster's cells stay a grid.

    >>> Plane(np.array([0.0, 0.0]), np.array([4.0, 2.0]), geographic=False).local(np.array([[3.0, 1.0]]))
    array([[1., 0.]])
    """

    def __init__(self, low: Array, high: Array, geographic: bool) -> None:
        self.origin = (low + high) / 2
        self.geographic = geographic
        self.scale = np.ones(2)
        self.shortest = 1.0
        self.longest = 1.0
        if geographic:
            _check_width(float(geodesic(low, high)))
            latitudes = np.radians(np.linspace(low[1], high[1], SAMPLED_LATITUDES))
            metres_a_degree = lengths_of_a_degree(latitudes, GEOD.a, GEOD.es)
            self.scale = metres_a_degree[SAMPLED_LATITUDES // 2]
            self._bound_by(metres_a_degree / self.scale)

    def _bound_by(self, scale_factors: Array) -> None:
        self.shortest = float(scale_factors.min())
        self.longest = float(scale_factors.max())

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
        return METRES_A_KM * geodesic(origins, targets) if self.geographic else euclidean(origins, targets)


class Rescaled(Plane):
    """A projection's grid, scaled to true lengths: a unit of Web Mercator is half a metre at 60° north."""

    def __init__(self, low: Array, high: Array, system: System, units_a_km: float) -> None:
        super().__init__(low, high, geographic=False)
        self._system = system
        self._units_a_km = units_a_km
        axes = np.linspace(low, high, SAMPLES_A_SIDE).T
        samples = np.stack(np.meshgrid(*axes), axis=-1).reshape(-1, 2)
        tensors = self._metric_tensors(samples, step=DIFFERENCE_STEP * (high - low).max())
        self.scale = np.sqrt(np.diagonal(tensors[len(samples) // 2]))
        rescaled = tensors / np.outer(self.scale, self.scale)
        if not np.isfinite(rescaled).all():
            raise InputError(f"terrain: some of it lies outside {system.name}. Check its `crs`.")
        # A tensor's eigenvalues are the squared semi-axes of Tissot's indicatrix: the extreme scale factors.
        self._bound_by(np.sqrt(np.linalg.eigvalsh(rescaled)))
        _check_width(np.hypot(*(high - low) * self.scale) / units_a_km)

    def _metric_tensors(self, points: Array, step: float) -> Array:
        """[[E, F], [F, G]] at each point, where ds² = E dx² + 2 F dx dy + G dy², by central differences."""

        def squared_length(dx: int, dy: int) -> Array:
            half = step / 2 * np.array([dx, dy])
            return (self._ground_lengths(points - half, points + half) / step) ** 2

        e = squared_length(1, 0)
        f = (squared_length(1, 1) - squared_length(1, -1)) / 4
        g = squared_length(0, 1)
        return np.moveaxis(np.array([[e, f], [f, g]]), -1, 0)

    def _ground_lengths(self, origins: Array, targets: Array) -> Array:
        kilometres = geodesic(self._system.convert(origins, WGS84), self._system.convert(targets, WGS84))
        return self._units_a_km * kilometres


class Azimuthal(Plane):
    """The azimuthal equidistant projection, which stretches 10 km from its middle by less than 1e-6.

    At an angle c from the middle, lengths are true along the radius, and c / sin c too long across it.
    """

    def __init__(self, low: Array, high: Array) -> None:
        super().__init__(low, high, geographic=True)
        self._projection = pyproj.Proj(proj="aeqd", lon_0=self.origin[0], lat_0=self.origin[1], ellps="WGS84")
        radius = RADIUS_MARGIN * np.hypot(*(high - low) * self.scale) / 2
        angle = radius / GEOD.b
        self.shortest = float(np.sinc(angle / np.pi))
        self.longest = 1.0

    def local(self, xy: Array) -> Array:
        return np.column_stack(self._projection(*xy.T.tolist()))

    def world(self, xy: Array) -> Array:
        degrees = self._projection(xy[:, 0].tolist(), xy[:, 1].tolist(), inverse=True)
        return nearest_turn(np.column_stack(degrees), self.origin[0])

    def local_shapes(self, shapes: Array) -> Array:
        return super().local_shapes(shapely.segmentize(shapes, VERTEX_SPACING / self.scale.max()))

    def dense(self, points: Array) -> Array:
        return shapely.get_coordinates(shapely.segmentize(shapely.linestrings(points), VERTEX_SPACING))
