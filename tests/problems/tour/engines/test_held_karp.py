import pytest
from helpers import scattered

import locopt
from locopt.problems.tour.engines.held_karp import held_karp_bound


def solve(solver="pso", budget=None, **keys):
    return locopt.solve(locopt.Tour(**keys), solver, budget, seed=1)


@pytest.mark.parametrize("keys", [{}, {"closed": False}, {"start": "p3", "end": "p9"}])
def test_the_bound_is_just_below_the_optimum(keys):
    result = solve(stops=scattered(40), **keys)
    circuit = result.problem.model.instance.circuit
    bound = held_karp_bound(circuit, lambda: True, thorough=False) + circuit.offset
    assert result.status == "optimal"
    assert 0.97 * result.objective < bound <= result.objective * (1 + 1e-9)
