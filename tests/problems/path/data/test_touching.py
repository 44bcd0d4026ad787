import pytest
from path_scenes import BLOCK, CHEQUER, WALL, broken

TEETH = [{"box": [1, 0, 2, 1]}, {"box": [3, -1, 4, 0]}, {"box": [5, 0, 6, 1]}]


@pytest.mark.parametrize(
    ("points", "keys"),
    [
        ([(3, 5), (3, 7), (6, 7), (8, 5)], {"obstacles": [BLOCK]}),
        ([(0, 7), (9, 7)], {"obstacles": [BLOCK]}),
        ([(0, 0), (7, 0)], {"obstacles": TEETH}),
        ([(0, 0), (5, 100), (10, 0)], {"obstacles": [WALL]}),
        ([(2, 4), (5, 0), (2, -4)], {"obstacles": [WALL], "via": [(5, 0)]}),
        ([(0, 8), (9, 8)], {"obstacles": [BLOCK], "clearance": 1}),
        ([(0, 4, 0), (3, 4, 2), (6, 4, 2), (9, 4, 0)], {"obstacles": [BLOCK | {"height": 2}]}),
    ],
)
def test_a_path_may_touch(points, keys):
    assert broken(points, **keys) == []


@pytest.mark.parametrize(
    ("points", "keys"),
    [
        ([(0, 2), (2, 0)], {"obstacles": CHEQUER}),
        ([(0, 2), (1, 1), (2, 0)], {"obstacles": CHEQUER}),
        ([(0, 0), (5, 0), (10, 0)], {"obstacles": [WALL], "via": [(5, 0)]}),
        ([(0, 0), (5, 0), (5, 9), (10, 0)], {"obstacles": [WALL]}),
        ([(0, 0), (3, 2), (6, 7), (9, 9)], {"obstacles": [BLOCK]}),
        ([(0, 7), (9, 7)], {"obstacles": [BLOCK], "bounds": [0, 0, 9, 7]}),
        ([(0, 6.99999), (9, 6.99999)], {"obstacles": [BLOCK]}),
        ([(0, 7.99999), (9, 7.99999)], {"obstacles": [BLOCK], "clearance": 1}),
        ([(0, 4, 0), (3, 4, 1.999), (6, 4, 2), (9, 4, 0)], {"obstacles": [BLOCK | {"height": 2}]}),
    ],
)
def test_touching_leads_through_nothing(points, keys):
    assert {constraint for constraint, _ in broken(points, **keys)} == {"obstacles"}
