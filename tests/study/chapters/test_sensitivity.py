import pytest
from studies import compare, section_of

import locopt


def test_a_sweep_gives_each_problem_its_own_bound():
    problem = locopt.Depots(demand=[[0, 0], [1, 0], [10, 0], [12, 0], [30, 0]], count=1)
    study = compare(problem, "pso", runs=1, sweep={"problem.count": [1, 2, 3, 4, 5]})
    text, table, _ = section_of(study, "Sensitivity").items
    assert table.frame()["Best"].tolist() == pytest.approx([41, 21, 3, 1, 0], abs=1e-6)
    assert table.frame()["Proved bound"].tolist() == pytest.approx([41, 21, 3, 1, 0], abs=0.05)
    assert "bends most at 3" in text.text.en
    assert study.best.objective == pytest.approx(41)
