import pytest
from helpers import scattered, write

import locopt
from locopt.readers import tsplib


def solve(solver="pso", budget=None, **keys):
    return locopt.solve(locopt.Tour(**keys), solver, budget, seed=1)


@pytest.mark.parametrize(
    ("layout", "numbers"),
    [
        ("FULL_MATRIX", "9 1 2 1 9 3 2 3 9"), ("UPPER_ROW", "1 2 3"), ("LOWER_ROW", "1 2 3"),
        ("UPPER_COL", "1 2 3"), ("UPPER_DIAG_ROW", "0 1 2 0 3 0"), ("LOWER_DIAG_ROW", "0 1 0 2 3 0"),
        ("LOWER_DIAG_COL", "0 1 2 0 3 0"),
    ],
)  # fmt: skip
def test_matrix_layouts(layout, numbers):
    text = (
        "DIMENSION : 3\nEDGE_WEIGHT_TYPE: EXPLICIT\nEDGE_WEIGHT_FORMAT: "
        f"{layout}\nEDGE_WEIGHT_SECTION\n{numbers}"
    )
    assert tsplib.parse(text, "a").matrix().tolist() == [[0, 1, 2], [1, 0, 3], [2, 3, 0]]


def test_mistakes_are_named(tmp_path):
    cut = write(
        tmp_path / "cut.tsp", "DIMENSION: 3\nEDGE_WEIGHT_TYPE: EUC_2D\nNODE_COORD_SECTION\n1 0 0\n2 1"
    )
    ragged = write(tmp_path / "m.csv", ",A,B,C\nA,0,1,2\nB,1,0\nC,2,3,0\n")
    for keys, words in [
        ({"stops": cut}, "cut.tsp.*cut short"),
        ({"distance": {"kind": "matrix", "file": ragged}}, "m.csv, row 3 .B.: it has 2 distances"),
        ({"stops": scattered(4), "start": "p7"}, "start: 'p7' is not an id"),
        ({"stops": scattered(4), "start": "p1", "end": "p2", "closed": True}, "contradicts"),
        ({"stops": {"file": scattered(4), "weight": 2}}, "weight has no meaning"),
    ]:
        with pytest.raises(locopt.InputError, match=words):
            solve(**keys)
