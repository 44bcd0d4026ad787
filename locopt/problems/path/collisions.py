"""Exact tests of whole segments and arcs against obstacles.

Every edge, line and point becomes a capsule: the places within some radius of a segment. The radius is never
less than a hair, so a path cannot slip between obstacles that touch. A path that starts outside a polygon can
then enter it only through a capsule, or through its roof or floor.
"""

from __future__ import annotations

import math
from typing import NamedTuple

import numpy as np
import shapely

from locopt.core.compiled import hot, inlined
from locopt.core.scores import Array

HAIR, TOLERANCE = 1e-9, 1e-12  # shares of the scene's size
STING = 0.05  # what any touch counts for, as a share of the scene, however shallow it is
X1, Y1, X2, Y2, RADIUS, BASE, TOP, SOLID = range(8)  # the columns of a capsule


class Field(NamedTuple):
    """Capsules, filed under the cells of a grid that they reach."""

    capsules: Array
    prisms: Array  # polygons with a roof or a floor: their first and last capsule
    starts: Array
    members: Array
    stamps: Array  # the last query that looked at each capsule, then the query count, then the work done
    box: tuple[float, float, float, float]
    cell: float
    columns: int
    rows: int
    scale: float

    @classmethod
    def of(cls, shapes: Array, radii: Array, levels: Array, low: Array, high: Array) -> Field:
        """`levels` holds each shape's base and top."""
        scale, polygon = float(np.hypot(*(high - low))), shapely.get_dimensions(shapes) == 2
        rings, of_ring = shapely.get_rings(shapely.orient_polygons(shapes), return_index=True)
        owners = np.r_[of_ring, np.flatnonzero(~polygon)]
        xy, line = shapely.get_coordinates(np.r_[rings, shapes[~polygon]], return_index=True)
        goes_on = np.r_[line[1:] == line[:-1], False][: len(line)]
        first = np.flatnonzero(goes_on | (np.bincount(line)[line] == 1))
        owner = owners[line[first]]
        radius = np.maximum(radii[owner], HAIR * scale)
        capsules = np.c_[xy[first], xy[first + goes_on[first]], radius, levels[owner], polygon[owner]]
        capped = np.flatnonzero(polygon & np.isfinite(levels).any(axis=1))
        of_polygons = owner[polygon[owner]]
        prisms = np.c_[np.searchsorted(of_polygons, capped), np.searchsorted(of_polygons, capped, "right")]
        cell = max(
            float(np.sqrt(np.prod(high - low) / (len(capsules) + 1))),
            float(np.median(np.r_[radius, 0])),
            scale / 1000,
        )
        columns, rows = ((high - low) / cell).astype(int) + 1
        middles = shapely.points(low + cell * (np.indices((rows, columns))[::-1].reshape(2, -1).T + 0.5))
        spines = shapely.make_valid(shapely.linestrings(capsules[:, :4].reshape(-1, 2, 2)))
        member, where = shapely.STRtree(middles).query(spines, "dwithin", radius + 0.7072 * cell)
        starts = np.r_[0, np.bincount(where, minlength=len(middles)).cumsum()]
        stamps = np.zeros(len(capsules) + 2, np.int64)
        box = float(low[0]), float(low[1]), float(high[0]), float(high[1])
        return cls(
            capsules,
            prisms,
            starts,
            member[where.argsort()],
            stamps,
            box,
            cell,
            int(columns),
            int(rows),
            scale,
        )


@inlined
def gap_to(x: float, y: float, x1: float, y1: float, x2: float, y2: float) -> float:
    """The squared distance from a point to a segment."""
    run, rise = x2 - x1, y2 - y1
    share = min(max(((x - x1) * run + (y - y1) * rise) / (run * run + rise * rise + 1e-300), 0.0), 1.0)
    return (x1 + share * run - x) ** 2 + (y1 + share * rise - y) ** 2


@inlined
def beyond(field: Field, x: float, y: float) -> float:
    """How far a point is outside the bounds."""
    return max(
        max(field.box[0] - x, x - field.box[2], field.box[1] - y, y - field.box[3]) - TOLERANCE * field.scale,
        0.0,
    )


@inlined
def cell_of(field: Field, x: float, y: float) -> tuple[int, int]:
    column, row = int((x - field.box[0]) / field.cell), int((y - field.box[1]) / field.cell)
    return min(max(column, 0), field.columns - 1), min(max(row, 0), field.rows - 1)


@hot
def meet(
    field: Field, capsule: int, a: tuple[float, float, float], b: tuple[float, float, float]
) -> tuple[float, float]:
    """How deep a segment goes into a capsule, and the signed share of it that lies past a polygon's edge."""
    row = field.capsules
    x1, y1, x2, y2 = row[capsule, X1], row[capsule, Y1], row[capsule, X2], row[capsule, Y2]
    base, top, first, last = row[capsule, BASE], row[capsule, TOP], 0.0, 1.0
    if max(a[2], b[2]) <= base or min(a[2], b[2]) >= top:
        return 0.0, 0.0
    if a[2] != b[2]:  # only the part at the obstacle's altitudes counts
        enters, leaves = (base - a[2]) / (b[2] - a[2]), (top - a[2]) / (b[2] - a[2])
        first, last = max(min(enters, leaves), 0.0), min(max(enters, leaves), 1.0)
    ax, ay = a[0] + first * (b[0] - a[0]), a[1] + first * (b[1] - a[1])
    bx, by = a[0] + last * (b[0] - a[0]), a[1] + last * (b[1] - a[1])
    side_a, side_b = (
        (x2 - x1) * (ay - y1) - (y2 - y1) * (ax - x1),
        (x2 - x1) * (by - y1) - (y2 - y1) * (bx - x1),
    )
    side_1, side_2 = (
        (bx - ax) * (y1 - ay) - (by - ay) * (x1 - ax),
        (bx - ax) * (y2 - ay) - (by - ay) * (x2 - ax),
    )
    if (side_a > 0) != (side_b > 0) and (side_1 > 0) != (side_2 > 0):
        share = side_a / (side_a - side_b)
        # Rounding can make segments in one line seem to cross, so the crossing itself must lie on the edge.
        if gap_to(ax + share * (bx - ax), ay + share * (by - ay), x1, y1, x2, y2) < row[capsule, RADIUS] ** 2:
            counts = row[capsule, SOLID] and top - base == np.inf and base == -top
            under = top - a[2] - (first + share * (last - first)) * (b[2] - a[2]) if top < np.inf else 0.0
            return row[capsule, RADIUS] + max(under, 0.0), (
                share if side_a > 0 else -share
            ) if counts else 0.0
    gap = min(
        gap_to(ax, ay, x1, y1, x2, y2), gap_to(bx, by, x1, y1, x2, y2),
        gap_to(x1, y1, ax, ay, bx, by), gap_to(x2, y2, ax, ay, bx, by),
    )  # fmt: skip
    return max(row[capsule, RADIUS] - TOLERANCE * field.scale - math.sqrt(gap), 0.0), 0.0


@hot
def pierces(field: Field, prism: int, a: tuple[float, float, float], b: tuple[float, float, float]) -> bool:
    """Whether a segment passes through a polygon's roof or floor."""
    row, first, last = field.capsules, field.prisms[prism, 0], field.prisms[prism, 1]
    for level, within in ((row[first, BASE], 1.0), (row[first, TOP], -1.0)):
        if (within * (a[2] - level) > 0) == (within * (b[2] - level) > 0):
            continue
        share = (level - a[2]) / (b[2] - a[2])
        x, y, inside = a[0] + share * (b[0] - a[0]), a[1] + share * (b[1] - a[1]), False
        for e in range(first, last):
            if (row[e, Y1] > y) != (row[e, Y2] > y):
                inside ^= x < row[e, X1] + (y - row[e, Y1]) / (row[e, Y2] - row[e, Y1]) * (
                    row[e, X2] - row[e, X1]
                )
        if inside:
            return True
    return False


@hot
def intrusion(
    field: Field, a: tuple[float, float, float], b: tuple[float, float, float], hasty: bool
) -> float:
    """0 if a segment is free, and otherwise a length that grows as it cuts deeper. `hasty` stops at a touch."""
    total = beyond(field, a[0], a[1]) + beyond(field, b[0], b[1])
    field.stamps[-2] += 1
    (column, row), (end_column, end_row) = cell_of(field, a[0], a[1]), cell_of(field, b[0], b[1])
    run, rise, inside = b[0] - a[0], b[1] - a[1], 0.0
    while not (hasty and total):
        for k in range(
            field.starts[row * field.columns + column], field.starts[row * field.columns + column + 1]
        ):
            if field.stamps[field.members[k]] != field.stamps[-2]:
                field.stamps[field.members[k]] = field.stamps[-2]
                field.stamps[-1] += 1
                depth, share = meet(field, field.members[k], a, b)
                total, inside = total + depth + (STING * field.scale if depth else 0.0), inside + share
        if column == end_column and row == end_row:
            break
        to_column = abs((field.box[0] + (column + (run > 0)) * field.cell - a[0]) * rise)
        to_row = abs((field.box[1] + (row + (rise > 0)) * field.cell - a[1]) * run)
        if row == end_row or (column != end_column and to_column < to_row):
            column += 1 if end_column > column else -1
        else:
            row += 1 if end_row > row else -1
    for prism in range(len(field.prisms)):
        total += STING * field.scale * pierces(field, prism, a, b)
    return total + (inside % 1.0) * math.hypot(run, rise) * (abs(inside) > 1e-12)


@inlined
def on_arc(x: float, y: float, start: float, sweep: float) -> bool:
    """Whether the direction x, y lies within `sweep` anticlockwise of `start`."""
    return (math.atan2(y, x) - start) % (2 * math.pi) <= sweep


@hot
def arc_is_free(field: Field, x: float, y: float, radius: float, start: float, sweep: float) -> bool:
    """For an arc whose two ends are known to be free, about x, y and anticlockwise from the angle `start`."""
    for quarter in range(4):
        east, north = math.cos(quarter * math.pi / 2), math.sin(quarter * math.pi / 2)
        if beyond(field, x + radius * east, y + radius * north) and on_arc(east, north, start, sweep):
            return False
    (west, south), (east_end, north_end) = (
        cell_of(field, x - radius, y - radius),
        cell_of(field, x + radius, y + radius),
    )
    for row in range(south, north_end + 1):
        for k in range(
            field.starts[row * field.columns + west], field.starts[row * field.columns + east_end + 1]
        ):
            capsule = field.capsules[field.members[k]]
            reach = capsule[RADIUS] - TOLERANCE * field.scale
            x1, y1, run, rise = (
                capsule[X1] - x,
                capsule[Y1] - y,
                capsule[X2] - capsule[X1],
                capsule[Y2] - capsule[Y1],
            )
            length2 = run * run + rise * rise + 1e-300
            foot = -(x1 * run + y1 * rise) / length2
            across2 = (x1 + foot * run) ** 2 + (y1 + foot * rise) ** 2
            half = math.sqrt(max(radius * radius - across2, 0.0) / length2)
            for share in (0.0, 1.0, foot, foot - half, foot + half):  # where the two can come closest
                px, py = x1 + share * run, y1 + share * rise
                if (
                    0 <= share <= 1
                    and abs(math.hypot(px, py) - radius) < reach
                    and on_arc(px, py, start, sweep)
                ):
                    return False
    return True


@hot
def _measure(field: Field, origins: Array, targets: Array, hasty: bool, out: Array) -> None:
    for k in range(len(out)):
        out[k] = intrusion(
            field, (origins[k, 0], origins[k, 1], 0.0), (targets[k, 0], targets[k, 1], 0.0), hasty
        )


def intrusions(field: Field, origins: Array, targets: Array, hasty: bool = False) -> Array:
    """For segments on the ground."""
    out = np.empty(len(origins))
    _measure(field, np.ascontiguousarray(origins), np.ascontiguousarray(targets), hasty, out)
    return out
