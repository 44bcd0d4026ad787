"""A flight stays below an altitude."""

from __future__ import annotations

from collections.abc import Iterator

from locopt.core.text import Math, Text
from locopt.problems.path.data.instance import Flight, Instance
from locopt.problems.path.data.polyline import Polyline
from locopt.problems.path.features.feature import Clause, Excess, Feature, at_vertices

TOO_HIGH = Text("The flight is above the ceiling {}.", "航迹{}超过升限。")


def in_use(instance: Instance) -> bool:
    return isinstance(instance, Flight) and instance.ceiling is not None


def check(instance: Flight, polyline: Polyline) -> Iterator[Excess]:
    altitudes = polyline.on_plane[:, 2]
    return at_vertices(polyline, altitudes - instance.ceiling, TOO_HIGH)


def statement(instance: Flight) -> Clause:
    meaning = Text("It stays below the ceiling.", "航迹不得超过升限。")
    return Clause(equations=[(Math(rf"z(s) \leq {instance.ceiling:.10g}"), meaning)])


CEILING = Feature(name="ceiling", in_use=in_use, check=check, statement=statement)
