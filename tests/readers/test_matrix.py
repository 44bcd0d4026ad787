from pathlib import Path

import numpy as np
import pytest
from helpers import write

import locopt
from locopt import InputError
from locopt.readers.matrix import read_matrix

CLEAN = ",A,B,C\nA,0,1.5,2\nB,1.5,0,3\nC,2,3,0\n"
FORMS = {
    "corner": "km" + CLEAN,
    "no corner": CLEAN[1:],
    "title and note": "Distances between towns\n\n" + CLEAN + "\n注：单位为公里\n",
    "semicolons": CLEAN.replace(",", ";").replace(".", ","),
    "dashes": CLEAN.replace(",0", ",-"),
    "upper triangle": ",A,B,C\nA,,1.5,2\nB,,,3\nC,,,\n",
    "lower triangle": ",A,B,C\nA,0\nB,1.5,0\nC,2,3,0\n",
    "totals": ",A,B,C,Total\nA,0,1.5,2,3.5\nB,1.5,0,3,4.5\nC,2,3,0,5\nTotal,3.5,4.5,5,13\n",
}


@pytest.mark.parametrize("form", FORMS)
def test_each_saved_form_reads_as_the_clean_file(form, tmp_path):
    rows, columns, values = read_matrix(write(tmp_path / "m.csv", FORMS[form]), None)
    assert list(rows.ids) == list(columns.ids) == ["A", "B", "C"]
    assert values.tolist() == [[0, 1.5, 2], [1.5, 0, 3], [2, 3, 0]]


def test_empty_and_inf_are_no_link(tmp_path):
    values = read_matrix(write(tmp_path / "m.csv", ",1,2,3\n1,0,,2\n2,inf,0,3\n3,2,3,0\n"), None)[2]
    assert np.isinf(values).nonzero()[0].tolist() == [0, 1]


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("0,1,2\n1,0,3\n2,3,0\n", "no labels"),
        (CLEAN.replace("3,0", "far,0"), "row 4 .C., column 'B': 'far'"),
        (CLEAN.replace("3,0", "-3,0"), "negative"),
        (CLEAN.replace("C,2", "B,2"), "B stands twice"),
        (CLEAN.replace("B,1.5,0,3", "B,1,5,0,3"), "row 3 .B.: it has 4 distances"),
    ],
)
def test_a_mistake_is_named(content, words, tmp_path):
    with pytest.raises(InputError, match=words):
        read_matrix(write(tmp_path / "m.csv", content), None)


def test_labels_in_another_case_and_a_column_of_remarks():
    file = write(Path("m.csv"), ",a,b,Remarks\nA,0,2,checked\nB,3,0,new road\n")
    assert locopt.solve(locopt.Tour(distance={"kind": "matrix", "file": file})).objective == 5


def test_zeros_that_are_no_distances():
    def tour(rows, **keys):
        return locopt.solve(locopt.Tour(distance={"kind": "matrix", "file": rows} | keys)).objective

    assert tour([[0, 1, 5], [0, 0, 2], [0, 0, 0]]) == 8
    ring = [[0, 1, 0, 4], [1, 0, 2, 0], [0, 2, 0, 3], [4, 0, 3, 0]]
    assert (tour(ring, zeros="missing"), tour(ring, zeros="free")) == (10, 4)
    with pytest.raises(locopt.InputError, match="10 distances between different places are 0"):
        tour([[0, 1, 0, 0, 5], [1, 0, 2, 0, 0], [0, 2, 0, 3, 0], [0, 0, 3, 0, 4], [5, 0, 0, 4, 0]])
