"""How solutions of one shape move."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, ClassVar, Literal, NamedTuple, Self

import numpy as np
from numpy.random import Generator

from locopt.core.errors import InputError, suggestion
from locopt.core.scores import Array
from locopt.core.text import Math, Text

Boundary = Literal["clip", "absorb", "reflect", "reset"]


class Pulls(NamedTuple):
    """The coefficients of one move: w, c₁ and c₂, and the share of the run that has passed."""

    inertia: float
    cognitive: float
    social: float
    progress: float = 0.0


class Move(NamedTuple):
    """How a move is named and stated in a report, and the options that have a meaning with it."""

    name: Text
    equations: tuple[tuple[Math, Text], ...] = ()
    options: tuple[str, ...] = ("inertia", "cognitive", "social", "constriction")


@dataclass(frozen=True, eq=False, kw_only=True)
class Space(ABC):
    """Samples, flies, mutates and crosses points, one point a row."""

    move: str
    moves: ClassVar[Mapping[str, Move]]

    @property
    @abstractmethod
    def size(self) -> int:
        """The length of a point."""

    @abstractmethod
    def place(self, unit: Array) -> Array:
        """Turn rows of numbers in [0, 1) into points."""

    @abstractmethod
    def launch(self, count: int, rng: Generator) -> Array:
        """Starting velocities."""

    @abstractmethod
    def fly(
        self, position: Array, velocity: Array, best: Array, guide: Array, pulls: Pulls, rng: Generator
    ) -> tuple[Array, Array]:
        """The next positions and velocities."""

    @abstractmethod
    def mutate(self, points: Array, rng: Generator, reach: float = 1.0) -> Array:
        """A neighbour of each point. `reach` runs from 0, very near, to 1."""

    @abstractmethod
    def cross(self, mothers: Array, fathers: Array, rng: Generator) -> Array:
        """One child of each pair."""

    @abstractmethod
    def diversity(self, points: Array) -> float:
        """How far apart the points are: 0 when all are equal, and about 1 when they are random."""

    def reset(self, points: Array, rng: Generator) -> Array:
        """Each point with one of its parts drawn anew."""
        return self.mutate(points, rng)

    @property
    def price(self) -> float:
        """The evaluations charged for each particle's move, where the move itself weighs costs."""
        return 0

    def sample(self, count: int, rng: Generator) -> Array:
        return self.place(rng.random((count, self.size)))

    def tuned(self, move: str | None = None, **options: Any) -> Self:
        """This space with a solver's choice of move and of that move's options."""
        move = move or self.move
        if move not in self.moves:
            raise InputError(f"move: {move!r} does not suit this problem. {suggestion(move, self.moves)}")
        used = {key: value for key, value in options.items() if key in self.moves[move].options}
        return replace(self, move=move, **used)


@dataclass(frozen=True, eq=False, kw_only=True)
class Continuous(Space):
    """Real vectors with `low <= x <= high`. Some steps have a meaning only on these."""

    low: Array
    high: Array

    @property
    def size(self) -> int:
        return len(self.low)

    @cached_property
    def span(self) -> Array:
        return self.high - self.low

    def clip(self, points: Array) -> Array:
        return np.minimum(np.maximum(points, self.low), self.high)

    def unit(self, points: Array) -> Array:
        """Points scaled to the unit cube."""
        return (points - self.low) / np.where(self.span > 0, self.span, 1)
