from helpers import scattered
from studies import compare

import locopt


def test_solvers_share_one_budget_when_none_is_given():
    study = compare(locopt.Tour(stops=scattered(6)), ["pso", "ga", "sa"], runs=1, budget={})
    assert study.runs.evaluations.nunique() == 1


def test_a_table_is_a_grid_and_a_list_is_one_at_a_time():
    particles = {"solver.particles": [4, 8]}
    inertia = {"solver": {"inertia": [0.2, 0.3, 0.4]}}
    assert len(compare(runs=1, sweep=particles | inertia).runs) == 1 + 2 * 3
    assert len(compare(runs=1, sweep=[particles, inertia]).runs) == 1 + 2 + 3
