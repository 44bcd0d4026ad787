import pytest
from studies import compare

import locopt


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"sweep": {"count": [1]}}, "should begin with problem."),
        ({"sweep": {"solver.particle": [5]}}, "Did you mean 'particles'"),
        ({"sweep": {"solver.particles": [1]}}, "With solver.particles = 1"),
        ({"sweep": {"solver.particles": 5}}, "needs a list"),
        ({"sweep": {"solver.kind": ["ga"]}}, "under `compare`"),
        ({"tune": {"problem.dimensions": [2]}}, "in `sweep`"),
        ({"solvers": ["ga", "ga"]}, "listed twice"),
        ({"runs": 10**6}, "over the limit"),
        ({"scheduler": "tcp://127.0.0.1:1"}, "no meaning with a scheduler"),
    ],
)
def test_a_wrong_study_is_refused_before_it_runs(keys, message):
    with pytest.raises(locopt.InputError, match=message):
        compare(**keys)
