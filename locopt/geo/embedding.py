"""Coordinates as points in space, where one cheap formula gives every direct distance.

On the globe a chord c becomes the arc 2R·asin(c / 2R). That is exact on the sphere. On the ellipsoid R is its
greatest radius of curvature, which makes the arc a proved lower bound on the geodesic: the ellipsoid lies inside
each tangent ball of that radius (Blaschke), so a chord grows no faster along a geodesic than along that circle.
It is short by about 2e-7 at 100 km, and 2e-4 at 3,000 km.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from locopt.core.scores import Array
from locopt.geo.distances import GEOD, SPHERE_KM


class Shape(NamedTuple):
    """The surface that points lie on. `radius` is 0 for a plane."""

    radius: float = 0.0
    eccentricity2: float = 0.0
    manhattan: bool = False

    @classmethod
    def of(cls, kind: str) -> Shape:
        return {
            "geodesic": cls(GEOD.a / 1000, GEOD.es),
            "haversine": cls(SPHERE_KM),
            "euclidean": cls(),
            "manhattan": cls(manhattan=True),
        }[kind]

    @property
    def diameter(self) -> float:
        """2R in the formula above."""
        return 2 * self.radius / (1 - self.eccentricity2) ** 0.5

    def embed(self, xy: Array) -> Array:
        if not self.radius:
            return np.c_[xy, np.zeros(len(xy))]
        lon, lat = np.radians(xy).T
        normal = self.radius / np.sqrt(1 - self.eccentricity2 * np.sin(lat) ** 2)
        across = normal * np.cos(lat)
        return np.c_[
            across * np.cos(lon), across * np.sin(lon), normal * (1 - self.eccentricity2) * np.sin(lat)
        ]


def central_meridian(longitudes: Array) -> float:
    """The longitude opposite the widest empty gap, around which data is in one piece."""
    ordered = np.sort(longitudes % 360)
    gaps = np.diff(ordered, append=ordered[0] + 360)
    widest = gaps.argmax()
    return float((ordered[widest] + gaps[widest] / 2) % 360 - 180)


def unwrapped(xy: Array, meridian: float) -> Array:
    """Longitudes within 180° of a meridian. Those already there are not touched."""
    return np.c_[xy[:, 0] - 360 * np.round((xy[:, 0] - meridian) / 360), xy[:, 1]]
