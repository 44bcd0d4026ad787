"""Time windows, hard or soft, and the depots' hours."""

from __future__ import annotations

from locopt.core.compiled import inlined
from locopt.routing.data import Node, Vehicle, overshoot


@inlined
def serve(arrival: float, stop: Node) -> tuple[float, float, float]:
    """The departure from a stop, the lateness there, and the time warp there.

    Service starts at max(arrival, earliest), and is late by (start − latest)⁺. Past a hard window the clock is
    set back to `latest`, and that time warp is the violation (Nagata, Bräysy and Dullaert, 2010).
    """
    start = max(arrival, stop.earliest)
    late = overshoot(start, stop.latest)
    if stop.soft or late == 0:
        return start + stop.service, late, 0.0
    return stop.latest + stop.service, 0.0, late


@inlined
def warp_on_return(time: float, time_warp: float, leg: float, depot: Node, vehicle: Vehicle) -> float:
    """A route's whole time warp, with that past its depot's hours, as the distance that could be driven in it."""
    if not vehicle.timed:
        return 0.0
    time_warp += overshoot(time + vehicle.pace * leg, depot.latest)
    return time_warp / vehicle.pace if time_warp > 0 else 0.0
