from itertools import pairwise

import geopandas as gpd
import numpy as np
import pyproj
import pytest
import shapely
from helpers import ROOT, write
from scipy.interpolate import RegularGridInterpolator
from scipy.sparse import csr_array
from scipy.sparse.csgraph import shortest_path

import locopt

BLOCK = {"box": [3, 2, 6, 7]}
CONTEST = {
    "obstacles": {"file": ROOT / "data/scenes/cumcm-2012d.geojson", "crs": "planar"},
    "bounds": [0, 0, 800, 800],
}


def solve(solver="pso", budget=None, seed=1, **keys):
    return locopt.solve(locopt.WaypointPath(**keys), solver, budget, seed)


def turning_radii(points):
    """Of the circle through each vertex and its neighbours' nearer equal distance."""
    steps = np.diff(points, axis=0)
    turn = np.abs(np.diff(np.unwrap(np.arctan2(steps[:, 1], steps[:, 0]))))
    lengths = np.hypot(*steps.T)
    return turn, np.minimum(lengths[:-1], lengths[1:]) / np.maximum(np.tan(turn / 2), 1e-12)


@pytest.mark.parametrize(
    ("goal", "length"), [((300, 300), 471.0372), ((100, 700), 853.7001), ((700, 640), 1088.1952)]
)
def test_the_contest_answers_are_proved(goal, length):
    result = solve("exact", **CONTEST, start=(0, 0), goal=goal, clearance=10)
    assert (result.status, result.objective) == ("optimal", pytest.approx(length, abs=2e-4))
    assert result.solution.tables()[0].frame().Length.sum() == pytest.approx(length, abs=2e-4)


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


WALL = {"line": [(5, -100), (5, 100)]}
FENCE = {"line": [(1, 1), (4, 1), (4, 4), (1, 4), (1, 1)]}
CHEQUER = [{"box": [0, 0, 1, 1]}, {"box": [1, 1, 2, 2]}]


@pytest.mark.parametrize(
    ("obstacles", "stops", "keys", "length"),
    [
        ([WALL], [(5, 0), (0, 0)], {}, 5),
        ([WALL], [(5, 0), (10, 0)], {}, 5),
        ([WALL], [(0, 0), (5, 0)], {"turn_radius": 1}, 5),
        ([WALL], [(5, 0), (5, 7)], {}, 7),
        ([WALL], [(2, 4), (5, 0), (2, -4)], {}, 10),
        ([WALL], [(2, 0), (5, 96), (8, 96)], {}, np.hypot(3, 96) + 4 + 5),  # a via point is no gate
        ([FENCE], [(1, 1), (0, 0)], {}, 2**0.5),
        ([FENCE], [(1, 1), (2, 2)], {}, 2**0.5),
        (CHEQUER, [(1, 1), (0, 2)], {}, 2**0.5),
        (CHEQUER, [(1, 1), (2, 0)], {}, 2**0.5),
        ([WALL], [(4, 0), (4, 7)], {"clearance": 1}, 7),
        ([{"line": [(0, 0), (0, 5)]}], [(0, 0), (-3, 4)], {"bounds": [-5, 0, 5, 5]}, 5),
        ([{"line": [(0, 0), (0, 5)]}], [(0, 0), (3, 4)], {"bounds": [-5, 0, 5, 5]}, 5),
        ([{"line": [(100, 1), (0, 0), (100, 2)]}], [(0, 0), (40, 0.6)], {}, np.hypot(40, 0.6)),
        ([{"circle": (-1, 0), "radius": 1}, {"circle": (1, 0), "radius": 1}], [(0, 0), (0, -3)], {}, 3),
        ([{"box": [-3, -9, -1, 9]}, {"box": [1, -9, 3, 9]}], [(0, 0), (0, -3)], {"clearance": 1}, 3),
        ([{"circle": (0, 1), "radius": 1}, {"line": [(-9, 0), (9, 0)]}], [(0, 0), (-4, 0)], {}, 4),
        ([BLOCK], [(0, 0), (0, 0), (1, 0), (1, 0)], {}, 1),
    ],
)
def test_a_stop_that_touches_obstacles_is_reached_from_its_best_side(obstacles, stops, keys, length):
    result = solve(obstacles=obstacles, start=stops[0], via=stops[1:-1], goal=stops[-1], **keys)
    assert result.objective == pytest.approx(length, rel=1e-6)
    assert length * (1 - 1e-3) <= result.bound <= length * (1 + 1e-9)
    assert [result.solution.points[0], result.solution.points[-1]] == [list(stops[0]), list(stops[-1])]


@pytest.mark.parametrize("way", [-1, 1])
def test_a_start_on_a_wall_in_degrees_has_two_sides(way):
    start, goal = (116.3, 60.0), (116.3, 60 + way * 0.001)
    wall = {"line": [(116.29, 59.999), (116.32, 60.002)]}
    result = solve(obstacles=[wall], start=start, goal=goal, crs=4326)
    assert result.objective == pytest.approx(pyproj.Geod(ellps="WGS84").inv(*start, *goal)[2])


def by_visibility(shapes, box, stops, gap=1e-5):
    """The shortest path among slightly grown obstacles, through any free point close by each stop."""
    free = box.buffer(gap / 10, join_style="mitre") - shapely.union_all(
        shapely.buffer(shapes, gap, quad_segs=1)
    )
    angle = np.arange(48) * np.pi / 24 + 0.01
    rings = [stop + 40 * gap * np.c_[np.cos(angle), np.sin(angle)] for stop in stops]
    rings = [ring[shapely.contains_xy(free, *ring.T)] for ring in rings]
    if not all(map(len, rings)):
        return None
    points = np.concatenate([*rings, shapely.get_coordinates(free)])
    first, second = np.triu_indices(len(points), 1)
    roomy = free.buffer(gap / 100, join_style="mitre")
    shapely.prepare(roomy)
    seen = shapely.covers(roomy, shapely.linestrings(np.stack([points[first], points[second]], axis=1)))
    lengths = np.linalg.norm(points[first] - points[second], axis=1) + 1e-12
    apart = shortest_path(
        csr_array((lengths[seen], (first[seen], second[seen])), (len(points),) * 2), "D", False
    )
    groups = np.split(np.arange(sum(map(len, rings))), np.cumsum([len(ring) for ring in rings[:-1]]))
    reached = np.zeros(len(groups[0]))
    for before, after in pairwise(groups):
        reached = (reached[:, None] + apart[np.ix_(before, after)]).min(axis=0)
    return reached.min()


@pytest.mark.parametrize("seed", range(40))
def test_touching_ends_on_a_lattice_at_any_scale(seed):
    rng = np.random.default_rng(seed)
    cells = rng.integers(0, 4, (rng.integers(0, 4), 2))
    walls = [wall for wall in rng.integers(0, 5, (3, 2, 2)) if np.ptp(wall, axis=0).any()]
    shapes = np.r_[shapely.box(*cells.T, *(cells + 1).T), shapely.linestrings(np.reshape(walls, (-1, 2, 2)))]
    spots = rng.permutation(25)[: rng.integers(2, 4)]
    stops, bounds = np.c_[spots // 5, spots % 5], np.array([[0, 0, 4, 4], [-1, -1, 5, 5]][seed % 2])
    best, scale = by_visibility(shapes, shapely.box(*bounds), stops), rng.choice([1e-6, 0.1, 1, 1e12])
    keys = {
        "obstacles": gpd.GeoDataFrame(geometry=shapely.transform(shapes, lambda xy: scale * xy)),
        "crs": "planar",
        "bounds": (scale * bounds).tolist(),
        "start": (scale * stops[0]).tolist(),
        "via": (scale * stops[1:-1]).tolist(),
        "goal": (scale * stops[-1]).tolist(),
    }
    if best is None:
        with pytest.raises(locopt.InputError, match="inside an obstacle"):
            solve(**keys)
        return
    result = solve(budget={"iterations": 1}, **keys)
    if best == np.inf:
        assert result.status == "infeasible"
    else:
        assert (result.status, result.objective / scale) == ("optimal", pytest.approx(best, abs=3e-3))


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


@pytest.mark.parametrize(
    "keys",
    [
        {"obstacles": [{"box": [-5, 1, 5, 2]}], "bounds": [-5, -5, 5, 5]},
        {"obstacles": shapely.Point(0, 4).buffer(2) - shapely.Point(0, 4).buffer(1)},
        {
            "obstacles": [{"line": [(-5, 2), (-0.9, 2)]}, {"line": [(0.9, 2), (5, 2)]}],
            "bounds": [-5, -5, 5, 5],
            "clearance": 1,
        },
    ],
)
def test_an_unreachable_goal_is_proved(keys):
    result = solve(start=(0, 0), goal=(0, 4), **keys)
    assert result.status == "infeasible"
    assert "goal" in str(result.reason)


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


def raster(file, heights, cell=10):
    head = (
        f"ncols {heights.shape[1]}\nnrows {len(heights)}\nxllcenter 0\nyllcenter 0\ncellsize "
        f"{cell}\nNODATA_value -1\n"
    )
    return write(file, head + "\n".join(" ".join(map(str, row)) for row in heights[::-1]))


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


def test_mistakes_are_named(tmp_path):
    hill = raster(tmp_path / "r.asc", np.array([[5, 5, 5, 5], [5, 5, 5, -1]]))
    for keys, words in [
        ({"obstacles": [BLOCK], "start": (4, 5)}, "start, .4.0, 5.0., is inside an obstacle"),
        ({"obstacles": [BLOCK], "start": (2.5, 5), "clearance": 1}, "start.*within the clearance"),
        ({"bounds": [0, 0, 5, 5]}, "goal.*outside the bounds"),
        ({"terrain": hill, "start": (0, 0, 1)}, "start.*under the ground"),
        ({"terrain": hill, "goal": (90, 0)}, "goal.*outside the terrain"),
        ({"terrain": hill, "goal": (28, 8)}, "goal.*no data"),
        ({"min_height": 3}, "min_height has a meaning only with terrain"),
        ({"terrain": hill, "turn_radius": 3}, "turn_radius"),
        ({"obstacles": {"grid": write(tmp_path / "g.csv", "0,0\n0,2\n")}}, "g.csv, row 2: '2'"),
    ]:
        with pytest.raises(locopt.InputError, match=words):
            solve(**{"start": (0, 0), "goal": (9, 9)} | keys)
