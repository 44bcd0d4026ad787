"""A flight climbs and descends no more steeply than an angle."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from locopt.core.text import Math, Text
from locopt.problems.path.data.instance import Flight, Instance
from locopt.problems.path.data.polyline import Polyline
from locopt.problems.path.data.vectors import norms
from locopt.problems.path.features.feature import Clause, Excess, Feature, on_segments

TOO_STEEP = Text("The flight climbs or descends too steeply {}.", "航迹{}的爬升角或俯冲角过大。")


def in_use(instance: Instance) -> bool:
    return isinstance(instance, Flight) and instance.max_climb is not None


def check(instance: Flight, polyline: Polyline) -> Iterator[Excess]:
    steps = np.diff(polyline.on_plane, axis=0)
    rounding = instance.scene.rounding
    allowed = instance.airspace.max_slope * (norms(steps) + rounding) + rounding
    return on_segments(polyline, np.abs(steps[:, 2]) - allowed, TOO_STEEP)


def statement(instance: Flight) -> Clause:
    formula = Math(rf"\left| \frac{{dz}}{{ds}} \right| \leq \sin {instance.max_climb:g}^{{\circ}}")
    return Clause(equations=[(formula, Text("Climb and descent are limited.", "爬升角与俯冲角受限。"))])


MAX_CLIMB = Feature(name="max_climb", in_use=in_use, check=check, statement=statement)
