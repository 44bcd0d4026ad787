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
from locopt.geo.ellipsoid import GEOD, METRES_A_KM, SPHERE_KM, prime_vertical_radius


class Shape(NamedTuple):
    """The surface that points lie on. `radius` is the semi-major axis a in km, or 0 for a plane.

    >>> Shape.of("haversine").embed(np.array([[0.0, 0.0]])).tolist()
    [[6371.0, 0.0, 0.0]]
    """

    radius: float = 0.0
    eccentricity2: float = 0.0
    manhattan: bool = False

    @classmethod
    def of(cls, kind: str) -> Shape:
        return {
            "geodesic": cls(radius=GEOD.a / METRES_A_KM, eccentricity2=GEOD.es),
            "haversine": cls(radius=SPHERE_KM),
            "euclidean": cls(),
            "manhattan": cls(manhattan=True),
        }[kind]

    @property
    def diameter(self) -> float:
        """2R in the formula above, where R = a / sqrt(1 - e²) is the radius of curvature at the poles."""
        return 2 * self.radius / (1 - self.eccentricity2) ** 0.5

    def embed(self, xy: Array) -> Array:
        """Earth-centred coordinates: (N cos φ cos λ, N cos φ sin λ, N (1 - e²) sin φ). On a plane, (x, y, 0)."""
        if not self.radius:
            return np.column_stack([xy, np.zeros(len(xy))])
        longitude, latitude = np.radians(xy).T
        prime_vertical = prime_vertical_radius(latitude, self.radius, self.eccentricity2)
        from_axis = prime_vertical * np.cos(latitude)
        x = from_axis * np.cos(longitude)
        y = from_axis * np.sin(longitude)
        z = prime_vertical * (1 - self.eccentricity2) * np.sin(latitude)
        return np.column_stack([x, y, z])


def central_meridian(longitudes: Array) -> float:
    """The longitude opposite the widest empty gap, around which data is in one piece.

    >>> central_meridian(np.array([170.0, -176.0]))
    177.0
    """
    ordered = np.sort(longitudes % 360)
    gaps = np.diff(ordered, append=ordered[0] + 360)
    widest = gaps.argmax()
    middle_of_gap = ordered[widest] + gaps[widest] / 2
    return float(middle_of_gap % 360 - 180)
