"""`objective`: the total weighted distance, the longest distance, or the front between them."""

from __future__ import annotations

from typing import NamedTuple

from locopt.core.text import Math, Text
from locopt.core.wording import NOTHING
from locopt.location import wording as location_wording
from locopt.problems.depots.data.instance import Instance
from locopt.problems.depots.features.clause import Clause

TOTAL = "total"
WORST = "worst"
FRONT = "front"
EXISTING = "existing"  # not a limit: such sites only join the depots in the objective
NEAREST = Text("Each place is served by its nearest depot.", "每个需求点由距其最近的设施服务。")


class Description(NamedTuple):
    title: Text
    over_places: str  # how the places' distances are combined, in LaTeX
    is_weighted: bool


DESCRIPTIONS = {
    TOTAL: Description(title=location_wording.TOTAL, over_places=r"\sum_{i=1}^{n} w_i", is_weighted=True),
    WORST: Description(title=location_wording.WORST, over_places=r"\max_{i}", is_weighted=False),
}


def in_use(instance: Instance) -> set[str]:
    names = set(instance.objectives)
    if instance.has_front:
        names.add(FRONT)
    if len(instance.existing):
        names.add(EXISTING)
    return names


def unit(instance: Instance, objective: str) -> Text | str:
    """The unit of an objective's value."""
    distance_unit = instance.metric.units.unit
    if DESCRIPTIONS[objective].is_weighted:
        return location_wording.weighted_unit(instance.demand, distance_unit)
    return distance_unit


def statement(instance: Instance) -> Clause:
    descriptions = [DESCRIPTIONS[objective] for objective in instance.objectives]
    symbols = [
        (Math("n"), Text("number of places, {:,}", "需求点个数，共 {:,} 个").format(len(instance.demand))),
        (Math("a_i"), Text("position of place i", "需求点 i 的位置")),
    ]
    if any(description.is_weighted for description in descriptions):
        symbols.append((Math("w_i"), Text("weight of place i", "需求点 i 的权重")))
    new = Text("the new depots, {} in all", "新建设施集合，共 {} 个")
    symbols.append((Math("N"), new.format(instance.count)))
    sites = "N"
    if len(instance.existing):
        existing = Text("the existing depots, {} in all", "已有设施集合，共 {} 个")
        symbols.append((Math("E"), existing.format(len(instance.existing))))
        sites = r"N \cup E"
    symbols.append((Math("x_j"), Text("position of depot j", "设施 j 的位置")))
    symbols.append((Math("d"), Text("distance", "距离函数").with_unit(instance.metric.units.unit)))

    equations: list[tuple[Math, Text]] = []
    for description in descriptions:
        formula = Math(rf"\min {description.over_places} \min_{{j \in {sites}}} d(a_i, x_j)")
        equations.append((formula, NOTHING if equations else NEAREST))
    return Clause(symbols=symbols, equations=equations)
