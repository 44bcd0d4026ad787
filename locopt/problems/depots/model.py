"""Depots with their data read."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np
import shapely

from locopt.core.budget import Budget
from locopt.core.errors import Infeasible, InputError, check_size
from locopt.core.evaluator import Plan
from locopt.core.run import Run
from locopt.core.scores import Array, scored
from locopt.core.stored import Numbers
from locopt.core.text import Text, figure
from locopt.geo.embedding import Shape, central_meridian, unwrapped
from locopt.geo.places import Places
from locopt.problems.depots.bound_total import bound_total
from locopt.problems.depots.bound_worst import bound_worst
from locopt.problems.depots.ground import Ground, measure
from locopt.problems.depots.solution import DepotPlan
from locopt.readers import own_distances
from locopt.readers.facilities import read_beside
from locopt.readers.shapes import read_area
from locopt.spaces.pointset import PointSet

if TYPE_CHECKING:
    from locopt.problems.depots.problem import Depots

MOST_TOWNS, MOST_DEPOTS, MOST_PAIRS = 1_000_000, 2_000, 200_000_000
KM_A_DEGREE = 110.0  # at least, along a meridian


class Locations(Plan):
    xy: Numbers


class DepotsModel:
    """A point is the new depots' chart coordinates, as x, y pairs."""

    def __init__(self, problem: Depots) -> None:
        if not problem.distance.is_direct:
            raise InputError(
                "distance: depots go anywhere, so they take no matrix or roads. Use kind = 'sites'."
            )
        demand = problem.demand.read("demand", ["weight"], most=MOST_TOWNS)
        own_distances.require_plane(problem.demand, problem.distance)
        self.metric, self.frame = problem.distance.direct(demand)
        self.demand = demand.within(self.frame)
        self.count, self.minimax = problem.count, problem.objective == "worst"
        self.front_size = 100 if isinstance(problem.objective, tuple) else 0
        self.has_bound = not self.front_size
        self.existing = self._existing(problem)
        self._check()
        self.sources = [places.source for places in (demand, self.existing) if places.source]
        self.areas: dict[Any, shapely.Geometry] = {}
        for key in ("region", "forbidden"):
            if (area := getattr(problem, key)) is not None:
                self.areas[key], sources = read_area(area, key, self.frame)
                self.sources += sources

        self.shape, self.factor = Shape.of(self.metric.kind), self.metric.units.factor
        self.min_spacing = problem.min_spacing
        self.meridian = central_meridian(self.demand.points[:, 0]) if self.shape.radius else 0.0
        self.weight = self.demand.get("weight")
        self.towns = self.shape.embed(self.demand.points)
        self.merged = self._merged()
        self.sites = np.r_[np.zeros((self.count, 3)), self.shape.embed(self.existing.points)]
        low, high = self._allow(self.min_spacing / self.factor)
        self.space = PointSet(
            low=np.tile(low, self.count),
            high=np.tile(high, self.count),
            symmetry=problem.symmetry,
        )
        self.swarm_keys = problem.model_fields_set & {"symmetry"}
        self.extent = float(np.hypot(*(high - low))) or 1.0
        spread = float(np.linalg.norm(np.ptp(self.towns, axis=0))) * self.factor or 1.0
        self.penalty_scale = spread * (1.0 if self.minimax else float(self.weight.sum()))

    def _existing(self, problem: Depots) -> Places:
        if problem.existing is None or isinstance(problem.existing, tuple):
            places = self.demand[self.demand.find(problem.existing or (), "existing")]
            return Places(places.ids, places.names, places.xy, places.system)
        return read_beside(problem.existing, "existing", self.demand, self.frame, self.metric)

    def _check(self) -> None:
        towns = len(self.demand)
        if self.count > towns:
            raise InputError(f"count: {self.count} is more than the {towns} places in {self.demand.label}.")
        if not self.count + len(self.existing):
            raise InputError("count: 0 new depots need some `existing` ones.")
        if not self.minimax and not self.demand.get("weight").any():
            raise InputError(f"{self.demand.label}: every weight is 0, so there is no demand to serve.")
        check_size("count", self.count, MOST_DEPOTS)
        check_size("places times depots", towns * (self.count + len(self.existing)), MOST_PAIRS)

    def _merged(self) -> Array:
        """The towns that matter, as x, y, z and weight, with those at one spot made one."""
        matter = (self.weight > 0) | self.minimax | bool(self.front_size)
        spots, which = np.unique(self.towns[matter], axis=0, return_inverse=True)
        return np.c_[spots, np.bincount(which.ravel(), self.weight[matter])]

    def charted(self, xy: Array) -> Array:
        return unwrapped(xy, self.meridian) if self.shape.radius else xy

    def _allow(self, spacing: float) -> tuple[Array, Array]:
        """Set the allowed area and the ground, and return the corners of the box to search."""
        areas = {key: self._charted_area(area) for key, area in self.areas.items()}
        xy = self.charted(self.demand.points)
        reach = [xy, shapely.get_coordinates(areas["forbidden"])] if "forbidden" in areas else [xy]
        low, high = np.concatenate(reach).min(axis=0), np.concatenate(reach).max(axis=0)
        room = spacing * (1 + len(self.sites) ** 0.5) + 1e-3 * ("forbidden" in areas) * (high - low).max()
        if self.shape.radius:
            room /= KM_A_DEGREE * max(np.cos(np.radians(np.abs(xy[:, 1]).max())), 0.05) if spacing else 1
        low, high = low - room, high + room
        if self.shape.radius:
            low, high = (
                np.maximum(low, (self.meridian - 180, -90)),
                np.minimum(high, (self.meridian + 180, 90)),
            )
        self.allowed, edges = None, np.empty((0, 4))
        if areas:
            self.allowed = areas.get("region", shapely.box(*low, *high)) - areas.get(
                "forbidden", shapely.Polygon()
            )
            shapely.prepare(self.allowed)
        if self.allowed is not None and not self.allowed.is_empty:
            low, high = np.reshape(self.allowed.bounds, (2, 2))
            # The search keeps a hair inside, so that rounding cannot put a depot outside.
            hair = 1e-10 * (high - low).max() + 1e-13 * np.abs([low, high]).max()
            inner = self.allowed.buffer(-hair, join_style="mitre")
            rings = [shapely.get_coordinates(ring) for ring in shapely.get_rings(shapely.get_parts(inner))]
            edges = np.concatenate([edges, *(np.c_[ring[:-1], ring[1:]] for ring in rings)])
        shape = self.shape
        self.ground = Ground(
            shape.radius, shape.eccentricity2, shape.diameter, self.meridian, shape.manhattan, spacing, edges
        )
        return low, high

    def _charted_area(self, area: shapely.Geometry) -> shapely.Geometry:
        """An area on the chart, whose longitudes run 180° either side of the towns."""
        if not self.shape.radius:
            return area
        window = shapely.box(self.meridian - 180, -90, self.meridian + 180, 90)
        turns = [shapely.affinity.translate(area, turn) for turn in (-360, 0, 360)]
        return shapely.union_all([turn & window for turn in turns if turn.intersects(window)])

    def nearest(self, points: Array) -> tuple[Array, Array]:
        """For each plan, the towns' raw distances to their depots, and the shortfall of the spacing."""
        nearest, crowding = np.empty((len(points), len(self.towns))), np.empty(len(points))
        measure(self.ground, self.towns, np.ascontiguousarray(points), self.sites.copy(), nearest, crowding)
        return nearest, crowding

    @cached_property
    def _only_plan(self) -> DepotPlan:
        return DepotPlan(self, np.empty((0, 2)))

    def evaluate(self, points: Array) -> Array:
        batch = max(int(2e7 / (len(self.towns) * len(self.sites))), 1)  # short, so that Ctrl-C is heard
        if len(points) > batch:
            return np.concatenate(
                [self.evaluate(points[i : i + batch]) for i in range(0, len(points), batch)]
            )
        nearest, violation = self.nearest(points)
        nearest = self.metric.units(nearest)
        if not self.count:  # the only plan gets its true distances, which its proof must match
            nearest[:] = self._only_plan.service.distance
        violation /= self.ground.spacing or 1
        if self.allowed is not None and self.count:
            xy = points.reshape(-1, 2)
            outside = ~shapely.intersects_xy(self.allowed, *xy.T)
            away = np.zeros(len(xy))
            away[outside] = shapely.distance(self.allowed, shapely.points(xy[outside])) / self.extent + 1e-12
            violation += away.reshape(len(points), -1).sum(axis=1)
        total = (nearest * self.weight).sum(axis=1)
        if self.front_size:
            return scored(np.c_[total, nearest.max(axis=1)], violation)
        return scored(nearest.max(axis=1), violation, total) if self.minimax else scored(total, violation)

    def seeds(self, count: int, run: Run) -> Array:
        """Towns, each drawn with a chance that grows with its weighted distance from those before."""
        xy = self.charted(self.demand.points)
        pool = run.rng.permutation(len(xy))[: max(20 * self.count, 2000)]
        towns, weight = self.towns[pool], 1.0 if self.minimax else self.weight[pool]
        plans = np.empty((count, self.count, 2))
        for plan in plans:
            gap = np.full(len(pool), np.linalg.norm(np.ptp(towns, axis=0)))
            for site in self.sites[self.count :]:
                gap = np.minimum(gap, np.linalg.norm(towns - site, axis=1))
            for depot in range(self.count):
                drawn = (weight * gap / run.rng.exponential(size=len(pool))).argmax()
                plan[depot] = xy[pool[drawn]]
                gap = np.minimum(gap, np.linalg.norm(towns - towns[drawn], axis=1))
        run.charge(count * len(pool) / len(xy))
        return self.space.from_unit(self.space.to_unit(plans.reshape(count, -1)))

    def offer(self, run: Run, point: Array) -> None:
        run.offer(run.encoding.decode(point))

    def settings(self, solver: str) -> dict[str, Any]:
        if solver != "pso":
            return {}
        if self.front_size:
            return {"particles": 20}
        plain = self.minimax
        return {"particles": 4} if plain else {"particles": 4, "move": "districts", "leaders": "peers"}

    def usual_budget(self) -> Budget:
        affordable = 3e9 / (len(self.towns) * len(self.sites))  # about ten seconds
        return Budget(evaluations=int(np.clip(affordable, 100, 20_000)))

    def precheck(self, run: Run) -> None:
        if not self.count or self.allowed is None:
            return
        if self.allowed.is_empty:
            raise Infeasible(Text("`forbidden` covers the whole `region`.", "禁建区覆盖了整个允许区域。"))
        low, high = self.space.low[:2], self.space.high[:2]
        across = (high - low).sum() * self.factor * (1.02 * KM_A_DEGREE if self.shape.radius else 1)
        if "region" in self.areas and self.count > 1 and across < self.min_spacing:
            raise Infeasible(
                Text(
                    "min_spacing = {} is more than the region is across, so two depots cannot keep it.",
                    "最小间距 {} 超过了允许区域的跨度，任何两个设施都无法满足。",
                ).format(figure(self.min_spacing))
            )

    def bound(self, run: Run) -> None:
        self._prove(run, thorough=False)

    def exact(self, run: Run) -> None:
        self._prove(run, thorough=True)

    def _prove(self, run: Run, thorough: bool) -> None:
        if not self.count:
            run.prove(self._only_plan.objective, Text("there being only one plan", "方案唯一"))
        elif run.plan is not None:
            (bound_worst if self.minimax else bound_total)(self, run, thorough)
