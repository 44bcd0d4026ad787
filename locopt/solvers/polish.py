"""Steps act on the swarm around each move. The first of them is the kind's local search."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Callable
from typing import ClassVar, Literal

from locopt.core.errors import InputError, suggestion
from locopt.core.model import LocalSearch, Model
from locopt.core.options import Count, Options
from locopt.core.run import Run
from locopt.core.space import Continuous
from locopt.core.text import Text
from locopt.solvers.flock import Flock

Act = Callable[[Flock], None]
ENDGAME = 0.9  # the share of the run after which a polish "at the end" runs


class Step(Options):
    """Something done to the swarm in each iteration, before or after its new points are costed."""

    before_costing: ClassVar[bool] = False

    @abstractmethod
    def start(self, run: Run) -> Act:
        """The action, with whatever it keeps between iterations."""

    @abstractmethod
    def describe(self, model: Model) -> Text: ...

    def check(self, model: Model) -> None:
        """Refuse a model for which this step has no meaning."""


def box_of(model: Model, step: str) -> Continuous:
    if not isinstance(model.space, Continuous):
        raise InputError(f"steps: {step!r} needs real variables, which this problem does not have.")
    return model.space


def local_search(model: Model, name: str | None) -> LocalSearch:
    """One of the model's searches by name, or its default."""
    searches = model.searches()
    if not searches:
        raise InputError("This problem has no local search.")
    if name is not None and name not in searches:
        raise InputError(f"search: {name!r} does not suit this problem. {suggestion(name, searches)}")
    return searches[name or next(iter(searches))]


class Polish(Step):
    """Local search on every particle or on the best, `every` so many iterations, stalled ones or last ones."""

    search: str | None = None
    who: Literal["all", "best"] = "all"
    when: Literal["always", "stall", "end"] = "always"
    every: Count = 1
    shorthand = "search"

    def check(self, model: Model) -> None:
        local_search(model, self.search)

    def is_due(self, run: Run) -> bool:
        if self.when == "stall":
            return run.stalled > 0 and run.stalled % self.every == 0
        if self.when == "end":
            last = run.progress >= ENDGAME
            return last and (run.iteration % self.every == 0 or run.iteration == run.budget.iterations)
        return run.iteration % self.every == 0 and (run.iteration > 0 or self.every == 1)

    def start(self, run: Run) -> Act:
        improve = local_search(run.model, self.search).start(run)

        def act(flock: Flock) -> None:
            if not self.is_due(run):
                return
            if self.who == "best":
                flock.put([flock.leader], improve(flock.best[flock.leader])[None])
                return
            for particle in flock.rank.argsort():
                flock.put([particle], improve(flock.position[particle])[None])

        return act

    def describe(self, model: Model) -> Text:
        who = (
            Text("every particle", "每个粒子") if self.who == "all" else Text("the best position", "最优位置")
        )
        when = {
            "always": Text("every {} iterations", "每 {} 代") if self.every > 1 else Text("", ""),
            "stall": Text("after each {} iterations without improvement", "每停滞 {} 代"),
            "end": Text("in the last tenth of the run", "在最后 10% 的进程中"),
        }[self.when].format(self.every)
        return Text("Improve {0} by {1}{2}{3}", "{3}对{0}执行{1}").format(
            who, local_search(model, self.search).name, ", " if when.en else "", when
        )
