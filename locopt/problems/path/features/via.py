"""The path passes the via points in order, at a vertex or anywhere along a segment."""

from __future__ import annotations

from collections.abc import Iterator

from locopt.core.text import Math, Text
from locopt.problems.path import wording
from locopt.problems.path.data.instance import Instance
from locopt.problems.path.data.polyline import Polyline, passages
from locopt.problems.path.features.feature import Clause, Excess, Feature

MISSES = Text("The path does not pass via point {}, {}, in its turn.", "路径未按顺序经过第 {} 个途经点 {}。")
MOST_WRITTEN_OUT = 3  # via points in the equation


def in_use(instance: Instance) -> bool:
    return len(instance.stops) > 2


def check(instance: Instance, polyline: Polyline) -> Iterator[Excess]:
    _, misses = passages(polyline.on_plane, instance.stops[1:-1], instance.tolerance)
    for number, miss in enumerate(misses, 1):
        if miss > 0:
            yield miss, MISSES.format(number, wording.point(instance.stop_for_user(number)))


def statement(instance: Instance) -> Clause:
    count = len(instance.stops) - 2
    symbol = Text(
        "via point m of {}, and the length at which it is passed",
        "第 m 个途经点（共 {} 个）及经过该点时的弧长",
    )
    lengths = ["s_1", r"\ldots", f"s_{{{count}}}"]
    if count <= MOST_WRITTEN_OUT:
        lengths = [f"s_{m + 1}" for m in range(count)]
    order = r" \leq ".join(lengths)
    formula = Math(rf"\gamma(s_m) = V_m, \quad 0 \leq {order} \leq L")
    meaning = Text("It passes the via points in order.", "路径须依次经过各途经点。")
    return Clause(symbols=[(Math("V_m, s_m"), symbol.format(count))], equations=[(formula, meaning)])


VIA = Feature(name="via", in_use=in_use, check=check, statement=statement)
