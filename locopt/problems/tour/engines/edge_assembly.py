"""Edge assembly (Nagata and Kobayashi, 2013): a tour takes legs from its guide and stays a tour.

The legs in which two tours differ fall into cycles that alternate between them. Swapping along one such cycle
keeps every city's two legs but may split the tour, and the pieces are then joined as cheaply as can be.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from locopt.core.compiled import hot, inlined, wide
from locopt.core.scores import Array
from locopt.problems.tour.data.legs import Legs, cost

LONGEST = 200  # legs in one swap; longer cycles are seldom a gain, and slow to mend
CUTS = 3 * LONGEST


class Draft(NamedTuple):
    """A tour being changed. Between two `cuts`, the stretch of `order` is still intact."""

    order: Array
    place: Array
    links: Array  # each city's predecessor and successor, or just its two neighbours once stretches turn
    cuts: Array  # positions after which the leg was dropped, in rising order
    cut_count: Array
    piece: Array  # for each stretch, the subtour that it is in
    sizes: Array
    spare: Array  # for the tour and for the guide: each city's legs that the other lacks
    path: Array
    seen: Array  # where a city stands in the path, at an even and at an odd step

    @classmethod
    def empty(cls, size: int) -> Draft:
        shapes = size, size, (size, 2), CUTS, 1, CUTS, CUTS, (2, size, 2), 2 * size + 2, (size, 2)
        return cls(*(np.zeros(shape, np.int32) for shape in shapes))


@hot
def link_up(draft: Draft) -> None:
    before = draft.order[-1]
    for k in range(len(draft.order)):
        city = draft.order[k]
        draft.place[city], draft.links[city, 0], draft.links[before, 1], before = k, before, city, city


@inlined
def relink(draft: Draft, tail: int, head: int, old_head: int, old_tail: int) -> None:
    draft.links[tail, int(draft.links[tail, 1] == old_head)] = head if old_head < 0 else -1
    draft.links[head, int(draft.links[head, 0] != old_tail)] = tail if old_tail < 0 else -1


@hot
def add(draft: Draft, tail: int, head: int) -> None:
    relink(draft, tail, head, wide(-1), wide(-1))


@hot
def drop(draft: Draft, tail: int, head: int) -> None:
    cuts = draft.cut_count[0]
    relink(draft, tail, head, head, tail)
    low, high = min(draft.place[tail], draft.place[head]), max(draft.place[tail], draft.place[head])
    cut = low if high - low == 1 else high if high - low == len(draft.order) - 1 else -1
    for k in range(cuts):
        cut = -1 if draft.cuts[k] == cut else cut
    if cut < 0:
        return
    k = cuts
    while k and draft.cuts[k - 1] > cut:
        draft.cuts[k], k = draft.cuts[k - 1], k - 1
    draft.cuts[k], draft.cut_count[0] = cut, cuts + 1


@inlined
def stretch_of(draft: Draft, city: int, cuts: int) -> int:
    """Stretch k ends at cut k, and the first also holds what follows the last cut."""
    low, high = 0, cuts
    while low < high:
        middle = (low + high) // 2
        low, high = (middle + 1, high) if draft.cuts[middle] < draft.place[city] else (low, middle)
    return low if low < cuts else 0


@inlined
def span(draft: Draft, stretch: int, cuts: int) -> tuple[int, int]:
    """A stretch's first and last position. The first may be negative, and count from the end."""
    return (draft.cuts[stretch - 1] if stretch else draft.cuts[cuts - 1] - len(draft.order)) + 1, draft.cuts[
        stretch
    ]


@inlined
def onward(draft: Draft, city: int, before: int) -> int:
    return draft.links[city, int(draft.links[city, 1] != before)]


@hot
def find_pieces(draft: Draft, cuts: int) -> int:
    order, pieces = draft.order, 0
    for stretch in range(cuts):
        draft.piece[stretch] = -1
    for start in range(cuts):
        if draft.piece[start] >= 0:
            continue
        stretch, city = start, order[span(draft, start, cuts)[0]]
        before, draft.sizes[pieces] = draft.links[city, 0], 0
        while draft.piece[stretch] < 0:
            first, last = span(draft, stretch, cuts)
            draft.piece[stretch] = pieces
            draft.sizes[pieces] += last - first + 1
            if last > first:
                before, city = (
                    (order[last - 1], order[last])
                    if city == order[first]
                    else (order[first + 1], order[first])
                )
            before, city = city, onward(draft, city, before)
            stretch = stretch_of(draft, city, cuts)
        pieces += 1
    return pieces


@hot
def mend(legs: Legs, near: Array, symmetric: bool, draft: Draft) -> float:
    """Join the smallest piece to another until one tour is left. Returns the change in cost."""
    change = 0.0
    while True:
        cuts = draft.cut_count[0]
        pieces = find_pieces(draft, cuts)
        if pieces == 1:
            return change
        smallest = 0
        for piece in range(pieces):
            smallest = piece if draft.sizes[piece] < draft.sizes[smallest] else smallest
        least, join = np.inf, (wide(0), wide(0), wide(0), wide(0))
        for stretch in range(cuts):
            first, last = span(draft, stretch, cuts)
            for position in range(first, last + 1 if draft.piece[stretch] == smallest else first):
                a = wide(draft.order[position])
                for k in range(near.shape[1]):
                    b = wide(near[a, k])
                    if draft.piece[stretch_of(draft, b, cuts)] == smallest:
                        continue
                    for way in range(4 if symmetric else 1):
                        after, before = (
                            wide(draft.links[a, 1 - way // 2]),
                            wide(draft.links[b, way % 2]),
                        )
                        extra = (
                            cost(legs, a, b)
                            + cost(legs, before, after)
                            - cost(legs, a, after)
                            - cost(legs, before, b)
                        )
                        if extra < least:
                            least, join = extra, (a, after, before, b)
        if least == np.inf or cuts + 2 > CUTS:
            return np.inf
        drop(draft, join[0], join[1])
        drop(draft, join[2], join[3])
        add(draft, join[0], join[3])
        add(draft, join[2], join[1])
        change += least


@hot
def try_cycle(
    legs: Legs, near: Array, symmetric: bool, draft: Draft, first: int, last: int, slack: float
) -> bool:
    """Swap along `path[first:last + 1]`, and keep the result if it is shorter."""
    path, order, change, draft.cut_count[0] = draft.path, draft.order, 0.0, 0
    for k in range(first, last):
        a, b = wide(path[k]), wide(path[k + 1])
        if k % 2 == 0 and b != draft.links[a, 1] and not (symmetric and b == draft.links[a, 0]):
            return False  # an earlier swap took this leg
        change += cost(legs, b, a) if k % 2 else -cost(legs, a, b)
    if change > slack:
        return False
    for k in range(first + first % 2, last, 2):
        drop(draft, wide(path[k]), wide(path[k + 1]))
    for k in range(first + 1 - first % 2, last, 2):
        add(draft, wide(path[k + 1]), wide(path[k]))
    if change + mend(legs, near, symmetric, draft) < -1e-9 * slack:
        city = order[0]
        before = draft.links[city, 0]
        for k in range(len(order)):
            order[k], before, city = city, city, onward(draft, city, before)
        link_up(draft)
        return True
    for k in range(draft.cut_count[0]):
        for position in range(draft.cuts[k] - len(order), draft.cuts[k] - len(order) + 2):
            draft.links[order[position], 0] = order[(position - 1) % len(order)]
            draft.links[order[position], 1] = order[position + 1]
    return False


@hot
def find_differences(draft: Draft, guide: Array, symmetric: bool) -> None:
    """The tour's own legs are followed forward, and the guide's backward."""
    links, spare, before = draft.links, draft.spare, guide[-2]
    for k in range(-1, len(guide) - 1):
        city, after = guide[k], guide[k + 1]
        own_before, own_after = links[city, 0], links[city, 1]
        spare[0, city, 0] = (
            own_after if own_after != after and not (symmetric and own_after == before) else -1
        )
        spare[0, city, 1] = own_before if symmetric and own_before != before and own_before != after else -1
        spare[1, city, 0] = before if before != own_before and not (symmetric and before == own_after) else -1
        spare[1, city, 1] = after if symmetric and after != own_before and after != own_after else -1
        draft.seen[city, 0] = draft.seen[city, 1] = -1
        before = city


@hot
def assemble(
    legs: Legs,
    near: Array,
    symmetric: bool,
    draft: Draft,
    guide: Array,
    most: int,
    slack: float,
    rng: Generator,
) -> None:
    """Improve `draft.order` by up to `most` swaps with the guide, found by random alternating walks."""
    link_up(draft)
    find_differences(draft, guide, symmetric)
    path, spare, seen, size = draft.path, draft.spare, draft.seen, len(guide)
    offset = int(rng.random() * size)
    for start in range(offset, offset + size):
        step, path[0] = 0, guide[start % size]
        while max(spare[step % 2, path[step], 0], spare[step % 2, path[step], 1]) >= 0:
            whose, city = step % 2, path[step]
            seen[city, whose] = step
            side = int(spare[whose, city, 0] < 0 or (spare[whose, city, 1] >= 0 and rng.random() < 0.5))
            other, spare[whose, city, side] = spare[whose, city, side], -1
            if symmetric:
                spare[whose, other, int(spare[whose, other, 0] != city)] = -1
            step += 1
            path[step] = other
            first = wide(seen[other, step % 2])
            if first >= 0:
                if step - first <= LONGEST:
                    most -= try_cycle(legs, near, symmetric, draft, first, step, slack)
                if not most:
                    return
                for k in range(first, step):
                    seen[path[k], k % 2] = -1
                step = first
