"""Dijkstra's algorithm, stopping as soon as the nodes that were asked for are settled."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from locopt.core.compiled import hot, inlined
from locopt.core.scores import Array


class Graph(NamedTuple):
    """The arcs out of node v are those from `first[v]` up to `first[v + 1]`."""

    first: Array
    heads: Array
    lengths: Array

    @classmethod
    def of(cls, size: int, tails: Array, heads: Array, lengths: Array) -> Graph:
        order = tails.argsort(kind="stable")
        first = np.searchsorted(tails[order], np.arange(size + 1))
        return cls(first.astype(np.int32), heads[order].astype(np.int32), lengths[order])


class Tree(NamedTuple):
    """The shortest ways from one node, and the heap that finds them."""

    distance: Array
    parent: Array
    keys: Array
    queued: Array


@inlined
def _rise(tree: Tree, hole: int, key: float, node: int) -> None:
    while hole > 1 and tree.keys[hole >> 1] > key:
        tree.keys[hole], tree.queued[hole] = tree.keys[hole >> 1], tree.queued[hole >> 1]
        hole >>= 1
    tree.keys[hole], tree.queued[hole] = key, node


@inlined
def _pop(tree: Tree, size: int) -> None:
    """Sink the hole to a leaf and let the last entry rise from there, which spares a branch a level."""
    hole = 1
    while 2 * hole < size:
        child = 2 * hole + (tree.keys[2 * hole + 1] < tree.keys[2 * hole])
        tree.keys[hole], tree.queued[hole] = tree.keys[child], tree.queued[child]
        hole = child
    _rise(tree, hole, tree.keys[size], tree.queued[size])


@hot
def _grow(graph: Graph, tree: Tree, source: int, wanted: Array, left: int) -> None:
    tree.distance[source], tree.parent[source] = 0.0, -1
    tree.keys[1], tree.queued[1], size = 0.0, source, 1
    while size and left:
        reach, node = tree.keys[1], tree.queued[1]
        _pop(tree, size)
        size -= 1
        if reach > tree.distance[node]:
            continue
        left -= wanted[node]
        for arc in range(graph.first[node], graph.first[node + 1]):
            head, farther = graph.heads[arc], reach + graph.lengths[arc]
            if farther < tree.distance[head]:
                tree.distance[head], tree.parent[head] = farther, node
                size += 1
                _rise(tree, size, farther, head)


def trees(graph: Graph, sources: Array, targets: list[Array]) -> Iterator[Tree]:
    """For each source, a tree that is true for its own targets. Each overwrites the one before."""
    size, room = len(graph.first) - 1, len(graph.heads) + 3
    tree = Tree(np.empty(size), np.empty(size, np.int32), np.empty(room), np.empty(room, np.int32))
    for source, ends in zip(sources.tolist(), targets, strict=True):
        wanted = np.zeros(size, np.bool_)
        wanted[ends] = True
        tree.distance.fill(np.inf)
        _grow(graph, tree, source, wanted, int(np.count_nonzero(wanted)))
        yield tree
