"""Quick proofs that no plan exists, which name the stop and the reason."""

from __future__ import annotations

import numpy as np

from locopt.core.errors import Infeasible
from locopt.core.run import Run
from locopt.core.scores import Array
from locopt.core.text import Text, figure, listed
from locopt.problems.fleet.data.instance import Instance
from locopt.problems.fleet.features.catalogue import features_of
from locopt.routing.data import ProblemData
from locopt.routing.feature import LoneTrips, Screen

MOST_WORK = 1e8  # depots times stops squared, for shortest ways from each depot apart


def _shortest(distance: Array, size: int) -> Array:
    """Dijkstra's method from all depots at once, by way of any stops, since a detour can be shorter than a leg.

    Past a limit on the work, every depot gets the distance from the nearest one, which is no longer.
    """
    direct = distance[size:, :size]
    is_too_much = len(direct) * size**2 > MOST_WORK
    shortest = direct.min(axis=0, keepdims=True) if is_too_much else direct.copy()
    sources = np.arange(len(shortest))
    unsettled = np.ones(shortest.shape, bool)
    for _ in range(size):
        nearest = np.where(unsettled, shortest, np.inf).argmin(axis=1)
        unsettled[sources, nearest] = False
        np.minimum(shortest, shortest[sources, nearest, None] + distance[nearest, :size], out=shortest)
    return np.broadcast_to(shortest, direct.shape)


def out_and_back(data: ProblemData) -> tuple[Array, Array]:
    """Lower bounds on the distances out to each stop and back from it, one row a depot."""
    return _shortest(data.distance, data.stop_count), _shortest(data.distance.T, data.stop_count)


def _reason(instance: Instance, screen: Screen, possible: Array, failed: Array) -> Text:
    titles = instance.inputs.stops.titles(failed)
    if screen.values is not None:
        least = screen.values.min(axis=0, where=possible, initial=np.inf)[failed]
        titles = [f"{title} ({figure(value)})" for title, value in zip(titles, least, strict=True)]
    return screen.phrase.format(stops=listed(titles), limit=figure(screen.limit or 0))


def check(instance: Instance, run: Run) -> None:
    """Raise Infeasible if for some stop every vehicle fails a screen, or if a feature knows another reason."""
    data = instance.data
    features = features_of(instance)
    out, back = out_and_back(data)
    depots = data.vehicles.depot - data.stop_count
    trips = LoneTrips(out=out[depots], back=back[depots])
    possible = np.ones(trips.out.shape, bool)
    for screen in (screen for feature in features for screen in feature.screens(trips)):
        failed = np.flatnonzero(data.required & ~(possible & screen.holds).any(axis=0))
        if len(failed):
            raise Infeasible(_reason(instance, screen, possible, failed))
        possible &= screen.holds
    for feature in features:
        for reason in feature.impossibilities():
            raise Infeasible(reason)
