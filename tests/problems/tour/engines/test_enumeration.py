from itertools import permutations

import numpy as np
import pytest

import locopt
from locopt.core.budget import Budget
from locopt.core.run import Run
from locopt.problems.tour import wording
from locopt.problems.tour.evaluator import Walk


@pytest.mark.parametrize("name", ["lin-kernighan", "or-opt", "2-opt"])
def test_a_tiny_tour_is_searched_by_trying_every_order_and_says_so(name):
    model = locopt.Tour(stops=[(0, 0), (3, 4), (0, 4), (3, 0)]).model
    (search,) = (search for search in model.searches if search.name == name)
    assert search.title == wording.EVERY_ORDER
    for order in permutations(range(4)):
        improved = search.start(Run(model.encoding, Budget(), seed=0))(np.array(order))
        assert model.evaluator(Walk(stops=improved)).values == [14]
