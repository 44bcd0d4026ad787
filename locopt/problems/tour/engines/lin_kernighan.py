"""Lin and Kernighan's (1973) search, with Or-opt's segment moves and annealed double-bridge kicks.

A chain of 2-opt moves is tried without touching the tour. Seen from its fixed first city the tour is a path, and
each move reverses a prefix of that path, so a short list of prefix lengths tells where any city would be.
"""

from __future__ import annotations

import math
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from locopt.core.compiled import hot, inlined, wide
from locopt.core.scores import Array
from locopt.problems.tour.data.legs import Legs, cost

DEEPEST = 30
STRIDE = 50  # steps between the cities of a kick
JOURNAL = 4000
QUEUED, HEAD, LOGGED, WORK = range(4)  # the entries of `counts`


class Rules(NamedTuple):
    near: Array  # each city's candidate successors, the likeliest first
    near_cost: Array
    penalty: (
        Array  # Held and Karp's, added at both ends of a leg: every tour pays the same, but gains get sharper
    )
    depth: int  # of a chain of 2-opt moves; 0 where costs are asymmetric and nothing may be reversed
    segments: bool  # whether segments may change places
    tolerance: float


class Tour(NamedTuple):
    order: Array
    place: Array
    queue: Array  # the cities whose surroundings changed
    queued: Array
    journal: Array  # the reversals since the last accepted tour, as start and length
    counts: Array
    chain: Array  # for each level: the prefix's last index, the cities t3 and t4, and the candidates tried
    gains: Array

    @classmethod
    def empty(cls, size: int) -> Tour:
        order, place, queue = (np.zeros(size, np.int32) for _ in range(3))
        journal, chain = np.zeros((JOURNAL, 2), np.int64), np.zeros((DEEPEST + 1, 5), np.int64)
        return cls(
            order,
            place,
            queue,
            np.zeros(size, np.bool_),
            journal,
            np.zeros(4, np.int64),
            chain,
            np.zeros(DEEPEST + 1),
        )


@inlined
def priced(legs: Legs, rules: Rules, a: int, b: int) -> float:
    return cost(legs, a, b) + rules.penalty[a] + rules.penalty[b]


@inlined
def wrapped(index: int, size: int) -> int:
    return index + size if index < 0 else index - size if index >= size else index


@inlined
def beside(tour: Tour, city: int, way: int) -> int:
    return tour.order[wrapped(tour.place[city] + way, len(tour.order))]


@inlined
def ahead(tour: Tour, origin: int, city: int, way: int) -> int:
    """The steps from `origin` to `city`, going one way round."""
    return wrapped((tour.place[city] - tour.place[origin]) * way, len(tour.order))


@inlined
def wake(tour: Tour, city: int) -> None:
    if not tour.queued[city]:
        tour.queued[city] = True
        tour.queue[wrapped(tour.counts[HEAD] + tour.counts[QUEUED], len(tour.order))] = city
        tour.counts[QUEUED] += 1


@hot
def wake_around_new_legs(tour: Tour, known: Array) -> None:
    """Start on a new `order`. Legs that a search has left in place before need no second look."""
    slots, before = len(known) // len(tour.order), tour.order[-1]
    tour.counts[QUEUED] = tour.counts[HEAD] = tour.counts[LOGGED] = tour.counts[WORK] = 0
    for k in range(len(tour.order)):
        tour.place[tour.order[k]], tour.queued[k] = k, False
    for city in tour.order:
        low, high = min(before, city), max(before, city)
        if known[low * slots + high % slots] != high:
            wake(tour, before)
            wake(tour, city)
        before = city


@hot
def note_legs(tour: Tour, known: Array) -> None:
    slots, before = len(known) // len(tour.order), tour.order[-1]
    for city in tour.order:
        known[min(before, city) * slots + max(before, city) % slots] = max(before, city)
        before = city


@hot
def reverse(tour: Tour, start: int, length: int) -> None:
    order, place, size = tour.order, tour.place, len(tour.order)
    entry = min(tour.counts[LOGGED], JOURNAL - 1)
    tour.journal[entry, 0], tour.journal[entry, 1] = start, length
    tour.counts[LOGGED] += 1
    tour.counts[WORK] += length // 8
    left, right, pairs = start % size, (start + length - 1) % size, length // 2
    while pairs:  # in stretches that do not wrap, which compile to a tight loop
        stretch = min(pairs, size - left, right + 1)
        for k in range(stretch):
            i, j = np.uint32(left + k), np.uint32(right - k)
            a, b = order[i], order[j]
            order[i], order[j], place[np.uint32(b)], place[np.uint32(a)] = b, a, i, j
        left, right, pairs = (left + stretch) % size, (right - stretch) % size, pairs - stretch


@hot
def undo(tour: Tour) -> None:
    for entry in range(tour.counts[LOGGED] - 1, -1, -1):
        tour.counts[LOGGED] = entry
        reverse(tour, tour.journal[entry, 0], tour.journal[entry, 1])


@hot
def two_opt(tour: Tour, t1: int, t2: int, t4: int) -> None:
    """Reverse the stretch from t2, which is beside t1, to t4; or the rest of the tour, if that is shorter."""
    first, last = (t2, t4) if beside(tour, t1, wide(1)) == t2 else (t4, t2)
    length, size = ahead(tour, first, last, wide(1)) + 1, len(tour.order)
    if 2 * length <= size:
        reverse(tour, wide(tour.place[first]), length)
    else:
        reverse(tour, tour.place[last] + 1, size - length)


@hot
def try_chain(legs: Legs, rules: Rules, tour: Tour, t1: int, way: int) -> float:
    """Search for a gainful chain that begins by dropping the leg from t1, apply it, and return its gain."""
    chain, gains, size, base = tour.chain, tour.gains, len(tour.order), tour.place[t1]
    t2 = wide(beside(tour, t1, way))
    gains[0], chain[0, 3], chain[0, 4] = priced(legs, rules, t1, t2), 0, 0
    level, best, best_level, work = 0, rules.tolerance, 0, 0
    while level >= 0:
        end = chain[level - 1, 2] if level else t2
        pick, pick_gain = -1, -np.inf
        breadth = 5 if level == 0 else 3 if level == 1 else 1
        for k in range(rules.near.shape[1] if level < rules.depth and chain[level, 4] < breadth else 0):
            t3, gain = rules.near[end, k], gains[level] - rules.near_cost[end, k]
            if gain <= best or t3 == t1 or chain[level, 3] >> k & 1:
                continue
            index = wrapped((tour.place[t3] - base) * way, size) - 1
            for earlier in range(level):
                index = chain[earlier, 0] - index if index <= chain[earlier, 0] else index
            if index < 2:
                continue
            before = index - 1
            for earlier in range(level - 1, -1, -1):
                before = chain[earlier, 0] - before if before <= chain[earlier, 0] else before
            t4 = tour.order[wrapped(base + (before + 1) * way, size)]
            work += 2
            if abs(tour.place[t3] - tour.place[t4]) not in (1, size - 1):  # a leg that this chain added
                continue
            gain += priced(legs, rules, t3, t4)
            if gain > pick_gain:
                pick, pick_gain = k, gain
                chain[level, 0], chain[level, 1], chain[level, 2] = index - 1, t3, t4
        if pick < 0:
            if best_level:
                break
            level -= 1
            continue
        chain[level, 3] |= 1 << pick
        chain[level, 4] += 1
        closed = pick_gain - priced(legs, rules, chain[level, 2], t1)
        level += 1
        gains[level], chain[level, 3], chain[level, 4] = pick_gain, 0, 0
        if closed > best:
            best, best_level = closed, level
    tour.counts[WORK] += work + 2
    for level in range(best_level):
        two_opt(tour, t1, t2, chain[level, 2])
        wake(tour, t2)
        wake(tour, chain[level, 1])
        t2 = chain[level, 2]
        wake(tour, t2)
    return best if best_level else 0.0


@hot
def reorder(tour: Tour, start: int, first: int, second: int, third: int) -> None:
    """Put three stretches that follow each other in the opposite order, each still running forward."""
    reverse(tour, start, first)
    reverse(tour, start + first, second)
    reverse(tour, start + first + second, third)
    reverse(tour, start, first + second + third)


@hot
def try_segments(legs: Legs, rules: Rules, tour: Tour, a: int, way: int) -> float:
    """Turn a [a+ … b] [b+ … c] c+ into a [b+ … c] [a+ … b] c+, the one 3-opt move that reverses nothing."""
    after_a, size = beside(tour, a, way), len(tour.order)
    dropped = priced(legs, rules, a, after_a)
    for k in range(rules.near.shape[1]):
        after_b, gain = rules.near[a, k], dropped - rules.near_cost[a, k]
        if gain <= 0 or after_b == after_a:
            continue
        b, first = beside(tour, after_b, -way), ahead(tour, after_a, after_b, way)
        gain += priced(legs, rules, b, after_b)
        tour.counts[WORK] += 6
        for j in range(rules.near.shape[1]):
            after_c = rules.near[b, j]
            second = ahead(tour, after_a, after_c, way) - first
            if gain <= rules.near_cost[b, j] or second <= 0:
                continue
            c = beside(tour, after_c, -way)
            total = (
                gain
                - rules.near_cost[b, j]
                + priced(legs, rules, c, after_c)
                - priced(legs, rules, c, after_a)
            )
            if total > rules.tolerance:
                third = size - first - second
                start = tour.place[after_a if way > 0 else c]
                first, second = (first, second) if way > 0 else (second, first)
                # Swapping any two of the three stretches gives the same cycle, so the longest stays.
                if first > max(second, third):
                    start, first, second = start + first, second, third
                elif second > third:
                    start, first, second = start + first + second, third, first
                reorder(tour, start, first, second, wide(0))
                for city in (after_a, b, after_b, c, after_c):
                    wake(tour, city)
                return total
    return 0.0


@hot
def descend(legs: Legs, rules: Rules, tour: Tour, work: int, kicked: float) -> float:
    """Improve around the queued cities until none is left or the work is done. Returns the gain.

    A gain of just what was `kicked` means that the old tour is back, and it was searched before.
    """
    total = 0.0
    while tour.counts[QUEUED] and tour.counts[WORK] < work:
        city = wide(tour.queue[tour.counts[HEAD]])
        tour.counts[HEAD], tour.counts[QUEUED] = (
            wrapped(tour.counts[HEAD] + 1, len(tour.order)),
            tour.counts[QUEUED] - 1,
        )
        tour.queued[city] = False
        if abs(total - kicked) <= rules.tolerance and total:
            continue
        for way in range(1, -2 if rules.depth else 0, -2):
            gain = try_chain(legs, rules, tour, city, way) if rules.depth else 0.0
            if not gain and rules.segments:
                gain = try_segments(legs, rules, tour, city, way)
            if gain:
                total += gain
                wake(tour, city)
                break
    return total


@hot
def kick(legs: Legs, rules: Rules, tour: Tour, rng: Generator) -> float:
    """A double bridge on four cities that a random walk over candidates meets. Returns what it costs."""
    size, cuts = len(tour.order), tour.chain[:, 0]
    city = int(rng.random() * size)
    for k in range(4):
        for _ in range(STRIDE):
            draw = int(rng.random() * (rules.near.shape[1] + 2))
            city = rules.near[city, draw] if draw < rules.near.shape[1] else beside(tour, city, wide(1))
        cuts[k] = tour.place[city]
        for j in range(k, 0, -1):
            cuts[j - 1], cuts[j] = min(cuts[j - 1], cuts[j]), max(cuts[j - 1], cuts[j])
    tour.counts[WORK] += STRIDE
    longest = 0
    for k in range(4):
        cuts[k + 4] = cuts[k] + size
    for k in range(4):
        if cuts[k] == cuts[k + 1]:
            return 0.0
        longest = k if cuts[k + 1] - cuts[k] > cuts[longest + 1] - cuts[longest] else longest
    change = 0.0
    for k in range(4):
        tail, head = tour.order[cuts[k]], tour.order[(cuts[k] + 1) % size]
        change += priced(legs, rules, tail, tour.order[(cuts[k + 2] + 1) % size]) - priced(
            legs, rules, tail, head
        )
        wake(tour, tail)
        wake(tour, head)
    a, b, c, d = cuts[longest + 1], cuts[longest + 2], cuts[longest + 3], cuts[longest + 4]
    reorder(tour, a + 1, b - a, c - b, d - c)
    return change


@hot
def anneal(
    legs: Legs, rules: Rules, tour: Tour, best: Array, state: Array, heat: float, work: int, rng: Generator
) -> None:
    """Kick and descend until the work is done.

    `state` holds the tour's excess over the best so far, and whether `best` holds that best or the tour does.
    """
    while tour.counts[WORK] < work:
        tour.counts[LOGGED] = 0
        change = kick(legs, rules, tour, rng)
        change -= descend(legs, rules, tour, work + 100 * len(best), change)
        if tour.counts[LOGGED] >= JOURNAL or change <= rules.tolerance:
            state[0] += change
        elif change < -heat * math.log(rng.random()):
            if not state[1]:  # about to leave the best tour, so copy it first
                logged = tour.counts[LOGGED]
                undo(tour)
                for k in range(len(best)):
                    best[k] = tour.order[k]
                tour.counts[LOGGED] = 0
                for entry in range(logged):
                    reverse(tour, tour.journal[entry, 0], tour.journal[entry, 1])
            state[0], state[1] = state[0] + change, 1.0
        else:
            undo(tour)
        if state[0] <= 0:
            state[0] = state[1] = 0.0
