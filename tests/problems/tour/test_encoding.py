import numpy as np
import pytest
from helpers import scattered

import locopt


def solve(solver="pso", budget=None, **keys):
    return locopt.solve(locopt.Tour(**keys), solver, budget, seed=1)


@pytest.mark.parametrize("move", ["swaps", "pmx", "swaps-pmx", "keys"])
def test_each_encoding_beats_chance(move):
    def best(iterations):
        return solve(
            {"kind": "textbook", "move": move},
            {"iterations": iterations, "bound": False},
            stops=scattered(15),
        ).objective

    assert best(150) < 0.85 * best(1)


def test_the_quick_score_is_the_evaluators(model):
    orders = model.encoding.space.sample(10, np.random.default_rng(0))
    for order, quick in zip(orders, model.encoding.score(orders), strict=True):
        assert quick == pytest.approx(model.evaluator(model.encoding.decode(order)).score)


@pytest.mark.parametrize("closed", [True, False])
def test_a_tour_and_its_reverse_are_one_plan(closed):
    encoding = locopt.Tour(stops=scattered(6), closed=closed).model.encoding
    order = np.array([4, 2, 0, 5, 1, 3])
    assert encoding.decode(order).stops.tolist() == encoding.decode(order[::-1]).stops.tolist()
