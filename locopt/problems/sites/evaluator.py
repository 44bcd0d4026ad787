"""A choice of sites, and its value."""

from __future__ import annotations

import math
from collections.abc import Iterator
from functools import cached_property

import numpy as np

from locopt.core import evaluator as core
from locopt.core.errors import InputError
from locopt.core.evaluator import Tables, Violation
from locopt.core.scores import Array
from locopt.core.stored import Integers, Numbers
from locopt.location import tables as location_tables
from locopt.location import terms
from locopt.location.tables import Assignment
from locopt.problems.sites.data.instance import Instance
from locopt.problems.sites.features.feature import Feature
from locopt.problems.sites.features.objectives import objective_of
from locopt.problems.sites.features.registry import features_of

TIE_BREAK = "total"
SIGNIFICANT_DIGITS = 13  # of an objective, so that rounding in a sum never decides what should be a tie
UNBOUNDED = (
    "objective = 'dispersion' has no greatest value here: sites can be chosen with no link between any two, "
    "and so are infinitely far apart. Give the missing distances between the sites, or raise `count`."
)


class Plan(core.Plan):
    """The open sites in rising order, and one row for each xᵢⱼ > 0: a `share` of a `place` goes to a `site`."""

    opened: Integers
    place: Integers = ()
    site: Integers = ()
    share: Numbers = ()

    def subset(self, site_count: int) -> Array:
        """yⱼ for every site.

        >>> Plan(opened=[0, 2]).subset(4).tolist()
        [1.0, 0.0, 1.0, 0.0]
        """
        subset = np.zeros(site_count)
        subset[self.opened] = 1.0
        return subset


def nearest_plan(instance: Instance, opened: Array) -> Plan:
    """Each place goes to its nearest open site, if it has a link to any."""
    if not len(opened):
        return Plan(opened=opened)
    place = np.arange(instance.place_count)
    site = opened[instance.distance[opened].argmin(axis=0)]
    if instance.has_missing_links:
        place = place[np.isfinite(instance.distance[site, place])]
        site = site[place]
    return Plan(opened=opened, place=place, site=site, share=np.ones(len(place)))


class SitesEvaluator(core.Evaluator[Plan]):
    """Its tables are those of `location.tables`, with two more columns.

    `candidate` in `sites` is the site's row in the instance. With `backup`, `missing_covers` in `places` is the
    number of open sites that the place lacks within the radius.
    """

    plan_type = Plan

    def __init__(self, instance: Instance) -> None:
        super().__init__([terms.objective(instance.objective)], tie_break=TIE_BREAK)
        self.instance = instance
        self.objective = objective_of(instance)
        self.features = features_of(instance)
        self._places = location_tables.demand_columns(instance.demand, instance.frame)
        self._sites = {
            **location_tables.facility_columns(instance.sites, ~instance.existing, instance.frame),
            "capacity": instance.capacity,
            "cost": instance.cost,
            "candidate": np.arange(instance.site_count),
        }

    def tabulate(self, plan: Plan) -> Tables:
        """What a plan would serve over a missing link is not served."""
        instance = self.instance
        assignment = Assignment(
            place=plan.place,
            site=plan.opened.searchsorted(plan.site),
            share=plan.share,
            distance=instance.distance[plan.site, plan.place],
        )
        if instance.has_missing_links:
            assignment = assignment.select(np.isfinite(assignment.distance))

        places = self._places
        coverable = None
        if instance.backup:
            places = {**places, "missing_covers": instance.missing_covers(plan.opened)}
            coverable = places["missing_covers"] == 0
        return location_tables.tabulate(
            places,
            location_tables.select(self._sites, plan.opened),
            assignment,
            radius=instance.radius,
            coverable=coverable,
            unserved_distance=instance.big_m,
        )

    def terms(self, plan: Plan, tables: Tables) -> dict[str, float]:
        return terms.evaluate(terms.TERMS, tables) | {self.objective.name: self._objective_value(tables)}

    def violations(self, plan: Plan, tables: Tables) -> Iterator[Violation]:
        for feature in self.features:
            yield from feature.violations(tables)

    def _objective_value(self, tables: Tables) -> float:
        value = self.objective.value(tables)
        if self.objective.name == "dispersion" and value == math.inf:
            if not any(feature.excess(tables).any() for feature in self.features):
                raise InputError(UNBOUNDED)
            return 0.0
        if self.objective.name == TIE_BREAK:
            return value
        return float(f"{value:.{SIGNIFICANT_DIGITS}g}")

    # For the plans that a search makes, which need no messages and cannot break every feature

    @cached_property
    def breakable_features(self) -> list[Feature]:
        return [feature for feature in self.features if not feature.holds_by_construction()]

    def total_excess(self, tables: Tables) -> float:
        return sum(float(feature.excess(tables).sum()) for feature in self.breakable_features)

    def score(self, plan: Plan) -> Array:
        """The score of the plan's evaluation, without the rest of it."""
        tables = self.tabulate(plan)
        cost = self.objectives[0].sense * self._objective_value(tables)
        return np.array([self.total_excess(tables), cost, terms.total(tables)])
