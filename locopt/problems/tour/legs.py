"""The cost of a leg, in compiled form: from a matrix, or from coordinates so that no matrix is needed.

An open path is a closed tour through one more node, the hub. Legs to the hub are free, and those that join it
to a fixed end pay a bonus so large that every good tour takes them.
"""

from __future__ import annotations

import math
from typing import NamedTuple

import numpy as np

from locopt.core.compiled import hot, inlined
from locopt.core.scores import Array
from locopt.geo import tsplib_rules
from locopt.geo.distances import Direct, Metric
from locopt.geo.embedding import Shape
from locopt.geo.places import Places

MATRIX, STRAIGHT, MANHATTAN, MAXIMUM, ARC = range(5)
EXACT, FLOOR, CEILING = range(3)


class Legs(NamedTuple):
    data: Array  # the matrix, or a row of x, y, z and the cost to the hub for each node
    rule: int = MATRIX
    hub: int = -1
    diameter: float = 0.0
    scale: float = 1.0
    rounding: int = EXACT
    offset: float = 0.0


def from_coordinates(metric: Metric, stops: Places) -> Legs | None:
    """Legs that are computed when needed, in scaled units before any speed. None if there is no formula."""
    units = metric.units
    if isinstance(metric, Direct):
        shape = Shape.of(metric.kind)
        rule = ARC if shape.radius else MANHATTAN if shape.manhattan else STRAIGHT
        rounding, nudge = {None: (EXACT, 0), "up": (CEILING, -1e-13)}.get(units.round, (FLOOR, 1e-13))
        data = np.c_[shape.embed(stops.points), np.zeros(len(stops))]
        return Legs(
            data,
            rule,
            -1,
            shape.diameter,
            units.scale * (1.0 + nudge),
            rounding,
            0.5 * (units.round == "nearest"),
        )
    if not isinstance(metric, tsplib_rules.TsplibRule) or units.scale != 1 or units.round:
        return None
    name, given = metric.rule, metric.coordinates_of(stops)
    data = np.c_[given, np.zeros((len(stops), 4 - given.shape[1]))]
    if name == "GEO":
        data[:, :3] = Shape(tsplib_rules.EARTH).embed(np.degrees(tsplib_rules.radians(given)[:, ::-1]))
        return Legs(data, ARC, -1, 2 * tsplib_rules.EARTH, 1.0, FLOOR, 1.0)
    rule = {"MAN": MANHATTAN, "MAX": MAXIMUM}.get(name[:3], STRAIGHT)
    rounding = {"ATT": CEILING, "CEIL_2D": CEILING, "EXACT_2D": EXACT}.get(name, FLOOR)
    scale = 0.1**0.5 * (1 - 1e-15) if name == "ATT" else 1.0
    return Legs(data, rule, -1, 0.0, scale, rounding, 0.5 * (rounding == FLOOR and name != "FLOOR_2D"))


@inlined
def cost(legs: Legs, a: int, b: int) -> float:
    data = legs.data
    if legs.rule == MATRIX:
        return data[a, b]
    if a == legs.hub or b == legs.hub:
        return data[a, 3] + data[b, 3]
    x, y, z = data[a, 0] - data[b, 0], data[a, 1] - data[b, 1], data[a, 2] - data[b, 2]
    if legs.rule == STRAIGHT:
        raw = math.sqrt(x * x + y * y + z * z)
    elif legs.rule == ARC:
        raw = legs.diameter * math.asin(min(math.sqrt(x * x + y * y + z * z) / legs.diameter, 1.0))
    else:
        raw = abs(x) + abs(y) + abs(z) if legs.rule == MANHATTAN else max(abs(x), abs(y), abs(z))
    if legs.rounding == EXACT:
        return raw * legs.scale
    return np.floor(raw * legs.scale + legs.offset) if legs.rounding == FLOOR else np.ceil(raw * legs.scale)


@hot
def _fill_costs(legs: Legs, origins: Array, targets: Array, out: Array) -> None:
    for k in range(len(out)):
        out[k] = cost(legs, origins[k], targets[k])


def costs(legs: Legs, origins: Array, targets: Array) -> Array:
    """The costs of legs between arrays of nodes, which broadcast."""
    origins, targets = np.broadcast_arrays(origins, targets)
    out = np.empty(origins.shape)
    _fill_costs(legs, origins.astype(np.int64).ravel(), targets.astype(np.int64).ravel(), out.reshape(-1))
    return out
