"""Shapes in lon/lat that cross the 180th meridian, or are cut at it."""

from __future__ import annotations

import numpy as np
import shapely

from locopt.core.errors import InputError
from locopt.core.scores import Array

# An edge that spans more degrees than this surely goes the short way round.
SURELY_SHORT = 270


def nearest_turn(xy: Array, meridian: float) -> Array:
    """Points with their longitudes within 180° of a meridian. Those that are already so keep every digit."""
    return np.c_[xy[:, 0] - 360 * np.round((xy[:, 0] - meridian) / 360), xy[:, 1:]]


def moved_near(shapes: Array, meridian: float) -> Array:
    """Each shape as a whole, moved by the full turns that bring it nearest to a meridian."""
    bounds = shapely.bounds(shapes)
    turns = np.round(((bounds[:, 0] + bounds[:, 2]) / 2 - meridian) / 360)
    xy, owner = shapely.get_coordinates(shapes, return_index=True)
    xy[:, 0] -= 360 * turns[owner]
    return shapely.set_coordinates(shapes.copy(), xy)


def _edge_longitudes(shape: shapely.Geometry) -> Array:
    """The longitudes of both ends of each edge."""
    parts = shapely.get_parts(shapely.get_parts(shape))
    lines = [*parts[shapely.get_dimensions(parts) == 1], *shapely.get_rings(parts)]
    xy, line = shapely.get_coordinates(np.array(lines, object), return_index=True)
    return np.c_[xy[:-1, 0], xy[1:, 0]][line[:-1] == line[1:]]


def _is_split(shape: shapely.Geometry, label: str) -> bool:
    """Whether a shape over 180° wide is a narrower one about the 180th meridian."""
    ends = _edge_longitudes(shape)
    spans = np.abs(ends[:, 1] - ends[:, 0])
    longitudes = shapely.get_coordinates(shape)[:, 0]
    meets_greenwich = ((ends.min(axis=1) <= 0) & (ends.max(axis=1) >= 0) & (spans <= 180)).any()
    unclear = (spans > 180) & (spans <= (359 if meets_greenwich else SURELY_SHORT))
    if unclear.any():
        start, end = ends[unclear.argmax()]
        raise InputError(
            f"{label}: the edge from longitude {start:g} to {end:g} could go either way round the globe. "
            "Add vertices along it, or cut the shape at 180."
        )
    circles_globe = any(
        (np.abs(shapely.get_coordinates(ring)[:, 0]) == 180).all()
        for ring in shapely.get_rings(shapely.get_parts(shape))
    )
    return not (meets_greenwich or circles_globe) and 0 < np.ptp(longitudes % 360) < np.ptp(longitudes)


def rejoined(shapes: Array, label: str) -> Array:
    """The shapes, with those about the 180th meridian in one piece: their longitudes run on past 180.

    >>> rejoined(np.array([shapely.LineString([(179, 0), (-179, 1)])]), "a ferry")[0].wkt
    'LINESTRING (179 0, 181 1)'
    """
    west, _, east, _ = shapely.bounds(shapes).T
    shapes = shapes.copy()
    for index in np.flatnonzero((east - west > 180) & (west >= -180) & (east <= 180)):
        if _is_split(shapes[index], label):
            shapes[index] = shapely.transform(shapes[index], lambda xy: nearest_turn(xy, 180))
    # Lines that share a vertex must still do so, so a network about the meridian moves as a whole.
    is_about_meridian = len(shapes) and np.abs(shapely.bounds(shapes)[:, ::2]).min() > 90
    if is_about_meridian and (shapely.get_dimensions(shapes) == 1).all() and east.max() > 0:
        return moved_near(shapes, 180)
    return shapes
