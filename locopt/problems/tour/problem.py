"""The keys of `tour`."""

from __future__ import annotations

from typing import Literal

from pydantic import Field

from locopt.core.model import Model, Problem
from locopt.problems.tour.model import TourModel
from locopt.readers.distance import Distance
from locopt.readers.places import PlaceSource
from locopt.readers.sources import Id


class Tour(Problem):
    """Visit every stop once, by the shortest way. It is closed unless `closed=False` or `end` is not `start`.

    >>> import locopt
    >>> result = locopt.solve(Tour(stops=[[0, 0], [3, 4], [0, 4], [3, 0]], start=1, end=2))
    >>> result.status, result.objective, result.solution.order
    ('optimal', 11.0, ['1', '4', '3', '2'])
    """

    kind: Literal["tour"] = "tour"
    stops: PlaceSource | None = Field(None, description="the table of stops, or a TSPLIB file")
    distance: Distance = Field(Distance(), description="a word such as haversine, or a table with `kind`")
    start: Id | None = Field(None, description="the id of the first stop")
    end: Id | None = Field(None, description="the id of the last stop")
    closed: bool | None = Field(None, description="false for a path that does not return")
    main, file_options = "stops", PlaceSource

    def build(self) -> Model:
        return TourModel(self)
