"""What the history of one run shows to have gone wrong."""

from __future__ import annotations

import numpy as np

from locopt.core.history import History
from locopt.core.scores import Array
from locopt.study.sample import margin

# Shares of a run's evaluations.
HALFWAY = 0.5
LAST_QUARTER = 0.75
LAST_TENTH = 0.9
# Diversities, where that of a random population is 1.
COLLAPSED = 0.1
SPREAD_OUT = 0.25
LEAST_STEPS = 4  # of the mean, to tell that it swings


def _rows_since(history: History, share: float) -> Array:
    """The rows from the last one before a share of the evaluations was spent."""
    first = np.searchsorted(history.evaluations, share * history.evaluations[-1], "right") - 1
    return np.arange(max(first, 0), len(history.best))


def _improved_since(history: History, share: float) -> bool:
    """Finding the first feasible plan counts too."""
    best = history.best[_rows_since(history, share)]
    stood_still = abs(best[0] - best[-1]) <= margin(best[-1])
    return bool(np.isfinite(best[-1]) and not stood_still)


def converged_early(history: History) -> bool:
    """Premature convergence: no gain from halfway, and no diversity left."""
    stalled = np.isfinite(history.best[-1]) and not _improved_since(history, HALFWAY)
    is_diverse = history.diversity[-1] > COLLAPSED  # false for a method with no population
    return bool(stalled and not is_diverse)


def still_improving(history: History) -> bool:
    """A gain in the last tenth of the run."""
    return _improved_since(history, LAST_TENTH)


def oscillating(history: History) -> bool:
    """The population stays spread out, and late in the run its mean turns at most steps."""
    directions = np.sign(np.diff(history.mean[_rows_since(history, LAST_QUARTER)]))
    turns = directions[1:] * directions[:-1] < 0
    return bool(len(turns) >= LEAST_STEPS and turns.mean() > 0.5 and history.diversity[-1] > SPREAD_OUT)


def mostly_infeasible(history: History) -> bool:
    """No feasible solution at all, or fewer than half of those tried."""
    if np.isnan(history.best[-1]):
        return True
    shares = history.feasible[np.isfinite(history.feasible)]
    return bool(len(shares) and shares.mean() < 0.5)
