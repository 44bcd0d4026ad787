"""The keys of `depots`."""

from __future__ import annotations

from functools import partial
from typing import Literal

from pydantic import Field

from locopt.core.engines import Bound, Construction, LocalSearch
from locopt.core.model import Model, Problem
from locopt.core.options import NonNegative, Whole
from locopt.core.swarm import Move
from locopt.core.text import Text
from locopt.problems.depots import wording
from locopt.problems.depots.exchange import DESCRIPTION, Exchange
from locopt.problems.depots.model import DepotsModel
from locopt.problems.depots.parts import DepotsEncoding, DepotsPresenter
from locopt.problems.depots.search import Relocation
from locopt.readers.distance import Distance
from locopt.readers.places import PlacesOrIds, PlaceSource
from locopt.readers.shapes import Area
from locopt.spaces.pointset import Symmetry

Objective = Literal["total", "worst"] | tuple[Literal["total"], Literal["worst"]]


class Depots(Problem):
    """Place `count` new depots anywhere, to serve weighted demand.

    `objective` is "total", "worst", or both in a list for the front between them.

    >>> import locopt
    >>> towns = [[0, 0, 1], [0, 2, 3], [10, 0, 5], [10, 2, 1]]  # x, y, weight
    >>> locopt.solve(Depots(demand=towns, count=2)).solution.depots
    [[0.0, 2.0], [10.0, 0.0]]
    """

    kind: Literal["depots"] = "depots"
    demand: PlaceSource = Field(description="the table of places to serve")
    count: Whole = Field(description="the number of new depots")
    objective: Objective = Field("total", description="total, worst, or both for the front between them")
    existing: PlacesOrIds | None = Field(None, description="depots that stay: a table, or ids of places")
    region: Area | None = Field(None, description="where depots may stand: a layer, or xmin,ymin,xmax,ymax")
    forbidden: Area | None = Field(None, description="where they may not")
    min_spacing: NonNegative = Field(0.0, description="the least distance from a new depot to any other")
    symmetry: Symmetry = Field("match", description="how the swarm orders depots: match, sort or none")
    distance: Distance = Field(Distance(), description="geodesic, haversine, euclidean or manhattan")
    main, file_options = "demand", PlaceSource

    def build(self) -> Model:
        model = DepotsModel(self)
        single = {"total", "worst"}
        both = {"total", "worst", "front"}
        method = wording.WITNESSES if model.minimax else wording.LAGRANGE
        exchange = Exchange(shape=model.shape, towns=model.merged, existing=model.sites[model.count :])
        return Model(
            instance=model,
            features={"front" if model.front_size else str(self.objective)},
            encoding=DepotsEncoding(model),
            presenter=DepotsPresenter(model),
            constructions=[
                Construction(
                    title=Text("k-means++ seeding", "k-means++ 式抽样"), supports=both, build=model.seeds
                )
            ],
            searches=[
                LocalSearch(
                    name="relocate", title=wording.RELOCATE, supports=both, start=partial(Relocation, model)
                ),
                LocalSearch(
                    name="alternate",
                    title=wording.ALTERNATE,
                    supports=both,
                    start=partial(Relocation, model, kicks=False),
                ),
            ],
            moves={"districts": Move(update=exchange, description=DESCRIPTION)},
            checks=[Bound(title=method, supports=both, prove=model.precheck)],
            bounds=[Bound(title=method, supports=single, prove=model.bound)],
            exact_methods=[Bound(title=method, supports=single, prove=model.exact)],
            default_budget=model.usual_budget(),
            presets={"pso": model.settings("pso")},
        )
