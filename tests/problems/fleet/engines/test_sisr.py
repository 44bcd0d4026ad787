import numpy as np
import pytest
from fleets import random_case

import locopt
from locopt.core.run import Run
from locopt.problems.fleet.engines.sisr import insertion
from locopt.problems.fleet.engines.sisr.objective import ROUTE_LIMITS
from locopt.problems.fleet.engines.sisr.routes import update
from locopt.problems.fleet.engines.sisr.search import RuinAndRecreate
from locopt.problems.fleet.evaluator import FleetPlan, Route


def annealed(seed):
    """A model, and its search after some hot steps from a random start."""
    model = locopt.Fleet(**random_case(seed, size=9)).model
    run = Run(model.encoding, locopt.Budget(), seed)
    search = RuinAndRecreate(model.instance, run)
    search.load(model.encoding.split(run.space.sample(1, run.rng)[0]), len(search.routes.summary))
    search.anneal(temperature=30.0, done=0, count=150)
    return model, search


def stops_of(routes, row):
    return routes.stops[row, : routes.summary["size"][row]]


@pytest.mark.parametrize("seed", range(40))
def test_what_the_search_keeps_up_to_date_is_what_the_evaluator_finds(seed):
    model, search = annealed(seed)
    routes = search.routes
    driven = np.flatnonzero(routes.summary["size"])
    plan = FleetPlan.of(Route(routes.summary.vehicle[row], stops_of(routes, row)) for row in driven)
    evaluation = model.evaluator(plan)
    table = evaluation.tables["routes"]
    assert routes.summary.distance[driven] == pytest.approx(table["distance"])
    assert routes.summary.load[driven] == pytest.approx(table["load"])
    assert routes.summary.lateness_cost.sum() == pytest.approx(evaluation.terms.get("lateness", 0))
    assert evaluation.feasible == (not search.penalties.current.any())

    best = model.evaluator(search.best.plan())
    assert best.feasible == (search.best.score[0] == 0)
    if best.feasible:
        assert search.best.score == pytest.approx(best.score)


@pytest.mark.parametrize("seed", range(40))
def test_the_penalty_of_an_insertion_is_that_of_the_whole_new_route(seed):
    _, search = annealed(seed)
    data = search.data
    routes = search.routes
    weight = np.random.default_rng(seed).uniform(1, 2, ROUTE_LIMITS)

    def put(row, stops):
        routes.stops[row, : len(stops)] = stops
        update(data, routes, row, len(stops), routes.summary.vehicle[row], 0)
        return insertion.present_penalty(routes, weight, row)

    for row in np.flatnonzero(routes.summary["size"] > 1):
        stop, *others = stops_of(routes, row).tolist()
        for position in range(len(others) + 1):
            whole = put(row, np.insert(others, position, stop))
            put(row, others)
            assert insertion.penalty_at(data, routes, weight, row, position, stop, np.inf) == pytest.approx(
                whole
            )
            assert insertion.least_penalty(data, routes, weight, row, stop) <= whole + 1e-9
