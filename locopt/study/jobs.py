"""The two jobs that a worker is sent: one run, and one proof."""

from __future__ import annotations

from collections.abc import Callable

from locopt.core.budget import Budget
from locopt.core.conclusion import feasible_values
from locopt.core.model import Model
from locopt.core.outcome import Outcome
from locopt.core.solve import search, with_proof
from locopt.core.solver import Solver
from locopt.core.stored import Numbers, Stored


class Record(Stored):
    """A finished job. `values` has the objectives of each feasible plan: one row, a front, or none."""

    outcome: Outcome
    values: Numbers = ()


Job = Callable[[], Record]


def run_job(model: Model, solver: Solver, budget: Budget, seed: int) -> Record:
    """One search, with no proof."""
    outcome, _ = search(model, solver, budget, seed)
    _raise_if_interrupted(outcome)
    return Record(outcome=outcome, values=feasible_values(model, outcome))


def proof_job(model: Model, outcome: Outcome) -> Record:
    """The bound of a problem, starting from its best run."""
    outcome = with_proof(model, outcome)
    _raise_if_interrupted(outcome)
    return Record(outcome=outcome)


def _raise_if_interrupted(outcome: Outcome) -> None:
    """Half a job must not be stored or counted."""
    if outcome.stopped == "interrupted":
        raise KeyboardInterrupt
