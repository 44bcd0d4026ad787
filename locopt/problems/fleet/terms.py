"""The problem as bare arrays, and the compiled judge of a plan.

Nodes are the stops and then the depots. A group is one type of vehicle at one depot. A plan is one flat list, in
which the number of stops plus a group begins each route. A stop that is not in it is skipped.
"""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from locopt.core.compiled import inlined, kernel
from locopt.core.errors import InputError
from locopt.core.scores import Array

if TYPE_CHECKING:
    from locopt.problems.fleet.inputs import Inputs
    from locopt.problems.fleet.problem import Fleet

TOTAL, LONGEST, FEWEST = range(3)
HAIR = 1e-12  # a limit is met if only rounding takes a sum past it
Route = tuple[int, Array]  # a group, and its stops


class Terms(NamedTuple):
    distance: Array  # `no_link` where there is none
    load: Array
    service: Array
    earliest: Array
    latest: Array
    prize: Array  # of each stop; infinite where it must be visited
    depot_capacity: Array  # by node, like the cost
    depot_cost: Array
    home: Array  # by group: its depot's node, and its type
    kind: Array
    available: Array  # by type, like those below
    capacity: Array
    cost: Array
    max_distance: Array
    pace: Array
    lateness: float  # infinite where windows are hard
    objective: int
    use_all: bool
    timed: bool
    no_link: float
    usual_load: float
    usual_leg: float


def terms_of(problem: Fleet, inputs: Inputs) -> Terms:
    places, size, vehicles = inputs.places, len(inputs.stops), inputs.vehicles
    is_stop, depots = np.arange(len(places)) < size, len(inputs.depots)
    distance = np.array(inputs.metric.matrix(places, places))
    np.fill_diagonal(distance, 0)
    linked = np.isfinite(distance)
    # A huge number that stands for a missing link must not set the scale.
    nearest = np.median(distance.min(axis=1, where=distance > 0, initial=np.inf))
    usual_leg = (
        float(distance.mean(where=linked & (distance <= 1e4 * nearest))) / math.sqrt(len(places)) or 1.0
    )
    distance[~linked] = no_link = 4 * len(places) * float(distance.max(where=linked, initial=1))
    prize = inputs.stops.quantities.get("prize", np.full(size, math.inf))
    if np.isfinite(prize).any() and problem.objective != "total":
        raise InputError(f"{places.label}: a prize has a meaning only with objective = 'total'.")
    if problem.use_all and any(vehicle.count is None for vehicle in vehicles):
        raise InputError("use_all needs the `count` of the vehicles.")
    if problem.lateness is not None and np.isinf(inputs.stops.get("latest")).all():
        raise InputError("lateness has a meaning only where stops have a `latest` time.")
    load = np.where(is_stop, places.get("load"), 0.0)
    if "load" not in inputs.stops.quantities and any(vehicle.capacity < math.inf for vehicle in vehicles):
        raise InputError(f'{places.label}: a capacity needs loads. Name their column, as in load = "...".')

    def by_type(key: str) -> Array:
        return np.array([getattr(vehicle, key) for vehicle in vehicles], float)

    return Terms(
        distance,
        load,
        np.where(is_stop, places.get("service"), 0.0),
        np.array(places.get("earliest")),
        places.get("latest") * (1 + HAIR),
        np.array(prize),
        np.where(is_stop, 0.0, places.get("capacity")) * (1 + HAIR),
        np.where(is_stop, 0.0, places.get("cost")),
        np.repeat(np.arange(size, size + depots), len(vehicles)),
        np.tile(np.arange(len(vehicles)), depots),
        np.array([min(vehicle.count or size, size + 1) for vehicle in vehicles]),
        by_type("capacity") * (1 + HAIR),
        by_type("cost"),
        by_type("max_distance") * (1 + HAIR),
        np.array([60 / vehicle.speed if vehicle.speed else 1.0 for vehicle in vehicles]),
        math.inf if problem.lateness is None else problem.lateness,
        ("total", "longest", "fewest").index(problem.objective),
        problem.use_all,
        bool(np.isfinite(places.get("latest")).any()),
        no_link,
        float(load[:size].mean()) or 1.0,
        usual_leg,
    )


def routes_of(terms: Terms, plan: Array) -> list[Route]:
    size = len(terms.prize)
    return [(int(part[0]) - size, part[1:]) for part in np.split(plan, np.flatnonzero(plan >= size))[1:]]


def plan_of(terms: Terms, routes: list[Route]) -> Array:
    parts = [np.r_[len(terms.prize) + group, stops] for group, stops in routes if len(stops)]
    return np.concatenate([np.empty(0, np.int64), *parts]).astype(np.int64)


@inlined
def visit(terms: Terms, arrival: float, node: int) -> tuple[float, float]:
    """When a vehicle leaves again, and how late it was. Past a hard window the clock is set back to its end."""
    begins = max(arrival, terms.earliest[node])
    late = max(begins - terms.latest[node], 0.0)
    return begins - (late if terms.lateness == math.inf else 0.0) + terms.service[node], late


@inlined
def closed(
    terms: Terms, group: int, last: int, length: float, load: float, clock: float, late: float
) -> tuple[float, float, float]:
    """The faults, the cost and the length of a route that now returns from its last stop."""
    home, kind = terms.home[group], terms.kind[group]
    length += terms.distance[last, home]
    overdue = max(clock + terms.pace[kind] * terms.distance[last, home] - terms.latest[home], 0.0)
    soft = terms.lateness < math.inf
    faults = max(load - terms.capacity[kind], 0.0) / terms.usual_load + length // terms.no_link
    faults += (
        max(length - terms.max_distance[kind], 0.0) + (overdue + (0.0 if soft else late)) / terms.pace[kind]
    ) / terms.usual_leg
    return faults, length + terms.cost[kind] + (terms.lateness * late if soft else 0.0), length


@kernel
def judge(terms: Terms, plan: Array) -> tuple[float, float, float]:
    """The faults, the objective and the total distance."""
    size = len(terms.prize)
    sent, used, seen = (
        np.zeros(len(terms.load)),
        np.zeros(len(terms.cost), np.int64),
        np.zeros(len(terms.load), np.bool_),
    )
    faults = cost = total = longest = 0.0
    at = 0
    while at < len(plan):
        group = plan[at] - size
        last, pace = terms.home[group], terms.pace[terms.kind[group]]
        length, load, clock, late = 0.0, 0.0, terms.earliest[last], 0.0
        at += 1
        while at < len(plan) and plan[at] < size:
            leg = terms.distance[last, plan[at]]
            clock, behind = visit(terms, clock + pace * leg, plan[at])
            last, length, load, late = plan[at], length + leg, load + terms.load[plan[at]], late + behind
            seen[last], at = True, at + 1
        route = closed(terms, group, last, length, load, clock, late)
        faults, cost, total, longest = (
            faults + route[0],
            cost + route[1],
            total + route[2],
            max(longest, route[2]),
        )
        sent[terms.home[group]] += load
        seen[terms.home[group]] = True
        used[terms.kind[group]] += 1
    for node in range(len(seen)):
        if node >= size:
            faults += max(sent[node] - terms.depot_capacity[node], 0.0) / terms.usual_load
            cost += terms.depot_cost[node] * seen[node]
        elif not seen[node] and terms.prize[node] < math.inf:
            cost += terms.prize[node]
        elif not seen[node]:
            faults += 1
    for kind in range(len(used)):
        faults += max(
            used[kind] - terms.available[kind], terms.use_all * (terms.available[kind] - used[kind])
        )
    return faults, (cost, longest, float(used.sum()))[terms.objective], total
