"""One vehicle's trip, worked out in real numbers and apart from the search's own code."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

import numpy as np

from locopt.core.scores import Array
from locopt.core.text import Text, figure, listed
from locopt.geo.places import Places
from locopt.problems.fleet.terms import Terms, routes_of


@dataclass(frozen=True)
class Trip:
    """`walk` runs from the depot back to it. The other arrays have one entry for each of its nodes."""

    kind: int
    walk: Array
    legs: Array
    arrives: Array
    begins: Array
    leaves: Array
    late: Array
    on_board: Array  # on leaving

    @classmethod
    def of(cls, terms: Terms, group: int, stops: Array) -> Trip:
        home, kind = terms.home[group], terms.kind[group]
        walk = np.r_[home, stops, home]
        legs = np.r_[0, terms.distance[walk[:-1], walk[1:]]]
        arrives, begins, leaves = np.empty((3, len(walk)))
        # It sets out no sooner than it must, so as not to wait at its first stop.
        clock = max(terms.earliest[home], terms.earliest[stops[0]] - terms.pace[kind] * legs[1])
        for at, node in enumerate(walk):
            arrives[at] = clock + terms.pace[kind] * legs[at]
            begins[at] = max(arrives[at], terms.earliest[node])
            clock = leaves[at] = begins[at] + terms.service[node]
        late = np.maximum(begins - terms.latest[walk], 0)
        on_board = np.r_[terms.load[walk][:0:-1].cumsum()[::-1], 0]
        return cls(int(kind), walk, legs, arrives, begins, leaves, late * (late > 1e-12 * begins), on_board)

    @property
    def stops(self) -> Array:
        return self.walk[1:-1]

    @property
    def length(self) -> float:
        return float(self.legs.sum())


def trips_of(terms: Terms, plan: Array) -> list[Trip]:
    """In a fixed order, and of two directions that are equal in every way, always the same one."""
    routes = []
    for group, stops in routes_of(terms, plan):
        walk = np.r_[terms.home[group], stops, terms.home[group]]
        same = np.array_equal(terms.distance[walk[:-1], walk[1:]], terms.distance[walk[1:], walk[:-1]])
        turn = same and not terms.timed and not terms.earliest.any() and stops[0] > stops[-1]
        routes.append((group, stops[::-1] if turn else stops))
    return [Trip.of(terms, *route) for route in sorted(routes, key=lambda route: (route[0], route[1][0]))]


def _faults(terms: Terms, trips: list[Trip], places: Places) -> Iterator[Text]:
    """Each limit that the trips break, with the places concerned."""

    def named(nodes: object) -> Text:
        return listed(places.titles(np.asarray(nodes, int)))

    size, sent = len(terms.prize), np.zeros(len(places))
    visits = np.bincount(np.concatenate([np.empty(0, int), *(trip.stops for trip in trips)]), minlength=size)
    if len(missed := np.flatnonzero((visits != 1) & (np.isinf(terms.prize) | (visits > 1)))):
        yield Text("It does not serve {}.", "未能服务 {}。").format(named(missed))
    for trip in trips:
        sent[trip.walk[0]] += trip.on_board[0]
        if len(lacking := trip.walk[trip.legs >= terms.no_link]):
            yield Text("It has no link to {}.", "缺少通往 {} 的连接。").format(named(lacking))
        elif trip.length > terms.max_distance[trip.kind]:
            yield Text("The route through {} is too long, at {}.", "经过 {} 的路线过长，为 {}。").format(
                named(trip.stops), figure(trip.length)
            )
        if trip.on_board[0] > terms.capacity[trip.kind]:
            yield Text("The route through {} is too heavy, at {}.", "经过 {} 的路线超载，货量为 {}。").format(
                named(trip.stops), figure(trip.on_board[0])
            )
        if len(late := trip.walk[(trip.late > 0) & ((trip.walk >= size) | (terms.lateness == math.inf))]):
            yield Text("It is late at {}.", "到达 {} 时已超时。").format(named(late))
    if len(full := np.flatnonzero(sent > terms.depot_capacity)):
        yield Text("It overloads the depot {}.", "车场 {} 超出容量。").format(named(full))
    used = np.bincount([trip.kind for trip in trips], minlength=len(terms.cost))
    if (used > terms.available).any():
        yield Text("It needs more vehicles than there are.", "所需车辆多于现有车辆。")
    if terms.use_all and (used < terms.available).any():
        yield Text("It leaves a vehicle idle.", "有车辆闲置。")


def failure(terms: Terms, trips: list[Trip], places: Places) -> Text | None:
    """The first few limits that the trips break, or None if they break none."""
    found = list(islice(_faults(terms, trips, places), 4))
    return sum(found, Text("The best plan tried fails.", "已尝试的最好方案仍不可行。")) if found else None
