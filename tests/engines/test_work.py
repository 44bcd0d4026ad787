import pytest
from swarms import SPHERE

import locopt
from locopt.core.run import Run
from locopt.engines.work import WorkMeter


@pytest.fixture
def meter():
    run = Run(SPHERE.model.encoding, locopt.Budget(evaluations=11), seed=0)
    return WorkMeter(run, per_evaluation=100, per_slice=300)


def endless(meter, limits):
    def search(limit):
        limits.append(limit)
        meter.counter[0] = limit

    return search


def test_a_search_runs_in_slices_until_the_budget_ends_and_is_charged(meter):
    limits = []
    with meter.charging():
        assert not meter.run_in_slices(endless(meter, limits))
    assert limits == [300, 600, 900, 1000]
    assert meter.run.evaluations == 10  # one is kept to score the answer


def test_a_search_can_be_given_less(meter):
    limits = []
    with meter.charging(overhead=1):
        meter.run_in_slices(endless(meter, limits), most=400)
    assert limits == [300, 400]
    assert meter.run.evaluations == 5


def test_a_search_that_is_done_is_not_called_again(meter):
    with meter.charging():
        assert meter.run_in_slices(lambda limit: True)
