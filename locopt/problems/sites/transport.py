"""Sharing places out among open sites at least cost, by successive shortest paths over the sites alone."""

from __future__ import annotations

import math

import numpy as np

from locopt.core.compiled import hot, kernel
from locopt.core.scores import Array


@hot
def _price_moves(unit_cost: Array, flow: Array, site: int, move_cost: Array, moved: Array) -> None:
    """The cheapest place to move from one site to each other."""
    for other in range(len(flow)):
        move_cost[site, other] = math.inf
    for place in range(flow.shape[1]):
        if flow[site, place] > 0:
            for other in range(len(flow)):
                cost = unit_cost[other, place] - unit_cost[site, place]
                if cost < move_cost[site, other]:
                    move_cost[site, other], moved[site, other] = cost, place


@hot
def _cheapest_chain(move_cost: Array, excess: Array, grain: float, cost: Array, came_from: Array) -> int:
    """Bellman-Ford from the sites with an excess. Returns the nearest site with room, or -1."""
    size, end = len(excess), -1
    for site in range(size):
        cost[site], came_from[site] = 0.0 if excess[site] > grain else math.inf, -1
    for _ in range(size):
        changed = False
        for site in range(size):
            for other in range(size if cost[site] < math.inf else 0):
                step = move_cost[site, other]
                if cost[site] + step + 1e-12 * (abs(cost[site]) + abs(step)) < cost[other]:
                    cost[other], came_from[other], changed = cost[site] + step, site, True
        if not changed:
            break
    for site in range(size):
        if excess[site] < -grain and cost[site] < math.inf and (end < 0 or cost[site] < cost[end]):
            end = site
    return end


@kernel
def rebalance(unit_cost: Array, flow: Array, limit: Array, steps: int) -> int:
    """Move load from sites over their limit to sites under it. Returns the steps taken; fewer means done."""
    size, grain = len(flow), 1e-12 * flow.sum()
    excess, cost, came_from = flow.sum(axis=1) - limit, np.empty(size), np.empty(size, np.int64)
    move_cost, moved = np.empty((size, size)), np.zeros((size, size), np.int64)
    for site in range(size):
        _price_moves(unit_cost, flow, site, move_cost, moved)
    for step in range(steps):
        end = _cheapest_chain(move_cost, excess, grain, cost, came_from)
        if end < 0:
            return step
        amount, start = -excess[end], end
        for _ in range(size):
            if came_from[start] >= 0:
                amount = min(amount, flow[came_from[start], moved[came_from[start], start]])
                start = came_from[start]
        if came_from[start] >= 0:  # rounding has closed a loop
            return step
        amount, site = min(amount, excess[start]), end
        excess[start], excess[end] = excess[start] - amount, excess[end] + amount
        while site != start:
            giver = came_from[site]
            flow[site, moved[giver, site]] += amount
            flow[giver, moved[giver, site]] -= amount
            _price_moves(unit_cost, flow, site, move_cost, moved)
            site = giver
        _price_moves(unit_cost, flow, start, move_cost, moved)
    return steps
