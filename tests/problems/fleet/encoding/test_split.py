import itertools

import numpy as np
import pytest
from fleets import random_case
from helpers import gaps, scattered

import locopt


def test_split_finds_the_best_division_of_an_order():
    model = locopt.Fleet(
        stops=scattered(8, load=1), depots=["p7"], vehicles={"capacity": 4, "count": 2}
    ).model
    distance = gaps(*[scattered(8)[["x", "y"]]] * 2)

    def length(*stops):
        return sum(distance[a, b] for a, b in itertools.pairwise((7, *stops, 7)))

    for order in model.encoding.space.sample(20, np.random.default_rng(0)):
        best = min(length(*order[:cut]) + length(*order[cut:]) for cut in (3, 4))
        assert model.encoding.score(order[None])[0, :2] == pytest.approx([0, best])


@pytest.mark.parametrize("seed", range(40))
def test_the_quick_score_is_the_evaluators(seed):
    model = locopt.Fleet(**random_case(seed, size=7)).model
    points = model.encoding.space.sample(15, np.random.default_rng(seed))
    for point, quick in zip(points, model.encoding.score(points), strict=True):
        evaluation = model.evaluator(model.encoding.decode(point))
        assert evaluation.feasible == (quick[0] == 0)
        assert evaluation.feasible or model.encoding.constrained
        if evaluation.feasible or "time_windows" not in model.features:  # time warp sets the clock back
            assert quick == pytest.approx(evaluation.score)
