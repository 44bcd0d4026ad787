"""Penalty weights that keep a search near the border of feasibility, where the best plans are."""

from __future__ import annotations

from locopt.core.compiled import inlined

INCREASE = 1.15
DECREASE = 0.9


@inlined
def adapted_weight(weight: float, mostly_violated: bool, least: float, most: float) -> float:
    """The next weight: higher while its constraint is mostly violated, and lower while it is not.

    >>> adapted_weight(10.0, True, 1.0, 100.0), adapted_weight(10.0, False, 9.5, 100.0)
    (11.5, 9.5)
    """
    factor = INCREASE if mostly_violated else DECREASE
    return min(max(factor * weight, least), most)


@inlined
def excess(amount: float, limit: float) -> float:
    """(amount − limit)⁺."""
    return max(amount - limit, 0.0)


@inlined
def added_excess(amount: float, added: float, limit: float) -> float:
    """(amount + added − limit)⁺ − (amount − limit)⁺."""
    return excess(amount + added, limit) - excess(amount, limit)
