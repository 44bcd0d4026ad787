"""Shortest paths from one node, stopping as soon as the nodes that were asked for are settled.

In place of a heap there are two piles (Davidson and others, 2014): nodes up to a horizon are relaxed in turn
until none changes, and the horizon then moves on. On roads that is several times faster than Dijkstra's order.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from locopt.core.compiled import hot
from locopt.core.scores import Array

NONE, NEAR, FAR = range(3)


class Graph(NamedTuple):
    """The arcs out of node v are those from `first[v]` up to `first[v + 1]`."""

    first: Array
    heads: Array
    lengths: Array

    @classmethod
    def of(cls, size: int, tails: Array, heads: Array, lengths: Array) -> Graph:
        order = tails.argsort(kind="stable")
        first = np.searchsorted(tails[order], np.arange(size + 1))
        return cls(first.astype(np.uint32), heads[order].astype(np.uint32), lengths[order])


class Tree(NamedTuple):
    """The shortest ways from one node, and the piles that find them."""

    distance: Array
    parent: Array
    pile: Array
    near: Array  # a ring
    far: Array


@hot
def _grow(graph: Graph, tree: Tree, source: int, targets: Array, stride: float) -> None:
    distance, pile, near, far, ring = tree.distance, tree.pile, tree.near, tree.far, len(tree.near) - 1
    distance[source], tree.parent[source], pile[source], far[0] = 0.0, -1, FAR, source
    waiting, settled = 1, 0
    while waiting and settled < len(targets):
        horizon, kept, front, back = np.inf, 0, 0, 0
        for k in range(waiting):
            horizon = min(horizon, distance[far[k]] + stride) if pile[far[k]] == FAR else horizon
        for k in range(waiting):
            node = far[k]
            if pile[node] == FAR and distance[node] <= horizon:
                near[back], pile[node], back = node, NEAR, back + 1
            elif pile[node] == FAR:
                far[kept], kept = node, kept + 1
        while front < back:
            node, front = near[front & ring], front + 1
            pile[node], reach = NONE, distance[node]
            for arc in range(graph.first[node], graph.first[node + 1]):
                head, farther = graph.heads[arc], reach + graph.lengths[arc]
                if farther < distance[head]:
                    distance[head], tree.parent[head] = farther, node
                    if farther <= horizon and pile[head] != NEAR:
                        near[back & ring], pile[head], back = head, NEAR, back + 1
                    elif pile[head] == NONE:
                        far[kept], pile[head], kept = head, FAR, kept + 1
        waiting = kept
        while settled < len(targets) and distance[targets[settled]] <= horizon:
            settled += 1


def trees(graph: Graph, sources: Array, targets: list[Array]) -> Iterator[Tree]:
    """For each source, a tree that is true for its own targets. Each overwrites the one before."""
    size, finite = len(graph.first) - 1, graph.lengths[np.isfinite(graph.lengths)]
    near, far = np.empty(1 << size.bit_length(), np.uint32), np.empty(size, np.uint32)
    tree = Tree(np.empty(size), np.empty(size, np.int32), np.empty(size, np.int8), near, far)
    stride = 2 * float(np.median(finite)) if len(finite) else 0.0
    for source, ends in zip(sources.tolist(), targets, strict=True):
        tree.distance.fill(np.inf)
        tree.pile.fill(NONE)
        _grow(graph, tree, source, np.ascontiguousarray(ends, np.int64), stride)
        yield tree
