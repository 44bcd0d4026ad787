"""Statistics of runs. A cost is the lower the better, and infinite where a run found no plan."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np

from locopt.core.scores import Array

LEVEL = 0.05
DIGITS = 9  # values that agree this far differ only by rounding, and count as tied


class RankTest(NamedTuple):
    """`wins` is the chance that a run of `first` beats one of `second`, with ties as halves."""

    first: int
    second: int
    wins: float
    p: float
    corrected: float


def rounded(costs: Array) -> Array:
    return np.array([float(f"{cost:.{DIGITS}g}") for cost in costs])


def holm(p: Sequence[float]) -> Array:
    """Holm's (1979) correction for several tests.

    >>> holm([0.01, 0.04, 0.03]).tolist()
    [0.03, 0.06, 0.06]
    """
    order, corrected = np.argsort(p), np.empty(len(p))
    corrected[order] = np.maximum.accumulate(np.sort(p) * np.arange(len(p), 0, -1))
    return np.minimum(corrected, 1)


def _all_tied(samples: Sequence[Array]) -> bool:
    return len(np.unique(np.concatenate(samples))) == 1


def rank_tests(samples: Sequence[Array]) -> list[RankTest]:
    """Two-sided Wilcoxon rank-sum tests of every pair."""
    from scipy.stats import mannwhitneyu

    samples = [rounded(sample) for sample in samples]
    found = []
    for (i, first), (j, second) in combinations(enumerate(samples), 2):
        losses, p = mannwhitneyu(first, second)
        found.append((i, j, 1 - losses / (len(first) * len(second)), 1 if _all_tied([first, second]) else p))
    corrected = holm([p for *_, p in found])
    return [RankTest(*test, p) for test, p in zip(found, corrected, strict=True)]


def overall_test(samples: Sequence[Array]) -> float:
    """The p-value of the Kruskal-Wallis test that no sample differs."""
    from scipy.stats import kruskal

    samples = [rounded(sample) for sample in samples]
    return 1.0 if _all_tied(samples) else float(kruskal(*samples).pvalue)


def hypervolumes(fronts: Sequence[Array]) -> Array:
    """The share that each front dominates of the box around them all, made a tenth larger.

    It is exact for two objectives. For more it is counted on 16,384 Sobol points.

    >>> hypervolumes([np.array([[0.0, 0.0]]), np.array([[1.0, 0.0], [0.0, 1.0]])]).round(3).tolist()
    [1.0, 0.174]
    """
    from scipy.stats.qmc import Sobol

    volumes, found = np.full(len(fronts), np.nan), [i for i, front in enumerate(fronts) if len(front)]
    if not found:
        return volumes
    every = np.concatenate([fronts[i] for i in found])
    low, span = every.min(axis=0), np.ptp(every, axis=0)
    probes = Sobol(len(low), scramble=False).random_base2(14)
    for i in found:
        front = (fronts[i] - low) / (1.1 * np.where(span > 0, span, 1))
        if len(low) == 2:
            x, y = front[front[:, 0].argsort()].T
            volumes[i] = (np.diff(x, append=1) * (1 - np.minimum.accumulate(y))).sum()
        else:
            volumes[i] = (front[:, None] <= probes).all(axis=2).any(axis=0).mean()
    return volumes
