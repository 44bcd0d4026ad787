"""Routes that are being changed: what is known of each, and the taking back of changes."""

from __future__ import annotations

import math
from functools import partial
from typing import NamedTuple

import numpy as np

from locopt.core.compiled import hot, inlined
from locopt.core.scores import Array
from locopt.problems.fleet.terms import FEWEST, LONGEST, TOTAL, Terms, visit

LOAD, DEPOT, TIME, RANGE, IDLE = range(5)  # the kinds of fault
LENGTH, CARRIED, LATE, OVERDUE, PRIZES = range(5)  # what is known of each route
TOP, LOOSE, TOUCHED, BEST_SIZE, MOST_ROUTES = range(5)  # the counters


class Routes(NamedTuple):
    """One row a route. For each stop: the `leg` to it, when the vehicle `leaves`, and how `late` so far."""

    stops: Array
    size: Array
    group: Array
    facts: Array
    leg: Array
    leaves: Array
    late: Array
    route_of: Array  # -1 for a stop that is skipped, and -2 for one that is loose
    sent: Array  # by node
    used: Array  # by type
    saved_stops: Array
    saved_size: Array
    saved_group: Array
    touched: Array
    is_touched: Array
    loose: Array
    keys: Array
    counts: Array
    faults: Array
    broken: Array
    prices: Array
    best: Array
    best_score: Array

    @classmethod
    def empty(cls, terms: Terms) -> Routes:
        size = len(terms.prize)
        rows = min(size, int(terms.available.sum()))

        whole = partial(np.zeros, dtype=np.int64)
        return cls(
            stops=whole((rows, size)),
            size=whole(rows),
            group=whole(rows),
            facts=np.zeros((rows, 5)),
            leg=np.zeros((rows, size + 1)),
            leaves=np.zeros((rows, size)),
            late=np.zeros((rows, size)),
            route_of=whole(size),
            sent=np.zeros(len(terms.load)),
            used=whole(len(terms.cost)),
            saved_stops=whole((rows, size)),
            saved_size=whole(rows),
            saved_group=whole(rows),
            touched=whole(rows),
            is_touched=whole(rows),
            loose=whole(size),
            keys=np.zeros(size),
            counts=whole(5),
            faults=np.zeros(5),
            broken=np.zeros(5),
            prices=np.ones(5),
            best=whole(2 * size),
            best_score=np.zeros(3),
        )


@inlined
def refresh(terms: Terms, routes: Routes, route: int, size: int, group: int) -> None:
    """Give a route, whose stops are written, its size and its group, and work out the rest."""
    if routes.size[route]:
        routes.sent[terms.home[routes.group[route]]] -= routes.facts[route, CARRIED]
        routes.used[terms.kind[routes.group[route]]] -= 1
    routes.size[route], routes.group[route] = size, group
    home, pace = terms.home[group], terms.pace[terms.kind[group]]
    last, clock, length, load, late, prizes = home, terms.earliest[home], 0.0, 0.0, 0.0, 0.0
    for k in range(size):
        stop = routes.stops[route, k]
        leg = routes.leg[route, k] = terms.distance[last, stop]
        if terms.timed:
            clock, behind = visit(terms, clock + pace * leg, stop)
            late += behind
            routes.leaves[route, k], routes.late[route, k] = clock, late
        prizes += terms.prize[stop] if terms.prize[stop] < math.inf else 0.0
        last, length, load, routes.route_of[stop] = stop, length + leg, load + terms.load[stop], route
    leg = routes.leg[route, size] = terms.distance[last, home]
    facts = routes.facts[route]
    facts[LENGTH], facts[CARRIED], facts[LATE], facts[PRIZES] = length + leg, load, late, prizes
    facts[OVERDUE] = max(clock + pace * leg - terms.latest[home], 0.0)
    if size:
        routes.sent[home] += load
        routes.used[terms.kind[group]] += 1
        routes.counts[TOP] = max(routes.counts[TOP], route + 1)


@inlined
def touch(routes: Routes, route: int) -> None:
    if not routes.is_touched[route]:
        routes.is_touched[route], routes.touched[routes.counts[TOUCHED]] = 1, route
        routes.counts[TOUCHED] += 1
        routes.saved_size[route], routes.saved_group[route] = routes.size[route], routes.group[route]
        for k in range(routes.size[route]):
            routes.saved_stops[route, k] = routes.stops[route, k]


@hot
def settle(terms: Terms, routes: Routes, accept: bool) -> None:
    """Keep the changes since the last call, or else take them back."""
    for k in range(0 if accept else routes.counts[LOOSE]):
        routes.route_of[routes.loose[k]] = -1
    for k in range(routes.counts[TOUCHED]):
        route = routes.touched[k]
        routes.is_touched[route] = 0
        if not accept:
            for at in range(routes.saved_size[route]):
                routes.stops[route, at] = routes.saved_stops[route, at]
            refresh(terms, routes, route, routes.saved_size[route], routes.saved_group[route])
    routes.counts[TOUCHED] = routes.counts[LOOSE] = 0
    while routes.counts[TOP] and not routes.size[routes.counts[TOP] - 1]:
        routes.counts[TOP] -= 1


@inlined
def loosen(routes: Routes, stop: int) -> None:
    routes.loose[routes.counts[LOOSE]], routes.route_of[stop] = stop, -2
    routes.counts[LOOSE] += 1


@inlined
def longest_weight(terms: Terms, routes: Routes) -> float:
    """What a unit of the longest route is worth in total distance."""
    return 2.0 * min(routes.counts[MOST_ROUTES], 20) if terms.objective == LONGEST else 0.0


@inlined
def fault_units(terms: Terms) -> tuple[float, float, float, float, float]:
    """A usual amount of each kind of fault."""
    return terms.usual_load, terms.usual_load, terms.usual_leg, terms.usual_leg, 1.0


@hot
def appraise(terms: Terms, routes: Routes, prizes: float) -> tuple[float, float]:
    """Note the faults, and keep the best plan. Returns the worth before prices, and the longest route."""
    faults, soft = routes.faults, terms.lateness < math.inf
    cost, total, longest, size = prizes, 0.0, 0.0, len(terms.prize)
    for fault in range(len(faults)):
        faults[fault] = 0
    for route in range(routes.counts[TOP]):
        if routes.size[route]:
            kind, facts = terms.kind[routes.group[route]], routes.facts[route]
            total, longest = total + facts[LENGTH], max(longest, facts[LENGTH])
            cost += terms.cost[kind] - facts[PRIZES] + (terms.lateness * facts[LATE] if soft else 0.0)
            faults[LOAD] += max(facts[CARRIED] - terms.capacity[kind], 0.0)
            faults[TIME] += (facts[OVERDUE] + (0.0 if soft else facts[LATE])) / terms.pace[kind]
            faults[RANGE] += max(facts[LENGTH] - terms.max_distance[kind], 0.0)
    for depot in range(size, len(routes.sent)):
        faults[DEPOT] += max(routes.sent[depot] - terms.depot_capacity[depot] * (1 + 1e-10), 0.0)
        for route in range(routes.counts[TOP] if terms.depot_cost[depot] else 0):
            if routes.size[route] and terms.home[routes.group[route]] == depot:
                cost += terms.depot_cost[depot]
                break
    faults[IDLE] = terms.use_all * (terms.available.sum() - routes.used.sum())
    amount = total // terms.no_link
    for fault, unit in enumerate(fault_units(terms)):
        amount += faults[fault] / unit
    value = (
        longest
        if terms.objective == LONGEST
        else routes.used.sum()
        if terms.objective == FEWEST
        else cost + total
    )
    score = routes.best_score
    value = score[1] if abs(value - score[1]) <= 1e-12 * value else value
    if (amount, value, total * (1 + 1e-12)) < (score[0], score[1], score[2]):
        score[0], score[1], score[2], at = amount, value, total, 0
        for route in range(routes.counts[TOP]):
            for k in range(-1 if routes.size[route] else 0, routes.size[route]):
                routes.best[at] = routes.stops[route, k] if k >= 0 else size + routes.group[route]
                at += 1
        routes.counts[BEST_SIZE] = at
    return total + (cost if terms.objective == TOTAL else longest_weight(terms, routes) * longest), longest
