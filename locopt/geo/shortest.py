"""Shortest paths from one node, stopping as soon as the nodes that were asked for are settled.

This is the near-far method of Davidson and others (2014), which has two piles in place of Dijkstra's heap. The
near pile holds the nodes whose distance is within a threshold. They are relaxed in turn until none changes, which
settles them all. The threshold then moves on by a step delta. On roads that is several times faster than a heap.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from locopt.core.compiled import hot, inlined
from locopt.core.scores import Array

NO_PILE, NEAR, FAR = range(3)
NO_PARENT = -1
DELTA_IN_ARCS = 2  # the threshold's step, in median lengths of an arc


class Graph(NamedTuple):
    """A forward star: the arcs out of node v are those from `first[v]` up to `first[v + 1]`."""

    first: Array
    heads: Array
    lengths: Array

    @classmethod
    def of(cls, size: int, tails: Array, heads: Array, lengths: Array) -> Graph:
        order = tails.argsort(kind="stable")
        first = np.searchsorted(tails[order], np.arange(size + 1))
        return cls(
            first=first.astype(np.uint32), heads=heads[order].astype(np.uint32), lengths=lengths[order]
        )


class Tree(NamedTuple):
    """A shortest-path tree: by node, its distance from the source and the node before it."""

    distance: Array
    parent: Array

    def path_to_source(self, node: int) -> list[int]:
        """The nodes from a settled one back to the source. A node that was not reached stands alone."""
        nodes = [node]
        if np.isfinite(self.distance[node]):
            while self.parent[nodes[-1]] != NO_PARENT:
                nodes.append(self.parent[nodes[-1]])
        return nodes


class Piles(NamedTuple):
    """The nodes that wait to be relaxed. One that moves to `near` stays in `far` until the next split."""

    pile_of: Array
    near: Array  # a circular queue, whose length is a power of two
    far: Array


@inlined
def _least_far_distance(tree: Tree, piles: Piles, far_count: int) -> float:
    """min { d(v) : v in the far pile }"""
    least = np.inf
    for position in range(far_count):
        node = piles.far[position]
        distance = tree.distance[node] if piles.pile_of[node] == FAR else np.inf
        least = min(least, distance)
    return least


@inlined
def _split_far_pile(tree: Tree, piles: Piles, far_count: int, threshold: float) -> tuple[int, int]:
    """Move each node with d(v) <= threshold to the empty near pile. Returns the sizes of both piles."""
    near_count = 0
    kept = 0
    for position in range(far_count):
        node = piles.far[position]
        if piles.pile_of[node] != FAR:
            continue
        if tree.distance[node] <= threshold:
            piles.pile_of[node] = NEAR
            piles.near[near_count] = node
            near_count += 1
        else:
            piles.far[kept] = node
            kept += 1
    return near_count, kept


@inlined
def _relax_near_pile(
    graph: Graph, tree: Tree, piles: Piles, near_count: int, far_count: int, threshold: float
) -> int:
    """d(w) = min(d(w), d(v) + length(v, w)) for each near v, until none is left. Returns the far pile's size."""
    wrap = len(piles.near) - 1
    front = 0
    back = near_count
    while front < back:
        node = piles.near[front & wrap]
        front += 1
        piles.pile_of[node] = NO_PILE
        distance = tree.distance[node]
        for arc in range(graph.first[node], graph.first[node + 1]):
            head = graph.heads[arc]
            tentative = distance + graph.lengths[arc]
            if tentative < tree.distance[head]:
                tree.distance[head] = tentative
                tree.parent[head] = node
                if tentative <= threshold and piles.pile_of[head] != NEAR:
                    piles.pile_of[head] = NEAR
                    piles.near[back & wrap] = head
                    back += 1
                elif piles.pile_of[head] == NO_PILE:
                    piles.pile_of[head] = FAR
                    piles.far[far_count] = head
                    far_count += 1
    return far_count


@hot
def _grow(graph: Graph, tree: Tree, piles: Piles, source: int, targets: Array, delta: float) -> None:
    """d(source) = 0, and d(w) = min over the arcs (v, w) of d(v) + length(v, w), as far as the targets."""
    tree.distance[source] = 0.0
    tree.parent[source] = NO_PARENT
    piles.pile_of[source] = FAR
    piles.far[0] = source
    far_count = 1
    settled = 0
    while far_count > 0 and settled < len(targets):
        threshold = _least_far_distance(tree, piles, far_count) + delta
        near_count, far_count = _split_far_pile(tree, piles, far_count, threshold)
        far_count = _relax_near_pile(graph, tree, piles, near_count, far_count, threshold)
        while settled < len(targets) and tree.distance[targets[settled]] <= threshold:
            settled += 1


def trees(graph: Graph, sources: Array, targets: list[Array]) -> Iterator[Tree]:
    """For each source, a tree that is true for its own targets. Each overwrites the one before.

    >>> graph = Graph.of(3, np.array([0, 1, 0]), np.array([1, 2, 2]), np.array([1.0, 2.0, 5.0]))
    >>> [float(tree.distance[2]) for tree in trees(graph, np.array([0]), [np.array([2])])]
    [3.0]
    """
    size = len(graph.first) - 1
    tree = Tree(distance=np.empty(size), parent=np.empty(size, np.int32))
    piles = Piles(
        pile_of=np.empty(size, np.int8),
        near=np.empty(1 << size.bit_length(), np.uint32),
        far=np.empty(size, np.uint32),
    )
    finite = graph.lengths[np.isfinite(graph.lengths)]
    delta = DELTA_IN_ARCS * float(np.median(finite)) if len(finite) else 0.0
    for source, ends in zip(sources.tolist(), targets, strict=True):
        tree.distance.fill(np.inf)
        piles.pile_of.fill(NO_PILE)
        _grow(graph, tree, piles, source, np.ascontiguousarray(ends, np.int64), delta)
        yield tree
