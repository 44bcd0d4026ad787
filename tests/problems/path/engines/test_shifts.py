import numpy as np
import pytest
import shapely
from path_scenes import raster, solve
from scipy.interpolate import RegularGridInterpolator

import locopt
from locopt.core.scores import VIOLATION
from locopt.problems.path.engines.shifts import Limits, State, descend
from locopt.problems.path.evaluator import Path


def flown(result):
    points = np.array(result.solution.points)
    return np.linspace(points[:-1], points[1:], 500).reshape(-1, 3)


def test_a_flight_touches_a_ridge(tmp_path):
    ridge = raster(
        tmp_path / "r.asc", np.tile(np.maximum(0, 50 - np.abs(np.arange(0, 201, 10) - 100)), (11, 1))
    )
    result = solve(
        budget={"evaluations": 30_000}, terrain=ridge, min_height=10, start=(0, 50), goal=(200, 50)
    )
    assert 1 - 1e-9 <= result.objective / (2 * np.hypot(100, 50)) < 1.002


@pytest.mark.parametrize("seed", range(3))
def test_a_flight_keeps_every_limit(seed, tmp_path):
    heights = np.random.default_rng(seed).integers(0, 30, (21, 21))
    heights[[0, -1], [0, -1]], heights[8:13, 6:15] = 29, -1
    zones = [{"box": [20, 20, 50, 50], "height": 500}, {"circle": (160, 160), "radius": 20}]
    limits = {
        "min_height": 5,
        "ceiling": 60,
        "max_climb": 15,
        "clearance": 2,
        "start": (0, 0, 40),
        "goal": (200, 200, 40),
    }
    result = solve(
        budget={"evaluations": 10_000}, terrain=raster(tmp_path / "r.asc", heights), obstacles=zones, **limits
    )
    path, steps = flown(result), np.diff(result.solution.points, axis=0)
    ground = RegularGridInterpolator([np.arange(0, 201, 10)] * 2, np.where(heights < 0, np.nan, heights))
    assert (path[:, 2] - ground(path[:, 1::-1].clip(0, 200)) >= 5 - 1e-6).all()
    assert path[:, 2].max() <= 60
    assert (np.abs(steps[:, 2]) <= np.tan(np.radians(15)) * np.hypot(*steps.T[:2]) + 1e-9).all()
    assert shapely.LineString(result.solution.points).distance(shapely.box(20, 20, 50, 50)) >= 2 - 1e-9
    assert np.hypot(*(path[:, :2] - 160).T).min() >= 22 - 1e-9


def test_a_low_zone_is_flown_over_and_a_threat_is_weighed():
    keys = {
        "start": (0, 0, 0),
        "goal": (100, 0, 0),
        "bounds": [0, -60, 100, 60],
        "budget": {"evaluations": 30_000},
    }
    over = solve(obstacles=[{"box": [40, -50, 60, 50], "height": 9}], **keys)
    assert 1 - 1e-9 <= over.objective / (20 + 2 * 41) < 1.003
    mild, grave = (
        solve(threats=[{"circle": (50, 0), "radius": 30}], threat_weight=w, **keys) for w in (1e-3, 50)
    )
    assert mild.solution.exposure == pytest.approx(40, rel=0.01)
    assert grave.solution.exposure < 0.05
    assert grave.objective == pytest.approx(80 + 60 * np.arcsin(0.6), rel=0.01)


@pytest.mark.parametrize("seed", range(3))
def test_the_sums_that_the_descent_keeps_equal_a_full_evaluation(seed, tmp_path):
    rng = np.random.default_rng(seed)
    model = locopt.WaypointPath(
        terrain=raster(tmp_path / "r.asc", rng.integers(0, 30, (11, 11))),
        obstacles=[{"box": [40, 40, 60, 60], "height": 33}],
        threats=[{"circle": (30, 60), "radius": 30}],
        start=(0, 0, 31),
        goal=(100, 100, 31),
        max_climb=30,
        waypoints=6,
    ).model
    instance, encoding = model.instance, model.encoding
    state = State.of(instance, encoding.polyline(encoding.space.sample(1, rng)[0]))
    limits = Limits(is_waypoint=encoding.is_waypoint, low=instance.low, high=instance.high)
    for trials in (0, 20, 200, 5000):
        descend(instance.obstacles, instance.airspace, limits, state, trials, rng)
        evaluation = model.evaluator(Path.through(state.line))
        violation = state.segments["violation"].sum() / instance.scene.scale
        assert state.segments["cost"].sum() == pytest.approx(evaluation.terms["cost"])
        assert violation == pytest.approx(evaluation.score[VIOLATION], abs=1e-9)
    assert evaluation.feasible
