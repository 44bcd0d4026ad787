from types import SimpleNamespace

import numpy as np
import pytest

from locopt.core.scores import scored
from locopt.solvers.rankings import FeasibleFirst, Penalty

CHEAP_BUT_INFEASIBLE, DEAR_BUT_FEASIBLE = 0, 1
SCORES = scored(cost=np.array([1.0, 5.0]), violation=np.array([0.1, 0.0]))


@pytest.mark.parametrize(
    ("ranking", "winners"),
    [
        (Penalty(schedule="fixed"), [CHEAP_BUT_INFEASIBLE] * 3),
        (Penalty(schedule="geometric"), [CHEAP_BUT_INFEASIBLE, CHEAP_BUT_INFEASIBLE, DEAR_BUT_FEASIBLE]),
        (Penalty(schedule="linear"), [CHEAP_BUT_INFEASIBLE, DEAR_BUT_FEASIBLE, DEAR_BUT_FEASIBLE]),
        (FeasibleFirst(), [DEAR_BUT_FEASIBLE] * 3),
    ],
)
def test_a_growing_penalty_reorders_the_same_scores(ranking, winners):
    encoding = SimpleNamespace(penalty_scale=1)
    runs = [SimpleNamespace(progress=share, encoding=encoding) for share in (0, 0.4, 1)]
    assert [ranking.order(SCORES, run)[0] for run in runs] == winners
