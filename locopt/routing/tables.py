"""Routes as the tables `legs`, `stops` and `routes`, worked out from each leg's distance."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from locopt.core.compiled import hot
from locopt.core.scores import Array
from locopt.routing.data import Node, Records, Vehicle, records, within
from locopt.routing.step import Excess, State, close, depart, extend
from locopt.routing.vectors import store

Table = dict[str, Array]
VEHICLE_COLUMNS = [name for name in Vehicle._fields if name not in ("returns", "timed")]


@hot
def _drive(
    nodes: Records, vehicles: Records, legs: tuple[Array, Array, Array], ends: Array, out: tuple[Array, Array]
) -> None:
    """Write the state at the head of each leg, and the excess of each route. A last leg home adds no state."""
    tails, heads, distances = legs
    states, excesses = out
    first = 0
    for route in range(len(ends)):
        vehicle = vehicles[route]
        last = ends[route] - 1
        state = depart(nodes[tails[first]])
        for leg in range(first, last + 1):
            if leg < last or not vehicle.returns:
                state = extend(state, distances[leg], nodes[heads[leg]], vehicle, vehicle.timed)
            store(states[leg], state)
        leg_home = distances[last] if vehicle.returns else 0.0
        _, excess = close(state, leg_home, nodes[heads[last]], vehicle)
        store(excesses[route], excess)
        first = last + 1


def legs_of(walks: Sequence[Array]) -> tuple[Array, Array]:
    """The tail and the head of every leg of some walks, in order.

    >>> [side.tolist() for side in legs_of([np.array([0, 2, 0]), np.array([0, 1])])]
    [[0, 2, 0], [2, 0, 1]]
    """
    none = np.empty(0, np.int64)
    tails = np.concatenate([none, *(walk[:-1] for walk in walks)])
    heads = np.concatenate([none, *(walk[1:] for walk in walks)])
    return tails, heads


def tabulate(nodes: Records, vehicles: Records, walks: Sequence[Array], distances: Array) -> dict[str, Table]:
    """The tables of some routes, in time and memory that grow with the number of legs alone.

    Route r is driven by `vehicles[r]` through the nodes `walks[r]`, the first and the last included, and has
    at least one leg. `distances` has one number for each leg, in the order of `legs_of`. Where it is infinite the
    leg is `missing`, and counts as 0, so that the rest of the plan can still be costed.

    legs: `route`, `tail`, `head`, `distance`, `missing`, `time`, `load` on board, `departure`, `arrival`, and the
        vehicle's columns.
    stops: `route`, `node`, `leg` that leads there, `arrival`, `start`, `wait`, `late`, `load`, `service`,
        `earliest` and `latest`. A route's first node is no stop, nor is its last if the vehicle `returns`.
    routes: `distance`, `duration`, `load`, `departure`, `arrival`, `late` at the depot, the vehicle's columns, and
        `excess.NAME` for each limit of `step.Excess`. That of `time_windows` is only the excess at the depot:
        for the stops, see their `late`.

    The times are those of a real clock: a vehicle that is late stays late. It leaves as early as it may, but
    never so early that it waits at its first stop.

    >>> nodes = records(Node, 3, load=[0, 2, 5], earliest=[0, 10, 0])
    >>> tables = tabulate(nodes, records(Vehicle, 1), [np.array([0, 1, 2, 0])], np.array([3.0, 4.0, 5.0]))
    >>> tables["legs"]["load"].tolist(), tables["stops"]["start"].tolist(), tables["routes"]["duration"].tolist()
    ([7.0, 5.0, 0.0], [10.0, 14.0], [12.0])
    """
    tails, heads = legs_of(walks)
    sizes = np.array([len(walk) - 1 for walk in walks], np.int64)
    route = np.repeat(np.arange(len(walks)), sizes)
    last = sizes.cumsum() - 1
    first = last + 1 - sizes
    missing = np.isinf(distances)
    distances = np.where(missing, 0.0, distances)
    state, excess = _states(nodes, vehicles, (tails, heads, distances), last + 1)

    time = vehicles.pace[route] * distances
    departure = np.roll(state["time"], 1)
    ready = nodes.earliest[tails[first]] + nodes.service[tails[first]]
    departure[first] = np.maximum(ready, nodes.earliest[heads[first]] - time[first])
    arrival = departure + time
    delivered_before = np.roll(state["load"], 1)
    delivered_before[first] = 0.0
    legs = {
        "route": route,
        "tail": tails,
        "head": heads,
        "distance": distances,
        "missing": missing,
        "time": time,
        "load": state["load"][last][route] - delivered_before,
        "departure": departure,
        "arrival": arrival,
    }

    end = np.where(vehicles.returns, arrival[last], state["time"][last])
    routes = {
        "distance": state["distance"][last] + np.where(vehicles.returns, distances[last], 0.0),
        "duration": end - departure[first],
        "load": state["load"][last],
        "departure": departure[first],
        "arrival": end,
        "late": np.where(vehicles.returns, _late(end, nodes.latest[heads[last]]), 0.0),
    }
    routes |= {f"excess.{name}": column for name, column in excess.items()}
    for name in VEHICLE_COLUMNS:
        routes[name] = vehicles[name]
        legs[name] = np.broadcast_to(vehicles[name], len(route)) if len(walks) == 1 else vehicles[name][route]

    leads_to_a_stop = np.ones(len(route), bool)
    leads_to_a_stop[last] = ~vehicles.returns
    return {"legs": legs, "stops": _stops(nodes, legs, np.flatnonzero(leads_to_a_stop)), "routes": routes}


def _states(
    nodes: Records, vehicles: Records, legs: tuple[Array, Array, Array], ends: Array
) -> tuple[Table, Table]:
    """With every window soft and every vehicle timed, which gives the times of a real clock."""
    nodes = nodes.copy()
    nodes.soft = True
    vehicles = vehicles.copy()
    vehicles.timed = True
    states = np.empty((len(legs[0]), len(State._fields)))
    excesses = np.empty((len(ends), len(Excess._fields)))
    _drive(nodes, vehicles, legs, ends, (states, excesses))
    return dict(zip(State._fields, states.T, strict=True)), dict(zip(Excess._fields, excesses.T, strict=True))


def _late(time: Array, latest: Array) -> Array:
    return np.where(within(time, latest), 0.0, time - latest)


def _stops(nodes: Records, legs: Table, rows: Array) -> Table:
    node = legs["head"][rows]
    arrival = legs["arrival"][rows]
    start = np.maximum(arrival, nodes.earliest[node])
    return {
        "route": legs["route"][rows],
        "node": node,
        "leg": rows,
        "arrival": arrival,
        "start": start,
        "wait": start - arrival,
        "late": _late(start, nodes.latest[node]),
        "load": nodes.load[node],
        "service": nodes.service[node],
        "earliest": nodes.earliest[node],
        "latest": nodes.latest[node],
    }


def tabulate_route(
    walk: Array, distances: Array, nodes: Records | None = None, *, closed: bool
) -> dict[str, Table]:
    """The tables of one route with no limits, such as a tour. A `closed` walk ends with its first node again.

    >>> tables = tabulate_route(np.array([2, 0, 1]), np.array([3.0, 4.0]), closed=False)
    >>> tables["stops"]["node"].tolist(), tables["stops"]["arrival"].tolist()
    ([0, 1], [3.0, 7.0])
    """
    if nodes is None:
        nodes = records(Node, int(walk.max()) + 1)
    vehicles = records(Vehicle, 1, depot=walk[0], returns=closed)
    if len(walk) < 2:  # a lone place has no leg
        return tabulate(nodes, vehicles[:0], [], distances)
    return tabulate(nodes, vehicles, [walk], distances)
