"""The proofs that need no search, and what the two bounds share."""

from __future__ import annotations

from locopt.core.run import OPTIMALITY_TOLERANCE, Run
from locopt.core.scores import COST
from locopt.problems.depots import wording
from locopt.problems.depots.data.instance import Instance
from locopt.problems.depots.features.registry import limits_in_use

SEARCH_WORK = 5e8  # distances that a default proof may spend on better plans
ROUNDING_MARGIN = 1 - 1e-12  # a bound is lowered by this factor, so that rounding cannot make it false


def check_limits(instance: Instance, run: Run) -> None:
    """Raise Infeasible where a limit plainly leaves no room for the depots."""
    for limit in limits_in_use(instance):
        limit.check(instance)


def prove_only_plan(run: Run) -> None:
    """With no depot to place, the existing sites are the only plan."""
    if run.feasible:
        run.prove(run.cost, wording.ONLY_PLAN)


def is_finished(run: Run) -> bool:
    """Whether the proof may stop, or can gain no more.

    Bounds hold in the kernels' distances, so none can pass the best plan's quick score. Across a continent that
    is short of the true cost by more than the tolerance.
    """
    if run.proof_may_stop:
        return True
    if not run.feasible or not run.proof:
        return False
    quick_cost = run.encoding.score(run.point[None])[0, COST]
    return bool(run.bound >= quick_cost * (1 - OPTIMALITY_TOLERANCE / 2))
