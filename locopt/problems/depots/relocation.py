"""Local search for depots: Cooper's (1964) alternation, kept local, under annealed relocations.

A move touches only the districts around it. Towns are kept in one linked list a site, and a site can win or
lose a town of another only if the two stand within twice that district's reach.
"""

from __future__ import annotations

import math
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from locopt.core.compiled import hot, inlined
from locopt.core.scores import Array
from locopt.problems.depots.centres import centre, median, service, slide
from locopt.problems.depots.ground import (
    Ground,
    Point,
    allowed_near,
    arc,
    at,
    grounded,
    minus,
    put,
    shifted,
    squared,
)

ROUGH, FINE = 3e-3, 1e-9  # a depot has settled when it moves less than this share of its district's reach
NEARBY = 0.7  # the share of kicks that move a depot close to the chosen town


class Task(NamedTuple):
    towns: Array  # x, y, z and weight
    movable: int  # the sites that may move, which come first
    minimax: bool


class Districts(NamedTuple):
    sites: Array
    reach: Array  # for each site, at least the squared chord to its farthest town
    first: Array
    following: Array
    gap: Array  # for each town, the squared chord to its site

    @classmethod
    def empty(cls, sites: Array, towns: int) -> Districts:
        lists = np.empty(len(sites), np.int32), np.empty(towns, np.int32)
        return cls(sites.copy(), np.empty(len(sites)), *lists, np.empty(towns))


class Scratch(NamedTuple):
    members: Array
    near: Array
    restless: Array  # the sites that have yet to settle
    work: Array  # distances computed, as one number

    @classmethod
    def empty(cls, sites: int, towns: int) -> Scratch:
        return cls(np.empty((towns, 4)), np.empty(sites, np.int32), np.zeros(sites, np.bool_), np.zeros(1))


@hot
def copy(source: Districts, target: Districts) -> None:
    for site in range(len(source.sites)):
        put(target.sites, site, at(source.sites, site))
        target.reach[site], target.first[site] = source.reach[site], source.first[site]
    for town in range(len(source.gap)):
        target.following[town] = source.following[town]
    for town in range(len(source.gap)):
        target.gap[town] = source.gap[town]


@inlined
def join(plan: Districts, town: int, site: int, gap: float) -> None:
    plan.following[town], plan.first[site] = plan.first[site], town
    plan.gap[town], plan.reach[site] = gap, max(plan.reach[site], gap)


@hot
def assign(ground: Ground, task: Task, plan: Districts, scratch: Scratch) -> None:
    for site in range(len(plan.sites)):
        plan.first[site], plan.reach[site], scratch.restless[site] = -1, 0.0, True
    for town in range(len(task.towns)):
        nearest, least = 0, np.inf
        for site in range(len(plan.sites)):
            gap = squared(ground, at(task.towns, town), at(plan.sites, site))
            if gap < least:
                nearest, least = site, gap
        join(plan, town, nearest, least)
    scratch.work[0] += len(task.towns) * len(plan.sites)


@hot
def move(ground: Ground, task: Task, plan: Districts, scratch: Scratch, depot: int, point: Point) -> None:
    """Put a depot somewhere, and give each town its nearest site again."""
    towns, sites = task.towns, plan.sites
    span = 4 * (math.sqrt(plan.reach[depot]) + math.sqrt(squared(ground, point, at(sites, depot)))) ** 2
    put(sites, depot, point)
    town, plan.first[depot], plan.reach[depot] = plan.first[depot], -1, 0.0
    rivals, work = 0, len(sites)
    for site in range(len(sites)):
        apart = squared(ground, point, at(sites, site))
        if site == depot:
            continue
        if apart < span:
            scratch.near[rivals], rivals = site, rivals + 1
        if apart >= 4 * plan.reach[site]:
            continue
        other, before, reach = plan.first[site], -1, 0.0
        while other >= 0:
            after, gap = plan.following[other], squared(ground, at(towns, other), point)
            if gap < plan.gap[other]:
                if before < 0:
                    plan.first[site] = after
                else:
                    plan.following[before] = after
                join(plan, other, depot, gap)
                scratch.restless[site] = scratch.restless[depot] = True
            else:
                before, reach = other, max(reach, plan.gap[other])
            other, work = after, work + 1
        plan.reach[site] = reach
    while town >= 0:
        after, nearest, least = plan.following[town], depot, squared(ground, at(towns, town), point)
        for rival in range(rivals if least > plan.gap[town] else 0):  # a town that gained stays
            gap = squared(ground, at(towns, town), at(sites, scratch.near[rival]))
            if gap < least:
                nearest, least = scratch.near[rival], gap
            work += 1
        join(plan, town, nearest, least)
        if nearest != depot:
            scratch.restless[nearest] = scratch.restless[depot] = True
        town = after
    scratch.work[0] += work


@hot
def gather(task: Task, plan: Districts, depot: int, members: Array) -> int:
    town, size = plan.first[depot], 0
    while town >= 0:
        put(members, size, at(task.towns, town))
        members[size, 3] = task.towns[town, 3]
        town, size = plan.following[town], size + 1
    return size


@hot
def best_place(
    ground: Ground, task: Task, plan: Districts, scratch: Scratch, depot: int, cap: float, precision: float
) -> Point:
    """Where a depot serves its present towns best, with no town beyond the chord `cap` if that can be."""
    members, here = scratch.members[: gather(task, plan, depot, scratch.members)], at(plan.sites, depot)
    if not len(members):
        return here
    reach, steps = math.sqrt(plan.reach[depot]), 2 if precision == ROUGH else 20
    ideal = median(ground, members, here, precision * reach, steps) if cap else centre(ground, members)
    place, found = allowed_near(ground, plan.sites, depot, ideal)
    scratch.work[0] += 4 * len(members) + len(ground.edges)
    if found and squared(ground, place, ideal) == 0 and (cap == 0 or cap == np.inf):
        return place
    new, old = service(ground, members, place, cap), service(ground, members, here, cap)
    start = place if found and (new[0] < old[0] or (new[0] == old[0] and new[1] < old[1])) else here
    place, tries = slide(ground, members, plan.sites, depot, start, cap, reach / 4, precision * reach)
    scratch.work[0] += tries * (len(members) + len(ground.edges) + len(plan.sites))
    return place


@hot
def settle(
    ground: Ground, task: Task, plan: Districts, scratch: Scratch, cap: float, precision: float, work: float
) -> bool:
    """Alternate locating and assigning until every depot rests. Says whether that was within the work."""
    for _ in range(300):
        resting = True
        for depot in range(task.movable):
            if not scratch.restless[depot]:
                continue
            if scratch.work[0] > work:
                return False
            place = best_place(ground, task, plan, scratch, depot, cap, precision)
            moved = squared(ground, place, at(plan.sites, depot))
            scratch.restless[depot] = moved > 4 * precision**2 * plan.reach[depot]
            if moved > precision**2 * plan.reach[depot] / 4:
                move(ground, task, plan, scratch, depot, place)
                resting = False
        if resting:
            break
    return True


@hot
def value(ground: Ground, task: Task, plan: Districts) -> tuple[float, float]:
    """The objective, and what annealing lowers: for minimax, a norm that feels every large district."""
    total = 0.0
    if not task.minimax:
        for town in range(len(plan.gap)):
            total += task.towns[town, 3] * arc(ground, math.sqrt(plan.gap[town]))
        return total, total
    worst = 1e-300
    for site in range(len(plan.reach)):
        worst = max(worst, plan.reach[site])
    for site in range(len(plan.reach)):
        total += (plan.reach[site] / worst) ** 8
    return math.sqrt(worst), math.sqrt(worst) * total ** (1 / 16)


@hot
def kick(ground: Ground, task: Task, plan: Districts, scratch: Scratch, rng: Generator) -> bool:
    """Move a depot toward a badly served town: a depot from nearby, or one from anywhere."""
    town, need = 0, -1.0
    for _ in range(8 if task.minimax else 2):
        drawn = int(rng.random() * len(plan.gap))
        drawn_need = plan.gap[drawn] * (1.0 if task.minimax else task.towns[drawn, 3] ** 2)
        if drawn_need > need:
            town, need = drawn, drawn_need
    target, depot = at(task.towns, town), int(rng.random() * task.movable)
    if rng.random() < NEARBY:
        least = np.inf
        for other in range(task.movable):
            gap = squared(ground, target, at(plan.sites, other)) * (0.1 + rng.random())
            if gap < least:
                depot, least = other, gap
    if ground.spacing or len(ground.edges):  # the allowed place nearest a town need not be the only good one
        aside = minus(at(task.towns, int(rng.random() * len(plan.gap))), target)
        target = grounded(ground, shifted(target, (rng.random() - 0.5) * rng.random(), aside))
    place, found = allowed_near(ground, plan.sites, depot, target)
    scratch.work[0] += len(plan.gap) / 4 + len(plan.sites) + len(ground.edges)
    if found:
        move(ground, task, plan, scratch, depot, place)
        scratch.restless[depot] = True
    return found


@hot
def anneal(
    ground: Ground, task: Task, plan: Districts, kept: Districts, best: Districts, scratch: Scratch,
    heat: float, work: float, rng: Generator,
) -> None:  # fmt: skip
    """Kick and settle until the work is done. `heat` is a share of one district's cost."""
    cap = 0.0 if task.minimax else np.inf
    copy(plan, kept)
    energy, record = value(ground, task, plan)[1], value(ground, task, best)[0]
    while scratch.work[0] < work:
        if not kick(ground, task, plan, scratch, rng):
            continue
        settle(ground, task, plan, scratch, cap, ROUGH, work)
        cost, new_energy = value(ground, task, plan)
        if cost < record:
            record = cost
            copy(plan, best)
        if new_energy < energy * (1 - heat / task.movable * math.log(rng.random())):
            energy = new_energy
            copy(plan, kept)
        else:
            copy(kept, plan)


@hot
def make_room(ground: Ground, task: Task, sites: Array, rng: Generator) -> bool:
    """Move each depot to an allowed place, as near as a few ever wider tries find one."""
    settled = True
    for depot in range(task.movable):
        place, found = allowed_near(ground, sites, depot, at(sites, depot))
        for attempt in range(0 if found else 30):
            aside = rng.random() - 0.5, rng.random() - 0.5, (rng.random() - 0.5) * (ground.radius > 0)
            place = grounded(ground, shifted(at(sites, depot), ground.spacing * (1 + attempt / 2), aside))
            place, found = allowed_near(ground, sites, depot, place)
            if found:
                break
        put(sites, depot, place if found else at(sites, depot))
        settled &= found
    return settled
