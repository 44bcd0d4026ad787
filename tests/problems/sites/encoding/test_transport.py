import numpy as np
import pytest
from scipy.optimize import linprog

from locopt.problems.sites.encoding.transport import augment

SITE_COUNT = 4
PLACE_COUNT = 15


@pytest.mark.parametrize("seed", range(10))
def test_the_flow_is_as_cheap_as_a_linear_programs(seed):
    rng = np.random.default_rng(seed)
    unit_cost = rng.uniform(0, 9, (SITE_COUNT, PLACE_COUNT))
    load = rng.uniform(1, 5, PLACE_COUNT)
    capacity = 1.05 * load.sum() * rng.dirichlet(np.ones(SITE_COUNT))
    flow = np.zeros_like(unit_cost)
    flow[unit_cost.argmin(axis=0), np.arange(PLACE_COUNT)] = load

    assert augment(unit_cost, flow, capacity, 1000)

    by_site = np.kron(np.eye(SITE_COUNT), np.ones(PLACE_COUNT))
    by_place = np.kron(np.ones(SITE_COUNT), np.eye(PLACE_COUNT))
    best = linprog(unit_cost.ravel(), A_ub=by_site, b_ub=capacity, A_eq=by_place, b_eq=load)
    assert (flow * unit_cost).sum() == pytest.approx(best.fun)
    assert flow.sum(axis=0) == pytest.approx(load)
    assert (flow.sum(axis=1) <= capacity + 1e-9).all()
