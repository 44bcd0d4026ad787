"""Depots with their data read."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import shapely
from scipy.spatial import KDTree

from locopt.core.errors import InputError, check_size
from locopt.core.report_data import Source
from locopt.core.scores import Array
from locopt.core.text import Text, figure
from locopt.geo.antimeridian import nearest_turn
from locopt.geo.distances import Direct
from locopt.geo.embedding import Shape, central_meridian
from locopt.geo.places import Places
from locopt.geo.systems import Frame
from locopt.problems.depots import wording
from locopt.problems.depots.data.chart import Domain, domain
from locopt.problems.depots.data.keys import DepotsKeys
from locopt.problems.depots.data.surface import Surface
from locopt.problems.depots.data.vectors import WeightedPoints
from locopt.readers import own_distances
from locopt.readers.facilities import read_beside
from locopt.readers.shapes import read_area

MOST_PLACES = 1_000_000
MOST_DEPOTS = 2_000
MOST_PAIRS = 200_000_000  # of a place and a site


@dataclass(frozen=True, eq=False, kw_only=True)
class Instance:
    """The problem's data. A *depot* is a new facility, and a *site* is any facility, the depots coming first.

    Names that end in `xy` are on the chart, and `points` are in space: see `surface`. Distances between points are
    *raw*, and `metric.units` turns them into the user's.
    """

    demand: Places
    existing: Places
    count: int  # of depots
    objectives: tuple[str, ...]
    areas: Mapping[str, shapely.Geometry]  # by the keys `region` and `forbidden`, where they are given
    min_spacing: float
    metric: Direct
    frame: Frame
    sources: Sequence[Source]

    @property
    def minimax(self) -> bool:
        """Whether the only objective is the longest distance."""
        return self.objectives == ("worst",)

    @property
    def has_front(self) -> bool:
        return len(self.objectives) > 1

    @property
    def site_count(self) -> int:
        return self.count + len(self.existing)

    @property
    def raw_spacing(self) -> float:
        return self.min_spacing / self.metric.units.factor

    @property
    def norm(self) -> int:
        """The p of the norm in which chords are measured."""
        return 1 if self.shape.manhattan else 2

    @cached_property
    def shape(self) -> Shape:
        return Shape.of(self.metric.kind)

    @cached_property
    def surface(self) -> Surface:
        return Surface(
            radius=self.shape.radius,
            eccentricity2=self.shape.eccentricity2,
            diameter=self.shape.diameter,
            meridian=central_meridian(self.demand.points[:, 0]) if self.shape.radius else 0.0,
            manhattan=self.shape.manhattan,
        )

    def on_chart(self, xy: Array) -> Array:
        """Coordinates of the working system, with longitudes that do not jump among the places."""
        return nearest_turn(xy, self.surface.meridian) if self.surface.radius else xy

    @cached_property
    def demand_xy(self) -> Array:
        return self.on_chart(self.demand.points)

    @cached_property
    def demand_points(self) -> Array:
        return self.shape.embed(self.demand.points)

    @cached_property
    def existing_points(self) -> Array:
        return self.shape.embed(self.existing.points)

    @cached_property
    def demand_tree(self) -> KDTree:
        """For finding the place that is nearest to a point in space."""
        return KDTree(self.demand_points)

    @cached_property
    def distinct_demand(self) -> WeightedPoints:
        """What engines work on: places at one spot are merged, and those that affect no objective are left out."""
        weight = self.demand.get("weight")
        matters = np.full(len(weight), True) if "worst" in self.objectives else weight > 0
        points, spot = np.unique(self.demand_points[matters], axis=0, return_inverse=True)
        return WeightedPoints(points=points, weight=np.bincount(spot.ravel(), weight[matters]))

    @cached_property
    def domain(self) -> Domain:
        return domain(self.surface, self.demand_xy, self.areas, self.raw_spacing, self.site_count)

    @cached_property
    def cost_scale(self) -> float:
        """The objective if every place were as far from its site as the demand is across."""
        across = float(np.linalg.norm(np.ptp(self.demand_points, axis=0))) * self.metric.units.factor or 1.0
        return across if self.minimax else across * float(self.demand.get("weight").sum())

    @cached_property
    def depot_ids(self) -> list[str]:
        """D1, D2 and so on. Where an existing site has such an id, N1, or else NN1."""
        prefix = "D"
        while any(f"{prefix}{number + 1}" in self.existing.row_of for number in range(self.count)):
            prefix = "N" + prefix.removesuffix("D")
        return [f"{prefix}{number + 1}" for number in range(self.count)]

    def sites_with(self, depot_xy: Array) -> Places:
        """All sites: these depots, numbered in the order of the user's coordinates, and then the existing ones."""
        xy = nearest_turn(depot_xy, 0) if self.surface.radius else depot_xy
        x, y = self.frame.export(xy).T
        return Places.labelled(self.depot_ids, xy[np.lexsort((y, x))], self.frame.working) + self.existing

    def site_title(self, sites: Places, site: int) -> Text | str:
        """How a message names a site. The user has not seen a depot's id, so its coordinates are given too."""
        if site >= self.count:
            return sites.titles([site])[0]
        x, y = self.frame.export(sites.points[[site]])[0]
        return wording.DEPOT_AT.format(sites.ids[site], figure(x), figure(y))


def read_instance(keys: DepotsKeys) -> Instance:
    """Read the files, and refuse what makes no problem or too large a one."""
    if not keys.distance.is_direct:
        raise InputError("distance: depots go anywhere, so they take no matrix or roads. Use kind = 'sites'.")
    table = keys.demand.read("demand", ["weight"], most=MOST_PLACES)
    own_distances.require_plane(keys.demand, keys.distance)
    metric, frame = keys.distance.direct(table)
    demand = table.within(frame)
    existing = _read_existing(keys, demand, frame, metric)
    _check(keys, demand, existing)

    sources = [places.source for places in (demand, existing) if places.source]
    areas = {}
    for key, given in {"region": keys.region, "forbidden": keys.forbidden}.items():
        if given is not None:
            areas[key], files = read_area(given, key, frame)
            sources += files
    return Instance(
        demand=demand,
        existing=existing,
        count=keys.count,
        objectives=keys.objective if isinstance(keys.objective, tuple) else (keys.objective,),
        areas=areas,
        min_spacing=keys.min_spacing,
        metric=metric,
        frame=frame,
        sources=sources,
    )


def _read_existing(keys: DepotsKeys, demand: Places, frame: Frame, metric: Direct) -> Places:
    if keys.existing is None or isinstance(keys.existing, tuple):
        places = demand[demand.find(keys.existing or (), "existing")]
        return Places(ids=places.ids, names=places.names, xy=places.xy, system=places.system)
    return read_beside(keys.existing, "existing", demand, frame, metric)


def _check(keys: DepotsKeys, demand: Places, existing: Places) -> None:
    site_count = keys.count + len(existing)
    if keys.count > len(demand):
        raise InputError(f"count: {keys.count} is more than the {len(demand)} places in {demand.label}.")
    if not site_count:
        raise InputError("count: 0 new depots need some `existing` ones.")
    if keys.objective != "worst" and not demand.get("weight").any():
        raise InputError(f"{demand.label}: every weight is 0, so there is no demand to serve.")
    check_size("count", keys.count, MOST_DEPOTS)
    check_size("places times depots", len(demand) * site_count, MOST_PAIRS)
