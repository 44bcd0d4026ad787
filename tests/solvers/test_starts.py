import numpy as np
import pytest

from locopt.solvers.starts import chaotic, latin

BOUNDS = np.tile([-4.0, 6.0], (6, 1))


def as_units(positions):
    return (positions + 4) / 10


def test_a_latin_hypercube_fills_each_stratum_once():
    strata = (10 * as_units(latin(10, BOUNDS, np.random.default_rng(0)))).astype(int)
    assert (np.sort(strata, axis=0) == np.arange(10)[:, None]).all()


def test_a_chaotic_start_follows_the_logistic_map():
    units = as_units(chaotic(10, BOUNDS, np.random.default_rng(0)))
    assert units[1:] == pytest.approx(4 * units[:-1] * (1 - units[:-1]))
