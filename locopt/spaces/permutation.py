"""Orders of the numbers 0 to n - 1."""

from __future__ import annotations

from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.random import Generator

from locopt.core.compiled import hot
from locopt.core.scores import Array
from locopt.core.space import Move, Pulls, Space
from locopt.core.text import Math, Text
from locopt.spaces.box import VELOCITY

SWAP_RULE = (
    Math(r"v_i \leftarrow w v_i \oplus \alpha_1 (b_i - x_i) \oplus \alpha_2 (g_i - x_i)"),
    Text(
        "A velocity v is a sequence of swaps. The difference of two orders is the sequence that turns one into the "
        "other, a sum joins sequences, and a coefficient is the chance of keeping each swap. "
        "The chances for the best "
        "order b and the guide g are c1 r1 / 4 and c2 r2 / 4, with r uniform on [0, 1].",
        "速度 v 定义为交换序：两个排列之差是把其一变为另一个的交换序，加法表示交换序的拼接，"
        "系数表示每个交换子被保留的概率。"
        "个体最优 b 与引导排列 g 对应的概率分别为 c1 r1 / 4 与 c2 r2 / 4，r 为 [0, 1] 上的均匀随机数。",
    ),
)
MOVES = {
    "swaps-pmx": Move(
        Text("swap sequences and partially mapped crossover (PMX)", "交换序与部分映射交叉（PMX）"),
        (SWAP_RULE,),
    ),
    "swaps": Move(Text("swap sequences", "交换序"), (SWAP_RULE,)),
    "pmx": Move(
        Text(
            "partially mapped crossover (PMX) with the best and the guide",
            "与个体最优及引导排列的部分映射交叉（PMX）",
        ),
        options=(),
    ),
    "keys": Move(Text("random keys, sorted into an order", "随机键编码"), VELOCITY.equations),
}
RESTLESS = 0.3  # the chance of one random swap, without which a swarm of equal orders could never move again


@hot
def _subtract(target: Array, order: Array, place: Array, swaps: Array) -> int:
    count = 0
    for i in range(len(order)):
        if order[i] != target[i]:
            j = place[target[i]]
            place[order[i]], order[j], order[i] = j, order[i], target[i]
            swaps[count, 0], swaps[count, 1] = i, j
            count += 1
    return count


def difference(target: Array, order: Array) -> Array:
    """The shortest sequence of swaps, as pairs of positions, that turns `order` into `target`.

    >>> difference(np.array([1, 0, 2]), np.array([0, 1, 2])).tolist()
    [[0, 1]]
    """
    swaps = np.empty((len(order), 2), np.int64)
    return swaps[: _subtract(target, order.copy(), places(order), swaps)]


@hot
def _swap_all(order: Array, swaps: Array) -> None:
    for k in range(len(swaps)):
        order[swaps[k, 0]], order[swaps[k, 1]] = order[swaps[k, 1]], order[swaps[k, 0]]


def applied(order: Array, swaps: Array) -> Array:
    _swap_all(order := order.copy(), swaps)
    return order


def scaled(swaps: Array, chance: float, rng: Generator) -> Array:
    return swaps[rng.random(len(swaps)) < chance]


def places(order: Array) -> Array:
    place = np.empty_like(order)
    place[order] = np.arange(len(order))
    return place


@hot
def _map_segment(child: Array, place: Array, donor: Array, first: int, last: int) -> None:
    for i in range(first, last):
        j = place[donor[i]]
        place[child[i]], place[donor[i]] = j, i
        child[j], child[i] = child[i], donor[i]


def pmx(order: Array, donor: Array, first: int, last: int) -> Array:
    """Copy a segment from `donor`, and repair the duplicates through its mapping (Goldberg and Lingle, 1985).

    >>> pmx(np.array([0, 1, 2, 3, 4]), np.array([3, 4, 0, 1, 2]), 1, 3).tolist()
    [2, 4, 0, 3, 1]
    """
    _map_segment(child := order.copy(), places(order), donor, first, last)
    return child


@hot
def _order_crossover(mothers: Array, fathers: Array, cuts: Array, children: Array, taken: Array) -> None:
    size = mothers.shape[1]
    for row in range(len(mothers)):
        first, last = cuts[row, 0], cuts[row, 1]
        for i in range(size):
            taken[mothers[row, i]] = first <= i < last
            children[row, i] = mothers[row, i]
        free = last
        for i in range(last, last + size):
            if not taken[fathers[row, i % size]]:
                children[row, free % size] = fathers[row, i % size]
                free += 1


@hot
def _disturb(orders: Array, chance: Array) -> None:
    """In each row: reverse a segment, move its first item to its end, or swap its ends."""
    size = orders.shape[1]
    for row in range(len(orders) if size > 1 else 0):
        i = int(chance[row, 0] * size)
        j = (i + 1 + int(chance[row, 1] * (size - 1))) % size
        first, last = min(i, j), max(i, j)
        if chance[row, 2] < 0.6:
            for k in range((last - first + 1) // 2):
                orders[row, first + k], orders[row, last - k] = orders[row, last - k], orders[row, first + k]
        elif chance[row, 2] < 0.9:
            step = 1 if i < j else -1
            for k in range(i, j, step):
                orders[row, k], orders[row, k + step] = orders[row, k + step], orders[row, k]
        else:
            orders[row, i], orders[row, j] = orders[row, j], orders[row, i]


@dataclass(frozen=True, eq=False, kw_only=True)
class Permutation(Space):
    """With `cyclic`, rotations of an order are one solution, and are lined up before they are compared."""

    length: int
    cyclic: bool = False
    move: str = "swaps-pmx"
    moves = MOVES

    @property
    def size(self) -> int:
        return self.length

    def place(self, unit: Array) -> Array:
        return unit.argsort(axis=1)

    def launch(self, count: int, rng: Generator) -> Array:
        if self.move == "keys":
            return rng.uniform(-0.2, 0.2, (count, self.size))
        velocities = np.empty(count, dtype=object)
        for row in range(count):
            velocities[row] = rng.integers(self.size, size=(min(self.size // 4 + 1, 50), 2))
        return velocities

    def _lined_up(self, order: Array, like: Array) -> Array:
        if not self.cyclic:
            return order
        at = (order == like[0]).argmax()
        return np.concatenate((order[at:], order[:at]))

    def _segments(self, count: int, rng: Generator) -> Array:
        return np.sort(rng.integers(self.size + 1, size=(count, 2)))

    def fly(
        self, position: Array, velocity: Array, best: Array, guide: Array, pulls: Pulls, rng: Generator
    ) -> tuple[Array, Array]:
        moved, velocity = position.copy(), velocity.copy()
        chance, cuts = rng.random((len(position), 3)), self._segments(2 * len(position), rng)
        for row, order in enumerate(position):
            own, lead = self._lined_up(best[row], order), self._lined_up(guide[row], order)
            if self.move == "keys":  # an item's key is its rank, as a share
                keys = places(order) / self.size
                toward = rng.random((2, self.size)) * (
                    np.array([places(own), places(lead)]) / self.size - keys
                )
                velocity[row] = (
                    pulls.inertia * velocity[row] + pulls.cognitive * toward[0] + pulls.social * toward[1]
                )
                velocity[row] = velocity[row].clip(-0.5, 0.5)
                moved[row] = (keys + velocity[row]).argsort()
            elif self.move == "pmx":
                moved[row] = pmx(pmx(order, own, *cuts[2 * row]), lead, *cuts[2 * row + 1])
            else:
                order = applied(order, scaled(velocity[row], pulls.inertia, rng))
                order = applied(
                    order, scaled(difference(own, order), pulls.cognitive * chance[row, 0] / 4, rng)
                )
                order = applied(
                    order, scaled(difference(lead, order), pulls.social * chance[row, 1] / 4, rng)
                )
                # The shortest sequence with the sum's effect.
                velocity[row] = difference(order, position[row])
                moved[row] = pmx(order, lead, *cuts[row]) if self.move == "swaps-pmx" else order
        if self.move != "keys":
            for row in np.flatnonzero(chance[:, 2] < RESTLESS).tolist():
                moved[row] = applied(moved[row], rng.integers(self.size, size=(1, 2)))
        return moved, velocity

    def mutate(self, points: Array, rng: Generator, reach: float = 1.0) -> Array:
        _disturb(orders := points.copy(), rng.random((len(points), 3)))
        return orders

    def cross(self, mothers: Array, fathers: Array, rng: Generator) -> Array:
        """Order crossover (Davis, 1985), which keeps neighbours together better than PMX does."""
        children = np.empty_like(mothers)
        _order_crossover(
            mothers, fathers, self._segments(len(mothers), rng), children, np.empty(self.size, bool)
        )
        return children

    def diversity(self, points: Array) -> float:
        """The share of one order's neighbours that are not neighbours in the next order."""
        apart = [np.abs(np.diff(places(after)[order])) for order, after in pairwise(points[:9])]
        return (
            float(np.mean([(gaps != 1) & (gaps != self.size - 1) for gaps in apart]))
            if self.size > 1
            else 0.0
        )
