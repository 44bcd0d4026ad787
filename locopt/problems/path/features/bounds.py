"""The path stays within the bounds. Its equation shares a line with that of the ends."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from locopt.core.scores import Array
from locopt.core.text import Math, Text
from locopt.problems.path.data.instance import Instance
from locopt.problems.path.data.polyline import Polyline
from locopt.problems.path.features.feature import Clause, Excess, Feature, always, at_vertices

LEAVES = Text("The path is outside the bounds {}.", "路径{}超出场景边界。")


def distances_outside(instance: Instance, polyline: Polyline) -> Array:
    """Of each vertex. The bounds are convex, so a segment is inside if both its ends are."""
    scene = instance.scene
    xy = polyline.planned[:, :2]
    beyond = np.maximum(scene.low - xy, xy - scene.high).max(axis=1)
    return np.where(beyond > scene.rounding, beyond, 0.0)


def check(instance: Instance, polyline: Polyline) -> Iterator[Excess]:
    return at_vertices(polyline, distances_outside(instance, polyline), LEAVES)


def statement(instance: Instance) -> Clause:
    meaning = Text("the bounds of the scene, as mapped", "场景边界所围的区域，即图示范围")
    return Clause(symbols=[(Math(r"\Omega"), meaning)])


BOUNDS = Feature(name="bounds", in_use=always, check=check, statement=statement)
