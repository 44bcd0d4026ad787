"""What every feature supplies."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from locopt.core.scores import Array
from locopt.core.text import Math, Text
from locopt.problems.path import wording
from locopt.problems.path.data.polyline import Polyline
from locopt.problems.path.data.vectors import runs_of

Row = tuple[Math, Text]
Excess = tuple[float, Text]  # the length by which a limit is exceeded, and a message that says where


class Clause(NamedTuple):
    """A feature's part in the statement of the model. `objective` replaces the plain length."""

    symbols: Sequence[Row] = ()
    equations: Sequence[Row] = ()
    objective: Row | None = None


@dataclass(frozen=True, kw_only=True)
class Feature:
    """`check` and `statement` get only an instance for which `in_use` holds. An option has no `check`."""

    name: str
    in_use: Callable[[Any], bool]
    statement: Callable[[Any], Clause]
    check: Callable[[Any, Polyline], Iterable[Excess]] | None = None


def always(instance: object) -> bool:
    return True


def at_vertices(polyline: Polyline, amounts: Array, message: Text) -> Iterator[Excess]:
    """One excess for each run of vertices with a positive amount. The place fills the message."""
    for start, end in runs_of(amounts > 0):
        place = wording.place(polyline.for_user[start], polyline.for_user[end - 1])
        yield amounts[start:end].sum(), message.format(place)


def on_segments(polyline: Polyline, amounts: Array, message: Text) -> Iterator[Excess]:
    """The same for runs of segments."""
    for start, end in runs_of(amounts > 0):
        place = wording.place(polyline.for_user[start], polyline.for_user[end])
        yield amounts[start:end].sum(), message.format(place)
