"""Every flight stays `min_height` above the ground, and never crosses ground that is unknown."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from locopt.core.text import Math, Text, figure
from locopt.problems.path.data.instance import Flight, Instance
from locopt.problems.path.data.polyline import Polyline
from locopt.problems.path.data.terrain import depth_below
from locopt.problems.path.features.bounds import distances_outside
from locopt.problems.path.features.feature import Clause, Excess, Feature, on_segments

TOO_LOW = Text(
    "The flight is too low, or over ground with no data, {}.", "航迹{}离地高度不足，或经过无高程数据的区域。"
)


def in_use(instance: Instance) -> bool:
    return isinstance(instance, Flight)


def check(instance: Flight, polyline: Polyline) -> Iterator[Excess]:
    is_inside = distances_outside(instance, polyline) == 0  # beyond the bounds there may be no raster
    segments = polyline.segments(lift=instance.scene.rounding)
    depths = np.zeros(len(segments))
    for index in np.flatnonzero(is_inside[:-1] & is_inside[1:]):
        depths[index] = depth_below(instance.terrain, *segments[index])
    return on_segments(polyline, depths, TOO_LOW)


def statement(instance: Flight) -> Clause:
    altitudes = Text("altitude of the path, and of the ground below it", "航迹高度及其正下方的地面高程")
    least = Text("least height above the ground, {}", "最小离地高度，取 {}").format(
        figure(instance.min_height)
    )
    meaning = Text("It stays above the ground, which is level at g = 0.", "航迹须高于地面，地面高程 g 取 0。")
    if instance.scene.raster:
        meaning = Text(
            "It stays above the ground, which is interpolated bilinearly.",
            "航迹须高于地面，地面高程由双线性插值得到。",
        )
    return Clause(
        symbols=[(Math("z(s), g(s)"), altitudes), (Math("h"), least)],
        equations=[(Math(r"z(s) \geq g(s) + h"), meaning)],
    )


TERRAIN = Feature(name="terrain", in_use=in_use, check=check, statement=statement)
