"""A giant tour, and its best division into routes (Prins, 2004).

A giant tour is an order of the stops. Where there is a choice it also holds one mark for each group, and one for
skipping: a stop belongs to the mark before it. So a depot whose marks have no stops after them stays closed.
"""

from __future__ import annotations

import math

import numpy as np

from locopt.core.compiled import kernel, wide
from locopt.core.scores import Array
from locopt.problems.fleet.terms import FEWEST, LONGEST, Terms, closed, judge, routes_of, visit


def marks(terms: Terms) -> int:
    choices = len(terms.home) + bool(np.isfinite(terms.prize).any())
    return choices if choices > 1 else 0


def giant_tour(terms: Terms, stops: Array, groups: Array) -> Array:
    """From some stops in order, with the group of each. The other stops are skipped."""
    size, count = len(terms.prize), marks(terms)
    skipped = np.setdiff1d(np.arange(size), stops, assume_unique=True)
    keys = np.r_[np.arange(count), groups, np.full(len(skipped), len(terms.home))]
    return np.r_[size + np.arange(count), stops, skipped][keys.argsort(kind="stable")].astype(np.int64)


def memberships(terms: Terms, plan: Array) -> tuple[Array, Array]:
    """A plan's stops in order, and the group of each."""
    groups = [np.full(len(stops), group) for group, stops in routes_of(terms, plan)]
    return plan[plan < len(terms.prize)], np.concatenate([np.empty(0, np.int64), *groups])


@kernel
def _visited(terms: Terms, order: Array) -> tuple[Array, Array]:
    size, skip = len(terms.prize), len(terms.home)
    stops, groups = np.empty(size, np.int64), np.empty(size, np.int64)
    count, group, skipping = 0, 0, False
    for lap in range(2):  # the first lap only finds the marks that hold where the order begins
        for item in order:
            if item >= size:
                skipping = item - size == skip
                group = group if skipping else item - size
            elif lap and not (skipping and terms.prize[item] < math.inf):
                stops[count], groups[count] = item, group
                count += 1
    return stops[:count], groups[:count]


@kernel
def _divided(terms: Terms, stops: Array, groups: Array, most: int) -> Array:
    """The best plan with at most, or under `use_all` exactly, `most` routes; with 0, any number."""
    size, step = len(stops), min(most, 1)
    labels, came_from = np.full((size + 1, most + 1, 3), math.inf), np.zeros((size + 1, most + 1), np.int64)
    labels[0, 0, 0] = labels[0, 0, 1] = labels[0, 0, 2] = 0.0
    for first in range(size):
        group = groups[first]
        last, kind = terms.home[group], terms.kind[group]
        length, load, clock, late = 0.0, 0.0, terms.earliest[last], 0.0
        for end in range(first, size):
            leg = terms.distance[last, stops[end]]
            clock, behind = visit(terms, clock + terms.pace[kind] * leg, stops[end])
            last, length, load, late = stops[end], length + leg, load + terms.load[stops[end]], late + behind
            hopeless = load > (1 + step) * terms.capacity[kind] or (
                not most and late * terms.lateness == math.inf
            )
            if groups[end] != group or (hopeless and end > first):
                break
            faults, cost, whole = closed(terms, group, last, length, load, clock, late)
            for used in range(max(min(most, first + 1), 1)):
                before, held = labels[first, used], labels[end + 1, used + step]
                value = before[1] + (1.0 if terms.objective == FEWEST else cost)
                value = max(before[1], whole) if terms.objective == LONGEST else value
                if (before[0] + faults, value, before[2] + whole) < (held[0], held[1], held[2]):
                    held[0], held[1], held[2] = before[0] + faults, value, before[2] + whole
                    came_from[end + 1, used + step] = first
    used, ends = most, labels[size]
    for fewer in range(0 if terms.use_all else most):
        if (ends[fewer, 0], ends[fewer, 1], ends[fewer, 2]) < (ends[used, 0], ends[used, 1], ends[used, 2]):
            used = fewer
    plan, at = np.empty(2 * size, np.int64), 2 * size
    end = size if ends[used, 0] < math.inf else 0
    while end:
        first = came_from[end, used]
        for k in range(end - 1, first - 1, -1):
            at -= 1
            plan[at] = stops[k]
        at -= 1
        plan[at], end, used = len(terms.prize) + groups[first], first, used - step
    return plan[at:]


@kernel
def split(terms: Terms, order: Array) -> Array:
    stops, groups = _visited(terms, order)
    plan, most = _divided(terms, stops, groups, wide(0)), terms.available.sum()
    routes = len(plan) - len(stops)
    if routes > most or (terms.use_all and routes < most):
        counted = _divided(terms, stops, groups, most)
        return counted if len(counted) else plan
    return plan


@kernel
def score_all(terms: Terms, orders: Array) -> Array:
    scores = np.empty((len(orders), 3))
    for row in range(len(orders)):
        scores[row, 0], scores[row, 1], scores[row, 2] = judge(terms, split(terms, orders[row]))
    return scores
