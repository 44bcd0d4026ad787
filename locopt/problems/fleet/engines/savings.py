"""A first giant tour by savings (Clarke and Wright, 1964)."""

from __future__ import annotations

import numpy as np
from numpy.random import Generator

from locopt.core.scores import Array
from locopt.routing.data import ProblemData, within

PARTNERS = 40  # for each stop, the nearest ones that it may be joined to
ROUTE_SHAPE = (1.0, 1.4)  # the range of λ, which is drawn so that starts differ


def by_savings(data: ProblemData, rng: Generator) -> Array:
    """Join routes end to end while the vehicle holds them, in the order of s_ij = d_i0 + d_0j − λ d_ij.

    It needs one depot, and more stops than `PARTNERS`.
    """
    size = data.stop_count
    depot = size
    distance = data.distance
    partners = np.array([np.argpartition(row[:size], PARTNERS)[:PARTNERS].copy() for row in distance[:size]])
    tails = np.arange(size).repeat(PARTNERS)
    heads = partners.ravel()
    savings = (
        distance[tails, depot] + distance[depot, heads] - rng.uniform(*ROUTE_SHAPE) * distance[tails, heads]
    )
    order = np.argsort(-savings, kind="stable")

    capacity = float(data.vehicles.capacity.max())
    route_of = [[stop] for stop in range(size)]
    route_load = data.stops.load.tolist()  # right for the two stops at a route's ends
    for tail, head in zip(tails[order].tolist(), heads[order].tolist(), strict=True):
        first = route_of[tail]
        second = route_of[head]
        load = route_load[tail] + route_load[head]
        at_ends = tail in (first[0], first[-1]) and head in (second[0], second[-1])
        if at_ends and first is not second and within(load, capacity):
            joined = (first if first[-1] == tail else first[::-1]) + (
                second if second[0] == head else second[::-1]
            )
            route_load[joined[0]] = load
            route_load[joined[-1]] = load
            for stop in joined:
                route_of[stop] = joined
    return np.concatenate([route for stop, route in enumerate(route_of) if route[0] == stop])
