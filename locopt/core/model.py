"""The protocols that a kind of problem fills in."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, Self

from locopt.core.budget import Budget
from locopt.core.errors import InputError
from locopt.core.exhibits import Chart, Layer, Map, Method, Source, Statement, Surface, Table
from locopt.core.options import Options
from locopt.core.scores import Array
from locopt.core.space import Space
from locopt.core.text import Text

if TYPE_CHECKING:
    import geopandas as gpd

    from locopt.core.run import Run

Improve = Callable[[Array], Array]


@dataclass(frozen=True)
class LocalSearch:
    """A way to improve one point. `start(run)` makes the function that does it, and charges the run."""

    name: Text
    start: Callable[[Run], Improve]


class Solution(ABC):
    """A valid plan, with every value recomputed from the plan itself."""

    objective: float

    @abstractmethod
    def plan(self) -> dict[str, Any]:
        """The `solution` of result.json."""

    @abstractmethod
    def tables(self) -> list[Table]:
        """The plan's tables, the main one first."""

    def values(self) -> list[float]:
        """The value of each objective."""
        return [self.objective]

    def map(self) -> Map | None:
        return None

    def landscape(self) -> Surface | None:
        """A surface for the map that is dear to compute, and so is asked for only when one is drawn."""
        return None

    def charts(self) -> list[Chart]:
        return []

    def files(self) -> dict[str, str]:
        """The plan in the field's own text formats, by file name."""
        return {}

    def layers(self) -> dict[str, gpd.GeoDataFrame]:
        """The map's layers, by role."""
        drawn = self.map()
        return drawn.frames() if drawn else {}

    def __repr__(self) -> str:
        keys = ", ".join(f"{key}={value!r:.300}" for key, value in self.plan().items())
        return f"{type(self).__name__}({keys})"


class Model(ABC):
    """A problem with its data read. It holds no path, so it can be sent to another machine."""

    space: Space
    sources: Sequence[Source] = ()
    sense = 1  # -1 where the objective is maximised; costs are then its negative
    front_size = 0  # the points kept on the front, where there are several objectives
    repeats = 1  # calls averaged for each point, where the objective is noisy
    penalty_scale = 1.0  # the cost that one unit of violation is worth, so that penalties have no unit
    has_bound = True
    own_variables = False  # whether a point is the user's own vector, which their code can be given
    spent = 0  # evaluations that were needed to set the model up, and are charged to each run
    swarm_keys: Collection[str] = ()  # keys of the problem that were set, and that only a swarm heeds

    @abstractmethod
    def evaluate(self, points: Array) -> Array:
        """Score a batch, one point a row. See `scores.scored`."""

    @abstractmethod
    def decode(self, point: Array, score: Array) -> Solution:
        """The plan that a point stands for, checked anew. Raises NoPlan if it breaks a constraint."""

    @abstractmethod
    def statement(self) -> Statement: ...

    @abstractmethod
    def searches(self) -> Mapping[str, LocalSearch]:
        """The local searches by name, the default first."""

    @abstractmethod
    def usual_budget(self) -> Budget:
        """The work that a search with local search gets when the user sets no limit."""

    def settings(self, solver: str) -> dict[str, Any]:
        """This kind's best options for a solver."""
        return {}

    def seeds(self, count: int, run: Run) -> Array:
        """Good starting points."""
        return self.space.sample(count, run.rng)

    def encode(self, plan: Any) -> Array:
        """The point for a plan that the user gives, in the form of result.json's `solution`."""
        raise InputError("guess: this kind of problem takes no starting plan.")

    def precheck(self) -> None:  # noqa: B027
        """Raise Infeasible where a glance shows that no plan exists."""

    def bound(self, run: Run) -> None:  # noqa: B027
        """Tell the run a bound, with the modest effort that every run can afford."""

    def exact(self, run: Run) -> None:
        """Close the gap, until the run's time is up."""
        raise NotImplementedError

    def exact_method(self) -> Text:
        """What `exact` does. Raises InputError where this problem has no exact method."""
        raise InputError("solver.kind: this problem has no exact method.")

    def sketch(self, points: Array, best: Array) -> list[Layer]:
        """A swarm as layers over the plan's map, for the animation."""
        raise InputError("animation: only searches in two dimensions can be drawn.")

    def for_run(self, seed: int, workers: int) -> Self:
        """This model with one run's noise, evaluating on up to `workers` processes where that pays."""
        return self


class Problem(Options):
    """A problem as the user states it. Its data is read on first use."""

    kind: str
    main: ClassVar[str]  # the key that the file on the command line stands for
    file_options: ClassVar[type[Options]]  # and the keys that say how to read that file

    @classmethod
    def file_key(cls, file: Path) -> str:
        return cls.main

    @abstractmethod
    def build(self) -> Model: ...

    @cached_property
    def model(self) -> Model:
        return self.build()


class Solver(Options):
    """A way to search. `name` labels it in a study."""

    kind: str
    name: str | None = None
    shorthand = "kind"
    adopts_proof: ClassVar[bool] = False  # whether a better plan met while proving the bound is returned

    @property
    def label(self) -> str:
        return self.name or self.kind

    @abstractmethod
    def fitted(self, model: Model) -> Self:
        """With the kind's settings filled in. Refuses options that mean nothing for the model."""

    @abstractmethod
    def search(self, run: Run) -> None:
        """Search until the run raises Stop."""

    @abstractmethod
    def describe(self, model: Model) -> Method: ...

    def usual_budget(self, model: Model) -> Budget:
        return model.usual_budget()
