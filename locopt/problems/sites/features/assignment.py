"""How places may be assigned: whole unless `split` is set, and to the nearest site unless loads are limited."""

from __future__ import annotations

import math

import numpy as np

from locopt.core.evaluator import Tables
from locopt.core.scores import Array
from locopt.core.text import Text
from locopt.location.tables import DISTANCE_TOLERANCE, SHARE_TOLERANCE
from locopt.problems.sites.features.feature import (
    Clause,
    Feature,
)
from locopt.problems.sites.features.program import SiteProgram

NOT_NEAREST = Text(
    "{place} goes to {site}, but with no limit on loads it must go whole to its nearest open site.",
    "{place} 由 {site} 服务，但在不限负荷时须全部由最近的启用设施服务。",
)
IS_SPLIT = Text(
    "{site} serves only a part of {place}, which needs split = true.",
    "{site} 只承担 {place} 的一部分需求，而本问题不允许拆分需求。",
)


class _AssignmentRule(Feature):
    """Its excess has one amount for each row of the table `assignments`."""

    complaint: Text

    def holds_by_construction(self) -> bool:
        return True

    def message(self, tables: Tables, row: int) -> Text:
        assignments = tables["assignments"]
        return self.complaint.format(
            place=self.place_title(assignments["place"][row]),
            site=self.site_title(tables, assignments["site"][row]),
        )


class NearestSite(_AssignmentRule):
    name = "nearest_site"
    complaint = NOT_NEAREST

    def in_use(self) -> bool:
        return not self.instance.has_load_limits

    def excess(self, tables: Tables) -> Array:
        assignments = tables["assignments"]
        least = self.instance.distance[tables["sites"]["candidate"]].min(axis=0, initial=math.inf)
        is_farther = assignments["distance"] > least[assignments["place"]] * (1 + DISTANCE_TOLERANCE)
        is_split = assignments["share"] < 1 - SHARE_TOLERANCE
        return np.where(is_farther | is_split, assignments["share"], 0.0)

    def constrain(self, program: SiteProgram) -> None:
        """It needs no rows: no objective or limit gains from a farther site."""

    def statement(self, unit: str) -> Clause:
        return Clause(notes=[Text("A place goes to its nearest open site.", "需求点由最近的启用设施服务。")])


class SingleSource(_AssignmentRule):
    name = "single_source"
    complaint = IS_SPLIT

    def in_use(self) -> bool:
        return self.instance.is_single_source

    def excess(self, tables: Tables) -> Array:
        share = tables["assignments"]["share"]
        return np.where(share < 1 - SHARE_TOLERANCE, share, 0.0)

    def constrain(self, program: SiteProgram) -> None:
        """xᵢⱼ ∈ {0, 1}."""
        program.make_integer(program.x)

    def statement(self, unit: str) -> Clause:
        """The definition of xᵢⱼ says it."""
        return Clause()
