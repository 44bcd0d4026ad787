"""GCJ-02 and BD-09, the shifted coordinates of Chinese web maps, by their widely published formulae."""

from __future__ import annotations

from collections.abc import Callable, Sequence

import numpy as np

from locopt.core.scores import Array
from locopt.geo.ellipsoid import lengths_of_a_degree

KRASOVSKY_SEMI_MAJOR_AXIS = 6378245.0
KRASOVSKY_ECCENTRICITY2 = 0.00669342162296594323

# GCJ-02 shifts the points in this box, by polynomials and waves in their degrees from its origin.
SOUTH_WEST = (72.004, 0.8293)
NORTH_EAST = (137.8347, 55.8271)
ORIGIN = (105, 35)
# Each wave as its amplitude and its frequency.
SHARED_WAVES = ((20, 6), (20, 2))
EAST_WAVES = ((20, 1), (40, 1 / 3), (150, 1 / 12), (300, 1 / 30))
NORTH_WAVES = ((20, 1), (40, 1 / 3), (160, 1 / 12), (320, 1 / 30))

# BD-09 puts a wave on each polar coordinate of a GCJ-02 point, and then adds an offset in degrees.
BAIDU_FREQUENCY = np.pi * 3000 / 180
BAIDU_RADIUS_AMPLITUDE = 2e-5
BAIDU_ANGLE_AMPLITUDE = 3e-6
BAIDU_OFFSET = (0.0065, 0.006)

INVERSION_STEPS = 8


def _waves(degrees: Array, waves: Sequence[tuple[float, float]]) -> Array:
    """2/3 · Σ amplitude · sin(π · frequency · degrees), in metres."""
    return (
        2 / 3 * np.sum([amplitude * np.sin(np.pi * frequency * degrees) for amplitude, frequency in waves], 0)
    )


def to_gcj02(points: Array) -> Array:
    """From WGS-84. Points outside China's bounding box are not shifted.

    >>> to_gcj02(np.array([[116.404, 39.915]])).round(5).tolist()
    [[116.41024, 39.9164]]
    """
    x, y = (points - ORIGIN).T
    shared = _waves(x, SHARED_WAVES)
    east = 300 + x + 2 * y + 0.1 * x * x + 0.1 * x * y + 0.1 * np.sqrt(np.abs(x))
    east += shared + _waves(x, EAST_WAVES)
    north = -100 + 2 * x + 3 * y + 0.2 * y * y + 0.1 * x * y + 0.2 * np.sqrt(np.abs(x))
    north += shared + _waves(y, NORTH_WAVES)

    latitude = np.radians(points[:, 1])
    metres_a_degree = lengths_of_a_degree(latitude, KRASOVSKY_SEMI_MAJOR_AXIS, KRASOVSKY_ECCENTRICITY2)
    shift = np.column_stack([east, north]) / metres_a_degree
    is_shifted = ((points >= SOUTH_WEST) & (points <= NORTH_EAST)).all(axis=1, keepdims=True)
    return np.where(is_shifted, points + shift, points)


def to_bd09(points: Array) -> Array:
    """From WGS-84.

    >>> to_bd09(np.array([[116.404, 39.915]])).round(4).tolist()
    [[116.4166, 39.9227]]
    """
    x, y = to_gcj02(points).T
    radius = np.hypot(x, y) + BAIDU_RADIUS_AMPLITUDE * np.sin(BAIDU_FREQUENCY * y)
    angle = np.arctan2(y, x) + BAIDU_ANGLE_AMPLITUDE * np.cos(BAIDU_FREQUENCY * x)
    return np.column_stack([radius * np.cos(angle), radius * np.sin(angle)]) + BAIDU_OFFSET


def inverted(shift: Callable[[Array], Array], points: Array) -> Array:
    """Back to WGS-84, by the fixed-point iteration p ← p + points - shift(p).

    The shift barely changes from place to place, so a few steps converge.

    >>> inverted(to_gcj02, to_gcj02(np.array([[116.404, 39.915]]))).round(9).tolist()
    [[116.404, 39.915]]
    """
    estimate = points
    for _ in range(INVERSION_STEPS):
        estimate = estimate + points - shift(estimate)
    return estimate
