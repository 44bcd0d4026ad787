"""Bounds on the longest distance, from a few towns that are hard to cover together.

Balls in space stand for the depots' reach. That is exact on a plane, and errs on the safe side on the globe.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np
from scipy.spatial.distance import cdist

from locopt.core.run import OPTIMALITY_TOLERANCE, Run
from locopt.core.scores import Array
from locopt.core.text import Text
from locopt.engines.milp import Program
from locopt.problems.depots import wording
from locopt.problems.depots.ground import chart_all
from locopt.problems.depots.search import PROOF_WORK, Relocation

if TYPE_CHECKING:
    from locopt.problems.depots.model import DepotsModel

USUAL_WITNESSES, MOST_WITNESSES = 90, 250
COVER_WORK = 5e5  # for one cover in a default proof, as `Program.solve` counts it


def _ball_centres(points: Array, radius: float, manhattan: bool) -> Array:
    """Centres enough that whatever one ball can cover, the ball round one of them covers."""
    if manhattan:  # turned by 45° a ball is a square, which can slide until two sides touch towns
        total, difference = (
            np.ravel(grid) + radius for grid in np.meshgrid(points @ (1, 1, 0), points @ (1, -1, 0))
        )
        return np.c_[total + difference, total - difference, 0 * total] / 2
    close = cdist(points, points) <= 2 * radius
    first, second = np.nonzero(np.triu(close))
    pair, third = np.nonzero(close[first] & close[second] & (np.arange(len(points)) > second[:, None]))
    a = points[first[pair]]
    u, v = points[second[pair]] - a, points[third] - a
    uu, uv, vv = ((left * right).sum(axis=1, keepdims=True) for left, right in ((u, u), (u, v), (v, v)))
    acute = ((uv > 0) & (uv < uu) & (uv < vv)).ravel()
    offsets = (vv * (uu - uv) * u + uu * (vv - uv) * v)[acute] / (2 * (uu * vv - uv * uv))[acute]
    return np.r_[(points[first] + points[second]) / 2, a[acute] + offsets]


def _cover(
    model: DepotsModel, points: Array, radius: float, run: Run, nodes: int | None
) -> tuple[Array | None, bool]:
    """At most `count` centres that cover the points, or else whether it is proved that there are none."""
    centres = _ball_centres(points, radius, model.shape.manhattan)
    covers = cdist(centres, points, "cityblock" if model.shape.manhattan else "euclidean") <= radius * (
        1 + 1e-9
    )
    distinct = np.unique(np.packbits(covers, axis=1), axis=0, return_index=True)[1]
    program = Program()
    program.set(mip_rel_gap=1.0)  # any cover will do
    used = program.columns(np.ones(len(distinct)), integer=True)
    centre, point = np.nonzero(covers[distinct])
    program.rows(len(points), (point, used[centre], 1), low=1)
    program.rows(1, (0, used, 1), high=model.count)
    answer = program.solve(run.seconds_left, nodes, work=COVER_WORK if nodes else np.inf)
    return None if answer.x is None else centres[distinct[answer.x > 0.5]], answer.finished


def bound_worst(model: DepotsModel, run: Run, thorough: bool) -> None:
    towns, count, diameter = model.merged[:, :3], model.count, model.shape.diameter

    def chords(sites: Array) -> Array:
        least = np.full(len(towns), np.inf)
        for site in sites:
            least = np.minimum(least, np.linalg.norm(towns - site, 1 if model.shape.manhattan else 2, axis=1))
        return least

    def prove(chord: float, method: Text) -> None:
        raw = diameter * np.arcsin(min(chord / diameter, 1)) if diameter else chord
        run.prove(float(model.metric.units(np.array(raw * (1 - 1e-12)))), method)

    # Of count + 1 towns, two share a new depot or one uses an existing depot (Gonzalez, 1985).
    to_existing = chords(model.sites[count:])
    need, witnesses = to_existing.copy(), []
    for _ in range(count + 1):
        witnesses.append(int(need.argmax()))
        least = need.max()
        need = np.minimum(need, chords(towns[witnesses[-1:]]) / 2)
    prove(least, wording.FAR_APART)

    improve = Relocation(model, run, kicks=False, work=np.inf if thorough else PROOF_WORK)
    radius = np.minimum(to_existing, chords(model.shape.embed(run.point.reshape(-1, 2)))).max()
    for _ in range(10_000 if thorough else 60):
        hard = [
            town for town in set(witnesses) if to_existing[town] > radius * (1 - OPTIMALITY_TOLERANCE / 4)
        ]
        if run.proof_may_stop or not radius or len(hard) > (MOST_WITNESSES if thorough else USUAL_WITNESSES):
            return
        if improve.work_left <= 0:
            return
        smaller = radius * (1 - OPTIMALITY_TOLERANCE / 4)
        centres, finished = (
            _cover(model, towns[hard], smaller, run, None if thorough else 200) if hard else (towns[:1], True)
        )
        if centres is None:
            return prove(smaller, wording.WITNESSES) if finished else None
        plan = np.empty(2 * count)
        chart_all(model.ground, np.resize(centres, (count, 3)), plan)
        plan = improve(plan)
        model.offer(run, plan)
        left = np.minimum(to_existing, chords(centres))
        radius = min(
            radius, left.max(), np.minimum(to_existing, chords(model.shape.embed(plan.reshape(-1, 2)))).max()
        )
        for _ in range(3):
            if left.max() > smaller * (1 + 1e-9):
                witnesses.append(int(left.argmax()))
                left = np.minimum(left, chords(towns[witnesses[-1:]]) / 2)
