"""Where a search begins."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, Literal

import numpy as np

from locopt.core.run import Run
from locopt.core.scores import Array
from locopt.core.text import Text

Start = Literal["seeded", "uniform", "chaotic", "latin"]
STARTS = {
    "seeded": Text("the problem's own construction rule", "构造式启发算法"),
    "uniform": Text("uniform sampling", "均匀随机采样"),
    "chaotic": Text("the logistic chaotic map", "Logistic 混沌映射"),
    "latin": Text("Latin hypercube sampling", "拉丁超立方采样"),
}


def logistic(values: Array) -> Array:
    # Rounding can land on 0 or 1, where the map would stay for ever.
    return np.clip(4 * values * (1 - values), 1e-9, 1 - 1e-9)


def starting_points(start: Start, guesses: Sequence[Any], count: int, run: Run) -> Array:
    """`count` points by one rule, with the user's own plans in the first rows."""
    model = run.model
    if start == "seeded":
        points = model.seeds(count, run)
    else:
        unit = run.rng.random((count, model.space.size))
        if start == "latin":
            unit = (run.rng.permuted(np.indices(unit.shape)[0], axis=0) + unit) / count
        elif start == "chaotic":
            for row in range(1, count):
                unit[row] = logistic(unit[row - 1])
        points = model.space.place(unit)
    for row, plan in enumerate(guesses):
        points[row] = model.encode(plan)
    return points
