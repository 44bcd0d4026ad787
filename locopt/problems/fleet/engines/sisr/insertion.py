"""What it costs to insert a stop, by the step of `locopt.routing`.

A route's *penalty* is what it costs beyond its distance and its vehicle: its lateness and its weighted excess.
"""

from __future__ import annotations

import numpy as np

from locopt.core.compiled import inlined
from locopt.core.scores import Array
from locopt.problems.fleet.engines.sisr.routes import Routes, before
from locopt.routing.data import ProblemData, Vehicle
from locopt.routing.step import NO_EXCESS, UNUSED, State, close, depart, extend, rejoins, spliced
from locopt.routing.vectors import dot, fetch


@inlined
def _penalty(data: ProblemData, weight: Array, last: State, leg_home: float, vehicle: Vehicle) -> float:
    _, excess = close(last, leg_home, data.nodes[vehicle.depot], vehicle)
    return data.lateness_cost * last.lateness + dot(weight, excess)


@inlined
def present_penalty(routes: Routes, weight: Array, route: int) -> float:
    return routes.summary[route].lateness_cost + dot(weight, fetch(routes.excess[route], NO_EXCESS))


@inlined
def penalty_alone(data: ProblemData, weight: Array, stop: int, vehicle: Vehicle) -> float:
    """The penalty of a new route to this stop."""
    state = depart(data.nodes[vehicle.depot])
    state = extend(state, data.distance[vehicle.depot, stop], data.nodes[stop], vehicle, data.timed)
    return _penalty(data, weight, state, data.distance[stop, vehicle.depot], vehicle)


@inlined
def least_penalty(data: ProblemData, routes: Routes, weight: Array, route: int, stop: int) -> float:
    """The penalty of a route with this stop, if it took no distance and no time.

    Under the triangle inequality no position has less. Without it, the search may overlook a position.
    """
    summary = routes.summary[route]
    vehicle = data.vehicles[np.uint64(summary.vehicle)]
    last = extend(fetch(routes.last_state[route], UNUSED), 0.0, data.nodes[stop], vehicle, False)
    return _penalty(data, weight, last, summary.leg_home, vehicle)


@inlined
def penalty_at(
    data: ProblemData, routes: Routes, weight: Array, route: int, position: int, stop: int, cutoff: float
) -> float:
    """The penalty of a route with this stop at a position, or else some number over `cutoff`.

    It drives on from the new stop only until the route rejoins its old states, which without windows is at once.
    """
    size = routes.summary[route].size
    vehicle = data.vehicles[routes.summary[route].vehicle]
    here, state = before(data, routes, route, position, vehicle)
    state = extend(state, data.distance[here, stop], data.nodes[stop], vehicle, data.timed)
    if position == size:
        return _penalty(data, weight, state, data.distance[stop, vehicle.depot], vehicle)

    last = fetch(routes.last_state[route], UNUSED)
    leg_home = routes.summary[route].leg_home
    leg = data.distance[stop, routes.stops[route, position]]
    for later in range(position, size):
        here = routes.stops[route, later]
        state = extend(state, leg, data.nodes[here], vehicle, data.timed)
        old = fetch(routes.state[here], UNUSED)
        penalty = _penalty(data, weight, spliced(last, old, state), leg_home, vehicle)
        if rejoins(state, old) or penalty > cutoff:
            return penalty
        leg = routes.legs[route, later + 1]
    return _penalty(data, weight, state, leg_home, vehicle)
