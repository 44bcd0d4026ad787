"""The path enters no obstacle, and keeps the clearance."""

from __future__ import annotations

from collections.abc import Iterator

from locopt.core.text import Math, Text, figure
from locopt.problems.path.data.instance import Flight, Instance
from locopt.problems.path.data.polyline import Polyline
from locopt.problems.path.data.touching import collisions
from locopt.problems.path.features.bounds import distances_outside
from locopt.problems.path.features.feature import Clause, Excess, Feature, on_segments

COLLIDES = Text("The path runs into an obstacle {}.", "路径{}与障碍物相撞。")
TOO_NEAR = Text("The path does not keep the clearance from an obstacle {}.", "路径{}未与障碍物保持安全距离。")


def in_use(instance: Instance) -> bool:
    return len(instance.scene.shapes) > 0


def check(instance: Instance, polyline: Polyline) -> Iterator[Excess]:
    # The bounds block too, so that no path slips between them and an obstacle. Leaving them has its own check.
    obstacles = instance.obstacles
    if distances_outside(instance, polyline).any():
        obstacles = obstacles.without_bounds()
    message = TOO_NEAR if instance.clearance else COLLIDES
    return on_segments(polyline, collisions(instance, obstacles, polyline), message)


def statement(instance: Instance) -> Clause:
    count = len(instance.scene.shapes)
    symbols = [(Math("O"), Text("the obstacles, {:,} in all", "障碍物集合，共 {:,} 个").format(count))]
    if not instance.clearance:  # a distance of at least 0 would forbid nothing
        formula = Math(r"\gamma(s) \notin \mathrm{int}(O), \quad 0 \leq s \leq L")
        meaning = Text(
            "It may touch an obstacle, but enters none and crosses no wall.",
            "路径可以贴着障碍物的边界，但不得进入其内部，也不得穿过线状障碍。",
        )
        return Clause(symbols=symbols, equations=[(formula, meaning)])

    distance = Text("distance to the nearest obstacle", "到最近障碍物的距离")
    if isinstance(instance, Flight):
        distance = Text(
            "the greater of the horizontal and the vertical distance", "水平距离与垂直距离中的较大者"
        )
    symbols.append((Math("d"), distance))
    symbols.append((Math("c"), Text("clearance, {}", "安全距离，取 {}").format(figure(instance.clearance))))
    formula = Math(r"d(\gamma(s), O) \geq c, \quad 0 \leq s \leq L")
    meaning = Text("It keeps the clearance all along.", "路径全程与障碍物保持安全距离。")
    return Clause(symbols=symbols, equations=[(formula, meaning)])


OBSTACLES = Feature(name="obstacles", in_use=in_use, check=check, statement=statement)
