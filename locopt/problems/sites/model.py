"""A choice of sites with its data read."""

from __future__ import annotations

import math
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np
import shapely

from locopt.core.budget import Budget
from locopt.core.encoding import Encoding
from locopt.core.engines import Bound, Construction, LocalSearch
from locopt.core.errors import Infeasible, InputError, check_size
from locopt.core.evaluator import Evaluation, Evaluator, Objective, Violation
from locopt.core.model import Model
from locopt.core.presenter import Presenter
from locopt.core.report_data import Layer, Statement
from locopt.core.run import Run
from locopt.core.scores import Array
from locopt.problems.sites import proofs, reasons, wording
from locopt.problems.sites.allocation import allocate, unlimited
from locopt.problems.sites.inputs import MOST_PAIRS, Inputs
from locopt.problems.sites.reallocation import Reallocation
from locopt.problems.sites.search import SwapSearch, price
from locopt.problems.sites.solution import SitePlan
from locopt.problems.sites.terms import Plan, Terms
from locopt.readers import cells
from locopt.spaces.subset import Subset

if TYPE_CHECKING:
    from locopt.problems.sites.problem import Sites


def _limit(given: float | None) -> float:
    return math.inf if given is None else given


def _between_sites(inputs: Inputs) -> Array:
    """The shorter of the two ways, which is infinite where neither exists."""
    check_size("sites times sites", len(inputs.sites) ** 2, MOST_PAIRS)
    apart = inputs.metric.matrix(inputs.sites, inputs.sites)
    return np.minimum(apart, apart.T)


class SitesEvaluator(Evaluator[Plan]):
    plan_type = Plan

    def __init__(self, data: Terms) -> None:
        super().__init__([Objective("objective", data.sense)], "total")
        self.data = data

    def tabulate(self, plan: Plan) -> Any:
        return {}

    def terms(self, plan: Plan, tables: Any) -> Any:
        _, cost, total = self.data.score(plan)
        return {"objective": self.data.sense * cost + 0.0, "total": total}

    def violations(self, plan: Plan, tables: Any) -> Any:
        for name, amount in self.data.judge(plan).faults.items():
            yield Violation(constraint=name, amount=amount, message=reasons.LIMITS[name])


class SitesEncoding(Encoding[Plan]):
    evaluator: SitesEvaluator

    def decode(self, point: Array) -> Plan:
        return allocate(self.evaluator.data, np.flatnonzero(point))

    def encode(self, plan: Plan) -> Array:
        return np.bincount(plan.opened, minlength=self.space.size).astype(float)

    def score(self, points: Array) -> Array:
        return np.array([self.evaluator.data.score(self.decode(point)) for point in points])


class SitesModel(Presenter[Plan]):
    """A point is a subset of the sites."""

    def __init__(self, problem: Sites) -> None:
        self.inputs = inputs = Inputs(problem)
        self.baseline = None if problem.baseline is None else inputs.facilities(problem.baseline, "baseline")
        self.sources, demand, sites = inputs.sources, inputs.demand, inputs.sites
        spaced = problem.min_spacing or problem.objective == "dispersion"
        self.terms = terms = Terms(
            distance=inputs.distances(sites),
            apart=_between_sites(inputs) if spaced else np.empty((0, 0)),
            weight=np.array(demand.get("weight")),
            load=np.array(demand.quantities.get("load", demand.get("weight"))),
            capacity=np.array(sites.get("capacity")),
            cost=np.where(inputs.fixed, 0, sites.get("cost")),
            fixed=inputs.fixed,
            objective=problem.objective,
            count=problem.count,
            radius=_limit(problem.radius),
            share=problem.share,
            backup=problem.backup,
            split=problem.split,
            min_spacing=problem.min_spacing,
            spending=_limit(problem.spending),
            imbalance=_limit(problem.imbalance),
        )
        if terms.backup >= len(sites):
            raise InputError(
                f"backup = {terms.backup} needs more than the {len(sites)} sites that there are."
            )
        self.baseline_distance = None if self.baseline is None else inputs.distances(self.baseline)
        self.sense = terms.sense
        self.space = Subset(fixed=terms.fixed, count=terms.count, density=min(0.9, 5 / math.sqrt(len(sites))))
        typical = {"total": terms.weight.mean() * terms.far, "coverage": terms.weight.mean(), "fewest": 1}
        self.penalty_scale = typical.get(terms.objective.replace("cost", "total"), terms.far) or 1
        self.encoding = SitesEncoding(
            SitesEvaluator(terms), self.space, constrained=True, penalty_scale=self.penalty_scale
        )

    def assembled(self) -> Model:
        supports = {"sites"}
        return Model(
            instance=self.terms,
            features=supports,
            encoding=self.encoding,
            presenter=self,
            constructions=[Construction(title=wording.SWAPS, supports=supports, build=self.seeds)],
            searches=self.searches(),
            checks=[Bound(title=proofs.PROGRAM, supports=supports, prove=self.precheck)],
            bounds=[Bound(title=proofs.PROGRAM, supports=supports, prove=self.bound)],
            exact_methods=[Bound(title=proofs.PROGRAM, supports=supports, prove=self.exact)],
            default_budget=self.usual_budget(),
            presets={solver: self.settings(solver) for solver in ("pso", "local", "sa")},
        )

    def solution(self, evaluation: Evaluation) -> SitePlan:
        return SitePlan(self, evaluation)

    def parse(self, plan: Any, key: str) -> Plan:
        point = self.terms.fixed.astype(float)
        point[
            self.inputs.sites.find(
                map(cells.label, plan["open"] if isinstance(plan, dict) else plan), "guess"
            )
        ] = 1
        if self.terms.count not in (None, new := int(point.sum() - self.terms.fixed.sum())):
            raise InputError(f"guess: it opens {new} new sites, but count is {self.terms.count}.")
        return self.encoding.decode(point)

    def seeds(self, count: int, run: Run) -> Array:
        points = self.space.sample(count, run.rng)
        if self.terms.allocated and self.terms.count:  # the best sites without capacities are a good start
            points[0] = SwapSearch(unlimited(self.terms), run)(points[0])
        return points

    def searches(self) -> list[LocalSearch]:
        if self.terms.allocated:
            name = wording.TRANSPORT if self.terms.split else wording.PACKING
            return [
                LocalSearch(
                    name="reallocate", title=name, supports={"sites"}, start=partial(Reallocation, self.terms)
                )
            ]
        return [
            LocalSearch(
                name="swap", title=wording.SWAPS, supports={"sites"}, start=partial(SwapSearch, self.terms)
            )
        ]

    def settings(self, solver: str) -> dict[str, Any]:
        if solver == "sa":
            return {"cooling": 0.01}
        particles = 16 if self.terms.distance.size < 5e6 else 5
        start: dict[str, Any] = {} if self.terms.allocated and self.terms.count else {"start": "uniform"}
        swarm: dict[str, Any] = {"particles": particles, "move": "blend", "leaders": "peers"}
        return {"pso": swarm | start, "local": start}.get(solver, {})

    def usual_budget(self) -> Budget:
        terms = self.terms
        if terms.allocated:
            choices = 1 if terms.count == 0 else len(terms.fixed)
            return Budget(evaluations=int(np.clip(min(100 * choices, 2.5e7 / price(terms)), 200, 2500)))
        work = min(3000 * terms.distance.size, max(1e9, 250 * terms.distance.size), 8e9)
        return Budget(evaluations=1 if terms.count == 0 else int(max(work / price(terms), 200)))

    def precheck(self, run: Run) -> None:
        for reason in reasons.at_a_glance(self.terms, self.inputs.demand, self.inputs.sites):
            raise Infeasible(reason)

    def _prove(self, run: Run, thorough: bool) -> None:
        def possible(terms: Terms) -> bool:
            if terms.objective == "dispersion":  # any plan will do, even one whose sites have no links
                terms = replace(terms, objective="total")
            prover = proofs.Prover(terms, Run(self.encoding, Budget(), 0), thorough=False)
            return prover.solved(prover.formulated(terms)).x is not None

        if not proofs.Prover(self.terms, run, thorough).prove():
            raise Infeasible(reasons.remedies(self.terms, possible))

    def bound(self, run: Run) -> None:
        self._prove(run, thorough=False)

    def exact(self, run: Run) -> None:
        self._prove(run, thorough=True)

    def sketch(self, points: Array, best: Plan) -> list[Layer]:
        xy = self.inputs.sites.xy
        if xy is None:
            return super().sketch(points, best)
        return [
            Layer(role="particle", shapes=shapely.points(xy[points.any(axis=0)])),
            Layer(role="best", shapes=shapely.points(xy[best.opened])),
        ]

    def statement(self) -> Statement:
        return wording.statement(self)
