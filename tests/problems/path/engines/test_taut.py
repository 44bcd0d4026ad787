import numpy as np
import pytest
from path_scenes import CONTEST, solve


def turning_radii(points):
    """Of the circle through each vertex and its neighbours' nearer equal distance."""
    steps = np.diff(points, axis=0)
    turn = np.abs(np.diff(np.unwrap(np.arctan2(steps[:, 1], steps[:, 0]))))
    lengths = np.hypot(*steps.T)
    return turn, np.minimum(lengths[:-1], lengths[1:]) / np.maximum(np.tan(turn / 2), 1e-12)


@pytest.mark.parametrize("radius", [10, 25])
def test_turns_are_arcs_and_via_points_are_passed(radius):
    vias = [(300, 300), (100, 700), (700, 640)]
    result = solve(**CONTEST, start=(0, 0), via=vias, goal=(0, 0), clearance=10, turn_radius=radius)
    points = np.array(result.solution.points)
    turn, radii = turning_radii(points)
    assert turn.max() < np.radians(1)
    assert radii[turn > 1e-6].min() >= radius * (1 - 1e-4)
    assert (order := [result.solution.points.index(list(via)) for via in vias]) == sorted(order)
    assert result.gap < 0.03
