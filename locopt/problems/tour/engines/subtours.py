"""The program of Dantzig, Fulkerson and Johnson (1954), with its edges and constraints added as they are needed.

    minimise Σ cₑ xₑ, with 0 ≤ xₑ ≤ 1,
    subject to x(δ(i)) = 2 for each node i               the degree constraints, with the duals y
    and x(E(S)) ≤ |S| − 1 for each proper subset S       the subtour elimination constraints, with the duals z ≤ 0

Under asymmetric costs each node has two degree constraints instead: one edge out, and one edge in.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator

import numpy as np
from scipy.sparse import coo_array, csr_array, vstack
from scipy.sparse.csgraph import depth_first_order

from locopt.core.run import Run
from locopt.core.scores import Array
from locopt.engines.milp import Program, cost_unit
from locopt.problems.tour.data.circuit import Circuit
from locopt.problems.tour.engines.cuts import TOLERANCE, violated_sets

CAP = 2  # known tours' lengths; no better tour has a longer edge
FIRST_NEIGHBOURS = 7  # of each node, whose edges the program begins with
PRICING_SHARE = 0.5  # of a node's most negative reduced cost, which an edge must reach to be added
LINEAR_SHARE = 0.2  # a linear program restarts from its last basis, and so is a cheaper step
GAP = 1e-7  # the share of the known tour's length that an integer program may leave open
# The integer program is solved anew after each round of constraints. Restarts and strong branching would take
# most of each solve, and their trees are too small to repay that.
QUICK_BRANCHING = {"mip_allow_restart": False, "mip_pscost_minreliable": 0}


class SubtourProgram:
    """Begins from a known `cycle`. Its bounds are on the walk's length, and end when `work` is spent."""

    def __init__(self, circuit: Circuit, cycle: Array, work: float) -> None:
        self.symmetric = circuit.symmetric
        self.size = circuit.size
        self.work_left = work  # as `Program.solve` counts it
        self.upper_bound = circuit.length(cycle)
        matrix, self.offset = circuit.capped(CAP * self.upper_bound)
        self.unit = cost_unit(matrix[cycle, np.roll(cycle, -1)], self.upper_bound)
        self.costs = matrix / self.unit
        self.in_known_tour = np.zeros(matrix.shape, bool)
        self.in_known_tour[cycle, np.roll(cycle, -1)] = True

        # The columns are edges, and the rows are the degrees and then the sets.
        self.tails = np.empty(0, int)
        self.heads = np.empty(0, int)
        self.sets = np.empty((0, self.size), bool)
        self.is_left_out = ~np.eye(self.size, dtype=bool)
        if self.symmetric:
            self.in_known_tour |= self.in_known_tour.T
            self.is_left_out = np.triu(self.is_left_out)
        self.degree = 2 if self.symmetric else 1
        self.first_head_row = 0 if self.symmetric else self.size
        self.degree_rows = self.first_head_row + self.size
        self.program = Program()
        no_entries = (self.tails, self.heads, 1)
        self.program.rows(self.degree_rows, no_entries, low=self.degree, high=self.degree)

        first_edges = self.in_known_tour.copy()
        np.put_along_axis(first_edges, self.costs.argsort(axis=1)[:, :FIRST_NEIGHBOURS], True, axis=1)
        self._add_edges(first_edges | first_edges.T)
        self.dual_bound = -np.inf  # the best so far, in the program's units
        self.reduced_costs = self.costs  # under the duals that gave it

    def _length(self, value: float) -> float:
        return value * self.unit + self.offset

    def _may_go_on(self, run: Run) -> bool:
        return self.work_left > 0 and not run.proof_may_stop

    def _add_edges(self, wanted: Array) -> bool:
        """Add those of some edges that are left out, and say whether there were any."""
        tails, heads = np.nonzero(wanted & self.is_left_out)
        self.is_left_out[tails, heads] = False
        rows = np.r_[tails, self.first_head_row + heads]
        columns = np.tile(np.arange(len(tails)), 2)
        in_degrees = coo_array((np.ones(len(rows)), (rows, columns)), (self.degree_rows, len(tails)))
        in_sets = coo_array(self.sets[:, tails] & self.sets[:, heads])
        self.program.columns(self.costs[tails, heads], entries=vstack([in_degrees, in_sets]))
        self.tails = np.r_[self.tails, tails]
        self.heads = np.r_[self.heads, heads]
        return len(tails) > 0

    def _subtours(self, x: Array) -> list[Array]:
        """Sets whose constraints x violates. Of a set and the rest, the smaller gives the sparser row."""
        matrix = coo_array((x, (self.tails, self.heads)), (self.size, self.size)).toarray()
        return [
            nodes if 2 * nodes.sum() <= self.size else ~nodes for nodes in violated_sets(matrix + matrix.T)
        ]

    def _add_constraints(self, subtours: Iterable[Array]) -> None:
        sets = np.unique(list(subtours), axis=0)
        rows, edges_inside = np.nonzero(sets[:, self.tails] & sets[:, self.heads])
        self.program.rows(len(sets), (rows, edges_inside, 1), high=sets.sum(axis=1) - 1)
        self.sets = np.r_[self.sets, sets]

    def _price(self) -> tuple[float, Array]:
        """The Lagrangian bound, which holds over all edges whatever the duals are, and the reduced costs c̄.

        c̄(i, j) = c(i, j) − yᵢ − yⱼ − Σ z(S), over the sets that hold both i and j
        bound = degree × Σ y + Σ z(S) (|S| − 1) + Σ min(c̄, 0)
        """
        duals = self.program.duals
        y = duals[: self.degree_rows]
        z = np.minimum(duals[self.degree_rows :], 0)
        tight_sets = self.sets[z < 0].astype(float)
        reduced = self.costs - y[: self.size, None] - y[self.first_head_row :]
        reduced -= (tight_sets.T * z[z < 0]) @ tight_sets
        bound = self.degree * y.sum() + z @ (self.sets.sum(axis=1) - 1)
        bound += np.minimum(reduced[self.is_left_out], 0).sum()
        bound += np.minimum(reduced[self.tails, self.heads], 0).sum()
        return bound, reduced

    def relax(self, run: Run) -> Iterator[float]:
        """Rising bounds from the linear program, until no constraint is violated and no edge prices out."""
        while self._may_go_on(run):
            answer = self.program.solve(run.seconds_left)
            self.work_left -= LINEAR_SHARE * answer.work
            if not answer.finished or answer.x is None:
                return
            bound, reduced = self._price()
            if bound > self.dual_bound:
                self.dual_bound = bound
                self.reduced_costs = reduced
                yield self._length(bound)

            if subtours := self._subtours(answer.x):
                self._add_constraints(subtours)
                continue
            reduced = np.where(self.is_left_out, reduced, 0)
            is_among_the_best = reduced <= PRICING_SHARE * reduced.min(axis=1, keepdims=True)
            if not self._add_edges((reduced < -TOLERANCE) & is_among_the_best):
                return

    def branch(self, run: Run) -> Iterator[tuple[float, Array | None]]:
        """Bounds from the integer program, the last with its cycle.

        An edge whose reduced cost exceeds the gap is in no better tour, so it stays left out.
        """
        if not self._may_go_on(run):
            return
        gap = (self.upper_bound - self.offset) / self.unit - self.dual_bound
        self._add_edges(self.reduced_costs <= gap + TOLERANCE)
        edges = np.arange(len(self.tails), dtype=np.int32)
        known_tour = (edges, self.in_known_tour[self.tails, self.heads])
        self.program.make_integer(edges)
        self.program.set(mip_rel_gap=0.0, mip_abs_gap=GAP * self.upper_bound / self.unit, **QUICK_BRANCHING)
        points_met = self.program.collect_points()
        while self._may_go_on(run):
            points_met.clear()
            answer = self.program.solve(run.seconds_left, start=known_tour, work=self.work_left)
            self.work_left -= answer.work
            if answer.x is None:
                return
            subtours = self._subtours(answer.x.round())
            if not subtours:
                yield self._length(answer.bound), self._cycle(answer.x)
                return
            # Otherwise the runners-up would each come back as the optimum of a later solve.
            for x in points_met:
                subtours += self._subtours(x.round())
            self._add_constraints(subtours)
            yield self._length(answer.bound), None

    def _cycle(self, x: Array) -> Array:
        used = x.round() == 1
        graph = csr_array((np.ones(used.sum()), (self.tails[used], self.heads[used])), (self.size, self.size))
        return depth_first_order(graph, 0, directed=not self.symmetric, return_predecessors=False)
