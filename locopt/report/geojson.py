"""GeoJSON as RFC 7946 asks: rings by the right-hand rule, and longitudes cut at the 180th meridian."""

from __future__ import annotations

import json
import math
from itertools import pairwise
from typing import Any

import numpy as np
import shapely
import shapely.affinity

from locopt.core.scores import Array

Feature = tuple[dict[str, Any], shapely.Geometry]
WGS84 = "EPSG:4326"
COLLECTIONS = {0: shapely.MultiPoint, 1: shapely.MultiLineString, 2: shapely.MultiPolygon}  # by dimension
# A line takes the short way round. An area may truly be wide, so only a far longer edge is taken for a crossing.
LONGEST_LEG = 180
LONGEST_EDGE = 270


def feature_collection(features: list[Feature], crs: str | None, credit: str = "") -> str:
    """Anything but WGS-84 is named in a `crs` member, so that it can be read back as it was."""
    members: dict[str, Any] = {"type": "FeatureCollection"}
    if crs != WGS84:
        members["crs"] = {"type": "name", "properties": {"name": crs or "planar"}}
    if credit:
        members["attribution"] = credit
    opening = json.dumps(members, ensure_ascii=False).removesuffix("}")
    shapes = shapely.to_geojson([shape for _, shape in features])
    texts = (json.dumps(properties, ensure_ascii=False, default=str) for properties, _ in features)
    lines = (
        f'{{"type": "Feature", "properties": {text}, "geometry": {shape}}}'
        for text, shape in zip(texts, shapes, strict=True)
    )
    return f'{opening}, "features": [\n' + ",\n".join(lines) + "\n]}\n"


def conforming(shapes: Array, geographic: bool) -> Array:
    """With shells anticlockwise and holes clockwise and, on the globe, every longitude within ±180°.

    >>> print(conforming(np.array([shapely.LineString([(179, 0), (-179, 2)])]), geographic=True)[0])
    MULTILINESTRING ((179 0, 180 1), (-180 1, -179 2))
    """
    shapes = np.array(shapes, dtype=object)
    if geographic and len(shapes):
        west, _, east, _ = shapely.bounds(shapes).T
        for row in np.flatnonzero((west < -180) | (east > 180) | (east - west > LONGEST_LEG)):
            shapes[row] = _cut(shapes[row])
    areas = shapely.get_dimensions(shapes) == 2  # the others would only be copied
    shapes[areas] = shapely.orient_polygons(shapes[areas])
    return shapes


def _cut(shape: shapely.Geometry) -> shapely.Geometry:
    parts = _parts(shape)
    if len(parts) == 1:
        return parts[0]
    dimensions = set(shapely.get_dimensions(parts).tolist())
    if len(dimensions) != 1:
        return shapely.GeometryCollection(parts)
    return COLLECTIONS[dimensions.pop()](parts)


def _parts(shape: shapely.Geometry) -> list[shapely.Geometry]:
    if shape.is_empty:
        return []
    if isinstance(shape, shapely.Point):
        return [shapely.Point(shape.x - 360 * _turn(shape.x), shape.y)]
    if isinstance(shape, shapely.LineString):
        return _line_parts(shapely.get_coordinates(shape))
    if isinstance(shape, shapely.Polygon):
        return _polygon_parts(shape)
    return [part for member in shape.geoms for part in _parts(member)]


def _turn(longitude: float) -> int:
    """How many whole turns east of the range ±180° a longitude lies."""
    return 0 if abs(longitude) <= 180 else round(longitude / 360)


def _continuous(xy: Array, crossing: Array) -> Array:
    """With longitudes counted on past ±180° at each segment that is `crossing`."""
    turns = np.r_[0, np.cumsum(crossing * np.round(np.diff(xy[:, 0]) / 360))]
    return np.c_[xy[:, 0] - 360 * turns, xy[:, 1]]


def _line_parts(xy: Array) -> list[shapely.Geometry]:
    """In the order of travel, which an intersection would not keep."""
    xy = _continuous(xy, np.abs(np.diff(xy[:, 0])) > LONGEST_LEG)
    vertices = [xy[0]]
    for start, end in pairwise(xy):
        west, east = sorted((start[0], end[0]))
        meridian = 180 + 360 * math.floor((east - 180) / 360)
        if west < meridian < east:
            share = (meridian - start[0]) / (end[0] - start[0])
            vertices.append(np.array([meridian, start[1] + share * (end[1] - start[1])]))
        vertices.append(end)
    parts: list[list[Array]] = []
    last_turn = None
    for start, end in pairwise(vertices):
        turn = _turn((start[0] + end[0]) / 2)
        if turn != last_turn:
            parts.append([start - (360 * turn, 0)])
        parts[-1].append(end - (360 * turn, 0))
        last_turn = turn
    return [shapely.LineString(part) for part in parts]


def _ring_area(ring: shapely.LinearRing) -> shapely.Geometry:
    """What a ring encloses, with the part beyond ±180° moved round."""
    xy = shapely.get_coordinates(ring)
    on_meridian = np.abs(xy[:, 0]) == 180  # an edge from -180° to 180° spans the world
    crossing = (np.abs(np.diff(xy[:, 0])) > LONGEST_EDGE) & ~(on_meridian[:-1] & on_meridian[1:])
    joined = _continuous(xy, crossing)
    area = shapely.make_valid(shapely.Polygon(joined if joined[0, 0] == joined[-1, 0] else xy))
    west, south, east, north = area.bounds
    world = shapely.box(-180, south - 1, 180, north + 1)
    moved = (shapely.affinity.translate(area, -360 * turn) for turn in range(_turn(west), _turn(east) + 1))
    return shapely.union_all([piece & world for piece in moved])


def _polygon_parts(polygon: shapely.Polygon) -> list[shapely.Geometry]:
    area = _ring_area(polygon.exterior)
    for hole in polygon.interiors:
        area -= _ring_area(hole)
    return [part for part in shapely.get_parts(area) if part.area]
