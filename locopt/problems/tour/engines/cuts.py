"""Separating subtour elimination constraints: finding sets S that a solution x leaves with x(δ(S)) < 2."""

from __future__ import annotations

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import connected_components

from locopt.core.scores import Array

TOLERANCE = 1e-6
VIOLATED = 2 - 1e-4  # a cut with less than this is worth a constraint


class _ShrunkGraph:
    """The support graph, in which a node stands for a set. Each new set is checked as it forms."""

    def __init__(self, x: Array) -> None:
        self.x = x.copy()
        np.fill_diagonal(self.x, 0)
        self.members = np.eye(len(x), dtype=bool)
        self.remains = np.ones(len(x), bool)
        self.violated: list[Array] = []

    def is_violated(self, node: int) -> bool:
        return self.x[node].sum() < VIOLATED

    def shrink(self, kept: int, absorbed: int) -> None:
        x = self.x
        x[kept] += x[absorbed]
        x[kept, kept] = 0
        x[:, kept] = x[kept]
        x[absorbed] = 0
        x[:, absorbed] = 0
        self.members[kept] |= self.members[absorbed]
        self.remains[absorbed] = False
        if self.is_violated(kept) and self.remains.sum() > 1:
            self.violated.append(self.members[kept].copy())

    def shrink_full_edges(self) -> None:
        """Some minimum cut never parts the ends of an edge with x = 1 (Padberg and Rinaldi, 1990)."""
        for node in range(len(self.x)):
            while self.remains[node] and self.x[node].max() >= 1 - TOLERANCE and not self.is_violated(node):
                self.shrink(node, int(self.x[node].argmax()))

    def minimum_cut_phase(self) -> None:
        """Add the most tightly connected node in turn, and shrink the last two (Stoer and Wagner, 1997)."""
        connection = np.where(self.remains, 0.0, -np.inf)
        order = []
        for _ in range(self.remains.sum()):
            node = int(connection.argmax())
            order.append(node)
            connection += self.x[node]
            connection[node] = -np.inf
        self.shrink(order[-2], order[-1])


def violated_sets(x: Array) -> list[Array]:
    """Some such sets, as masks, if there is any. `x` is a symmetric matrix whose rows sum to 2.

    >>> two_pairs = 2.0 * np.eye(4)[[1, 0, 3, 2]]
    >>> [np.flatnonzero(nodes).tolist() for nodes in violated_sets(two_pairs)]
    [[0, 1], [2, 3]]
    """
    count, component = connected_components(csr_array(x > TOLERANCE))
    if count > 1:
        return [component == number for number in range(count)]
    graph = _ShrunkGraph(x)
    graph.shrink_full_edges()
    while not graph.violated and graph.remains.sum() > 2:
        graph.minimum_cut_phase()
    return graph.violated
