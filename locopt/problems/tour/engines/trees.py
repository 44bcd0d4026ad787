"""Held and Karp's (1971) 1-trees, on a sparse graph. They rank the candidate legs and give the bound."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from locopt.core.compiled import hot, inlined
from locopt.core.scores import Array
from locopt.problems.tour.data.legs import Legs, cost, costs


class Graph(NamedTuple):
    """The neighbours of node i are `heads[starts[i]:starts[i + 1]]`."""

    starts: Array
    heads: Array
    costs: Array

    @classmethod
    def of(cls, legs: Legs, size: int, tails: Array, heads: Array) -> Graph:
        tails, heads = (ends.astype(np.int64) for ends in (tails, heads))
        codes = np.sort(
            np.r_[tails * size + heads, heads * size + tails][np.r_[tails != heads, tails != heads]]
        )
        tails, heads = np.divmod(codes[np.r_[True, np.diff(codes) > 0]], size)
        return cls(np.searchsorted(tails, np.arange(size + 1)), heads, costs(legs, tails, heads))

    @property
    def tails(self) -> Array:
        return np.repeat(np.arange(len(self.starts) - 1), np.diff(self.starts))


class Tree(NamedTuple):
    parent: Array
    weight: Array  # of the edge to the parent, penalties included
    depth: Array
    degree: Array
    heap: Array
    slot: Array  # a node's place in the heap; -1 before it enters and -2 after it leaves

    @classmethod
    def empty(cls, size: int) -> Tree:
        parent, depth, degree, heap, slot = (np.zeros(size, np.int64) for _ in range(5))
        return cls(parent, np.zeros(size), depth, degree, heap, slot)


@inlined
def _sift(tree: Tree, node: int, at: int, size: int) -> None:
    """Put a node into the heap, starting from the hole `at`."""
    heap, key = tree.heap, tree.weight[node]
    while at and tree.weight[heap[(at - 1) // 2]] > key:
        heap[at] = heap[(at - 1) // 2]
        tree.slot[heap[at]], at = at, (at - 1) // 2
    while 2 * at + 1 < size:
        child = 2 * at + 1
        child += child + 1 < size and tree.weight[heap[child + 1]] < tree.weight[heap[child]]
        if tree.weight[heap[child]] >= key:
            break
        heap[at] = heap[child]
        tree.slot[heap[at]], at = at, child
    heap[at], tree.slot[node] = node, at


@hot
def one_tree(graph: Graph, penalty: Array, tree: Tree) -> float:
    """The lightest spanning tree by Prim's method, plus a second edge at the leaf where that costs most."""
    for node in range(len(penalty)):
        tree.slot[node], tree.weight[node], tree.degree[node] = -1, np.inf, 0
    tree.heap[0] = tree.parent[0] = tree.depth[0] = 0
    tree.weight[0], size, total = 0.0, 1, 0.0
    while size:
        node, size = tree.heap[0], size - 1
        _sift(tree, tree.heap[size], 0, size)
        tree.slot[node], tree.depth[node] = -2, tree.depth[tree.parent[node]] + 1
        tree.degree[node] += node != 0
        tree.degree[tree.parent[node]] += node != 0
        total += tree.weight[node] - 2 * penalty[node]
        for edge in range(graph.starts[node], graph.starts[node + 1]):
            other = graph.heads[edge]
            weight = graph.costs[edge] + penalty[node] + penalty[other]
            if weight < tree.weight[other] and tree.slot[other] != -2:
                tree.weight[other], tree.parent[other] = weight, node
                size += tree.slot[other] == -1
                _sift(tree, other, size - 1 if tree.slot[other] == -1 else tree.slot[other], size)
    extra, leaf, mate = -np.inf, 0, 0
    for node in range(1, len(penalty)):
        least, nearest = np.inf, node
        for edge in range(graph.starts[node], graph.starts[node + 1] if tree.degree[node] == 1 else 0):
            weight = graph.costs[edge] + penalty[node] + penalty[graph.heads[edge]]
            if weight < least and graph.heads[edge] != tree.parent[node]:
                least, nearest = weight, graph.heads[edge]
        if extra < least < np.inf:
            extra, leaf, mate = least, node, nearest
    tree.degree[leaf] += 1
    tree.degree[mate] += 1
    return total + extra


def ascend(graph: Graph, penalty: Array, steps: int, stride: float, going_on: object = None) -> Array:
    """Penalties that lift the 1-tree, by subgradient steps with momentum that shrink from `stride`."""
    tree, best, highest, drift = Tree.empty(len(penalty)), penalty, -np.inf, np.zeros(len(penalty))
    for step in range(steps):
        value = one_tree(graph, penalty, tree)
        if value > highest:
            best, highest = penalty, value
        if (tree.degree == 2).all() or (callable(going_on) and not going_on()):
            break
        drift = 0.7 * np.minimum(tree.degree - 2, 4) + 0.3 * drift
        penalty = penalty + stride * (0.003 if steps > 300 else 0.03) ** (step / steps) * drift
    return best


@hot
def fill_alphas(graph: Graph, penalty: Array, tree: Tree, alphas: Array) -> None:
    """How much heavier the tree gets if it must hold each edge (Helsgaun, 2000)."""
    for node in range(len(penalty)):
        for edge in range(graph.starts[node], graph.starts[node + 1]):
            a, b, heaviest = node, graph.heads[edge], -np.inf
            while a != b:
                a, b = (a, b) if tree.depth[a] >= tree.depth[b] else (b, a)
                heaviest, a = max(heaviest, tree.weight[a]), tree.parent[a]
            alphas[edge] = graph.costs[edge] + penalty[node] + penalty[graph.heads[edge]] - heaviest


@hot
def grow_dense(legs: Legs, penalty: Array, tree: Tree, joined: int, until: int) -> None:
    """Prim's method over all edges, in slices. `tree.heap` lists the nodes, the `joined` ones first."""
    nodes = tree.heap
    for count in range(joined, until):
        last, nearest = nodes[count - 1], count
        for k in range(count, len(nodes)):
            node = nodes[k]
            weight = cost(legs, last, node) + penalty[last] + penalty[node]
            if weight < tree.weight[node]:
                tree.weight[node], tree.parent[node] = weight, last
            if tree.weight[node] < tree.weight[nodes[nearest]]:
                nearest = k
        nodes[count], nodes[nearest] = nodes[nearest], nodes[count]
