"""Scenes and shortcuts that the tests of paths share."""

from helpers import ROOT, write

import locopt

BLOCK = {"box": [3, 2, 6, 7]}
CONTEST = {
    "obstacles": {"file": ROOT / "data/scenes/cumcm-2012d.geojson", "crs": "planar"},
    "bounds": [0, 0, 800, 800],
}
WALL = {"line": [(5, -100), (5, 100)]}
FENCE = {"line": [(1, 1), (4, 1), (4, 4), (1, 4), (1, 1)]}
CHEQUER = [{"box": [0, 0, 1, 1]}, {"box": [1, 1, 2, 2]}]


def solve(solver="pso", budget=None, seed=1, **keys):
    return locopt.solve(locopt.WaypointPath(**keys), solver, budget, seed)


def raster(file, heights, cell=10):
    head = (
        f"ncols {heights.shape[1]}\nnrows {len(heights)}\nxllcenter 0\nyllcenter 0\ncellsize "
        f"{cell}\nNODATA_value -1\n"
    )
    return write(file, head + "\n".join(" ".join(map(str, row)) for row in heights[::-1]))


def evaluated(points, **keys):
    """The evaluation of a user's polyline. The start and the goal are its ends, unless they are given."""
    model = locopt.WaypointPath(**{"start": points[0], "goal": points[-1]} | keys).model
    return model.evaluator(model.presenter.parse(points, "guess"))


def broken(points, **keys):
    """Each constraint that a polyline breaks, with its message."""
    return [(each.constraint, each.message.en) for each in evaluated(points, **keys).violations]
