"""No turn is tighter than a radius R.

A path is handed out as a polyline, with its arcs sampled at most one degree apart. So the limit on curvature is
checked in its integrated form: between any two segments i < j, with headings ψ and a length s between them,

    |ψ_j − ψ_i| ≤ s / R + 1°.
"""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from locopt.core.scores import Array
from locopt.core.text import Math, Text, figure
from locopt.problems.path import wording
from locopt.problems.path.data.instance import Instance
from locopt.problems.path.data.polyline import NO_STOP, Polyline
from locopt.problems.path.data.vectors import angles_of, runs_of
from locopt.problems.path.features.feature import Clause, Excess, Feature

TOO_TIGHT = Text(
    "The path turns more tightly than the turning radius {}.", "路径{}的转弯半径小于最小转弯半径。"
)
# A segment so short that its heading is less certain than this, in radians, counts only by its length.
HEADING_ERROR = 1e-3
SHARPEST_CORNER = np.radians(1) + 2 * HEADING_ERROR


def in_use(instance: Instance) -> bool:
    return instance.turn_radius > 0


def check(instance: Instance, polyline: Polyline) -> Iterator[Excess]:
    radius = instance.turn_radius
    segments = _with_sure_headings(instance, polyline)
    headings = np.unwrap(angles_of(np.diff(polyline.planned, axis=0)[segments]))
    along = polyline.length.cumsum()
    starts = along[segments]
    ends = along[segments + 1]

    # The most by which a turn that ends at each segment exceeds s / R. The running minimum finds the worst i.
    excess = np.full_like(headings[1:], -np.inf)
    for turned in (headings, -headings):
        least_before = np.minimum.accumulate(turned - ends / radius)[:-1]
        excess = np.maximum(excess, (turned - starts / radius)[1:] - least_before)
    missing_length = radius * (excess - SHARPEST_CORNER) - np.pi * instance.tolerance

    corners = polyline.for_user[segments[1:]]
    for start, end in runs_of(missing_length > 0):
        yield (
            missing_length[start:end].max(),
            TOO_TIGHT.format(wording.place(corners[start], corners[end - 1])),
        )


def _with_sure_headings(instance: Instance, polyline: Polyline) -> Array:
    """Each vertex is rounded, and one at a stop may have been moved there from a side of it."""
    errors = instance.scene.rounding + np.where(
        polyline.stop == NO_STOP, 0, instance.side_offsets[polyline.stop]
    )
    return np.flatnonzero(HEADING_ERROR * polyline.length[1:] > np.maximum(errors[:-1], errors[1:]))


def statement(instance: Instance) -> Clause:
    symbol = Text("least turning radius, {}", "最小转弯半径，取 {}").format(figure(instance.turn_radius))
    meaning = Text(
        "It is made of lines and tangent arcs, whose curvature is limited.",
        "路径由直线段与相切圆弧组成，曲率受限。",
    )
    return Clause(symbols=[(Math("R"), symbol)], equations=[(Math(r"|\kappa(s)| \leq \frac{1}{R}"), meaning)])


TURN_RADIUS = Feature(name="turn_radius", in_use=in_use, check=check, statement=statement)
