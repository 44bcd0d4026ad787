"""Who is served from where, when capacities or a limit on imbalance keep places from their nearest site."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import replace

import numpy as np
from numpy.random import Generator

from locopt.core.scores import Array
from locopt.problems.sites import packing
from locopt.problems.sites.packing import Packing, Rules
from locopt.problems.sites.terms import Plan, Terms, plan_of
from locopt.problems.sites.transport import rebalance

DEAR = 1e3  # how much more covering a place counts than the longest distance to it
NEAR_SLOTS, QUICK_SWEEPS = 6, 20
MOST_PATHS = 100  # augmenting paths for each place and site; a flow needs a few
HOT, COLD = 0.3, 0.03  # in mean costs of serving a place


def _limits(terms: Terms, opened: Array, longest: float) -> tuple[Array, Array]:
    """For each place, the longest distance at which it may be served, and at which it is covered."""
    radius = np.full(len(terms.weight), min(terms.reach, terms.far / 2))
    if terms.backup and not terms.strict:
        radius[terms.lacking(opened) > 0] = -1
    limit = radius if terms.strict or terms.optional else np.full(len(radius), terms.far / 2)
    return np.minimum(limit, longest), radius


def _flow(terms: Terms, opened: Array, longest: float, cover_first: bool) -> Plan:
    """The cheapest sharing. What finds no room goes to a last site, which stands for no service."""
    distance, (limit, radius) = terms.distance[opened], _limits(terms, opened, longest)
    load = np.where(terms.load > 0, terms.load, 1e-9 * (terms.load.mean() or 1))
    weight = np.maximum(terms.weight, 1e-6 * (terms.weight.mean() or 1))
    surcharge = DEAR * terms.far * cover_first * (distance > radius)
    cost = np.where(distance <= limit, weight / load * (distance + surcharge), np.inf)
    dearest = cost.max(where=np.isfinite(cost), initial=terms.far) * (len(opened) + 1)
    left_out = weight / load * terms.far * DEAR if terms.optional else np.full(len(load), dearest)
    cost = np.vstack([cost, left_out])
    flow = np.zeros_like(cost)
    flow[cost.argmin(axis=0), np.arange(len(load))] = load

    def settle(rows: slice, limits: Array) -> None:
        steps = int(3e7 / (len(load) + len(cost) ** 2)) + 1
        for _ in range(0, MOST_PATHS * (len(load) + len(cost)), steps):
            if rebalance(cost[rows], flow[rows], limits, steps) < steps:
                break

    capacity = terms.capacity[opened]
    settle(slice(None), np.r_[capacity, np.inf])
    if terms.imbalance < math.inf and np.ptp(loads := flow[:-1].sum(axis=1)) > terms.imbalance:
        low = min(max(loads.mean() - terms.imbalance / 2, loads.min()), capacity.min())
        settle(slice(None), np.r_[np.minimum(capacity, low + terms.imbalance), np.inf])
        settle(slice(-1), np.full(len(opened), low))
    slot, place = np.nonzero(flow[:-1] > 1e-10 * load)
    return plan_of(opened, place, opened[slot], flow[slot, place] / load[place])


def shared(terms: Terms, opened: Array) -> Plan:
    """The plan if places may be split."""

    def within(longest: float) -> Plan:
        plan = _flow(terms, opened, longest, cover_first=False)
        short = terms.share is not None and "share" in terms.judge(plan).faults
        return _flow(terms, opened, longest, cover_first=True) if short else plan

    if not len(opened):
        return terms.nearest(opened)
    plan = within(math.inf)
    if terms.objective == "worst" and not (verdict := terms.judge(plan)).faults:
        distance = terms.distance[opened]
        levels = np.unique(distance[(distance >= distance.min(axis=0).max()) & (distance < verdict.worst)])
        while len(levels):
            trial = within(levels[len(levels) // 2])
            if (verdict := terms.judge(trial)).faults:
                levels = levels[len(levels) // 2 + 1 :]
            else:
                plan, levels = trial, levels[levels < verdict.worst]
    return plan


def packed(
    terms: Terms,
    plan: Plan,
    sweeps: int,
    rng: Generator,
    longest: float = math.inf,
    near_sites: Array | None = None,
    go_on: Callable[[], object] = lambda: True,
) -> Plan:
    """A plan of whole places, annealed from any plan. With `near_sites`, the sites move too."""
    size, usual = len(terms.weight), terms.load.mean() or 1
    sites = np.r_[plan.opened, [-1] * terms.optional].astype(np.int64)
    limit, radius = _limits(terms, plan.opened, longest)
    near_slots = np.argsort(terms.distance[plan.opened].T, axis=1, kind="stable")[:, :NEAR_SLOTS]
    slot_of = np.full(size, len(plan.opened)) if terms.optional else near_slots[:, 0].copy()
    order = plan.share.argsort(kind="stable")  # so that a place's largest share is written last
    slot_of[plan.place[order]] = np.searchsorted(plan.opened, plan.site[order])
    rules = Rules(
        terms.distance,
        terms.weight,
        terms.load / usual,
        terms.capacity / usual,
        terms.opening,
        terms.fixed,
        limit,
        radius,
        np.ascontiguousarray(np.c_[near_slots, np.full((size, int(terms.optional)), len(plan.opened))]),
        np.empty((size, 0), np.int64) if near_sites is None else near_sites,
        terms.far * (DEAR if terms.objective == "coverage" else 1),
        terms.spare_weight,
        terms.imbalance / usual,
    )
    typical = np.mean(
        terms.weight * terms.distance[plan.opened[near_slots[:, 0]], np.arange(size)].clip(0, terms.far)
    )
    typical = typical or terms.far * (terms.weight.mean() or 1)
    hot = HOT * (terms.weight.mean() * rules.unserved_cost or 1) if terms.optional else HOT * typical
    state = Packing(
        sites,
        slot_of,
        np.empty((len(sites), size), np.int64),
        np.empty(len(sites), np.int64),
        np.empty(size, np.int64),
        np.empty(len(sites)),
        sites.copy(),
        slot_of.copy(),
        np.array([10 * hot, np.inf, np.inf, 0, 0]),
    )
    cooling, stride = (COLD * typical / hot) ** (1 / sweeps), 200_000 // size + 1
    for done in range(0, sweeps, stride):
        if go_on():
            packing.anneal(rules, state, hot * cooling**done, cooling, min(stride, sweeps - done), rng)
    site = state.best_sites[state.best_slot_of]
    reach = np.minimum(limit, radius) if terms.optional else terms.far
    place = np.flatnonzero((site >= 0) & (terms.distance[site, np.arange(size)] <= reach))
    return plan_of(np.sort(state.best_sites[state.best_sites >= 0]), place, site[place], np.ones(len(place)))


def allocate(terms: Terms, opened: Array) -> Plan:
    """The plan that a subset stands for. One subset always gives one plan."""
    if not terms.allocated or not len(opened):
        return terms.nearest(opened)
    plan = _within_loads(terms, opened)
    if (
        terms.objective == "coverage" and terms.judge(plan).faults
    ):  # serving nobody keeps every limit on loads
        nobody = plan_of(opened, place=np.empty(0, int), site=np.empty(0, int), share=np.empty(0))
        return plan if terms.judge(nobody).faults else nobody
    return plan


def _within_loads(terms: Terms, opened: Array) -> Plan:
    plan = shared(terms, opened)
    if terms.split or ((plan.share > 1 - 1e-9).all() and len(plan.place) == len(terms.weight)):
        return plan if terms.split else plan.model_copy(update={"share": np.ones(len(plan.place))})
    tight = [terms.judge(plan).worst] if terms.objective == "worst" else []
    tries = (packed(terms, plan, QUICK_SWEEPS, np.random.default_rng(0), end) for end in (*tight, math.inf))
    return min(tries, key=lambda tried: terms.score(tried).tolist())


def unlimited(terms: Terms) -> Terms:
    """The same terms with every place at its nearest site."""
    return replace(terms, capacity=np.full(len(terms.fixed), np.inf), imbalance=math.inf)
