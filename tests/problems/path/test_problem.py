import geopandas as gpd
import numpy as np
import pyproj
import pytest
import shapely
from path_scenes import BLOCK, solve


@pytest.mark.parametrize(
    ("keys", "length"),
    [
        ({"obstacles": [BLOCK], "start": (3, 5), "goal": (8, 5)}, 5 + 8**0.5),
        ({"obstacles": [BLOCK], "start": (1, 1), "via": [(9, 1)], "goal": (9, 9)}, 16),
        (
            {"obstacles": [{"circle": (0, 0), "radius": 1}], "start": (-2, 0), "goal": (2, 0)},
            2 * 3**0.5 + np.pi / 3,
        ),
        (
            {
                "obstacles": [{"circle": (0, 0), "radius": 0.5}],
                "clearance": 0.5,
                "start": (-1, 0),
                "goal": (1, 0),
            },
            np.pi,
        ),
        ({"obstacles": [{"box": [0, 0, 1, 1]}, {"box": [1, 1, 2, 2]}], "start": (0, 2), "goal": (2, 0)}, 4),
        (
            {
                "obstacles": [{"polygon": [(0, -1), (2, 1), (2, -1), (0, 1)]}],
                "start": (1, -2),
                "goal": (1, 2),
            },
            2 + 8**0.5,
        ),
        ({"obstacles": {"grid": [[0, 0, 0], [0, 1, 0], [0, 1, 0]]}, "start": (1, 0), "goal": (2, 0)}, 5),
        (
            {
                "obstacles": [{"box": [1, 1, 5, 9]}, {"box": [1, -9, 5, -1]}],
                "clearance": 1,
                "start": (-1, 0),
                "goal": (7, 0),
            },
            8,
        ),
        ({"start": (0, 0), "goal": (3, 4)}, 5),
    ],
)
def test_small_scenes_by_hand(keys, length):
    result = solve(**keys)
    assert (result.status, result.objective) == ("optimal", pytest.approx(length, rel=2e-6))
    assert [result.solution.points[0], result.solution.points[-1]] == [
        list(keys["start"]),
        list(keys["goal"]),
    ]


@pytest.mark.parametrize("seed", range(12))
def test_no_path_collides_in_a_random_scene(seed):
    rng = np.random.default_rng(seed)
    spots = rng.uniform(15, 85, (18, 1, 2)) + rng.uniform(-10, 10, (18, 5, 2))
    shapes = np.r_[
        shapely.polygons(spots[:10]), shapely.linestrings(spots[10:14]), shapely.points(spots[14:, 0])
    ]
    radii, clearance, turn = np.repeat([0, 0, 3], [10, 4, 4]), [0, 0.8][seed % 2], [0, 0, 2][seed % 3]
    layer = gpd.GeoDataFrame({"radius": radii}, geometry=shapes)
    keys = {
        "obstacles": layer,
        "start": (0, 0),
        "goal": (100, 100),
        "clearance": clearance,
        "turn_radius": turn,
    }
    best, plain = (
        solve(seed=seed, **keys),
        solve("textbook", {"iterations": 20, "bound": False}, seed, **keys),
    )
    solid = shapely.make_valid(shapes, method="structure")
    for result in (best, *[plain] * bool(plain.solution)):
        line = shapely.LineString(result.solution.points)
        assert (line.distance(solid) - radii).min() >= clearance - 1e-9
        assert not line.intersects(solid).any()
        assert result.objective == pytest.approx(line.length)
        assert result.objective >= best.bound
    assert best.gap < (0.01 if turn else 1e-6)


def test_textbook_says_not_found_when_it_fails():
    walls = [{"line": [(i, 0.1 * (i % 2)), (i, 9.9 + 0.1 * (i % 2))]} for i in range(1, 9)]
    result = solve(
        "textbook", {"iterations": 5}, obstacles=walls, bounds=[0, 0, 9, 10], start=(0, 5), goal=(9, 5)
    )
    assert (result.status, result.solution) == ("not-found", None)


def test_the_unit_does_not_change_the_search():
    def length(unit):
        keys = {
            "obstacles": [{"box": np.multiply(BLOCK["box"], unit).tolist()}],
            "start": (0, 4 * unit),
            "goal": (9 * unit, 5 * unit),
        }
        return (
            solve(
                "textbook", {"iterations": 40, "bound": False}, bounds=[0, 0, 9 * unit, 12 * unit], **keys
            ).objective
            / unit
        )

    assert length(1) == pytest.approx(length(1024))


def test_lon_lat_is_in_metres():
    geod, centre = pyproj.Geod(ellps="WGS84"), (116.3, 60.0)
    ends = [geod.fwd(*centre, bearing, 400)[:2] for bearing in (80, 260)]
    result = solve(
        obstacles=[{"circle": centre, "radius": 150}], clearance=50, start=ends[0], goal=ends[1], crs=4326
    )
    points = np.array(result.solution.points)
    assert result.objective == pytest.approx(200 * (2 * 3**0.5 + np.pi / 3), rel=2e-6)
    assert geod.inv(*points.T, *np.tile(centre, (len(points), 1)).T)[2].min() >= 200 - 1e-6
