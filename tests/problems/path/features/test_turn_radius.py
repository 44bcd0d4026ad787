import numpy as np
import pytest
from path_scenes import broken, evaluated


def on_circle(radius, degrees):
    angles = np.radians(degrees)
    return (radius * np.column_stack((np.cos(angles), np.sin(angles)))).tolist()


@pytest.mark.parametrize("way", [1, -1])
@pytest.mark.parametrize(
    ("radius", "step", "is_feasible"),
    [(10, 1, True), (10, 0.1, True), (9.8, 1, False), (9.8, 0.1, False), (20, 5, False)],
)
def test_a_sampled_arc_must_be_wide_and_fine_enough(radius, step, is_feasible, way):
    points = on_circle(radius, way * np.arange(0, 180.01, step))
    assert evaluated(points, turn_radius=10, bounds=[-30, -30, 30, 30]).feasible == is_feasible


def test_a_corner_cannot_hide_among_repeated_points():
    points = [(0, 0), (5, 0), (5, 0), (5 + 1e-11, 1e-11), (5, 5)]
    assert [constraint for constraint, _ in broken(points, turn_radius=1)] == ["turn_radius"]
