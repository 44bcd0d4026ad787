"""Held and Karp's bound."""

from __future__ import annotations

import numpy as np

from locopt.core.run import Run
from locopt.problems.tour.data.circuit import Circuit
from locopt.problems.tour.data.legs import costs
from locopt.problems.tour.engines.candidates import dense_tree, sparse_graph, typical_leg
from locopt.problems.tour.engines.trees import Graph, ascend


def held_karp_bound(circuit: Circuit, run: Run) -> float:
    """Penalties are tuned on a sparse graph, and the bound is then taken over all edges."""
    graph, size, legs = sparse_graph(circuit), circuit.size, circuit.legs
    stride, penalty, best = 0.3 * typical_leg(circuit, graph), np.zeros(size), -np.inf
    for round_ in range(4 if size < 10_000 else 2):
        penalty = ascend(
            graph, penalty, int(np.clip(2e6 / size, 150, 1500)), stride / 3**round_, lambda: run.seconds_left
        )
        tree = dense_tree(legs, penalty)
        # Take a leaf out of the lightest tree, and the rest is lightest too. A tour joins it by two edges.
        leaves = np.flatnonzero(np.bincount(tree.parent, minlength=size) == 0)
        leaves = leaves[np.argsort(-tree.weight[leaves])[:20]]
        onward = costs(legs, leaves[:, None], circuit.nodes) + penalty + penalty[leaves, None]
        onward[np.arange(len(leaves)), leaves] = np.inf
        best = max(best, tree.weight.sum() + np.partition(onward, 1)[:, 1].max() - 2 * penalty.sum())
        graph = Graph.of(legs, size, np.r_[graph.tails, circuit.nodes], np.r_[graph.heads, tree.parent])
    return float(best)
