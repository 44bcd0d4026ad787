"""Edge assembly as a move of the swarm."""

from __future__ import annotations

import numpy as np

from locopt.core.run import Run
from locopt.core.swarm import Swarm
from locopt.problems.tour.data.circuit import Circuit
from locopt.problems.tour.engines.candidates import nearest
from locopt.problems.tour.engines.edge_assembly import Draft, assemble


def move_by_edge_assembly(circuit: Circuit, swarm: Swarm, run: Run) -> None:
    near, draft = run.cached(assemble, lambda: (nearest(circuit, 10), Draft.empty(circuit.size)))
    best = swarm.personal_best
    swaps = min(1 + circuit.size // 25, 200)
    moved = np.empty_like(best)
    slack = 2 * float(circuit.leg_costs(best[:1]).mean())
    for row in range(len(best)):
        draft.order[:] = circuit.cycle(best[row])
        guide = circuit.cycle(swarm.neighbourhood_best[row])
        assemble(circuit.legs, near, circuit.symmetric, draft, guide, swaps, slack, run.rng)
        moved[row] = circuit.walk(draft.order)
    swarm.position = moved
    run.charge((10 + swaps / 10) * len(best))
