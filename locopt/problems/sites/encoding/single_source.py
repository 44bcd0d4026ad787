"""The assignment where each place has one site: a generalised assignment problem, solved by annealing."""

from __future__ import annotations

import math
from collections.abc import Callable

import numpy as np
from numpy.random import Generator

from locopt.core.scores import Array
from locopt.engines.annealing import Cooling
from locopt.problems.sites.data.instance import Instance
from locopt.problems.sites.encoding.packing import anneal
from locopt.problems.sites.encoding.packing_state import NO_SITE, Packing, PackingData
from locopt.problems.sites.encoding.reach import COVER_PRIORITY, reach_of
from locopt.problems.sites.evaluator import Plan

NEAR_SLOTS = 6  # open sites to which a place may move
INITIAL_TEMPERATURE = 0.3  # in mean costs of a place
FINAL_TEMPERATURE = 0.03
INITIAL_PENALTY_WEIGHT = 10  # in initial temperatures
SLICE_PLACES = 200_000  # places times sweeps, between two looks at the clock


def annealed_plan(
    instance: Instance,
    start: Plan,
    sweeps: int,
    rng: Generator,
    *,
    longest: float = math.inf,
    near_sites: Array | None = None,
    time_is_up: Callable[[], bool] = lambda: False,
) -> Plan:
    """The best single-source plan that is met on a walk from `start`, which may be split.

    With `near_sites`, which has a row of sites for each place, the open sites move too.
    """
    data = packing_data(instance, start.opened, longest, near_sites)
    cooling = _cooling(instance, data, start.opened)
    packing = initial_packing(instance, data, start, INITIAL_PENALTY_WEIGHT * cooling.initial)

    temperatures = np.array([cooling.temperature(sweep / sweeps) for sweep in range(sweeps)])
    sweeps_per_slice = SLICE_PLACES // instance.place_count + 1
    for first in range(0, sweeps, sweeps_per_slice):
        if time_is_up():
            break
        anneal(data, packing, temperatures[first : first + sweeps_per_slice], rng)
    return best_plan(instance, data, packing)


def packing_data(instance: Instance, opened: Array, longest: float, near_sites: Array | None) -> PackingData:
    reach = reach_of(instance, opened, longest)
    near_slots = np.argsort(instance.distance[opened].T, axis=1, kind="stable")[:, :NEAR_SLOTS]
    if instance.service_is_optional:
        near_slots = np.c_[near_slots, np.full(instance.place_count, len(opened))]
    return PackingData(
        distance=instance.distance,
        weight=instance.weight,
        load=instance.load / instance.mean_load,
        capacity=instance.capacity / instance.mean_load,
        imbalance=instance.imbalance / instance.mean_load,
        opening_cost=instance.opening_cost,
        existing=instance.existing,
        service_limit=reach.service,
        cover_limit=reach.cover,
        uncovered_limit=instance.uncovered_limit,
        unserved_distance=instance.big_m * (COVER_PRIORITY if instance.objective == "coverage" else 1),
        near_slots=np.ascontiguousarray(near_slots),
        near_sites=np.empty((instance.place_count, 0), np.int64) if near_sites is None else near_sites,
    )


def initial_packing(instance: Instance, data: PackingData, start: Plan, penalty_weight: float) -> Packing:
    """Each place goes to the site with its largest share. An unserved one goes to the nearest, if it must."""
    if instance.service_is_optional:
        site_of = np.r_[start.opened, NO_SITE]
        slot_of = np.full(instance.place_count, len(start.opened))
    else:
        site_of = start.opened.copy()
        slot_of = data.near_slots[:, 0].copy()
    by_share = start.share.argsort(kind="stable")  # so that a place's largest share is written last
    slot_of[start.place[by_share]] = start.opened.searchsorted(start.site[by_share])
    return Packing.of(site_of, slot_of, penalty_weight)


def best_plan(instance: Instance, data: PackingData, packing: Packing) -> Plan:
    """A place that has no link to its site is left unserved, and so is an uncovered one where that is allowed."""
    site = packing.best_site_of[packing.best_slot_of]
    distance = instance.distance[site, np.arange(instance.place_count)]
    limit = data.service_limit if instance.service_is_optional else instance.big_m
    place = np.flatnonzero((site != NO_SITE) & (distance <= limit))
    opened = np.sort(packing.best_site_of[packing.best_site_of != NO_SITE])
    return Plan(opened=opened, place=place, site=site[place], share=np.ones(len(place)))


def _cooling(instance: Instance, data: PackingData, opened: Array) -> Cooling:
    """Where places may go unserved, it starts hot enough to exchange a served place for another."""
    nearest = instance.distance[opened[data.near_slots[:, 0]], np.arange(instance.place_count)]
    served_cost = float(np.mean(instance.weight * nearest.clip(0, instance.big_m)))
    served_cost = served_cost or instance.mean_weight * instance.big_m
    unserved_cost = instance.mean_weight * data.unserved_distance
    return Cooling(
        initial=INITIAL_TEMPERATURE * (unserved_cost if instance.service_is_optional else served_cost),
        final=FINAL_TEMPERATURE * served_cost,
    )
