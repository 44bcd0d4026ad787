from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from helpers import write
from pasting import advised

import locopt
from locopt import InputError
from locopt.readers.distance import Distance

CLEAN = ",A,B,C\nA,0,1.5,2\nB,1.5,0,3\nC,2,3,0\n"
BARE = "0,1.5,2\n1.5,0,3\n2,3,0\n"
VALUES = [[0, 1.5, 2], [1.5, 0, 3], [2, 3, 0]]
FORMS = {
    "corner": "km" + CLEAN,
    "no corner": CLEAN[1:],
    "title and note": "Distances between towns\n\n" + CLEAN + "\n注：单位为公里\n",
    "semicolons": CLEAN.replace(",", ";").replace(".", ","),
    "upper triangle": ",A,B,C\nA,,1.5,2\nB,,,3\nC,,,\n",
    "lower triangle": ",A,B,C\nA,0\nB,1.5,0\nC,2,3,0\n",
    "totals": ",A,B,C,Total\nA,0,1.5,2,3.5\nB,1.5,0,3,4.5\nC,2,3,0,5\nTotal,3.5,4.5,5,13\n",
    "lower triangle with no diagonal": ",A,B\nB,1.5\nC,2,3\n",
    "upper triangle with no diagonal": ",B,C\nA,1.5,2\nB,,3\n",
    "labels on the right": "A,B,C,\n0,1.5,2,A\n1.5,0,3,B\n2,3,0,C\n",
    "serial numbers": "No.,town,A,B,C\n1,A,0,1.5,2\n2,B,1.5,0,3\n3,C,2,3,0\n",
    "from and to": ",,To,,\n,,A,B,C\nFrom,A,0,1.5,2\n,B,1.5,0,3\n,C,2,3,0\n",
    "top labels": "A,B,C\n" + BARE,
    "side labels": "A,0,1.5,2\nB,1.5,0,3\nC,2,3,0\n",
    "pairs once": "from,to,km\nA,B,1.5\nA,C,2\nB,C,3\n",
    "pairs both ways": "起点,终点,距离\nA,B,1.5\nA,C,2\nB,A,1.5\nB,C,3\nC,A,2\nC,B,3\n",
    "pairs with no header": "A,B,1.5\nA,C,2\nB,C,3\n",
    "pairs under any header": "InputID,TargetID,Distance\nA,A,0\nA,B,1.5\nA,C,2\nB,C,3\n",
} | {
    f"diagonal of {mark}": CLEAN.replace(",0", f",{mark}")
    for mark in ("-", "9999", "1e9", "inf", "x", "NA", "-1")
}
NUMBERED_FORMS = {
    "bare": BARE,
    "spaces": BARE.replace(",", "   "),
    "from R": '"","V1","V2","V3"\n"1",0,1.5,2\n"2",1.5,0,3\n"3",2,3,0\n',
    "count and title": "Distances\n3\n" + BARE,
    "empty diagonal": ",1.5,2\n1.5,,3\n2,3,\n",
    "large diagonal": BARE.replace("0", "99999"),
    "lower triangle": "0\n1.5,0\n2,3,0\n",
    "upper triangle": "0,1.5,2\n,0,3\n,,0\n",
    "top labels": "1,2,3\n" + BARE,
    "side labels": "1,0,1.5,2\n2,1.5,0,3\n3,2,3,0\n",
    "no corner": "1,2,3\n1,0,1.5,2\n2,1.5,0,3\n3,2,3,0\n",
    "labels and an empty diagonal": ",1,2,3\n1,,1.5,2\n2,1.5,,3\n3,2,3,\n",
    "pairs": "i,j,d\n1,2,1.5\n1,3,2\n2,3,3\n",
}


def keys_for(data, **keys):
    return {"kind": "matrix", "file": write(Path("m.csv"), data) if isinstance(data, str) else data} | keys


def read(data, **keys):
    lookup = Distance.parse(keys_for(data, **keys)).measure(None, "stops")[0]
    return list(lookup.rows.ids), list(lookup.columns.ids), lookup.values.tolist()


@pytest.mark.parametrize("form", FORMS)
def test_each_saved_form_reads_as_the_clean_file(form):
    assert read(FORMS[form]) == (list("ABC"), list("ABC"), VALUES)


@pytest.mark.parametrize("form", NUMBERED_FORMS)
def test_each_form_with_numbers_or_no_labels(form):
    assert read(NUMBERED_FORMS[form]) == (list("123"), list("123"), VALUES)


@pytest.mark.parametrize("form", ["corner", "top labels", "pairs once"])
def test_a_file_read_by_pandas_with_no_index(form):
    assert read(pd.read_csv(write(Path("m.csv"), FORMS[form]))) == (list("ABC"), list("ABC"), VALUES)


@pytest.mark.parametrize(
    ("text", "rows", "columns"),
    [
        ("1,5\n2,1\n7,4\n", "123", "12"),
        ("S,T\n1,5\n2,1\n7,4\n", "123", "ST"),
        ("a,1,5\nb,2,1\nc,7,4\n", "abc", "12"),
        ("customer,site,cost\na,S,1\nb,S,2\nc,S,7\na,T,5\nb,T,1\nc,T,4\n", "abc", "ST"),
        ("1,8,1\n2,8,2\n3,8,7\n1,9,5\n2,9,1\n3,9,4\n", "123", "89"),
        ("i,j,d\n1,1,1\n2,1,2\n3,1,7\n1,2,5\n2,2,1\n3,2,4\n", "123", "12"),
    ],
)
def test_places_by_sites(text, rows, columns):
    assert read(text) == (list(rows), list(columns), [[1, 5], [2, 1], [7, 4]])


@pytest.mark.parametrize("seed", range(40))
def test_a_bare_matrix_is_read_as_it_is_or_asked_about(seed):
    rng = np.random.default_rng(seed)
    values = rng.integers(1, 9, rng.integers(2, 6, 2))
    if values.shape[0] == values.shape[1]:
        np.fill_diagonal(values, 0)
    text = pd.DataFrame(values).to_csv(index=False, header=False)
    try:
        found = read(text)
    except InputError as refusal:
        assert '"none"' in str(refusal)
        found = read(text, labels="none")
    assert found[2] == values.tolist()


def test_a_long_list_of_pairs_in_any_order():
    values = np.random.default_rng(0).integers(1, 99, (20, 20)) * (1 - np.eye(20))
    pairs = (
        pd.DataFrame(values).stack().rename_axis(["from", "to"]).rename("km").sample(frac=1, random_state=0)
    )
    rows, columns, found = read(pairs.to_csv())
    assert found == values[np.ix_(np.array(rows, int), np.array(columns, int))].tolist()


def test_empty_and_inf_are_no_link():
    values = read(",1,2,3\n1,0,,2\n2,inf,0,3\n3,2,3,0\n")[2]
    assert np.isinf(values).nonzero()[0].tolist() == [0, 1]


def test_a_diagonal_of_real_distances_is_kept():
    assert np.diagonal(read(CLEAN.replace(",0", ",0.5"))[2]).tolist() == [0.5] * 3
    assert read(",1,2\n1,,5\n2,2,1\n3,7,4\n")[2][0] == [np.inf, 5]


INF = np.inf
GAPS = ",A,B,C\nA,0,1,\nB,,0,2\nC,,,0\n"


@pytest.mark.parametrize(
    ("text", "key", "choice", "last_row"),
    [
        ("0,1,2,3\n1,0,4,5\n2,4,0,6\n3,5,6,0\n", "labels", 0, [5, 6, 0]),
        (",A,B\nA,5,1\nB,1,7\n", "diagonal", 0, [1, 0]),
        (",A,B\nA,5,1\nB,1,7\n", "diagonal", 1, [1, 7]),
        (GAPS, "symmetric", 0, [INF, 2, 0]),
        (GAPS, "symmetric", 1, [INF, INF, 0]),
        ("from,to,km\nA,B,1\nB,C,2\n", "symmetric", 0, [INF, 2, 0]),
        ("from,to,km\nA,B,1\nB,C,2\n", "symmetric", 1, [INF, INF, 0]),
    ],
)
def test_a_doubt_is_asked_about_and_the_advice_works(text, key, choice, last_row):
    with pytest.raises(InputError) as refusal:
        read(text)
    assert read(text, **advised(refusal, key, choice))[2][-1] == last_row


def test_pairs_with_two_measures_are_given_as_edges():
    text = "from,to,distance (km),distance (mi)\nA,B,5,4\nB,A,6,4\n"
    with pytest.raises(InputError, match="edges = ") as refusal:
        read(text)
    edges = {"file": Path("m.csv")} | advised(refusal, "length")
    assert locopt.solve(locopt.Tour(distance={"kind": "matrix", "edges": edges})).objective == 11


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (CLEAN.replace("3,0", "far,0"), "row 4 .C., column 'B': 'far'"),
        (CLEAN.replace("3,0", "-3,0"), "negative"),
        (CLEAN.replace("3,0", "#N/A,0"), "row 4 .C., column 'B'"),
        (CLEAN.replace("C,2", "B,2"), "B stands twice"),
        (CLEAN.replace("B,1.5,0,3", "B,1,5,0,3"), "row 3 .B.: it has 4 distances"),
        ("0,1,9\n1,0,3,9\n9,3,0,4\n2,9,4,0\n", "row 1 .*it has 3 distances"),
        ("#REF!" + BARE[1:], "labels or distances"),
        ("from,to,km\nAston,S,1\nASTON,T,2\n", "may be one place"),
        ("产地,B1,B2,产量\nA1,1,5,7\nA2,2,1,4\n销量,3,6,\n", "more than distances: 销量, 产量"),
        (",level_0,level_1,0\n0,A,B,1\n1,B,A,2\n", "looks like a list of pairs"),
        ("5\n7,3\n2,9,4\n", "needs its diagonal"),
        ("from,to,km\nA,B,1\nB,A,1\nA,B,2\n", "row 4: A to B is 2 here, but 1"),
    ],
)
def test_a_mistake_is_named(content, words):
    with pytest.raises(InputError, match=words):
        read(content)


def test_a_bare_matrix_follows_the_order_of_the_tables():
    demand = pd.DataFrame({"id": list("cab"), "weight": [1, 1, 9]})
    result = locopt.solve(locopt.Sites(demand=demand, distance=keys_for(BARE), count=1))
    assert (result.objective, result.solution.open) == (5, ["b"])

    wide, sites = keys_for("9,5,1,8\n9,5,2,8\n9,5,3,8\n"), pd.DataFrame({"id": list("PQRS")})
    result = locopt.solve(locopt.Sites(demand=demand, candidates=sites, distance=wide, count=1))
    assert (result.objective, result.solution.open) == (30, ["R"])


def test_one_file_may_hold_the_places_and_their_matrix():
    distance = keys_for("id,a,b,demand\na,0,7,1\nb,7,0,2\n")
    assert locopt.solve(locopt.Sites(demand=distance["file"], distance=distance, count=1)).objective == 7


def test_every_column_of_a_wide_matrix_is_a_site():
    assert locopt.solve(locopt.Sites(distance=keys_for("9,5,1\n7,9,2\n"), count=1)).objective == 3


@pytest.mark.parametrize(("ids", "words"), [([2, 3, 1], "Sort that table"), ([1, 2], "cannot be matched")])
def test_a_bare_matrix_that_fits_its_table_in_two_ways_is_refused(ids, words):
    with pytest.raises(InputError, match=words):
        locopt.solve(locopt.Tour(stops=pd.DataFrame({"id": ids}), distance=keys_for(BARE)))


def test_labels_in_another_case_and_a_column_of_remarks():
    distance = keys_for(",a,b,Remarks\nA,0,2,checked\nB,3,0,new road\n")
    assert locopt.solve(locopt.Tour(distance=distance)).objective == 5


def test_zeros_that_are_no_distances():
    def tour(rows, **keys):
        return locopt.solve(locopt.Tour(distance=keys_for(rows, **keys))).objective

    assert tour([[0, 1, 5], [0, 0, 2], [0, 0, 0]]) == 8
    ring = [[0, 1, 0, 4], [1, 0, 2, 0], [0, 2, 0, 3], [4, 0, 3, 0]]
    assert (tour(ring, zeros="missing"), tour(ring, zeros="free")) == (10, 4)
    with pytest.raises(locopt.InputError, match="10 distances between different places are 0"):
        tour([[0, 1, 0, 0, 5], [1, 0, 2, 0, 0], [0, 2, 0, 3, 0], [0, 0, 3, 0, 4], [5, 0, 0, 4, 0]])
