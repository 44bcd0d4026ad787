import numpy as np
import pytest
import shapely

from locopt.geo.network import Network


def network_of(*lines):
    return Network.of_lines(shapely.linestrings(lines), geographic=False)[0]


def test_a_point_is_projected_within_its_edge():
    road = network_of([(0, 0), (10, 0)])
    edges = np.zeros(3, int)
    shares = road.project(edges, np.array([[-5, 1], [4, 3], [12, 0]]))
    assert road.interpolate(edges, shares).tolist() == [[0, 0], [4, 0], [10, 0]]


def test_cuts_in_any_order_share_the_length():
    road, nodes = network_of([(0, 0), (10, 0)]).with_nodes(np.array([[7, 0], [2, 0]]))
    assert road.cut(np.array([0, 0]), nodes).length == pytest.approx([2, 5, 3])


def test_a_line_that_ends_on_another_joins_it():
    roads = network_of([(0, 0), (10, 0)], [(4, 0), (4, 3)])
    assert len(set(roads.components("weak"))) == 2
    assert len(set(roads.with_touching_ends_joined().components("weak"))) == 1


def test_a_crossing_is_found():
    pairs, points = network_of([(0, 0), (10, 0)], [(4, -1), (4, 3)]).crossings()
    assert (pairs.tolist(), points.tolist()) == ([[0, 1]], [[4, 0]])
