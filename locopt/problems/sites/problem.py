"""The keys of `sites`."""

from __future__ import annotations

from typing import Literal

from pydantic import Field

from locopt.core.errors import InputError
from locopt.core.model import Model, Problem
from locopt.core.options import NonNegative, Share, Whole
from locopt.problems.sites.model import SitesModel
from locopt.problems.sites.terms import Objective
from locopt.readers.distance import Distance
from locopt.readers.places import PlacesOrIds, PlaceSource


class Sites(Problem):
    """Open some of the candidate sites, to serve weighted demand. All the limits combine.

    >>> import locopt
    >>> street = [[0, 0], [1, 0], [2, 0], [6, 0], [7, 0], [8, 0]]
    >>> result = locopt.solve(Sites(demand=street, objective="fewest", radius=1))
    >>> result.status, result.solution.open
    ('optimal', ['2', '5'])
    """

    kind: Literal["sites"] = "sites"
    demand: PlaceSource | None = Field(None, description="the table of places to serve")
    candidates: PlacesOrIds | None = Field(None, description="where sites may open (default: at the places)")
    existing: PlacesOrIds | None = Field(None, description="sites that stay open: a table, or ids")
    distance: Distance = Field(Distance(), description="a word such as haversine, or a table with `kind`")
    count: Whole | None = Field(None, description="the number of new sites")
    objective: Objective = Field("total", description="total, worst, coverage, fewest, cost or dispersion")
    radius: NonNegative | None = Field(None, description="a site covers the places within this distance")
    share: Share | None = Field(None, description="only this share of the weight must be covered")
    backup: Whole = Field(0, description="further open sites that a covered place needs within the radius")
    split: bool = Field(False, description="let several sites share a place")
    min_spacing: NonNegative = Field(0.0, description="the least distance from a new site to any other")
    spending: NonNegative | None = Field(None, description="the most that the new sites may cost")
    imbalance: NonNegative | None = Field(None, description="the most that two open sites' loads may differ")
    outbound: bool = Field(False, description="on one-way roads, measure from the site to the place")
    baseline: PlacesOrIds | None = Field(None, description="a plan to compare with, such as today's sites")
    main, file_options = "demand", PlaceSource

    def build(self) -> Model:
        if self.radius is None and self.objective in ("coverage", "fewest"):
            raise InputError(f"radius is required with objective = {self.objective!r}.")
        self.only_with(self.radius is not None or not self.backup, "a radius", "backup")
        self.only_with(self.radius is not None, "a radius", "share")
        self.only_with(self.objective != "fewest", "an objective other than 'fewest'", "count")
        self.only_with(self.distance.kind == "roads" or not self.outbound, "roads", "outbound")
        open_ended = self.objective in ("fewest", "cost") or (
            self.spending is not None and self.objective != "dispersion"
        )
        if self.count is None and not open_ended:
            raise InputError(f"count is required with objective = {self.objective!r}.")
        return SitesModel(self).assembled()
