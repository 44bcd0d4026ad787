"""What paths on the ground and in the air share: a particle is a list of waypoints."""

from __future__ import annotations

from abc import ABC, abstractmethod
from functools import cached_property
from itertools import pairwise
from typing import TYPE_CHECKING, Any

import numpy as np
import shapely

from locopt.core.errors import InputError
from locopt.core.evaluator import Plan
from locopt.core.report_data import Layer
from locopt.core.run import Run
from locopt.core.scores import Array
from locopt.core.stored import Numbers
from locopt.problems.path.roadmap import Roadmap, spread
from locopt.problems.path.scene import Scene
from locopt.spaces.box import Box

if TYPE_CHECKING:
    from locopt.problems.path.problem import WaypointPath

MOST_WAYPOINTS = 200  # on a leg, unless the user asks for more


class Path(Plan):
    point: Numbers


class PathModel(ABC):
    """Each leg, from one stop to the next, has the same number of free waypoints."""

    stops: Array
    low: Array
    high: Array
    fewest_waypoints: int

    def __init__(self, problem: WaypointPath) -> None:
        self.scene = scene = Scene(problem)
        self.sources, self.clearance, self._asked = scene.sources, problem.clearance, problem.waypoints
        self.penalty_scale = scene.scale

    @abstractmethod
    def segment_costs(self, origins: Array, targets: Array) -> Array:
        """Infinite where a segment is not allowed."""

    @property
    @abstractmethod
    def roadmap(self) -> Roadmap: ...

    @cached_property
    def waypoints(self) -> int:
        """Some more than the coarse route needs."""
        if self._asked:
            return self._asked
        needed = max(map(len, self.roadmap.routes(self.segment_costs) or ()), default=6)
        return min(max(needed + needed // 4, self.fewest_waypoints), MOST_WAYPOINTS)

    @cached_property
    def space(self) -> Box:
        count = self.waypoints * (len(self.stops) - 1)
        return Box(low=np.tile(self.low, count), high=np.tile(self.high, count))

    @property
    def is_free(self) -> Array:
        """For each vertex of a particle's polyline, whether it is a waypoint and no stop."""
        return np.arange((len(self.stops) - 1) * (self.waypoints + 1) + 1) % (self.waypoints + 1) > 0

    def polylines(self, points: Array) -> Array:
        lines = np.empty((len(points), len(self.is_free), len(self.low)))
        lines[:, self.is_free], lines[:, ~self.is_free] = (
            points.reshape(len(points), -1, len(self.low)),
            self.stops,
        )
        return lines

    def particle(self, legs: list[Array]) -> Array:
        return self.space.confine(np.concatenate([spread(leg, self.waypoints) for leg in legs]).ravel())

    def seeds(self, count: int, run: Run) -> Array:
        points = self.space.sample(count, run.rng)
        for row in range(count):
            varied = row > 0 or run.incumbent.exists
            if legs := self.roadmap.routes(self.segment_costs, run.rng if varied else None):
                points[row] = self.particle(legs)
        run.charge(count * len(self.roadmap.lengths) / 50 / len(self.is_free))
        return points

    def encode(self, plan: Any) -> Array:
        given = np.asarray(plan["points"] if isinstance(plan, dict) else plan, float)
        if given.ndim != 2 or len(given) < 2 or given.shape[1] != len(self.low):
            raise InputError(f"guess: a path is a list of points with {len(self.low)} coordinates each.")
        line, cuts = self.scene.imported(given), [0]
        for stop in self.stops[1:-1]:
            cuts.append(cuts[-1] + int(np.linalg.norm(line[cuts[-1] :] - stop, axis=1).argmin()))
        legs = [
            np.r_[line[first : first + 1], line[first + 1 : last], line[last : last + 1]]
            for first, last in pairwise([*cuts, len(line) - 1])
        ]
        return self.particle([self._thinned(leg) for leg in legs])

    def _thinned(self, leg: Array) -> Array:
        """Too many vertices become fewer: the shortest segment gives way to where its neighbours meet."""
        while len(leg) > self.waypoints + 2 and leg.shape[1] == 2:
            steps = np.diff(leg, axis=0)
            at = int(np.hypot(*steps[1:-1].T).argmin()) + 1
            share = np.linalg.lstsq(steps[[at - 1, at + 1]].T, steps[at], rcond=1e-12)[0][0]
            leg = np.r_[leg[:at], [leg[at] + share * steps[at - 1]], leg[at + 2 :]]
        return leg

    def settings(self, solver: str) -> dict[str, Any]:
        # A seeded swarm starts strict, since a weak penalty would lure it away from its valid routes.
        if solver == "pso":
            return {"particles": 8, "speed_limit": 0.05, "ranking": {"kind": "penalty", "start": 10.0}}
        return {} if solver == "local" else {"ranking": "penalty"}

    def sketch(self, points: Array, best: Array) -> list[Layer]:
        return [self.scene.layer("particle", shapely.linestrings(self.polylines(points)[..., :2]))]
