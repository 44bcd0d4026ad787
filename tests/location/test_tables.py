from dataclasses import replace

import numpy as np
import pytest
from location_plans import ASSIGNMENT, DEMAND, tables

from locopt.geo.systems import WGS84, Frame, System
from locopt.location.tables import NO_SITE, demand_columns


def test_places_have_one_row_each_however_they_are_served():
    places = tables()["places"]
    assert places["site"].tolist() == [0, 1, NO_SITE]
    assert places["served"].tolist() == [1, 1, 0]
    assert places["distance"].tolist() == [2, 0.25 * 4 + 0.75 * 8, 100]


def test_sites_add_up_the_shares_that_they_serve():
    sites = tables()["sites"]
    assert sites["weight"].tolist() == [2 + 1, 3, 0]
    assert sites["load"].tolist() == [1 + 2, 6, 0]


@pytest.mark.parametrize(
    ("options", "covered"),
    [
        ({}, [1, 1, 0]),
        ({"radius": 4 * (1 - 1e-14)}, [1, 0.25, 0]),
        ({"radius": np.array([1, 8, 1000])}, [0, 1, 0]),
        ({"radius": 8, "coverable": np.array([True, False, True])}, [1, 0, 0]),
    ],
)
def test_a_share_is_covered_within_the_radius(options, covered):
    assert tables(**options)["places"]["covered"].tolist() == covered


def test_shares_that_miss_one_by_rounding_serve_the_whole_place():
    places = tables(ASSIGNMENT._replace(share=ASSIGNMENT.share - 1e-9))["places"]
    assert places["served"].tolist() == [1, 1, 0]
    assert places["distance"][0] < 2


def test_a_plan_may_serve_nobody():
    places = tables(ASSIGNMENT.select(np.zeros(3, bool)))["places"]
    assert places["distance"].tolist() == [100, 100, 100]


def test_coordinates_are_in_the_users_system_and_own_columns_are_kept():
    on_the_meridian = np.tile([3.0, 0.0], (3, 1))
    demand = replace(DEMAND, xy=on_the_meridian, system=WGS84, own={"value": np.array([7, 8, 9])})
    columns = demand_columns(demand, Frame(user=System("EPSG:32631"), working=WGS84))
    assert columns["x"] == pytest.approx(500_000)
    assert columns["value"].tolist() == [7, 8, 9]
