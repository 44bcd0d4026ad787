"""Bounds for any size, a linear program with capacity cuts for some, and the optimum for few stops."""

from __future__ import annotations

import math
from itertools import pairwise

import numpy as np

from locopt.core.run import Run
from locopt.core.scores import Array
from locopt.core.text import Text
from locopt.engines.milp import DEAREST, MOST_UNITS, RESCALINGS, Answer, Program, cost_unit
from locopt.problems.fleet.reasons import fewest_vehicles, out_and_back
from locopt.problems.fleet.search import offer
from locopt.problems.fleet.terms import FEWEST, LONGEST, TOTAL, Terms, plan_of, routes_of

COUNTING = Text("the loads, the shortest legs and the round trips", "货量、最短边及往返距离的估计")
CUTS = Text("a linear program with capacity cuts", "带容量割的线性规划松弛")
PROGRAM = Text("branch and cut on a model of flows, with HiGHS", "流模型的分支切割法（HiGHS）")
QUICK_ARCS, QUICK_WHOLE_ARCS, MOST_ARCS = 11_000, 450, 100_000
QUICK_ROUNDS, QUICK_NODES = 25, 60
QUICK_WORK = 1e6  # as `Program.solve` counts it
LONGEST_LEG = 1e4  # usual legs; HiGHS cannot hold a far longer one in a row with the others
NEGLIGIBLE = 1e-8  # the share of the known longest route below which a leg counts as 0


def arcs(terms: Terms) -> int:
    return len(terms.home) * len(terms.prize) * (len(terms.prize) + 1)


def by_counting(terms: Terms) -> float:
    size, required, vehicles = len(terms.prize), np.isinf(terms.prize), fewest_vehicles(terms)
    vehicles = int(terms.available.sum()) if terms.use_all else vehicles
    if terms.objective == FEWEST:
        return vehicles
    trips = np.add(*out_and_back(terms)).min(axis=0)
    ways_in = np.partition(terms.distance[:, :size], 1, axis=0)[1]  # the least is the stop's own 0
    by_legs = np.minimum(ways_in, terms.prize).sum() + vehicles * terms.distance[:size, size:].min()
    by_loads = (trips * terms.load[:size])[required].sum() / terms.capacity.max()
    driven = max(by_legs, by_loads, trips[required].max(initial=0))
    if terms.objective == LONGEST:
        return max(trips.max(), driven / min(terms.available.sum(), size))
    depots = math.ceil(terms.load[:size][required].sum() / (terms.depot_capacity.max() or 1) - 1e-9)
    return (
        driven
        + vehicles * terms.cost.min()
        + np.sort(terms.depot_cost[size:])[: max(depots, vehicles > 0)].sum()
    )


class Flows:
    """x drives an arc with a vehicle of one group. Loads, times and distances flow along the arcs driven.

    `known` is the best plan's cost, which sets the `unit` of the objective. A leg or a cost that is out of all
    scale is lowered, which keeps every valid plan valid and so can only lower the bound.
    """

    def __init__(self, terms: Terms, known: float) -> None:
        self.terms, self.program, self.size = terms, Program(), len(terms.prize)
        size, rows = self.size, self.program.rows
        group, tail, head = np.indices((len(terms.home), size + 1, size + 1)).reshape(3, -1)
        tail, head = (np.where(side < size, side, terms.home[group]) for side in (tail, head))
        leg, kind = terms.distance[tail, head], terms.kind[group]
        arrives = terms.earliest[tail] + terms.service[tail] + terms.pace[kind] * leg
        kept = (
            (tail != head)
            & (leg < terms.no_link)
            & (terms.load[tail] + terms.load[head] <= terms.capacity[kind])
        )
        kept &= (arrives <= terms.latest[head]) | (terms.lateness < math.inf)
        kept &= leg <= terms.max_distance[kind]
        if terms.objective != FEWEST:
            kept &= leg <= known * (1 + 1e-9)
        self.group, self.tail, self.head, self.leg, self.kind = (
            part[kept] for part in (group, tail, head, leg, kind)
        )
        self.enters, self.leaves = self.head < size, self.tail < size
        self.usual_leg = min(terms.usual_leg, cost_unit(self.leg, math.inf) if self.leg.any() else math.inf)
        self.unit = self.unit_for(known)
        total = terms.objective == TOTAL
        costs = {LONGEST: 0 * self.leg, FEWEST: ~self.leaves}.get(
            terms.objective, self.leg + ~self.leaves * terms.cost[self.kind]
        )
        self.x = x = self.program.columns(self._scaled(costs))
        optional = np.isfinite(terms.prize)
        self.skip = self.program.columns(self._scaled(np.where(optional, terms.prize, 0)), high=optional)
        self.opened = self.program.columns(self._scaled(total * terms.depot_cost[size:]))
        into, out_of = (self.head[self.enters], x[self.enters]), (self.tail[self.leaves], x[self.leaves])
        rows(size, (*into, 1), (np.arange(size), self.skip, 1), low=1, high=1)
        layer_in, layer_out = (
            self.group[self.enters] * size + into[0],
            self.group[self.leaves] * size + out_of[0],
        )
        rows(len(terms.home) * size, (layer_in, into[1], 1), (layer_out, out_of[1], -1), low=0, high=0)
        starts = (self.kind[~self.leaves], x[~self.leaves], 1)
        rows(len(terms.cost), starts, low=terms.use_all * terms.available, high=terms.available)
        depot, depots = terms.home[self.group[self.enters]] - size, np.arange(len(self.opened))
        pairs = np.arange(len(depots) * size)
        rows(
            len(pairs), (depot * size + into[0], into[1], 1), (pairs, self.opened[pairs // size], -1), high=0
        )
        room = np.minimum(terms.depot_capacity[size:], terms.load.sum()) / terms.usual_load
        rows(
            len(depots),
            (depot, into[1], terms.load[into[0]] / terms.usual_load),
            (depots, self.opened, -room),
            high=0,
        )
        if terms.objective == LONGEST:
            self.longest = self.program.columns(1, high=np.inf)
            least = NEGLIGIBLE * known if known < math.inf else 0
            self.counted = np.where(self.leg < least, 0, np.minimum(self.leg / self.unit, MOST_UNITS))
            rows(1, (0, x, self.counted), (0, self.longest, -min(terms.available.sum(), size)), high=0)

    def unit_for(self, known: float) -> float:
        return 1.0 if self.terms.objective == FEWEST else cost_unit(np.array([self.usual_leg]), known)

    def _scaled(self, costs: Array) -> Array:
        return np.minimum(costs / self.unit, DEAREST)

    def cut(self, values: Array) -> bool:
        """Grow a set from each stop by its strongest links, and add those that too few vehicles enter."""
        terms, size, inner = self.terms, self.size, self.enters & self.leaves
        links = np.zeros((size, size))
        np.add.at(links, (self.tail[inner], self.head[inner]), values[self.x[inner]])
        links, required, seeds = links + links.T, np.isinf(terms.prize), np.arange(size)
        members, pull, inside = np.eye(size, dtype=bool), links.copy(), values[self.skip].copy()
        worst, sets, needs = np.full(size, 1e-3), np.zeros((size, size), bool), np.zeros(size)
        for count in range(2, size + 1):
            added = np.where(members, -1, pull).argmax(axis=1)
            inside += pull[seeds, added] + values[self.skip[added]]
            members[seeds, added], pull = True, pull + links[added]
            load = (members * (required * terms.load[:size])).sum(axis=1)
            need = np.maximum(np.ceil(load / terms.capacity.max() - 1e-9), (members & required).any(axis=1))
            better = inside - (count - need) > worst
            worst[better], sets[better], needs[better] = (
                (inside - (count - need))[better],
                members[better],
                need[better],
            )
        sets, first = np.unique(sets[needs > 0], axis=0, return_index=True)
        cut, arc = np.nonzero(sets[:, self.tail[inner]] & sets[:, self.head[inner]])
        row, stop = np.nonzero(sets)
        most = sets.sum(axis=1) - needs[needs > 0][first]
        self.program.rows(len(sets), (cut, self.x[inner][arc], 1), (row, self.skip[stop], 1), high=most)
        return len(sets) > 0

    def _carry(self, step: Array, low: Array, high: Array, unit: float, waits: bool = False) -> Array:
        """An amount, as it is at each arc's head, that grows by `step` along the arc."""
        program, each = self.program, np.arange(len(self.x))
        amount = program.columns(np.zeros(len(each)), high=np.inf)
        program.rows(len(each), (each, amount, 1), (each, self.x, -np.maximum(low, step) / unit), low=0)
        program.rows(len(each), (each, amount, 1), (each, self.x, -high / unit), high=0)
        tails, came = self.tail[self.leaves], (self.head[self.enters], amount[self.enters], -1)
        grown = (tails, amount[self.leaves], 1), (tails, self.x[self.leaves], -step[self.leaves] / unit)
        program.rows(self.size, *grown, came, low=0, high=np.inf if waits else 0)
        return amount

    def make_exact(self) -> None:
        terms, size, program, nothing = self.terms, self.size, self.program, np.zeros(len(self.x))
        program.make_integer(np.r_[self.x, self.opened])
        if np.isfinite(terms.capacity).any():
            room = np.minimum(terms.capacity[self.kind], terms.load.sum())
            self._carry(
                terms.load[self.head], terms.load[self.tail] + terms.load[self.head], room, terms.usual_load
            )
        if np.isinf(terms.capacity).all() or terms.load[:size].min() < 1e-3 * terms.usual_load:
            self._carry(1.0 * self.enters, nothing, nothing + size, 1)  # counting stops rules out stray loops
        leg = np.minimum(self.leg, LONGEST_LEG * self.usual_leg)
        farthest = (size + 1) * leg.max(initial=0)
        if np.isfinite(terms.max_distance).any():
            self._carry(leg, nothing, np.minimum(terms.max_distance[self.kind], farthest), self.usual_leg)
        if terms.objective == LONGEST:
            driven = self._carry(self.counted, nothing, nothing + (size + 1) * self.counted.max(initial=0), 1)
            back = (self.tail[~self.enters], driven[~self.enters], 1)
            program.rows(size, back, (np.arange(size), self.longest, -1), high=0)
        if terms.timed:
            soft, unit = terms.lateness < math.inf, self.usual_leg * terms.pace.mean()
            end = terms.earliest.max() + terms.service.sum() + terms.pace.max() * farthest
            step = terms.service[self.tail] + terms.pace[self.kind] * leg
            low = np.maximum(terms.earliest[self.head], terms.earliest[self.tail] + step)
            high = np.where(soft & self.enters, end, np.minimum(terms.latest[self.head], end))
            begins = self._carry(step, low, high, unit, waits=True)
            if soft:
                late = program.columns(self._scaled(np.full(size, terms.lateness * unit)), high=np.inf)
                came = (self.head[self.enters], begins[self.enters], 1)
                program.rows(
                    size, came, (np.arange(size), late, -1), high=np.minimum(terms.latest[:size], end) / unit
                )

    def start(self, plan: Array) -> tuple[Array, Array]:
        legs = set()
        for group, stops in routes_of(self.terms, plan):
            legs |= {
                (group, *leg) for leg in pairwise([self.terms.home[group], *stops, self.terms.home[group]])
            }
        return self.x, np.array([arc in legs for arc in zip(self.group, self.tail, self.head, strict=True)])

    def plan(self, values: Array) -> Array:
        driven = values[self.x] > 0.5
        after = dict(
            zip(
                self.tail[driven & self.leaves].tolist(),
                self.head[driven & self.leaves].tolist(),
                strict=True,
            )
        )
        routes = []
        for arc in np.flatnonzero(driven & ~self.leaves):
            stops = [int(self.head[arc])]
            while after[stops[-1]] < self.size:
                stops.append(after[stops[-1]])
            routes.append((int(self.group[arc]), np.array(stops)))
        return plan_of(self.terms, routes)


def _with_one_type(terms: Terms) -> Terms:
    """A relaxation: every vehicle is as good as the best in each respect."""
    return terms._replace(
        home=terms.home[terms.kind == 0],
        kind=terms.kind[terms.kind == 0],
        available=terms.available.sum(keepdims=True),
        capacity=terms.capacity.max(keepdims=True),
        cost=terms.cost.min(keepdims=True),
        max_distance=terms.max_distance.max(keepdims=True),
        pace=terms.pace.min(keepdims=True),
    )


def _record(terms: Terms, run: Run, bound: float, method: Text) -> None:
    if math.isfinite(bound):
        run.prove(math.ceil(bound - 1e-6) if terms.objective == FEWEST else bound, method)


def _solve(flows: Flows, run: Run, known: Array | None, whole: bool, thorough: bool) -> Answer:
    """The linear program with rounds of cuts, and then, if `whole`, the integer program."""

    def record(answer: Answer, method: Text) -> None:
        if answer.bound >= 0.1:  # a smaller one is lost in HiGHS's absolute tolerances
            _record(flows.terms, run, answer.bound * flows.unit, method)

    for _ in range(QUICK_ROUNDS * (8 if thorough else 1)):
        answer = flows.program.solve(run.seconds_left)
        record(answer, CUTS)
        if answer.x is None or run.settled or not flows.cut(answer.x):
            break
    if answer.bound < math.inf and not run.settled and whole:
        flows.make_exact()
        flows.program.set(mip_rel_gap=max(run.budget.gap or 0, 1e-7))
        start = None if known is None else flows.start(known)
        nodes, work = (None, math.inf) if thorough else (QUICK_NODES, QUICK_WORK)
        answer = flows.program.solve(run.seconds_left, nodes, start, work)
        if answer.x is not None:
            offer(flows.terms, run, flows.plan(answer.x))
        record(answer, PROGRAM)
    return answer


def prove(terms: Terms, run: Run, known: Array, thorough: bool) -> bool:
    """`known` is the run's plan. Returns False if it is proved that no plan exists."""
    _record(terms, run, by_counting(terms), COUNTING)
    whole = thorough or arcs(terms) <= QUICK_WHOLE_ARCS
    if not whole and arcs(terms) > QUICK_ARCS:
        terms = _with_one_type(terms)
    if not whole and arcs(terms) > QUICK_ARCS:
        return True
    start = known if run.feasible else None
    for _ in range(RESCALINGS):  # again, if a plan is found on quite another scale
        if run.settled:
            break
        flows = Flows(terms, run.cost)
        if _solve(flows, run, start, whole, thorough).bound == math.inf:
            return run.feasible
        if flows.unit_for(run.cost) == flows.unit:
            break
        start = None
    return True
