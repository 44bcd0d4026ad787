"""Scores of a batch of points: one row a point, holding its violation, its costs and a tie-breaker.

Costs are raw and always minimised. No penalised value is ever stored, so a ranking can weigh old
points anew at any time. Comparing rows from left to right puts feasible points first.
"""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

# The columns of a row of scores.
VIOLATION = 0
COST = 1  # of the first objective
COSTS = slice(1, -1)  # of all objectives
TIE = -1


def scored(cost: Array, violation: Array | float = 0.0, tie: Array | float = 0.0) -> Array:
    """Assemble scores. A point with an undefined or infinite value ranks last.

    >>> scored(np.array([2.0, np.nan])).tolist()
    [[0.0, 2.0, 0.0], [inf, inf, inf]]
    """
    costs = cost.reshape(len(cost), -1)
    scores = np.empty((len(costs), costs.shape[1] + 2))
    scores[:, VIOLATION] = violation
    scores[:, COSTS] = costs
    scores[:, TIE] = tie
    finite = np.isfinite(scores)
    if not finite.all():
        scores[~finite.all(axis=1)] = np.inf
    return scores


def best_first(scores: Array) -> Array:
    """Row numbers, from the best point to the worst.

    >>> best_first(scored(np.array([1.0, 3.0, 2.0]), violation=np.array([5.0, 0.0, 0.0]))).tolist()
    [2, 1, 0]
    """
    return np.lexsort(scores.T[::-1])


def beats(score: Array, other: Array) -> bool:
    """Whether one row of scores is strictly better than another.

    >>> beats(np.array([0.0, 9.0, 0.0]), np.array([0.1, 1.0, 0.0]))
    True
    """
    return bool(score.tolist() < other.tolist())
