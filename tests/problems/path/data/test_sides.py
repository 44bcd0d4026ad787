from itertools import pairwise

import geopandas as gpd
import numpy as np
import pyproj
import pytest
import shapely
from path_scenes import BLOCK, CHEQUER, FENCE, WALL, solve
from scipy.sparse import csr_array
from scipy.sparse.csgraph import shortest_path

import locopt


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
