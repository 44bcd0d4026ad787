"""The few legs from each city that a good tour is likely to use, and a first tour made of them."""

from __future__ import annotations

from collections.abc import Callable

import numpy as np
from numpy.random import Generator
from scipy.optimize import linear_sum_assignment
from scipy.spatial import Delaunay, KDTree

from locopt.core.compiled import hot
from locopt.core.scores import Array
from locopt.problems.tour.data.circuit import Circuit
from locopt.problems.tour.data.legs import MATRIX, Legs, cost, costs
from locopt.problems.tour.engines.trees import Graph, Tree, ascend, fill_alphas, grow_dense, one_tree

WIDTH = 7
FAR = 5  # typical legs, beyond which a leg is one between clusters
ASCENT = 150  # subgradient steps before the legs are ranked


def _least(graph: Graph, keys: Array, count: int) -> Array:
    """Each node's neighbours with the least finite keys. The node itself fills the slots that are left."""
    order = np.lexsort((keys, graph.tails))
    slots = graph.starts[:-1, None] + np.arange(count)
    edges = order[slots.clip(max=len(order) - 1)]
    usable = (slots < graph.starts[1:, None]) & np.isfinite(keys[edges])
    return np.where(usable, graph.heads[edges], np.arange(len(slots))[:, None])


def _nearest_in_rows(matrix: Array, count: int) -> Array:
    blocks = []
    for first in range(0, len(matrix), 500):
        block = matrix[first : first + 500].copy()
        np.fill_diagonal(block[:, first:], np.inf)
        blocks.append(np.argsort(block, axis=1, kind="stable")[:, :count])
    return np.concatenate(blocks)


def nearest(circuit: Circuit, count: int) -> Array:
    """Each node's nearest others."""
    count = min(count, circuit.stop_count - 1)
    if circuit.legs.rule == MATRIX:
        return _nearest_in_rows(circuit.legs.data, count).astype(np.int32)
    points = circuit.legs.data[:, :3]
    return KDTree(points[: circuit.stop_count]).query(points, count + 1)[1][:, 1:].astype(np.int32)


def dense_tree(legs: Legs, penalty: Array) -> Tree:
    size = len(penalty)
    tree, stride = Tree.empty(size), max(20_000_000 // size, 1)
    tree.heap[:], tree.weight[1:] = np.arange(size), np.inf
    for joined in range(1, size, stride):
        grow_dense(legs, penalty, tree, joined, min(joined + stride, size))
    return tree


def sparse_graph(circuit: Circuit) -> Graph:
    """Near neighbours, and edges that join the clusters: a triangulation, or a matrix's spanning tree."""
    legs, stops = circuit.legs, np.arange(circuit.stop_count)
    if legs.rule == MATRIX:
        near = nearest(circuit, 25)[: circuit.stop_count]
        joins = np.c_[circuit.nodes, dense_tree(legs, np.zeros(circuit.size)).parent]
    else:
        points = legs.data[: circuit.stop_count, :3] - legs.data[: circuit.stop_count, :3].mean(axis=0)
        near = nearest(circuit, 6)[: circuit.stop_count]
        flat = points @ np.linalg.eigh(np.einsum("ij,ik->jk", points, points))[1][:, 1:]
        # A tiny shake parts repeated points, and those in line or on a grid.
        flat = flat / (np.ptp(flat) or 1) + np.random.default_rng(0).normal(0, 1e-7, flat.shape)
        triangles = Delaunay(flat, qhull_options="QJ").simplices
        joins = np.c_[triangles.ravel(), np.roll(triangles, 1, axis=1).ravel()]
    hub = np.c_[stops, np.full(len(stops), circuit.stop_count)][: len(stops) * (not circuit.closed)]
    edges = np.r_[np.c_[np.repeat(stops, near.shape[1]), near.ravel()], joins, hub]
    return Graph.of(legs, circuit.size, *edges.T)


def typical_leg(circuit: Circuit, graph: Graph) -> float:
    """The mean leg of a spanning tree, with outliers capped."""
    tree, penalty = Tree.empty(circuit.size), np.zeros(circuit.size)
    penalty[circuit.stop_count :] = (
        graph.costs.max() + circuit.offset
    )  # or the hub's free legs would be the tree
    one_tree(graph, penalty, tree)
    weights = tree.weight[tree.weight > 0]
    return float(np.minimum(weights, 20 * np.median(weights)).mean()) if len(weights) else 1.0


def assignment_duals(matrix: Array) -> tuple[float, Array]:
    """The cost of giving each node one successor, and the legs' reduced costs in that relaxation."""
    matrix = matrix + np.diag(np.full(len(matrix), np.inf))
    successor = linear_sum_assignment(matrix)[1]
    chosen, price = matrix[np.arange(len(matrix)), successor], np.zeros(len(matrix))
    for _ in range(int(min(len(matrix), 2e8 / matrix.size + 1))):  # Bellman and Ford, for the column prices
        lower = np.minimum(price, (matrix + (price[successor] - chosen)[:, None]).min(axis=0))
        if (lower == price).all():
            break
        price = lower
    return float(chosen.sum()), matrix - price + (price[successor] - chosen)[:, None]


class Candidates:
    """`near` holds each city's likeliest successors. `work` counts the edges looked at to find them."""

    def __init__(self, circuit: Circuit, going_on: Callable[[], object]) -> None:
        self.circuit, size = circuit, circuit.size
        self.penalty = np.zeros(size)
        if circuit.symmetric:
            self.near = self._by_alpha(going_on)
        else:
            reduced = assignment_duals(circuit.legs.data)[1]
            self.near, self.work = _nearest_in_rows(reduced, min(2 * WIDTH, size - 1)), 5 * size**2
            spread = np.take_along_axis(reduced, self.near[:, :5], axis=1)
            self.typical = (
                float(np.median(spread.max(axis=1))) or float(np.abs(circuit.legs.data).mean()) / size
            )
        self.near = np.ascontiguousarray(self.near, np.int32)
        self.near_cost = (
            costs(circuit.legs, circuit.nodes[:, None], self.near)
            + self.penalty[:, None]
            + self.penalty[self.near]
        )
        self.near_cost[self.near == circuit.nodes[:, None]] = np.inf

    def _by_alpha(self, going_on: Callable[[], object]) -> Array:
        circuit, size = self.circuit, self.circuit.size
        graph, tree = sparse_graph(circuit), Tree.empty(size)
        self.typical = typical_leg(circuit, graph)
        steps = min(ASCENT, max(2_500_000 // size, 10))  # a huge tour cannot afford them all
        self.penalty = penalty = ascend(graph, np.zeros(size), steps, 1.5 * self.typical, going_on)
        one_tree(graph, penalty, tree)
        fill_alphas(graph, penalty, tree, alphas := np.empty(len(graph.heads)))
        self.work = steps * len(alphas)
        likely = _least(graph, alphas + 0.05 * graph.costs, WIDTH + circuit.has_free_end)
        # In a cluster every likely leg is short, yet a tour must also leave it.
        far = _least(graph, np.where(graph.costs > FAR * self.typical, alphas, np.inf), 2)
        repeated = (far[:, :, None] == likely[:, None]).any(axis=2)
        return np.c_[likely, np.where(repeated, circuit.nodes[:, None], far)]

    def first_tour(self, rng: Generator) -> Array:
        """From a random city, go to the likeliest candidate not yet seen, or else to the nearest city."""
        cycle = rng.permutation(self.circuit.size).astype(np.int32)
        if not self.circuit.closed:  # from the hub, which leads to the fixed start
            cycle = np.roll(cycle, -int(cycle.argmax()))
        place = cycle.argsort().astype(np.int32)
        for first in range(1, len(cycle), 5000):
            _follow(self.circuit.legs, self.near, cycle, place, first, min(first + 5000, len(cycle)))
        return cycle


@hot
def _follow(legs: Legs, near: Array, cycle: Array, place: Array, first: int, until: int) -> None:
    for count in range(first, until):
        here, chosen, least = cycle[count - 1], -1, np.inf
        for k in range(near.shape[1] - 1, -1, -1):
            chosen = place[near[here, k]] if place[near[here, k]] >= count else chosen
        for k in range(count, len(cycle) if chosen < 0 else 0):
            if cost(legs, here, cycle[k]) < least:
                chosen, least = k, cost(legs, here, cycle[k])
        cycle[count], cycle[chosen] = cycle[chosen], cycle[count]
        place[cycle[count]], place[cycle[chosen]] = count, chosen
