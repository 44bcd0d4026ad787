"""A first giant tour by savings (Clarke and Wright, 1964)."""

from __future__ import annotations

import numpy as np
from numpy.random import Generator

from locopt.core.scores import Array
from locopt.problems.fleet.terms import Terms

PARTNERS = 40  # for each stop, the nearest ones that it may be joined to


def by_savings(terms: Terms, rng: Generator) -> Array:
    """Join routes end to end, those that save most first, while a vehicle holds them. For one depot."""
    size, distance = len(terms.prize), terms.distance
    partners = np.array([np.argpartition(row[:size], PARTNERS)[:PARTNERS].copy() for row in distance[:size]])
    tails, heads = np.arange(size).repeat(PARTNERS), partners.ravel()
    saved = distance[tails, size] + distance[size, heads] - rng.uniform(1, 1.4) * distance[tails, heads]
    order = np.argsort(-saved, kind="stable")
    route_of, load = (
        [[stop] for stop in range(size)],
        terms.load[:size].tolist(),
    )  # a load stands at both ends
    for tail, head in zip(tails[order].tolist(), heads[order].tolist(), strict=True):
        first, second = route_of[tail], route_of[head]
        at_ends = tail in (first[0], first[-1]) and head in (second[0], second[-1])
        if at_ends and first is not second and (carried := load[tail] + load[head]) <= terms.capacity.max():
            joined = first[:: 1 if first[-1] == tail else -1] + second[:: 1 if second[0] == head else -1]
            load[joined[0]] = load[joined[-1]] = carried
            for stop in joined:
                route_of[stop] = joined
    return np.concatenate([route for stop, route in enumerate(route_of) if route[0] == stop])
