"""The earth as an ellipsoid of revolution, or as a sphere."""

from __future__ import annotations

import numpy as np
import pyproj

from locopt.core.scores import Array

GEOD = pyproj.Geod(ellps="WGS84")
SPHERE_KM = 6371.0
METRES_A_KM = 1000


def prime_vertical_radius(latitude: Array, semi_major_axis: float, eccentricity2: float) -> Array:
    """N = a / sqrt(1 - e² sin² φ), for latitudes φ in radians.

    >>> prime_vertical_radius(np.array([0.0]), GEOD.a, GEOD.es).tolist()
    [6378137.0]
    """
    return semi_major_axis / np.sqrt(1 - eccentricity2 * np.sin(latitude) ** 2)


def lengths_of_a_degree(latitude: Array, semi_major_axis: float, eccentricity2: float) -> Array:
    """A degree east, N cos φ · π/180, and a degree north, M · π/180, for latitudes φ in radians.

    M = N³ (1 - e²) / a² is the meridian's radius of curvature.

    >>> lengths_of_a_degree(np.array([0.0]), GEOD.a, GEOD.es).round().tolist()
    [[111319.0, 110574.0]]
    """
    prime_vertical = prime_vertical_radius(latitude, semi_major_axis, eccentricity2)
    parallel = prime_vertical * np.cos(latitude)
    meridian = prime_vertical**3 * (1 - eccentricity2) / semi_major_axis**2
    return np.radians(np.column_stack([parallel, meridian]))
