import numpy as np
import pytest

from locopt.geo.tsplib_rules import RULES


@pytest.mark.parametrize(
    ("rule", "expected"),
    [
        ("EUC_2D", 7),
        ("CEIL_2D", 7),
        ("FLOOR_2D", 6),
        ("EXACT_2D", 6.5),
        ("MAN_2D", 9),
        ("MAX_2D", 6),
        ("ATT", 3),
    ],
)
def test_each_rule_rounds_in_its_own_way(rule, expected):
    assert RULES[rule](np.array([0, 0]), np.array([2.5, 6])) == expected


def test_geo_reads_degrees_and_minutes():
    half_a_degree = 55.66  # km, which the rule rounds up
    assert RULES["GEO"](np.array([0.0, 0.0]), np.array([0.30, 0.0])) == np.ceil(half_a_degree)
