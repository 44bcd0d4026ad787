"""The assignment where places may be split, as a transportation problem."""

from __future__ import annotations

import math

import numpy as np

from locopt.core.scores import Array
from locopt.problems.sites.data.instance import Instance
from locopt.problems.sites.encoding.reach import COVER_PRIORITY, reach_of
from locopt.problems.sites.encoding.transport import augment
from locopt.problems.sites.evaluator import Plan

# A place with no load or no weight gets this share of the mean, so that it too flows to a near site.
LEAST_LOAD = 1e-9
LEAST_WEIGHT = 1e-6
LEAST_SHARE = 1e-10  # a smaller flow is rounding
MOST_PATHS = 100  # augmenting paths for each place and site; a flow needs a few
SLICE_WORK = 3e7  # arcs that one call of the kernel looks at, so that Ctrl-C is heard


def least_cost_plan(instance: Instance, opened: Array, longest: float, *, cover_first: bool) -> Plan:
    """Minimise Σᵢⱼ wᵢ dᵢⱼ xᵢⱼ subject to Σᵢ qᵢ xᵢⱼ ≤ Qⱼ, over the flows qᵢ xᵢⱼ with dᵢⱼ ≤ `longest`.

    What finds no room flows to a dummy site in the last row, and is unserved. With `cover_first`, the covered
    weight counts before the distance.
    """
    load = np.where(instance.load > 0, instance.load, LEAST_LOAD * instance.mean_load)
    unit_cost = _unit_costs(instance, opened, load, longest, cover_first)
    flow = np.zeros_like(unit_cost)
    flow[unit_cost.argmin(axis=0), np.arange(len(load))] = load

    capacity = instance.capacity[opened]
    _solve(unit_cost, flow, np.r_[capacity, np.inf])
    if instance.imbalance < math.inf:
        _balance(unit_cost, flow, capacity, instance.imbalance)

    row, place = np.nonzero(flow[:-1] > LEAST_SHARE * load)
    return Plan(opened=opened, place=place, site=opened[row], share=flow[row, place] / load[place])


def _unit_costs(instance: Instance, opened: Array, load: Array, longest: float, cover_first: bool) -> Array:
    """wᵢ dᵢⱼ / qᵢ, with one row for each open site and a last one for the dummy."""
    reach = reach_of(instance, opened, longest)
    weight_per_load = np.maximum(instance.weight, LEAST_WEIGHT * instance.mean_weight) / load
    distance = instance.distance[opened]
    charged = distance
    if cover_first:
        charged = np.where(distance > reach.cover, distance + COVER_PRIORITY * instance.big_m, distance)
    unit_cost = np.where(distance <= reach.service, weight_per_load * charged, np.inf)

    if instance.service_is_optional:
        dummy = weight_per_load * instance.big_m * COVER_PRIORITY
    else:  # dearer than any path through the open sites
        dearest = unit_cost.max(where=np.isfinite(unit_cost), initial=instance.big_m)
        dummy = np.full(len(load), dearest * (len(opened) + 1))
    return np.vstack([unit_cost, dummy])


def _balance(unit_cost: Array, flow: Array, capacity: Array, imbalance: float) -> None:
    """Bring the loads into a band of the width `imbalance` about their mean. This choice of band is a heuristic."""
    loads = flow[:-1].sum(axis=1)
    if np.ptp(loads) <= imbalance:
        return
    least = min(max(loads.mean() - imbalance / 2, loads.min()), capacity.min())
    _solve(unit_cost, flow, np.r_[np.minimum(capacity, least + imbalance), np.inf])
    # With the foot of the band as every site's limit, those above it fill those below it.
    _solve(unit_cost[:-1], flow[:-1], np.full(len(capacity), least))


def _solve(unit_cost: Array, flow: Array, limit: Array) -> None:
    site_count, place_count = flow.shape
    paths_per_slice = int(SLICE_WORK / (place_count + site_count**2)) + 1
    paths_left = MOST_PATHS * (place_count + site_count)
    while paths_left > 0 and not augment(unit_cost, flow, limit, paths_per_slice):
        paths_left -= paths_per_slice
