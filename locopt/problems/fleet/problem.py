"""The keys of `fleet`."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BeforeValidator, Field

from locopt.core.model import Model, Problem
from locopt.core.options import NonNegative, as_list
from locopt.problems.fleet.inputs import Vehicle
from locopt.problems.fleet.model import FleetModel
from locopt.readers.distance import Distance
from locopt.readers.instances import is_instance
from locopt.readers.places import PlacesOrIds, PlaceSource
from locopt.readers.sources import located


class Fleet(Problem):
    """Route vehicles from depots through the stops. Depots with a `cost` or a `capacity` are chosen too.

    >>> import locopt
    >>> stops = [{"id": name, "x": x, "y": 0, "load": 2} for name, x in zip("oabc", (0, 1, 2, -3))]
    >>> result = locopt.solve(Fleet(stops=stops, depots=["o"], vehicles={"capacity": 4}))
    >>> result.status, result.objective, [route["stops"] for route in result.solution.routes]
    ('optimal', 10.0, [['a', 'b'], ['c']])
    """

    kind: Literal["fleet"] = "fleet"
    stops: PlaceSource | None = Field(None, description="the table of stops")
    depots: PlacesOrIds | None = Field(None, description="a table of depots, or the ids of stops")
    instance: Annotated[Any, AfterValidator(located)] = Field(None, description="a VRPLIB or Solomon file")
    distance: Distance = Field(Distance(), description="a word such as haversine, or a table with `kind`")
    vehicles: Annotated[tuple[Vehicle, ...], BeforeValidator(as_list)] = Field(
        (Vehicle(),), description="such as {count = 4, capacity = 500}, or a list of types"
    )
    objective: Literal["total", "longest", "fewest"] = Field("total", description="total, longest or fewest")
    use_all: bool = Field(False, description="leave no vehicle idle")
    lateness: NonNegative | None = Field(None, description="let stops be late, at this cost for each minute")
    main, file_options = "stops", PlaceSource

    @classmethod
    def file_key(cls, file: Path) -> str:
        return "instance" if is_instance(file) else cls.main

    def build(self) -> Model:
        self.only_with(self.instance is None, "tables, as opposed to an instance", "stops", "depots")
        self.only_with(self.objective == "total", "objective = 'total'", "lateness")
        self.only_with(self.objective != "fewest" or not self.use_all, "another objective", "use_all")
        return FleetModel(self)
