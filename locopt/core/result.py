"""What a search and its proof return."""

from __future__ import annotations

import html
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal

from locopt.core.budget import Budget
from locopt.core.exhibits import Numbers, Stored
from locopt.core.history import History
from locopt.core.model import Problem, Solution, Solver
from locopt.core.scores import Array
from locopt.core.text import Language, Text, figure, percent

if TYPE_CHECKING:
    from matplotlib.axes import Axes

FORMAT = 1
Status = Literal["optimal", "feasible", "not-found", "infeasible"]


class Proof(Stored):
    """A bound on the cost and how it was proved, or else why no plan can exist."""

    bound: float | None = None
    method: Text | None = None
    impossible: Text | None = None


class Outcome(Stored):
    """The raw end of one search: small enough to send between machines and to store for every run."""

    seed: int
    seconds: float
    evaluations: int
    iterations: int
    improved_at: int
    stopped: str
    point: Numbers
    score: Numbers
    front: Numbers = ()
    proof: Proof = Proof()
    history: History = History()
    found_by_proof: bool = False


@dataclass(frozen=True, eq=False)
class Result:
    """A plan, and how good it is. `solution` is None unless the status is optimal or feasible.

    >>> import locopt
    >>> result = locopt.solve(locopt.Depots(demand=[[0, 0], [4, 0], [9, 0]], count=1))
    >>> result.status, round(result.objective, 6)
    ('optimal', 9.0)
    """

    status: Status
    objective: float | None
    bound: float | None
    gap: float | None
    solution: Solution | None
    problem: Problem = field(repr=False)
    solver: Solver = field(repr=False)
    budget: Budget = field(repr=False)
    outcome: Outcome = field(repr=False)
    reason: Text | None = field(repr=False, default=None)  # why there is no plan
    front: Array | None = field(repr=False, default=None)
    front_solutions: tuple[Solution, ...] = field(repr=False, default=())
    swarm: Array | None = field(repr=False, default=None)  # the last positions
    trace: tuple[tuple[int, Array, Array], ...] = field(repr=False, default=())

    @property
    def seed(self) -> int:
        return self.outcome.seed

    @property
    def seconds(self) -> float:
        return self.outcome.seconds

    @property
    def evaluations(self) -> int:
        return self.outcome.evaluations

    @property
    def history(self) -> History:
        return self.outcome.history

    @property
    def stopped(self) -> str:
        """The limit that ended the search, or "interrupted"."""
        return self.outcome.stopped

    @property
    def violation(self) -> float:
        """The least violation of the constraints that the search reached; 0 for a valid plan."""
        return float(self.outcome.score[0])

    def to_dict(self) -> dict[str, Any]:
        """The content of result.json."""
        keys = ("status", "objective", "bound", "gap", "seed", "seconds", "evaluations", "stopped")
        content = {"format": FORMAT, "kind": self.problem.kind} | {key: getattr(self, key) for key in keys}
        content["solution"] = self.solution.plan() if self.solution else None
        if self.front is not None:
            content["front"] = self.front.tolist()
        if self.reason:
            content["reason"] = self.reason.en
            content["violation"] = self.violation if self.violation < float("inf") else None
        return content

    def plot(self, ax: Axes | None = None, name: str | None = None, language: Language = "en") -> Axes:
        """Draw a figure of the report by its `name`, or else the main one, and return the Axes."""
        from locopt.report.figures import plot_result

        return plot_result(self, name, ax, language)

    def _repr_html_(self) -> str:
        if self.solution is None:
            return f"<p>{self.status}: {html.escape(str(self.reason))}</p>"
        proved = "" if self.gap is None else f", proved within {percent(self.gap, up=True)}"
        heading = f"<p>{self.status}: objective {figure(self.solution.objective)}{proved}</p>"
        return heading + self.solution.tables()[0]._repr_html_()
