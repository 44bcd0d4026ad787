"""Why no plan exists: the stop, and what is wrong with it."""

from __future__ import annotations

import math
from collections.abc import Iterator

import numpy as np

from locopt.core.scores import Array
from locopt.core.text import Text, figure, listed
from locopt.geo.places import Places
from locopt.problems.fleet.terms import Terms

MOST_WORK = 1e8  # depots times stops squared, for shortest ways from each depot apart


def _shortest(distance: Array, size: int) -> Array:
    """From each depot to each stop, by way of any stops, since a detour can be shorter than a given leg.

    Past a limit on the work, every depot gets the distance from the nearest one, which is no longer.
    """
    direct = distance[size:, :size]
    merged = len(direct) * size**2 > MOST_WORK
    found = direct.min(axis=0, keepdims=True) if merged else direct.copy()
    left = np.ones(found.shape, bool)
    for _ in range(size):
        nearest = np.where(left, found, np.inf).argmin(axis=1)
        left[np.arange(len(left)), nearest] = False
        np.minimum(found, found[np.arange(len(left)), nearest, None] + distance[nearest, :size], out=found)
    return np.broadcast_to(found, direct.shape)


def out_and_back(terms: Terms) -> tuple[Array, Array]:
    """Lower bounds on the distances out to each stop and back from it, one row a depot."""
    size = len(terms.prize)
    return _shortest(terms.distance, size), _shortest(terms.distance.T, size)


def fewest_vehicles(terms: Terms) -> int:
    """What the loads alone demand: their sum, and the stops too heavy to share a vehicle with each other."""
    load = terms.load[: len(terms.prize)][np.isinf(terms.prize)]
    by_sum = math.ceil(load.sum() / terms.capacity.max() - 1e-9)
    return max(by_sum, int((load > terms.capacity.max() / 2).sum()), min(len(load), 1))


def _unservable(terms: Terms, stops: Places) -> Iterator[Text]:
    size, required = len(terms.prize), np.isinf(terms.prize)
    out, back = (side[terms.home - size] for side in out_and_back(terms))
    pace, load = terms.pace[terms.kind, None], terms.load[:size]
    room = np.minimum(terms.capacity[terms.kind], terms.depot_capacity[terms.home])
    begins = np.maximum(terms.earliest[terms.home, None] + pace * out, terms.earliest[:size])
    returns = begins + terms.service[:size] + pace * back
    tests = (
        (
            out + back < terms.no_link,
            None,
            Text("No way leads from a depot and back for {}.", "{} 与车场之间没有往返通路。"),
        ),
        (
            load <= room[:, None],
            np.broadcast_to(load, out.shape),
            Text(
                "Too heavy for any vehicle or depot, at most {1}: {0}.",
                "以下客户点的货量超过车辆或车场的容量 {1}：{0}。",
            ),
        ),
        (
            (begins <= terms.latest[:size]) | (terms.lateness < math.inf),
            begins,
            Text(
                "Out of reach in time, as even the earliest arrival is after `latest`: {0}.",
                "以下客户点无法按时到达，括号内为最早到达时刻：{0}。",
            ),
        ),
        (
            returns <= terms.latest[terms.home, None],
            returns,
            Text(
                "The depot closes before a vehicle can be back from {0}.",
                "车场关闭前无法从以下客户点返回，括号内为最早返回时刻：{0}。",
            ),
        ),
        (
            out + back <= terms.max_distance[terms.kind, None],
            out + back,
            Text("The round trip is over max_distance for {0}.", "以下客户点的往返距离超过最大里程：{0}。"),
        ),
    )
    possible = np.ones(out.shape, bool)
    for holds, values, phrase in tests:
        if len(failed := np.flatnonzero(required & ~(possible & holds).any(axis=0))):
            least = None if values is None else values.min(axis=0, where=possible, initial=np.inf)
            named = (
                title if least is None else f"{title} ({figure(least[stop])})"
                for stop, title in zip(failed, stops.titles(failed), strict=True)
            )
            yield phrase.format(listed(named), figure(room.max()))
        possible &= holds


def at_a_glance(terms: Terms, stops: Places) -> Iterator[Text]:
    yield from _unservable(terms, stops)
    load, count = terms.load[: len(stops)][np.isinf(terms.prize)].sum(), int(terms.available.sum())
    room = (terms.available * terms.capacity).sum()
    if load > room or fewest_vehicles(terms) > count:
        yield Text(
            "Too few vehicles: the load of {} needs at least {}, and the {} given hold {}.",
            "车辆不足：总货量 {} 至少需要 {} 辆车，现有 {} 辆车的总载重为 {}。",
        ).format(figure(load), max(fewest_vehicles(terms), count + 1), count, figure(room))
    if load > terms.depot_capacity.sum():
        yield Text(
            "The load is {}, but the depots hold only {}.", "总货量为 {}，而车场总容量仅为 {}。"
        ).format(figure(load), figure(terms.depot_capacity.sum()))
    if terms.use_all and count > len(stops):
        yield Text(
            "use_all: there are more vehicles than the {} stops.", "车辆数多于客户点数 {}，无法全部使用。"
        ).format(len(stops))
