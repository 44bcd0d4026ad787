import numpy as np
import pytest

import locopt


def solve(solver="pso", budget=None, **keys):
    return locopt.solve(locopt.Tour(**keys), solver, budget, seed=1)


@pytest.mark.parametrize(
    ("stops", "length"),
    [
        ([(0, 0)], 0),
        ([(0, 0), (3, 4)], 10),
        ([(0, 0), (3, 0), (3, 4)], 12),
        ([(1, 1)] * 9, 0),
        ([(i % 5, 0) for i in range(400)], 8),
    ],
)
def test_few_and_repeated_stops(stops, length):
    assert solve(budget={"evaluations": 3000}, stops=stops).objective == pytest.approx(length)


@pytest.mark.parametrize("radius", [1e-6, 1e9])
def test_the_unit_does_not_matter(radius):
    angle = np.random.default_rng(0).permutation(40) * np.pi / 20
    result = solve(stops=radius * np.c_[np.cos(angle), np.sin(angle)])
    assert (result.status, result.objective) == ("optimal", pytest.approx(radius * 80 * np.sin(np.pi / 40)))
