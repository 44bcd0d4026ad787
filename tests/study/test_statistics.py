from itertools import combinations, permutations

import numpy as np
import pytest
from scipy import stats

from locopt.study.statistics import overall_test, rank_tests


def misses(count, runs):
    return np.r_[np.zeros(runs - count), np.ones(count)]


@pytest.mark.parametrize(("runs", "few", "many"), [(10, 0, 4), (10, 1, 7), (60, 0, 5), (100, 1, 7)])
def test_hits_and_misses_agree_with_fishers_exact_test(runs, few, many):
    (test,) = rank_tests([misses(few, runs), misses(many, runs)])
    exact = stats.fisher_exact([[few, runs - few], [many, runs - many]]).pvalue
    assert test.p == pytest.approx(exact, abs=1e-12 if runs <= 60 else 0.003)


@pytest.mark.parametrize("seed", range(20))
def test_a_pair_with_ties_agrees_with_every_split(seed):
    rng = np.random.default_rng(seed)
    first, second = (rng.choice([1, 2, 2, 3, np.inf], rng.integers(1, 7)) for _ in range(2))
    ranks = stats.rankdata(np.r_[first, second])
    ranks -= ranks.mean()
    sums = np.abs([sum(chosen) for chosen in combinations(ranks, len(first))])
    (test,) = rank_tests([first, second])
    assert test.p == pytest.approx((sums >= sums[0]).mean())
    assert test.wins == pytest.approx(
        (first[:, None] < second).mean() + (first[:, None] == second).mean() / 2
    )


def test_three_samples_agree_with_every_permutation():
    values = np.array([0, 0, 0, 0, 1, 1, 2.0])
    orders = np.array(list(permutations(values)))
    statistic = stats.kruskal(*np.split(orders, [3, 5], axis=1), axis=1).statistic
    samples = np.split(values, [3, 5])
    assert overall_test(samples) == pytest.approx((statistic >= statistic[0] - 1e-9).mean(), abs=0.004)
    assert overall_test(samples) == overall_test(samples)


def test_large_samples_without_ties_agree_with_scipy():
    samples = list(np.random.default_rng(0).normal([[0], [0.1], [0.3]], 1, (3, 80)))
    assert overall_test(samples) == pytest.approx(stats.kruskal(*samples).pvalue)


def test_rounding_is_no_significant_difference():
    near = 1e7 + 1e-7 * np.arange(20)
    assert rank_tests([near[:10], near[10:]])[0].p == 1
