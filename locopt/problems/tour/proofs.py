"""Which proof a tour gets, by its size and symmetry."""

from __future__ import annotations

import math
from itertools import permutations
from typing import TYPE_CHECKING

import numpy as np

from locopt.core.errors import Infeasible
from locopt.core.run import Run
from locopt.core.scores import Array
from locopt.core.text import Text
from locopt.problems.tour import wording
from locopt.problems.tour.candidates import assignment_duals, dense_tree, sparse_graph, typical_leg
from locopt.problems.tour.circuit import Circuit
from locopt.problems.tour.legs import costs
from locopt.problems.tour.subtours import CAP, Subtours
from locopt.problems.tour.trees import Graph, ascend

if TYPE_CHECKING:
    from locopt.problems.tour.model import TourModel

ALWAYS_EXACT, USUAL_LP, MOST_EXACT, MOST_TREES = 101, 400, 2_000, 30_000  # nodes
USUAL_WORK, MOST_WORK = 1.5e6, 4e9  # as `Program.solve` counts it; `seconds` lifts the second limit
NEAR, NEAR_WORK = 0.04, 2.5e7  # a gap that branching nearly always closes, and the extra work that it gets
COARSE = 10  # a program scaled to a tour this many times the best is too coarse to prove it
NO_NEGATIVE = Text("no distance being negative", "距离的非负性")
NO_TOUR = Text("No tour uses only the links that are given.", "不存在只使用已有连接的路线。")


def held_karp(circuit: Circuit, run: Run) -> float:
    """Penalties are tuned on a sparse graph, and the bound is then taken over all edges."""
    graph, size, legs = sparse_graph(circuit), circuit.size, circuit.legs
    stride, penalty, best = 0.3 * typical_leg(circuit, graph), np.zeros(size), -np.inf
    for round_ in range(4 if size < 10_000 else 2):
        penalty = ascend(
            graph, penalty, int(np.clip(2e6 / size, 150, 1500)), stride / 3**round_, lambda: run.seconds_left
        )
        tree = dense_tree(legs, penalty)
        # Take a leaf out of the lightest tree, and the rest is lightest too. A tour joins it by two edges.
        leaves = np.flatnonzero(np.bincount(tree.parent, minlength=size) == 0)
        leaves = leaves[np.argsort(-tree.weight[leaves])[:20]]
        onward = costs(legs, leaves[:, None], circuit.nodes) + penalty + penalty[leaves, None]
        onward[np.arange(len(leaves)), leaves] = np.inf
        best = max(best, tree.weight.sum() + np.partition(onward, 1)[:, 1].max() - 2 * penalty.sum())
        graph = Graph.of(legs, size, np.r_[graph.tails, circuit.nodes], np.r_[graph.heads, tree.parent])
    return float(best + circuit.offset - 1e-10 * circuit.offset)


def prove(model: TourModel, run: Run, thorough: bool) -> None:
    circuit = model.circuit

    def record(value: float, method: Text) -> None:
        """Take in a bound on the walk's length."""
        if value >= 0.9 * circuit.missing and not run.feasible:
            raise Infeasible(NO_TOUR)
        if math.isfinite(value):
            value = max(value * (1 - 1e-10), 0)
            run.prove(model.pace * (math.ceil(value - 1e-6) if circuit.whole else value), method)

    def offer(cycle: Array) -> None:
        run.offer(walk := circuit.walk(cycle)[None], model.evaluate(walk))

    if circuit.stops <= 7:
        orders = np.array(list(permutations(range(circuit.stops))))
        run.offer(orders, model.evaluate(orders))
        if not run.feasible:
            raise Infeasible(NO_TOUR)
        return run.prove(run.cost, wording.EVERY_ORDER)
    if run.cost == 0:
        return run.prove(0.0, NO_NEGATIVE)

    def known() -> Array:
        return circuit.cycle(run.point.astype(int))

    whole_way = circuit.size <= (MOST_EXACT if thorough else ALWAYS_EXACT)
    if not circuit.symmetric:
        matrix, offset = circuit.capped(CAP * circuit.length(known()))
        record(assignment_duals(matrix)[0] + offset - 1e-10 * offset, wording.ASSIGNMENT)
    elif circuit.size > USUAL_LP and (thorough or circuit.size <= MOST_TREES):
        record(held_karp(circuit, run), wording.HELD_KARP)
    if run.settled or not (whole_way or circuit.size <= USUAL_LP):
        return
    if not thorough:  # a good tour to start from makes the proof far shorter
        walk = next(iter(model.searches().values())).start(run)(run.point.astype(int))
        offer(circuit.cycle(walk))
    work = USUAL_WORK if not thorough else math.inf if run.budget.seconds else MOST_WORK
    upper = math.inf
    while 0 < COARSE * circuit.length(known()) < upper:
        program = Subtours(circuit, known(), work)
        for value in program.relax(run):
            record(value - 1e-12 * program.upper, wording.HELD_KARP)
        if run.within(NEAR):
            program.work_left += NEAR_WORK
        for value, cycle in program.branch(run) if whole_way else ():
            if cycle is not None:
                offer(cycle)
            if COARSE * value >= program.upper:
                record(value, wording.SUBTOURS)
        work, upper = program.work_left, program.upper
    if run.cost == 0:
        run.prove(0.0, NO_NEGATIVE)
