"""MATLAB's arrays, structs and cell arrays as tables and grids."""

from pathlib import Path

import numpy as np
import pytest
from helpers import write
from scipy import sparse
from scipy.io import savemat

from locopt import InputError
from locopt.readers.grids import read_grid
from locopt.readers.places import PlaceSource

COLUMNS = {"x": [0, 3, 6], "y": [0, 4, 8], "weight": [1, 2, 3]}
XY = [[0, 0], [3, 4], [6, 8]]


def places(variables, **keys):
    savemat("t.mat", variables, do_compression=True)
    return PlaceSource(file="t.mat", **keys).read("demand", ["weight"])


@pytest.mark.parametrize(
    "variables",
    [
        COLUMNS | {"n": 3, "title": "towns"},
        {name: np.c_[values] for name, values in COLUMNS.items()},
        {"towns": COLUMNS | {"name": np.array(["a", "bb", "c"], object)}},
        {"towns": np.rec.fromarrays(list(COLUMNS.values()), names=list(COLUMNS))},
        {"towns": np.array([list(COLUMNS), *zip(*COLUMNS.values(), strict=True)], object)},
    ],
)
def test_forms_of_a_table(variables):
    read = places(variables)
    assert read.xy.tolist() == XY
    assert read.get("weight").tolist() == [1, 2, 3]


def test_several_arrays_are_asked_about():
    variables = {"xy": XY, "weight": [1, 2, 3]}
    with pytest.raises(InputError, match=r'sheet = "xy".*sheet = "\*"'):
        places(variables)
    assert places(variables, sheet="xy").xy.tolist() == XY
    assert places(variables, sheet="*", x="xy1", y="xy2").get("weight").tolist() == [1, 2, 3]


@pytest.mark.parametrize("form", [np.array, sparse.csc_array, lambda rows: np.array(rows, bool)])
def test_a_matrix(form):
    savemat("t.mat", {"G": form([[0, 1], [1, 1]])})
    assert read_grid(Path("t.mat")).rows == [[0, 1], [1, 1]]


@pytest.mark.parametrize(("version", "cause"), [(b"7.3", "-v7"), (b"5.0", "damaged")])
def test_files_that_cannot_be_read(version, cause):
    with pytest.raises(InputError, match=cause):
        read_grid(write(Path("t.mat"), b"MATLAB " + version + bytes(300)))
