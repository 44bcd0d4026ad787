from pathlib import Path

import geopandas as gpd
import numpy as np
import pandas as pd
import pytest
import shapely
from helpers import write
from pasting import advised
from scipy.sparse.csgraph import floyd_warshall

import locopt
from locopt.readers.distance import Distance
from locopt.readers.places import PlaceSource


def distances(places=None, **keys):
    read = None if places is None else PlaceSource(file=places).read("stops", on_roads=True)
    metric, _, located = Distance(kind="roads", **keys).measure(read, "stops")
    return pd.DataFrame(metric.matrix(located, located), located.ids, located.ids)


def edges(text):
    return write(Path("edges.csv"), text)


def layer(*lines, **columns):
    return gpd.GeoDataFrame(columns, geometry=[shapely.LineString(line) for line in lines])


@pytest.mark.parametrize("seed", range(10))
def test_repeated_one_way_and_zero_length_edges_agree_with_floyd_warshall(seed):
    rng = np.random.default_rng(seed)
    table = pd.DataFrame(rng.integers(0, (12, 12, 9, 2), (30, 4)), columns=["from", "to", "length", "oneway"])
    direct = np.full((12, 12), np.inf)
    for a, b, length, oneway in table.to_numpy():
        for tail, head in [(a, b), (b, a)][: 2 - oneway]:
            direct[tail, head] = min(direct[tail, head], length + 1e-7)  # SciPy reads a 0 as no edge
    found = distances(edges=table)
    nodes = found.index.astype(int)
    assert found.to_numpy() == pytest.approx(floyd_warshall(direct)[np.ix_(nodes, nodes)], abs=1e-5)


def test_lengths_come_from_nodes_and_minutes_from_speeds():
    nodes = pd.DataFrame({"id": list("abc"), "x": [0, 3, 3], "y": [0, 4, 10]})
    file = edges("起点,终点,限速\na,b,30\nb,c,60\n")
    assert distances(edges=file, nodes=nodes).a.c == 11
    assert distances(edges=file, nodes=nodes, speed="限速").a.c == 16
    assert distances(edges=file, nodes=nodes, speed=30, scale=2).a.c == 44


def test_places_join_a_line_where_it_is_nearest():
    places = pd.DataFrame({"id": list("pqrs"), "x": [20, 70, 70, 45], "y": [3, -4, -4, 0]})
    found = distances(places, file=layer([(0, 0), (100, 0)], oneway=["yes"]))
    assert found.loc["p"].tolist() == pytest.approx([0, 57, 57, 28])
    assert found.loc["q"].tolist() == [np.inf, 0, 0, np.inf]


def test_a_second_table_joins_the_same_edge():
    demand, sites = (pd.DataFrame({"x": x, "y": [1, 1]}) for x in ([40, 90], [43, 10]))
    roads = {"kind": "roads", "file": layer([(0, 0), (100, 0)])}
    result = locopt.solve(locopt.Sites(demand=demand, candidates=sites, distance=roads, count=1))
    assert result.objective == pytest.approx(5 + 49)
    assert result.solution.layers()["assignment"].length.sum() == pytest.approx(54)


def test_an_end_on_a_line_is_a_junction_and_a_crossing_is_a_bridge():
    places = pd.DataFrame({"id": list("abc"), "x": [0, 3, 7], "y": [0, 5, 5]})
    lines = layer([(0, 0), (10, 0)], [(3, 0), (3, 5)], [(7, -5), (7, 5)])
    assert distances(places, file=lines).a.tolist() == pytest.approx([0, 8, np.inf])
    assert distances(places, file=lines, crossings="junctions").a.tolist() == pytest.approx([0, 8, 12])


def test_a_projected_layer_lines_up_with_lon_and_lat():
    places = pd.DataFrame({"lon": [104.0, 104.1], "lat": [30.0, 30.0]})
    lines = layer([(104, 30), (104.05, 30.05), (104.1, 30)]).set_crs(4326)
    assert distances(places, file=lines.to_crs(32648)).iloc[0, 1] == pytest.approx(14.694, abs=2e-3)


def test_a_tour_follows_one_way_streets_on_the_map():
    nodes = pd.DataFrame({"id": [1, 2, 3, 4], "x": [0, 1, 1, 0], "y": [0, 0, 1, 1]})
    roads = {
        "kind": "roads",
        "edges": {"file": edges("from,to\n2,1\n3,2\n4,3\n1,4\n"), "oneway": True},
        "nodes": nodes,
    }
    result = locopt.solve(locopt.Tour(stops=pd.DataFrame({"node": [1, 2, 3]}), distance=roads, start=1))
    assert result.solution.order == ["1", "3", "2"]
    assert result.solution.layers()["route"].length.sum() == result.objective == 4


def test_a_network_in_pieces():
    roads = {"kind": "roads", "edges": edges("from,to,length\n1,2,5\n3,4,7\n")}
    assert locopt.solve(locopt.Sites(distance=roads, count=2)).objective == 12
    assert locopt.solve(locopt.Sites(distance=roads, count=1)).status == "infeasible"
    assert "3, 4" in str(locopt.solve(locopt.Sites(distance=roads, candidates=[1], count=1)).reason)
    assert locopt.solve(locopt.Tour(distance=roads)).status == "infeasible"


NODES = pd.DataFrame({"id": [1, 2], "x": [0, 10], "y": [0, 0]})


@pytest.mark.parametrize(
    ("text", "keys", "message"),
    [
        ("from,to\n1,2\n2,9\n", {"nodes": NODES}, r"edges.csv, row 3, column 'to': '9' is no node"),
        ("from,to,length\n1,2,-4\n", {}, "row 2.*is negative"),
        ("from,to,length\n1,,4\n", {}, "row 2.*empty"),
        ("from,to,length,oneway\n1,2,4,maybe\n", {}, "'maybe' should be yes, no"),
        ("from,to\n1,2\n", {}, "name the column of `length`"),
        ("p,q,length\n1,2,3\n", {}, "which of p, q, length"),
        ("from,to,length\n1,2,3\n", {"places": pd.DataFrame({"node": [7]})}, "7 is no node"),
        (
            "from,to\n1,2\n",
            {"nodes": NODES, "places": pd.DataFrame({"name": ["Far"], "x": [0], "y": [50]})},
            r"Far \(50\)",
        ),
    ],
)
def test_a_wrong_network_is_named(text, keys, message):
    with pytest.raises(locopt.InputError, match=message):
        distances(edges=edges(text), **keys)


@pytest.mark.parametrize("closed", ["inf", "99999"])
def test_a_closed_road_changes_nothing_else(closed):
    nodes, places = (
        pd.DataFrame({"id": list("abc"), "x": [0, 10, 20], "y": 0}),
        pd.DataFrame({"x": [0, 20], "y": 1}),
    )
    assert (
        distances(places, edges=edges(f"from,to,length\na,b,10\nb,c,10\na,c,{closed}\n"), nodes=nodes).iloc[
            0, 1
        ]
        == 22
    )


def test_a_column_of_nodes_beats_a_serial_number():
    places = pd.DataFrame({"编号": [1, 2], "所在路口": [3, 1]})
    assert distances(places, edges=edges("from,to,length\n1,2,1\n2,3,10\n")).iloc[0, 1] == 11


def test_a_street_drawn_once_for_each_direction_is_joined_in_both():
    lines = layer([(0, 0), (100, 0)], [(100, 0), (0, 0)], oneway=[True, True])
    assert distances(pd.DataFrame({"x": [20, 70], "y": 0}), file=lines).to_numpy().round(9).tolist() == [
        [0, 50],
        [50, 0],
    ]


@pytest.mark.parametrize("header", ["miles", "travel_time", "duration", "耗时", "用时(秒)"])
def test_a_column_of_lengths_beats_the_straight_line(header):
    assert distances(edges=edges(f"from,to,{header}\n1,2,14\n"), nodes=NODES).iloc[0, 1] == 14


def test_two_spellings_of_a_node_are_asked_about():
    file = edges("from,to,length\nDepot,Main St,1\nmain st,Shop,2\n")
    with pytest.raises(locopt.InputError, match="'Main St' and 'main st' may be one place"):
        distances(edges=file)
    nodes = pd.DataFrame({"id": ["Depot", "Main St", "main st", "Shop"]})
    assert distances(edges=file, nodes=nodes).Shop.Depot == np.inf


def test_a_far_place_is_joined_with_the_access_that_the_message_gives():
    keys = {
        "places": pd.DataFrame({"x": [0, 10], "y": [50, 0]}),
        "edges": edges("from,to\n1,2\n"),
        "nodes": NODES,
    }
    with pytest.raises(locopt.InputError) as refusal:
        distances(**keys)
    assert distances(**keys, **advised(refusal, "access")).iloc[0, 1] == 60
