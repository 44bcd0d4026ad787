import numpy as np
import pytest

from locopt.core.history import History
from locopt.study import symptoms


@pytest.mark.parametrize(
    ("symptom", "changes"),
    [
        (symptoms.converged_early, {"best": np.maximum(np.linspace(9, -9, 40), 5)}),
        (symptoms.still_improving, {"best": np.linspace(9, 5, 40)}),
        (symptoms.oscillating, {"mean": 7.0 + np.arange(40) % 2, "diversity": np.full(40, 0.6)}),
        (symptoms.mostly_infeasible, {"feasible": np.full(40, 0.2)}),
    ],
)
def test_each_symptom_is_told_from_a_healthy_run(symptom, changes):
    falling = np.maximum(np.linspace(9, 4, 40), 5)
    healthy = {"evaluations": np.arange(40), "best": falling, "mean": falling, "diversity": np.zeros(40)}
    assert not symptom(History(**healthy, feasible=np.ones(40)))
    assert symptom(History(**({"feasible": np.ones(40)} | healthy | changes)))
