import pytest
from helpers import scattered

import locopt
from locopt.problems.sites.engines import formulation


def test_the_only_better_level_is_the_plans_own():
    result = locopt.solve(locopt.Sites(demand=[[0, 0], [5, 5], [2, 2]], count=2, objective="dispersion"))
    assert (result.status, result.objective) == ("optimal", pytest.approx(50**0.5))


def test_a_subset_of_the_places_bounds_the_longest_distance(monkeypatch):
    problem = locopt.Sites(demand=scattered(120), count=4, objective="worst")
    best = locopt.solve(problem)
    monkeypatch.setattr(formulation, "QUICK_COVER_PAIRS", 0)
    assert locopt.solve(problem, "sa", {"evaluations": 50}).bound == pytest.approx(best.objective)


def test_dispersion_has_a_bound_when_no_program_is_tried(monkeypatch):
    problem = locopt.Sites(demand=scattered(30), count=5, objective="dispersion")
    best = locopt.solve(problem)
    monkeypatch.setattr(formulation, "QUICK_WORK", 0)
    assert best.objective < locopt.solve(problem).bound <= 2 * best.objective
