"""The program of Dantzig, Fulkerson and Johnson (1954): degrees, and cuts against subtours as they appear."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np
from scipy.sparse import coo_array, csr_array, vstack
from scipy.sparse.csgraph import connected_components, depth_first_order

from locopt.core.run import Run
from locopt.core.scores import Array
from locopt.engines.milp import Program, cost_unit
from locopt.problems.tour.data.circuit import Circuit

TOLERANCE = 1e-6
CAP = 2  # known tours' lengths; no better tour has a longer leg
LINEAR_SHARE = 0.2  # a linear program restarts from its last basis, and so is a cheaper step
GAP = 1e-7  # the share of the known tour's length that an integer program may leave open


def thin_cuts(flow: Array) -> list[Array]:
    """Sets of nodes that less than 2 units of a symmetric flow leave (Stoer and Wagner, 1997)."""
    parts, part = connected_components(csr_array(flow > TOLERANCE))
    if parts > 1:
        return [part == one for one in range(parts)]
    flow, members, found = flow.copy(), np.eye(len(flow), dtype=bool), []
    np.fill_diagonal(flow, 0)
    alive = np.ones(len(flow), bool)

    def merge(kept: int, gone: int) -> None:
        flow[kept] += flow[gone]
        flow[:, kept], members[kept] = flow[kept], members[kept] | members[gone]
        flow[gone] = flow[:, gone] = flow[kept, kept] = alive[gone] = 0
        if flow[kept].sum() < 2 - 1e-4 and alive.sum() > 1:
            found.append(members[kept].copy())

    for node in range(
        len(flow)
    ):  # some thinnest cut never parts the ends of a full edge (Padberg and Rinaldi)
        while alive[node] and flow[node].max() >= 1 - TOLERANCE and flow[node].sum() >= 2 - 1e-4:
            merge(node, int(flow[node].argmax()))
    while not found and alive.sum() > 2:
        pull, last, before = np.where(alive, 0.0, -np.inf), 0, 0
        for _ in range(alive.sum()):
            before, last = last, int(pull.argmax())
            pull += flow[last]
            pull[last] = -np.inf
        merge(before, last)
    return found


class Subtours:
    """Starts from few legs, and lets in those whose reduced cost shows that they could matter.

    Bounds are on the walk's length. They end when `work` is spent, as `Program.solve` counts it.
    """

    def __init__(self, circuit: Circuit, cycle: Array, work: float) -> None:
        self.circuit, self.size, self.cycle, self.work_left = circuit, circuit.size, cycle, work
        self.upper = circuit.length(cycle)
        matrix, self.offset = circuit.capped(CAP * self.upper)
        self.unit = cost_unit(matrix[cycle, np.roll(cycle, -1)], self.upper)
        self.costs = matrix / self.unit
        self.unused = (
            np.triu(np.ones_like(matrix, bool), 1) if circuit.symmetric else ~np.eye(self.size, dtype=bool)
        )
        self.tails, self.heads = np.empty(0, int), np.empty(0, int)
        self.sets = np.empty((0, self.size), bool)
        self.shift = 0 if circuit.symmetric else self.size  # one degree row a node, or one out and one in
        self.program = Program()
        degree = 2 if circuit.symmetric else 1
        self.program.rows(self.size + self.shift, (np.empty(0, int),) * 3, low=degree, high=degree)
        first = self._legs_of(cycle)
        np.put_along_axis(first, self.costs.argsort(axis=1)[:, :7], True, axis=1)
        self._admit(first | first.T)
        self.lower, self.reduced = -np.inf, self.costs

    def _legs_of(self, cycle: Array) -> Array:
        legs = np.zeros_like(self.unused)
        legs[cycle, np.roll(cycle, -1)] = True
        return legs | legs.T if self.circuit.symmetric else legs

    def _admit(self, wanted: Array) -> int:
        tails, heads = np.nonzero(wanted & self.unused)
        self.unused[tails, heads] = False
        new = np.tile(np.arange(len(tails)), 2)
        degrees = coo_array(
            (np.ones(len(new)), (np.r_[tails, heads + self.shift], new)), (self.size + self.shift, len(tails))
        )
        entries = vstack([degrees, coo_array(self.sets[:, tails] & self.sets[:, heads])])
        self.program.columns(self.costs[tails, heads], entries=entries)
        self.tails, self.heads = np.r_[self.tails, tails], np.r_[self.heads, heads]
        return len(tails)

    def _cut(self, x: Array) -> bool:
        """Forbid the subtours in a solution, and say whether it had any."""
        flow = coo_array((x, (self.tails, self.heads)), (self.size, self.size)).toarray()
        found = [nodes if 2 * nodes.sum() <= self.size else ~nodes for nodes in thin_cuts(flow + flow.T)]
        if found:
            sets = np.unique(found, axis=0)
            cut, inside = np.nonzero(sets[:, self.tails] & sets[:, self.heads])
            self.program.rows(
                len(sets),
                (cut, inside, 1),
                high=sets.sum(axis=1) - 1,
            )
            self.sets = np.r_[self.sets, sets]
        return bool(found)

    def relax(self, run: Run) -> Iterator[float]:
        """Bounds from the linear program, each valid over all legs whatever the multipliers."""
        while self.work_left > 0 and not run.proof_may_stop:
            answer = self.program.solve(run.seconds_left)
            self.work_left -= LINEAR_SHARE * answer.work
            if not answer.finished or answer.x is None:
                return
            duals, rows = self.program.duals, self.size + self.shift
            prices = np.minimum(duals[rows:], 0)
            tight = self.sets[prices < 0].astype(float)
            reduced = (
                self.costs
                - duals[: self.size, None]
                - duals[self.shift : rows]
                - (tight.T * prices[prices < 0]) @ tight
            )
            value = (2 if self.circuit.symmetric else 1) * duals[:rows].sum() + prices @ (
                self.sets.sum(axis=1) - 1
            )
            value += (
                np.minimum(reduced[self.unused], 0).sum()
                + np.minimum(reduced[self.tails, self.heads], 0).sum()
            )
            if value > self.lower:
                self.lower, self.reduced = value, reduced
                yield value * self.unit + self.offset
            if not self._cut(answer.x):
                cheapest = np.where(self.unused, reduced, 0)
                if not self._admit(
                    (cheapest < -TOLERANCE) & (cheapest <= cheapest.min(axis=1, keepdims=True) / 2)
                ):
                    return

    def branch(self, run: Run) -> Iterator[tuple[float, Array | None]]:
        """Bounds from the integer program, the last with its tour. No better tour has a leg that is left out."""
        if self.work_left <= 0 or run.proof_may_stop:
            return
        self._admit(self.reduced <= (self.upper - self.offset) / self.unit - self.lower + TOLERANCE)
        self.program.set(mip_rel_gap=0.0, mip_abs_gap=GAP * self.upper / self.unit)
        self.program.make_integer(np.arange(len(self.tails), dtype=np.int32))
        start = self._legs_of(self.cycle)[self.tails, self.heads]
        while self.work_left > 0 and not run.proof_may_stop:
            answer = self.program.solve(
                run.seconds_left, start=(np.arange(len(start)), start), work=self.work_left
            )
            self.work_left -= answer.work
            if answer.x is None:
                return
            bound = answer.bound * self.unit + self.offset
            if self._cut(answer.x.round()):
                yield bound, None
                continue
            used = answer.x > 0.5
            legs = csr_array(
                (np.ones(used.sum()), (self.tails[used], self.heads[used])), (self.size, self.size)
            )
            yield bound, depth_first_order(legs, 0, not self.circuit.symmetric, False)
            return
