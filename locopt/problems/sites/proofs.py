"""Bounds, and the optimum where it is within reach. Unless asked to be thorough, only work limits them."""

from __future__ import annotations

import math
from dataclasses import replace
from functools import cached_property

import numpy as np

from locopt.core.run import Run
from locopt.core.scores import Array
from locopt.core.text import Text
from locopt.engines.milp import Answer, Program
from locopt.problems.sites.formulation import Formulation, usable_pairs
from locopt.problems.sites.lagrange import Relaxation, branch
from locopt.problems.sites.terms import HAIR, Plan, Terms

LAGRANGE = Text("Lagrangian relaxation", "拉格朗日松弛")
BRANCHED = Text("branch and bound on a Lagrangian relaxation", "基于拉格朗日松弛的分支定界")
PROGRAM = Text("branch and cut on a mixed-integer program, with HiGHS", "混合整数规划的分支切割法（HiGHS）")
NEAREST = Text("each place's nearest candidate", "各需求点到最近候选点的距离")
CLUSTERS = Text(
    "two sites having to share a cluster of candidates", "必有两个设施同属一个候选点簇（鸽巢原理）"
)
ONLY_PLAN = Text("there being only one plan", "方案的唯一性")
QUICK_PAIRS, QUICK_WHOLE_PAIRS, QUICK_COVERS, THOROUGH_PAIRS = 12_000, 3_000, 40_000, 3_000_000
PROGRAM_WORK = 4e6  # as `Program.solve` counts it, in all the programs of a quick proof
NODE_WORK = 1_000_000  # branches times variables, in a quick proof
ROOT_WORK, BRANCH_WORK = 8e9, 1e10  # pairs that the Lagrangian bound may look at
WITNESS_WORK = 120_000  # pairs in all the programs over a few places
UNKNOWN = Answer(None, -math.inf, False)


def widest_cluster(apart: Array, clusters: int) -> float:
    """The longest distance within any of some clusters, which are grown farthest first (Gonzalez, 1985).

    Of more sites than there are clusters two share one, so the least gap between them is at most this.
    """
    gap = apart[0].copy()
    cluster = np.zeros(len(apart), int)
    for number in range(1, clusters):
        to_centre = apart[gap.argmax()]
        cluster[to_centre < gap] = number
        gap = np.minimum(gap, to_centre)
    members = (np.flatnonzero(cluster == number) for number in range(clusters))
    return max(float(apart[np.ix_(sites, sites)].max(initial=0)) for sites in members)


class Prover:
    def __init__(self, terms: Terms, run: Run, thorough: bool) -> None:
        self.terms, self.run, self.thorough = terms, run, thorough
        self._program_work = math.inf if thorough else PROGRAM_WORK
        self._witnesses, self._tried = np.empty(0, int), math.nan
        # With many candidates each of these programs is dearer, and the search has already taken long.
        self._witness_work = WITNESS_WORK // (1 if thorough or terms.distance.size <= 5e6 else 5)

    def formulated(
        self, terms: Terms, pairs: Array | None = None, longest: float = math.inf
    ) -> Formulation | None:
        """The program, unless it is too large to be worth a try."""
        if pairs is None and terms.allocated:
            pairs = usable_pairs(terms, longest)
        if pairs is None:
            size = np.count_nonzero(terms.distance <= min(terms.reach, longest))
            size, quick = size * (min(terms.reach, longest) < math.inf), QUICK_COVERS
        else:
            size = np.count_nonzero(pairs)
            quick = QUICK_WHOLE_PAIRS if terms.allocated and not terms.split else QUICK_PAIRS
        size += np.count_nonzero(terms.apart < terms.min_spacing) // 2
        return (
            Formulation(terms, pairs, longest)
            if size <= (THOROUGH_PAIRS if self.thorough else quick)
            else None
        )

    def _limited(
        self, program: Program, nodes: int | None, start: tuple[Array, Array] | None = None
    ) -> Answer:
        """One solve, charged to the work that all the programs share. It may take at most half of that."""
        allowed = math.inf if self.thorough else min(self._program_work, PROGRAM_WORK / 2)
        answer = program.solve(self.run.seconds_left, nodes, start, work=allowed)
        self._program_work -= answer.work
        return answer

    def solved(self, formulation: Formulation | None, objective: str = "", warm: bool = False) -> Answer:
        """Solve, and offer the run whatever plan is found."""
        if formulation is None or self._program_work <= 0 or not self.run.seconds_left:
            return UNKNOWN
        program, costs = formulation.program, formulation.costs(objective)
        run = self.run
        nodes = None if self.thorough else max(NODE_WORK // program.width // 10, 20)
        program.set(mip_rel_gap=max(run.budget.gap or 0, 1e-7))

        def solve() -> Answer:
            start = formulation.start(run.plan) if warm and run.feasible else None
            answer = self._limited(program, nodes, start)
            if answer.x is not None:
                self._offer(formulation.plan(answer.x))
            return answer

        def best() -> float:
            if not (objective and run.feasible):
                return math.inf
            return run.cost if objective == self.terms.objective else float(run.incumbent.score[-1])

        return program.minimise(costs, solve, best)

    @cached_property
    def _is_whole(self) -> bool:
        """Whether every plan's objective is a whole number, so that a bound can be rounded up."""
        terms = self.terms
        parts = {"fewest": [], "coverage": [terms.weight]}.get(
            terms.objective, [terms.weight, terms.cost, *terms.distance]
        )
        split = terms.split and terms.allocated and terms.objective != "fewest"
        return not split and all((part == np.floor(part)).all() for part in parts)

    def _record(self, bound: float, method: Text) -> None:
        if math.isfinite(bound):
            lifted = math.ceil(bound - 1e-6 - 1e-9 * abs(bound)) if self._is_whole else bound
            self.run.prove(lifted, method)

    def _offer(self, plan: Plan) -> None:
        self.run.offer(plan)

    def _relax(self, pairs: Array | None) -> None:
        """Prove the Lagrangian bound, and strike from `pairs` what is in no plan as good as the known one."""
        terms, run, root = self.terms, self.run, Relaxation.of(self.terms)
        slack = 0.99 if self._is_whole and abs(run.cost) < 1e6 else 1e-7 * abs(run.cost)
        rounds = int(min(ROOT_WORK / root.costs.size, 5000))
        bound = root.raised(
            root.first_prices(run.point), run, rounds, min(30, rounds // 30 + 1), run.cost - slack
        )
        self._record(bound.value, LAGRANGE)
        if pairs is None or run.proof_may_stop:
            return
        floors, cutoff = root.floors(bound), run.cost + 1e-9 * abs(run.cost)
        for site, costs in enumerate(root.costs):
            dearer = 0 if terms.split and terms.allocated else np.maximum(costs - bound.prices, 0)
            pairs[site] &= floors[site] + dearer <= cutoff
        plain = not (terms.allocated or terms.apart.size or terms.backup) and terms.share is None
        if (
            plain
            and terms.spending == math.inf
            and (floors <= cutoff).sum() * len(terms.weight) < BRANCH_WORK / 1e4
        ):
            found = branch(
                root,
                bound,
                run,
                lambda opened: self._offer(terms.nearest(np.sort(opened))),
                slack,
                BRANCH_WORK,
            )
            self._record(found, BRANCHED)

    def _sum(self) -> bool:
        terms, run = self.terms, self.run
        pairs = usable_pairs(terms) if terms.objective in ("total", "cost") else None
        if run.feasible and not (terms.objective == "fewest" and terms.optional):
            self._relax(pairs)
        if run.proof_may_stop:
            return True
        answer = self.solved(self.formulated(terms, pairs), terms.objective, warm=True)
        self._record(answer.bound, PROGRAM)
        return answer.bound < math.inf or run.feasible

    def _by_witnesses(self, longest: float) -> Answer:
        """Cover ever more of the places that plans leave out. If a few cannot be covered, then all cannot."""
        terms, plan = self.terms, self.run.plan if self.run.feasible else None
        while (
            plan
            and min(self._witness_work, self._program_work) > 0
            and not terms.allocated
            and terms.share is None
        ):
            gaps = terms.distance[plan.site, plan.place]
            order = np.argsort(-gaps, kind="stable")[: np.count_nonzero(gaps > longest)]
            farthest = plan.place[order[np.unique(plan.site[order], return_index=True)[1]]]
            if not len(fresh := np.setdiff1d(farthest, self._witnesses)) and self._tried == longest:
                break
            few = self._witnesses = np.r_[self._witnesses, fresh]
            self._tried = longest
            part = replace(
                terms, distance=terms.distance[:, few], weight=terms.weight[few], load=terms.load[few]
            )
            self._witness_work -= int(np.count_nonzero(part.distance <= longest)) + 2000
            program = Formulation(part, None, longest)
            answer = self._limited(program.program, nodes=10)
            if answer.x is None:
                return answer
            self._offer(plan := terms.nearest(program.plan(answer.x).opened))
        return UNKNOWN

    def _threshold(self) -> bool:
        """Bisect on the values that the objective can take, starting just beyond the known plan's."""
        terms, run, worst = self.terms, self.run, self.terms.objective == "worst"
        if worst:
            run.prove(terms.distance.min(axis=0).max(), NEAREST)
        elif terms.count and terms.count > 1:
            free = np.ix_(~terms.fixed, ~terms.fixed)
            run.prove(-widest_cluster(terms.apart[free], terms.count - 1), CLUSTERS)

        def better_than() -> float:
            return run.cost - HAIR * abs(run.cost) if run.feasible else math.inf

        values = terms.distance if worst else -terms.apart
        levels = np.unique(values[(values >= run.bound) & (values < better_than())])
        low, high, tries = 0, len(levels), 0  # levels below `low` are proved out of reach
        while low < high and self._program_work > 0 and not run.proof_may_stop:
            at = high - 1 if tries < 2 else (low + high) // 2
            if not worst:
                spaced = replace(terms, min_spacing=max(-levels[at], terms.min_spacing))
                answer = self.solved(self.formulated(spaced))
            elif program := self.formulated(terms, longest=levels[at]):
                answer = self.solved(program)
            else:
                at = (low + 3 * high) // 4 if high - low > 4 else high - 1
                answer = self._by_witnesses(levels[at])
            if answer.bound == math.inf:
                low = at + 1
                if low < len(levels) or run.feasible:
                    run.prove(min(levels[low:].min(initial=math.inf), run.cost), PROGRAM)
            else:
                high = min(at, int(np.searchsorted(levels, better_than())))
                tries += 1 + (answer.x is None)
        if run.feasible and not (levels[low:] < better_than()).any():
            run.prove(run.cost, NEAREST if worst and not low else PROGRAM)
        return run.feasible or low < len(levels)

    def _break_ties(self) -> None:
        """Among the plans as good as the known one, seek the least total distance."""
        terms, cost = self.terms, self.run.cost
        near = cost + 1e-12 * abs(cost)
        if terms.objective == "dispersion":
            terms = replace(terms, min_spacing=-cost)
        longest = near if terms.objective == "worst" else math.inf
        formulation = Prover(terms, self.run, False).formulated(terms, usable_pairs(terms, longest), longest)
        if formulation and (costs := formulation.costs(terms.objective)).any():
            unit = np.abs(costs).max()
            formulation.program.rows(1, (0, np.arange(len(costs)), costs / unit), high=near / unit)
        Prover(self.terms, self.run, False).solved(formulation, "total", warm=True)

    def prove(self) -> bool:
        """Returns False if it is proved that no plan exists."""
        terms, run = self.terms, self.run
        if terms.count in (0, (~terms.fixed).sum()) and not terms.allocated and len(run.point):
            if run.feasible:
                run.prove(run.cost, ONLY_PLAN)
            return run.feasible
        possible = self._threshold() if terms.objective in ("worst", "dispersion") else self._sum()
        if run.within(1e-6) and terms.objective != "total":
            self._break_ties()
        return possible
