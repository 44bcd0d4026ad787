"""Compiled ruin and recreate, with annealing (Christiaens and Vanden Berghe, 2020).

Strings of stops are cut from neighbouring routes, and put back one by one where they cost least. Limits may be
broken at a price, which rises while they are and falls while they are not.
"""

from __future__ import annotations

import math
from typing import NamedTuple

from numpy.random import Generator

from locopt.core.compiled import hot, inlined, switch
from locopt.core.scores import Array
from locopt.problems.fleet.routes import (
    CARRIED,
    DEPOT,
    IDLE,
    LATE,
    LENGTH,
    LOAD,
    LOOSE,
    MOST_ROUTES,
    OVERDUE,
    RANGE,
    TIME,
    TOP,
    TOUCHED,
    Routes,
    appraise,
    fault_units,
    longest_weight,
    loosen,
    refresh,
    settle,
    touch,
)
from locopt.problems.fleet.terms import TOTAL, Terms, visit

REMOVED, LONGEST_STRING = 10, 10  # stops cut in a step, on average, and from one route at most
BLINK = 0.01  # the chance of overlooking a position
BATCH = 100


class Guide(NamedTuple):
    inward: Array  # the distances, transposed
    neighbours: Array
    remoteness: Array
    allowed: Array  # the groups that may be used


@hot
def _cut(terms: Terms, routes: Routes, stop: int, count: int, rng: Generator) -> None:
    """Take `count` stops from around one stop; half of the time, some in their midst stay."""
    route, at, spared = routes.route_of[stop], 0, 0
    size = routes.size[route]
    touch(routes, route)
    while routes.stops[route, at] != stop:
        at += 1
    if 1 < count < size and rng.random() < 0.5:
        spared = 1 + int(rng.random() * (size - count))
    low, high = max(at - count - spared + 1, 0), min(at, size - count - spared)
    first = low + int(rng.random() * (high - low + 1))
    gap, kept = first + 1 + int(rng.random() * (count - 1)), 0
    for k in range(size):
        if first <= k < first + count + spared and not gap <= k < gap + spared:
            loosen(routes, routes.stops[route, k])
        else:
            routes.stops[route, kept] = routes.stops[route, k]
            kept += 1
    refresh(terms, routes, route, kept, routes.group[route])


@hot
def _regroup(terms: Terms, routes: Routes, route: int, group: int) -> None:
    """Give a route another depot or vehicle. Without windows, it then begins where the depot is nearest."""
    size, home, kind = routes.size[route], terms.home[group], terms.kind[group]
    if kind != terms.kind[routes.group[route]] and routes.used[kind] >= terms.available[kind]:
        return
    touch(routes, route)
    stops, least, first = routes.saved_stops[route], math.inf, 0
    for k in range(0 if terms.timed else size):
        a, b = stops[(k - 1) % size], stops[k]
        detour = terms.distance[a, home] + terms.distance[home, b] - terms.distance[a, b]
        if detour < least:
            least, first = detour, k
    for k in range(size):
        routes.stops[route, k] = stops[(first + k) % size]
    refresh(terms, routes, route, size, group)


@hot
def _ruin(terms: Terms, guide: Guide, routes: Routes, rng: Generator) -> None:
    size, dice = len(terms.prize), rng.random()
    seed, longest = int(rng.random() * size), min(LONGEST_STRING, size / max(routes.used.sum(), 1))
    strings = 1 + int(rng.random() * (4 * REMOVED / (1 + longest) - 1))
    if routes.route_of[seed] >= 0 and dice < 0.01:
        _cut(terms, routes, seed, min(routes.size[routes.route_of[seed]], 5 * REMOVED), rng)
    elif routes.route_of[seed] >= 0 and dice < 0.06 and len(guide.allowed) > 1:
        _regroup(terms, routes, routes.route_of[seed], guide.allowed[int(rng.random() * len(guide.allowed))])
    for stop in guide.neighbours[seed]:
        route = routes.route_of[stop]
        if route == -1 and routes.counts[LOOSE] < 2 * REMOVED:
            loosen(routes, stop)
        elif route >= 0 and not routes.is_touched[route] and routes.counts[TOUCHED] < strings:
            _cut(terms, routes, stop, 1 + int(rng.random() * min(routes.size[route], longest)), rng)


@inlined
def _over(held: float, added: float, limit: float) -> float:
    return max(held + added - limit, 0.0) - max(held - limit, 0.0)


@inlined
def _delay(
    terms: Terms, routes: Routes, route: int, group: int, at: int, stop: int, bearable: float
) -> float:
    """What it costs in lateness to put a stop at a position. It stops counting past what is `bearable`."""
    home, pace = terms.home[group], terms.pace[terms.kind[group]]
    hard = routes.prices[TIME] / pace
    price = terms.lateness if terms.lateness < math.inf else hard
    before = routes.stops[route, at - 1] if at else home
    clock = routes.leaves[route, at - 1] if at else terms.earliest[home]
    clock, late = visit(terms, clock + pace * terms.distance[before, stop], stop)
    late += routes.late[route, at - 1] if at else 0.0
    for k in range(at, routes.size[route]):
        clock, behind = visit(
            terms, clock + pace * terms.distance[stop, routes.stops[route, k]], routes.stops[route, k]
        )
        stop, late = routes.stops[route, k], late + behind
        if clock == routes.leaves[route, k] or price * (late - routes.late[route, k]) > bearable:
            return price * (late - routes.late[route, k])
    overdue = max(clock + pace * terms.distance[stop, home] - terms.latest[home], 0.0)
    return price * (late - routes.facts[route, LATE]) + hard * (overdue - routes.facts[route, OVERDUE])


@inlined
def _best_place(
    terms: Terms,
    guide: Guide,
    routes: Routes,
    route: int,
    group: int,
    stop: int,
    best: float,
    aim: float,
    rng: Generator,
) -> tuple[float, int]:
    """The least cost under `best` of a stop in one route, and its position, or -1."""
    home, kind, size, prices = terms.home[group], terms.kind[group], routes.size[route], routes.prices
    base = prices[LOAD] * _over(routes.facts[route, CARRIED], terms.load[stop], terms.capacity[kind])
    base += prices[DEPOT] * _over(routes.sent[home], terms.load[stop], terms.depot_capacity[home])
    if not size:
        base += terms.cost[kind] * (terms.objective == TOTAL) - prices[IDLE] * terms.use_all
    position, before, length = -1, home, routes.facts[route, LENGTH]
    for at in range(size + 1 if base < best else 0):
        after = routes.stops[route, at] if at < size else home
        detour = guide.inward[stop, before] + terms.distance[stop, after] - routes.leg[route, at]
        cost, before = base + detour, after
        if cost < best:
            cost += prices[RANGE] * _over(length, detour, terms.max_distance[kind])
            cost += longest_weight(terms, routes) * _over(length, detour, aim)
            if terms.timed and cost < best:
                cost += _delay(terms, routes, route, group, at, stop, best - cost)
            if cost < best and (best == math.inf or rng.random() > BLINK):
                best, position = cost, at
    return best, position


@inlined
def _insert(
    terms: Terms,
    guide: Guide,
    routes: Routes,
    stop: int,
    worth: float,
    aim: float,
    alone: bool,
    rng: Generator,
) -> None:
    """Put a stop where it costs least, if that is under its `worth`. With `alone`, try a new route first."""
    spare, best, route, group, at = 0, worth, -1, 0, 0
    while spare < len(routes.size) and routes.size[spare]:
        spare += 1
    has_spare = spare < len(routes.size) and routes.used.sum() < routes.counts[MOST_ROUTES]
    for option in guide.allowed:
        if has_spare and routes.used[terms.kind[option]] < terms.available[terms.kind[option]]:
            best, found = _best_place(terms, guide, routes, spare, option, stop, best, aim, rng)
            if found >= 0:
                route, group = spare, option
    for other in range(0 if alone and route >= 0 else routes.counts[TOP]):
        if routes.size[other]:
            best, found = _best_place(terms, guide, routes, other, routes.group[other], stop, best, aim, rng)
            if found >= 0:
                route, group, at = other, routes.group[other], found
    routes.route_of[stop] = route
    if route >= 0:
        touch(routes, route)
        for k in range(routes.size[route], at, -1):
            routes.stops[route, k] = routes.stops[route, k - 1]
        routes.stops[route, at] = stop
        refresh(terms, routes, route, routes.size[route] + 1, group)


@hot
def _recreate(terms: Terms, guide: Guide, routes: Routes, aim: float, rng: Generator) -> None:
    """In some order: by chance, or first the heavy, the far, the near, or those with narrow windows."""
    rule, loose, keys = rng.random() * (13 if terms.timed else 11), routes.loose, routes.keys
    for k in range(routes.counts[LOOSE]):
        stop, at = loose[k], k
        key = rng.random() if rule < 4 else -terms.load[stop] * (1 + 1e-6 * rng.random())
        if rule >= 8:
            key = guide.remoteness[stop] * (-1 if rule < 10 else 1)
            key = terms.latest[stop] - terms.earliest[stop] if rule >= 11 else key
        while at and keys[at - 1] > key:
            loose[at], keys[at] = loose[at - 1], keys[at - 1]
            at -= 1
        loose[at], keys[at] = stop, key
    # Stops that pay only together would never be visited if each had to pay alone.
    boldness, alone = 1 if rng.random() < 0.6 else 1 / (rng.random() ** 2 + 1e-9), rng.random() < 0.03
    for k in range(routes.counts[LOOSE]):
        _insert(terms, guide, routes, loose[k], boldness * terms.prize[loose[k]], aim, alone and not k, rng)


@inlined
def _priced(routes: Routes, worth: float) -> float:
    for fault in range(len(routes.faults)):
        worth += routes.prices[fault] * routes.faults[fault]
    return worth


@hot
def anneal(terms: Terms, guide: Guide, routes: Routes, heat: float, steps: int, rng: Generator) -> None:
    """First insert the stops that are loose. Prices move after each BATCH of steps."""
    prizes = 0.0
    for prize in terms.prize:
        prizes += prize if prize < math.inf else 0.0
    _recreate(terms, guide, routes, 0.0, rng)
    settle(terms, routes, switch(True))
    worth, longest = appraise(terms, routes, prizes)
    energy = _priced(routes, worth)
    for step in range(1, steps + 1):
        _ruin(terms, guide, routes, rng)
        _recreate(terms, guide, routes, longest * (1 - 0.1 * rng.random() ** 2), rng)
        worth, reach = appraise(terms, routes, prizes)
        accept = _priced(routes, worth) < energy - heat * math.log(rng.random())
        if accept:
            energy, longest = _priced(routes, worth), reach
        settle(terms, routes, accept)
        if step % 10 == 0:
            worth = appraise(terms, routes, prizes)[0]
            for fault in range(len(routes.faults)):
                routes.broken[fault] += routes.faults[fault] > 0
                if step % BATCH == 0:
                    unit = terms.usual_leg / fault_units(terms)[fault]
                    price = routes.prices[fault] * (1.15 if routes.broken[fault] > 0.05 * BATCH else 0.9)
                    routes.prices[fault], routes.broken[fault] = min(max(price, 0.05 * unit), 1e9 * unit), 0
            energy = _priced(routes, worth)
