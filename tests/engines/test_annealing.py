import math

import numpy as np
import pytest

from locopt.engines.annealing import accepts, tolerated_worsening


def test_both_forms_of_the_rule_accept_with_metropoliss_chance():
    rng = np.random.default_rng(0)
    chance = pytest.approx(math.exp(-3 / 2), abs=0.02)
    assert np.mean([accepts(3.0, 2.0, rng) for _ in range(4000)]) == chance
    assert np.mean([tolerated_worsening(2.0, rng) > 3 for _ in range(4000)]) == chance
    assert accepts(-1.0, 0.0, rng)
