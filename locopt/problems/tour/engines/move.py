"""Edge assembly as a move of the swarm."""

from __future__ import annotations

import numpy as np

from locopt.core.run import Run
from locopt.core.swarm import Swarm
from locopt.problems.tour.data.circuit import Circuit
from locopt.problems.tour.engines.edge_assembly import AlternatingWalk, Crossover, cross
from locopt.problems.tour.engines.graph import nearest_cities
from locopt.problems.tour.engines.intermediate import Intermediate

MERGE_NEIGHBOURS = 10
CITIES_PER_E_SET = 25  # with more E-sets in a move, the swarm converges sooner and on worse tours
MOST_E_SETS = 200
SLACK = 2  # mean edges: about what merging subtours can win back
CROSSOVER_EVALUATIONS = 10  # charged for one crossover
E_SETS_PER_EVALUATION = 10  # and on top of that


def move_by_edge_assembly(circuit: Circuit, swarm: Swarm, run: Run) -> None:
    """Each particle goes to the child of its personal best, as tour A, and its neighbourhood best, as tour B."""
    crossover = Crossover(
        legs=circuit.legs,
        nearest=run.cached(nearest_cities, lambda: nearest_cities(circuit, MERGE_NEIGHBOURS)),
        symmetric=circuit.symmetric,
        most_e_sets=min(1 + circuit.size // CITIES_PER_E_SET, MOST_E_SETS),
        slack=SLACK * float(circuit.leg_costs(swarm.personal_best[:1]).mean()),
    )
    child = Intermediate.empty(circuit.size)
    walk = AlternatingWalk.empty(circuit.size)
    children = np.empty_like(swarm.personal_best)
    for particle in range(len(children)):
        child.order[:] = circuit.cycle(swarm.personal_best[particle])
        cross(crossover, child, circuit.cycle(swarm.neighbourhood_best[particle]), walk, run.rng)
        children[particle] = circuit.walk(child.order)
    swarm.position = children
    run.charge(len(children) * (CROSSOVER_EVALUATIONS + crossover.most_e_sets / E_SETS_PER_EVALUATION))
