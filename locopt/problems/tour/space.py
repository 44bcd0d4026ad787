"""Orders of stops, with a move that knows what their legs cost."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.random import Generator

from locopt.core.scores import Array
from locopt.core.space import Move, Pulls
from locopt.core.text import Text
from locopt.problems.tour.candidates import nearest
from locopt.problems.tour.circuit import Circuit
from locopt.problems.tour.edge_assembly import Draft, assemble
from locopt.spaces.permutation import MOVES, Permutation

EDGES = Move(Text("edge assembly with the guide's tour", "与引导路线的边组装交叉（EAX）"), options=())
SWAPS = 25  # stops for each swap that one move may make; more swaps converge sooner, and on worse tours


@dataclass(frozen=True, eq=False, kw_only=True)
class TourSpace(Permutation):
    circuit: Circuit
    moves = MOVES | {"edges": EDGES}

    @property
    def _swaps(self) -> int:
        return min(1 + self.circuit.size // SWAPS, 200)

    @property
    def price(self) -> float:
        return 10 + self._swaps / 10 if self.move == "edges" else 0

    @cached_property
    def _nearest(self) -> Array:
        return nearest(self.circuit, 10)

    @cached_property
    def _draft(self) -> Draft:
        return Draft.empty(self.circuit.size)

    def fly(
        self, position: Array, velocity: Array, best: Array, guide: Array, pulls: Pulls, rng: Generator
    ) -> tuple[Array, Array]:
        if self.move != "edges":
            return super().fly(position, velocity, best, guide, pulls, rng)
        circuit, draft, moved = self.circuit, self._draft, np.empty_like(best)
        slack = 2 * float(circuit.leg_costs(best[:1]).mean())  # mending can win back about this much
        for row in range(len(best)):
            draft.order[:] = circuit.cycle(best[row])
            assemble(
                circuit.legs,
                self._nearest,
                circuit.symmetric,
                draft,
                circuit.cycle(guide[row]),
                self._swaps,
                slack,
                rng,
            )
            moved[row] = circuit.walk(draft.order)
        return moved, velocity
