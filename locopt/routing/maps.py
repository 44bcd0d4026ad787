"""Routes on a map, for every kind that visits stops in order."""

from __future__ import annotations

from dataclasses import replace

import numpy as np
import shapely
from scipy.linalg import eigh
from scipy.sparse.linalg import eigsh

from locopt.core.report_data import Layer, Map
from locopt.core.scores import Array
from locopt.core.text import Text
from locopt.geo.distances import Direct, Metric
from locopt.geo.places import Places
from locopt.geo.systems import Frame
from locopt.routing import wording

GOLDEN_ANGLE = np.pi * (3 - 5**0.5)
MOST_FOR_DENSE = 500  # places, beyond which Lanczos iteration finds the two axes sooner
NUDGE = 0.02  # of the map's width, so that no place hides another


def route_map(title: Text, places: Places, frame: Frame, layers: list[Layer], schematic: bool) -> Map:
    """With `schematic`, the places were laid out from their distances."""
    if schematic:
        return Map(title=title + wording.INFERRED, layers=layers, schematic=True)
    return Map(
        title=title, layers=layers, crs=frame.crs, unit=frame.working.unit or places.units.get("x", "")
    )


def laid_out(places: Places, distances: Array) -> Places:
    """Places that have only distances, set on a plane by classical scaling so that near ones lie near."""
    size = len(places)
    apart = np.minimum(distances, distances.T)
    apart = np.where(np.isfinite(apart), apart, 2 * apart[np.isfinite(apart)].max(initial=1))
    squares = apart**2 - (apart**2).mean(axis=0)
    inner_products = -(squares - squares.mean(axis=1, keepdims=True)) / 2
    if size > MOST_FOR_DENSE and inner_products.any():
        spread, axes = eigsh(inner_products, 2, which="LA", v0=np.sin(np.arange(size)))
    else:
        spread, axes = eigh(inner_products, subset_by_index=(max(size - 2, 0), size - 1))
    xy = np.resize((axes * np.sqrt(spread.clip(0))).T[::-1], (2, size)).T
    angle = np.arange(size) * GOLDEN_ANGLE
    return replace(places, xy=xy + NUDGE * (np.ptp(xy) or 1) * np.c_[np.cos(angle), np.sin(angle)])


def route_line(metric: Metric, walk: Places) -> shapely.Geometry:
    """One line through the places of a walk, along the roads where there are any."""
    if len(walk) < 2 or isinstance(metric, Direct):
        return shapely.linestrings(np.resize(walk.points, (max(len(walk), 2), 2)))
    return shapely.linestrings(shapely.get_coordinates(metric.lines(walk[:-1], walk[1:])))
