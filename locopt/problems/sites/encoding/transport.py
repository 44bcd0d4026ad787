"""The successive shortest path algorithm for minimum-cost flow (Ahuja, Magnanti and Orlin, 1993).

The flow starts with every place at its cheapest site, which is optimal but for the limits. Load then moves along
shortest paths, from sites over their limit to sites under it. There are far fewer sites than places, so the
residual graph has only the sites as nodes: the arc from j to k moves the place that is cheapest to move.
"""

from __future__ import annotations

import math

import numpy as np

from locopt.core.compiled import hot, kernel
from locopt.core.scores import Array

NO_SITE = -1
FLOW_TOLERANCE = 1e-12  # as a share of the whole flow
COST_TOLERANCE = 1e-12  # as a share of a path's cost, so that rounding makes no negative cycle


@hot
def _update_arcs(unit_cost: Array, flow: Array, site: int, arc_cost: Array, arc_place: Array) -> None:
    """The arcs that leave the site j: arc_cost[j, k] = min {cᵢₖ − cᵢⱼ : place i has flow to j}."""
    site_count, place_count = flow.shape
    for other in range(site_count):
        arc_cost[site, other] = math.inf
    for place in range(place_count):
        if flow[site, place] > 0:
            for other in range(site_count):
                cost = unit_cost[other, place] - unit_cost[site, place]
                if cost < arc_cost[site, other]:
                    arc_cost[site, other] = cost
                    arc_place[site, other] = place


@hot
def _shortest_path(arc_cost: Array, excess: Array, tolerance: float, label: Array, predecessor: Array) -> int:
    """Bellman-Ford from all sites with an excess. Returns the nearest site that has room, or NO_SITE."""
    site_count = len(excess)
    for site in range(site_count):
        label[site] = 0.0 if excess[site] > tolerance else math.inf
        predecessor[site] = NO_SITE

    for _ in range(site_count):
        changed = False
        for site in range(site_count):
            if label[site] == math.inf:
                continue
            for other in range(site_count):
                cost = arc_cost[site, other]
                rounding = COST_TOLERANCE * (abs(label[site]) + abs(cost))
                if label[site] + cost + rounding < label[other]:
                    label[other] = label[site] + cost
                    predecessor[other] = site
                    changed = True
        if not changed:
            break

    sink = NO_SITE
    least_label = math.inf
    for site in range(site_count):
        if excess[site] < -tolerance and label[site] < least_label:
            sink = site
            least_label = label[site]
    return sink


@kernel
def augment(unit_cost: Array, flow: Array, limit: Array, most_paths: int) -> bool:
    """Augment `flow`, which has one row a site, along up to `most_paths` paths. Returns whether none is left.

    >>> flow = np.array([[1.0, 1.0], [0.0, 0.0]])
    >>> augment(np.array([[1.0, 1.0], [9.0, 2.0]]), flow, np.array([1.5, 5.0]), 10), flow.tolist()
    (True, [[1.0, 0.5], [0.0, 0.5]])
    """
    site_count = len(flow)
    tolerance = FLOW_TOLERANCE * flow.sum()
    excess = flow.sum(axis=1) - limit
    label = np.empty(site_count)
    predecessor = np.empty(site_count, np.int64)
    arc_cost = np.empty((site_count, site_count))
    arc_place = np.zeros((site_count, site_count), np.int64)
    for site in range(site_count):
        _update_arcs(unit_cost, flow, site, arc_cost, arc_place)

    for _ in range(most_paths):
        sink = _shortest_path(arc_cost, excess, tolerance, label, predecessor)
        if sink == NO_SITE:
            return True

        # Walk back to the source, and find the most that the path can carry.
        amount = -excess[sink]
        source = sink
        for _ in range(site_count):
            previous = predecessor[source]
            if previous == NO_SITE:
                break
            amount = min(amount, flow[previous, arc_place[previous, source]])
            source = previous
        if predecessor[source] != NO_SITE:  # rounding has closed a cycle
            return True
        amount = min(amount, excess[source])

        excess[source] -= amount
        excess[sink] += amount
        site = sink
        while site != source:
            previous = predecessor[site]
            place = arc_place[previous, site]
            flow[site, place] += amount
            flow[previous, place] -= amount
            _update_arcs(unit_cost, flow, site, arc_cost, arc_place)
            site = previous
        _update_arcs(unit_cost, flow, source, arc_cost, arc_place)
    return False
