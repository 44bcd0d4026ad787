import numpy as np
import pandas as pd
import pytest
from helpers import shared

import locopt
from locopt.core.scores import COST
from locopt.problems.tour.evaluator import Walk
from locopt.readers import tsplib


@pytest.mark.parametrize(
    ("name", "length"),
    [
        ("berlin52", 7542),
        ("att48", 10628),
        ("gr666", 294358),
        ("bayg29", 1610),
        ("gr120", 6942),
        ("brg180", 1950),
        ("tsp225", 3916),
    ],
)
def test_published_tours_score_their_published_lengths(name, length):
    model = locopt.Tour(stops=shared(f"tsplib/{name}.tsp")).model
    order = tsplib.read(shared(f"tsplib/{name}.opt.tour")).sections["TOUR"]
    plan = model.presenter.parse(order[order > 0], "guess")
    assert model.evaluator(plan).values[0] == model.encoding.score(plan.stops[None])[0, 1] == length


def test_the_tables_follow_the_walk():
    model = locopt.Tour(stops=[(0, 0), (3, 4), (0, 4), (3, 0)]).model
    evaluation = model.evaluator(Walk(stops=[0, 1, 3, 2]))
    assert evaluation.terms == {"total": 18}
    assert evaluation.tables["legs"]["distance"].tolist() == [5, 4, 5, 4]
    assert evaluation.tables["legs"]["departure"].tolist() == [0, 5, 9, 14]
    assert evaluation.tables["stops"]["arrival"].tolist() == [5, 9, 14]


def test_a_large_tour_on_the_globe_is_measured_in_true_geodesics():
    lon, lat = np.random.default_rng(0).uniform(0, 60, (2, 310))
    model = locopt.Tour(stops=pd.DataFrame({"lon": lon, "lat": lat}), distance="geodesic").model
    order = np.arange(310)
    stops = model.instance.stops
    true_length = model.instance.metric.matrix(stops, stops)[order, np.roll(order, -1)].sum()
    assert model.evaluator(Walk(stops=order)).values[0] == pytest.approx(true_length, rel=1e-12)
    assert 0.99 * true_length < model.encoding.score(order[None])[0, COST] < true_length
