"""Vertex substitution (Teitz and Bart, 1968): each closed site in turn enters, if any swap for it is better."""

from __future__ import annotations

from locopt.core.compiled import hot, wide
from locopt.problems.sites.engines.swaps.moves import best_swap, current_value, is_better
from locopt.problems.sites.engines.swaps.state import NO_SITE, SwapData, SwapState, swap


@hot
def descend(data: SwapData, state: SwapState, work_limit: float) -> bool:
    """Go on from the site last tried, and return whether a local optimum is reached.

    Where the count is free, a site may also enter alone, and the turn of an open site is a try to close one.
    """
    counters = state.counters
    site_count = len(state.is_open)
    value = current_value(data, state)
    while counters.failures < site_count and state.work[0] < work_limit:
        site = (counters.last_tried + 1) % site_count
        counters.last_tried = site
        counters.failures += 1
        if state.is_open[site] and not data.count_is_free:
            continue
        entering = wide(NO_SITE) if state.is_open[site] else site
        must_close = entering == NO_SITE or not data.count_is_free
        trial, leaving = best_swap(data, state, entering, must_close)
        if is_better(trial, value):
            swap(data, state, entering, leaving)
            value = current_value(data, state)
            counters.failures = 0
    return counters.failures >= site_count
