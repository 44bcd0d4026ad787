"""The one walk along a route: `depart`, then `extend` to each stop, then `close`.

These are resource extension functions (Irnich, 2008). They see only a leg's distance, a node and a vehicle, so they
need no matrix. The evaluator, Split and the route search all go through them.

A resource is of one of two sorts. A *total*, such as the load, grows at a stop by an amount that does not depend
on what came before. A *level*, such as the time, decides what happens further on, and must be named in `rejoins`
and `spliced`. No excess may fall when a route goes on to a further stop, as Split and the search prune by that.
"""

from __future__ import annotations

from typing import NamedTuple

from locopt.core.compiled import inlined
from locopt.routing.data import Node, Vehicle
from locopt.routing.features import capacity, max_distance, time_windows
from locopt.routing.vectors import replaced, shifted


class State(NamedTuple):
    """The resources that a route has used, on leaving a node."""

    distance: float = 0.0
    load: float = 0.0  # delivered so far
    time: float = 0.0
    lateness: float = 0.0  # past soft windows, which is a cost
    time_warp: float = 0.0  # past hard windows, which is a violation


class Excess(NamedTuple):
    """By how much a route breaks each limit. A field has the name of its feature."""

    capacity: float = 0.0  # the excess load
    time_windows: float = 0.0  # the time warp, as the distance that the vehicle could drive in it
    max_distance: float = 0.0


UNUSED = State()
NO_EXCESS = Excess()
TIME = State._fields.index("time")


@inlined
def depart(depot: Node) -> State:
    """A route that is loaded and leaves as early as it may."""
    return replaced(UNUSED, TIME, depot.earliest + depot.service)


@inlined
def extend(state: State, leg: float, stop: Node, vehicle: Vehicle, timed: bool) -> State:
    """The state after driving a leg of this distance and serving a stop. Unless `timed`, the clock stands still.

    >>> state = extend(depart(Node()), 30.0, Node(load=2.0, latest=20.0, service=5.0), Vehicle(), True)
    >>> state.load, state.time, state.time_warp
    (2.0, 25.0, 10.0)
    """
    time = state.time
    lateness = 0.0
    time_warp = 0.0
    if timed:
        time, lateness, time_warp = time_windows.serve(time + vehicle.pace * leg, stop)
    return State(
        distance=state.distance + leg,
        load=state.load + stop.load,
        time=time,
        lateness=state.lateness + lateness,
        time_warp=state.time_warp + time_warp,
    )


@inlined
def close(state: State, leg: float, depot: Node, vehicle: Vehicle) -> tuple[float, Excess]:
    """The distance and the excess of a route that ends with a leg to a depot, whose hours are always hard.

    >>> close(State(distance=30.0, load=7.0), 10.0, Node(), Vehicle(capacity=5.0))[1].capacity
    2.0
    """
    distance = state.distance + leg
    return distance, Excess(
        capacity=capacity.excess_load(state.load, vehicle),
        time_windows=time_windows.warp_on_return(state.time, state.time_warp, leg, depot, vehicle),
        max_distance=max_distance.excess_distance(distance, vehicle),
    )


@inlined
def rejoins(new: State, old: State) -> bool:
    """Whether two states at one node have the same levels, so that the rest of the route adds the same to both."""
    return new.time == old.time


@inlined
def spliced(last: State, old: State, new: State) -> State:
    """A route's `last` state, once its state at some stop has changed from `old` to `new`.

    The totals change by new − old, and the levels stay. That is exact if `new` rejoins `old`, and otherwise
    it leaves out only what the changed levels do further on.
    """
    return replaced(shifted(last, old, new), TIME, last.time)
