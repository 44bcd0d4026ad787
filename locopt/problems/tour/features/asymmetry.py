"""Distances that depend on the direction, so that reversing a stretch of the tour changes its length."""

from __future__ import annotations

from locopt.core.text import Text
from locopt.problems.tour.data.instance import Instance

NAME = "asymmetric distances"
NOTE = Text("They depend on the direction.", "两点间往返距离可以不同。")


def in_use(instance: Instance) -> bool:
    return not instance.circuit.symmetric
