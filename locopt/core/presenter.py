"""A plan in the user's own terms: ids, coordinates, tables and maps."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Generic

from locopt.core.errors import InputError
from locopt.core.evaluator import Evaluation, P
from locopt.core.report_data import Chart, Layer, Map, Source, Statement, Surface, Table
from locopt.core.scores import Array

if TYPE_CHECKING:
    import geopandas as gpd


class Solution(ABC):
    """A feasible plan as the user sees it. Every number in it comes from the plan's evaluation."""

    def __init__(self, evaluation: Evaluation) -> None:
        self.evaluation = evaluation
        self.objective = evaluation.values[0]

    @abstractmethod
    def plan(self) -> dict[str, Any]:
        """The `solution` of result.json."""

    @abstractmethod
    def tables(self) -> list[Table]:
        """The report's tables, the main one first."""

    def values(self) -> list[float]:
        """The value of each objective."""
        return list(self.evaluation.values)

    def map(self) -> Map | None:
        return None

    def landscape(self) -> Surface | None:
        """A surface for the map that is costly to compute, and so is asked for only when one is drawn."""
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


class Presenter(ABC, Generic[P]):
    """Translates between plans and the user. `sources` says what was understood of each input file."""

    sources: Sequence[Source] = ()

    @abstractmethod
    def statement(self) -> Statement:
        """The model, as a paper states it."""

    @abstractmethod
    def solution(self, evaluation: Evaluation[P]) -> Solution:
        """A feasible plan, ready to be shown."""

    def parse(self, given: Any, key: str) -> P:
        """The very plan that the user gives under `key`, in the form of `Solution.plan`.

        Nothing is mended: a plan that breaks a constraint is returned as it is, and one that is malformed is
        refused.
        """
        raise InputError(f"{key}: this kind of problem takes no plan.")

    def sketch(self, points: Array, best: P) -> list[Layer]:
        """A swarm and its best plan as layers over the map, for the animation."""
        raise InputError("animation: only searches in two dimensions can be drawn.")
