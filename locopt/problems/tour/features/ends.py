"""`start`, `end` and `closed`: a given first stop, a given last stop, and a path that does not return."""

from __future__ import annotations

from collections.abc import Iterator

from locopt.core.evaluator import Violation
from locopt.core.scores import Array
from locopt.core.text import Math, Text
from locopt.problems.tour.data.instance import Instance

NAME = "ends"
WRONG_START = Text("The tour begins at {}, but must begin at {}.", "路线从 {} 出发，而规定的起点为 {}。")
WRONG_END = Text("The tour ends at {}, but must end at {}.", "路线止于 {}，而规定的终点为 {}。")


def in_use(instance: Instance) -> bool:
    return instance.circuit.start is not None or not instance.circuit.closed


def violations(instance: Instance, walk: Array) -> Iterator[Violation]:
    start = instance.circuit.start
    end = instance.circuit.end
    titles = instance.stops.titles
    if start is not None and walk[0] != start:
        yield Violation(constraint="start", amount=1.0, message=WRONG_START.format(*titles([walk[0], start])))
    if end is not None and walk[-1] != end:
        yield Violation(constraint="end", amount=1.0, message=WRONG_END.format(*titles([walk[-1], end])))


def statement(instance: Instance) -> tuple[list[tuple[Math, Text]], list[Text]]:
    """The equations and the notes."""
    start = instance.circuit.start
    end = instance.circuit.end
    formulas = []
    notes = []
    if start is not None:
        formulas.append(r"\pi_1 = a")
        notes.append(Text("It starts at {}.", "起点为 {}。").format(*instance.stops.titles([start])))
    if end is not None:
        formulas.append(r"\pi_n = b")
        notes.append(Text("It ends at {}.", "终点为 {}。").format(*instance.stops.titles([end])))
    if not formulas:
        return [], []

    meaning = Text("The start a and the end b are given.", "起点 a 与终点 b 给定。")
    if end is None:
        meaning = Text("The start a is given.", "起点 a 给定。")
    elif start is None:
        meaning = Text("The end b is given.", "终点 b 给定。")
    return [(Math(r", \quad ".join(formulas)), meaning)], notes
