"""The path runs from the start to the goal."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from locopt.core.text import Math, Text
from locopt.problems.path import wording
from locopt.problems.path.data.instance import Instance
from locopt.problems.path.data.polyline import Polyline
from locopt.problems.path.features.feature import Clause, Excess, Feature, always

MISSES_START = Text("The path begins at {}, not at the start, {}.", "路径始于 {}，而不是起点 {}。")
MISSES_GOAL = Text("The path ends at {}, not at the goal, {}.", "路径止于 {}，而不是终点 {}。")


def check(instance: Instance, polyline: Polyline) -> Iterator[Excess]:
    for end, message in ((0, MISSES_START), (-1, MISSES_GOAL)):
        miss = float(np.linalg.norm(polyline.on_plane[end] - instance.stops[end]))
        if miss > instance.tolerance:
            stop = instance.stop_for_user(end)
            yield miss, message.format(wording.point(polyline.for_user[end]), wording.point(stop))


def statement(instance: Instance) -> Clause:
    formula = Math(r"\gamma(0) = A, \quad \gamma(L) = B, \quad \gamma(s) \in \Omega")
    meaning = Text(
        "The path runs from the start A to the goal B, within the bounds.",
        "路径从起点 A 出发，到达终点 B，且不超出场景边界。",
    )
    return Clause(equations=[(formula, meaning)])


ENDS = Feature(name="ends", in_use=always, check=check, statement=statement)
