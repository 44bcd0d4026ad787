"""GCJ-02 and BD-09, the shifted coordinates of Chinese web maps, by their widely published formulae."""

from __future__ import annotations

from collections.abc import Callable

import numpy as np

from locopt.core.scores import Array

KRASOVSKY_RADIUS, KRASOVSKY_E2 = 6378245.0, 0.00669342162296594323
SHIFTED_AREA = (72.004, 0.8293), (137.8347, 55.8271)


def _waves(degrees: Array, *terms: tuple[float, float]) -> Array:
    return 2 / 3 * np.sum([size * np.sin(np.pi * rate * degrees) for size, rate in terms], axis=0)


def to_gcj02(points: Array) -> Array:
    """From WGS-84. Points outside China's bounding box are not shifted."""
    x, y = (points - (105, 35)).T
    ripple = _waves(x, (20, 6), (20, 2))
    east = 300 + x + 2 * y + 0.1 * (x * x + x * y + np.sqrt(np.abs(x))) + ripple
    east += _waves(x, (20, 1), (40, 1 / 3), (150, 1 / 12), (300, 1 / 30))
    north = -100 + 2 * x + 3 * y + 0.2 * y * y + 0.1 * x * y + 0.2 * np.sqrt(np.abs(x)) + ripple
    north += _waves(y, (20, 1), (40, 1 / 3), (160, 1 / 12), (320, 1 / 30))
    latitude = np.radians(points[:, 1])
    squash = 1 - KRASOVSKY_E2 * np.sin(latitude) ** 2
    parallel = KRASOVSKY_RADIUS * np.cos(latitude) / np.sqrt(squash)
    meridian = KRASOVSKY_RADIUS * (1 - KRASOVSKY_E2) / squash**1.5
    inside = ((points >= SHIFTED_AREA[0]) & (points <= SHIFTED_AREA[1])).all(axis=1, keepdims=True)
    return points + inside * np.degrees(np.c_[east / parallel, north / meridian])


def to_bd09(points: Array) -> Array:
    """From WGS-84."""
    x, y = to_gcj02(points).T
    rate = np.pi * 3000 / 180
    radius = np.hypot(x, y) + 2e-5 * np.sin(y * rate)
    angle = np.arctan2(y, x) + 3e-6 * np.cos(x * rate)
    return np.c_[radius * np.cos(angle) + 0.0065, radius * np.sin(angle) + 0.006]


def inverted(shift: Callable[[Array], Array], points: Array) -> Array:
    """Back to WGS-84. The shift barely changes from place to place, so iterating converges at once."""
    guess = points
    for _ in range(8):
        guess = guess + points - shift(guess)
    return guess
