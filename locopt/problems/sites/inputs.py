"""The tables of `sites`, read and lined up."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from locopt.core.errors import InputError, check_size
from locopt.core.report_data import Source
from locopt.core.scores import Array
from locopt.geo.distances import Lookup
from locopt.geo.places import Places
from locopt.geo.roads import Roads
from locopt.readers import own_distances
from locopt.readers.facilities import read_beside, same_unit
from locopt.readers.places import PlaceSource

if TYPE_CHECKING:
    from locopt.problems.sites.problem import Sites

MOST_PAIRS = 100_000_000
WEIGHTED_OBJECTIVES = ("total", "coverage", "cost")


class Inputs:
    """`sites` holds the candidates, and after them the existing sites that are none of those."""

    def __init__(self, problem: Sites) -> None:
        priced = problem.objective == "cost" or problem.spending is not None
        self._amounts, self._outbound = ("capacity", *["cost"] * priced), problem.outbound
        own = () if isinstance(problem.candidates, PlaceSource) else self._amounts
        on_roads = problem.distance.kind == "roads"
        read = None
        if problem.demand:
            read = problem.demand.read("demand", ("weight", "load", *own), on_roads, limits=(*own, "radius"))
        self.metric, self.frame, self.demand = own_distances.measure(
            problem.demand, read, problem.distance, "demand"
        )
        self.sources: list[Source] = [*([read.source] if read and read.source else []), *self.metric.sources]
        self.sites = self.demand
        if isinstance(self.metric, Lookup) and not self.metric.has_columns(self.demand):
            self.sites = self.metric.columns
        if problem.candidates is not None:
            self.sites = self.facilities(problem.candidates, "candidates")
        same_unit(
            self.demand, "load" if "load" in self.demand.quantities else "weight", self.sites, "capacity"
        )
        is_loaded = "capacity" in self.sites.quantities or problem.imbalance is not None
        is_weighted = is_loaded or problem.share is not None or problem.objective in WEIGHTED_OBJECTIVES
        self.demand.refuse_doubts([*["weight"] * is_weighted, *["load"] * is_loaded])
        if priced and "cost" not in self.sites.quantities:
            raise InputError(
                f'{self.sites.label}: the sites need a cost. Name its column, as in cost = "...".'
            )
        self.fixed = np.zeros(len(self.sites), bool)
        if problem.existing is not None:
            self._add_existing(self.facilities(problem.existing, "existing"))
        free = int((~self.fixed).sum())
        if (problem.count or 0) > free:
            raise InputError(f"count = {problem.count} is more than the {free} candidates.")
        if problem.count is not None and problem.count + self.fixed.sum() < 1 + (
            problem.objective == "dispersion"
        ):
            raise InputError(
                f"count = {problem.count} leaves too few sites open. Raise it, or give `existing`."
            )
        if problem.objective == "dispersion" and not problem.count:
            raise InputError("dispersion is measured from the new sites, so count must be at least 1.")

    def facilities(self, given: PlaceSource | tuple[str, ...], key: str) -> Places:
        """A table of sites, or those with some ids: candidates, or else places, nodes or columns."""
        if isinstance(given, PlaceSource):
            amounts = self._amounts if key == "candidates" else ("capacity",)
            places = read_beside(
                given, key, self.demand, self.frame, self.metric, amounts, limits=(*amounts, "radius")
            )
            self.sources += [places.source] if places.source else []
            return places
        if not given and key != "existing":
            raise InputError(f"{key}: the list is empty.")
        pools = [self.sites, self.demand]
        if isinstance(self.metric, Roads) and len(self.metric.junctions):
            pools.append(self.metric.every_node())
        if isinstance(self.metric, Lookup):
            pools.append(self.metric.columns)
        known = pools[0]
        for pool in pools[1:]:
            if wanted := [place for place in given if place not in known.row_of and place in pool.row_of]:
                known += pool[[pool.row_of[place] for place in dict.fromkeys(wanted)]]
        return known[known.find(given, key)]

    def _add_existing(self, existing: Places) -> None:
        rows = np.array([self.sites.row_of.get(site, -1) for site in existing.ids], int)
        same, rows = existing[rows >= 0], rows[rows >= 0]
        if self.sites.xy is not None and same.xy is not None:
            moved = (
                np.abs(self.sites.xy[rows] - same.xy).max(axis=1, initial=0)
                > 1e-3 * np.ptp(self.sites.xy, axis=0).max()
            )
            for site in same.ids[moved]:
                raise InputError(
                    f"{existing.label}: {site!r} is also a candidate's id, but stands elsewhere. Give it "
                    f"another id."
                )
        if "capacity" in same.quantities:
            capacity = self.sites.get("capacity").copy()
            capacity[rows] = same.get("capacity")
            self.sites = replace(self.sites, quantities=self.sites.quantities | {"capacity": capacity})
        others = existing[[site not in self.sites.row_of for site in existing.ids]]
        self.fixed[rows] = True
        if len(others):
            self.sites, self.fixed = self.sites + others, np.r_[self.fixed, np.ones(len(others), bool)]

    def distances(self, sites: Places) -> Array:
        """One row a site."""
        check_size("places times sites", len(self.demand) * len(sites), MOST_PAIRS)
        if self._outbound:
            return self.metric.matrix(sites, self.demand)
        return np.ascontiguousarray(self.metric.units(self.metric.raw_matrix(self.demand, sites).T))

    def between_sites(self) -> Array:
        """The shorter of the two ways. Sites with no link between them count as twice the farthest apart."""
        check_size("sites times sites", len(self.sites) ** 2, MOST_PAIRS)
        apart = self.metric.matrix(self.sites, self.sites)
        apart = np.minimum(apart, apart.T)
        return np.minimum(apart, 2 * apart.max(where=np.isfinite(apart), initial=0) or 1)

    def ways(self, places: Places, sites: Places) -> Array:
        return self.metric.lines(*((sites, places) if self._outbound else (places, sites)))
