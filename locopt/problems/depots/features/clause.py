"""A feature's part of the model, as a paper states it."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from locopt.core.text import Math, Text


class Clause(NamedTuple):
    """Each symbol and each equation comes with its meaning."""

    symbols: Sequence[tuple[Math, Text]] = ()
    equations: Sequence[tuple[Math, Text]] = ()
