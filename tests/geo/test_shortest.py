"""The near-far method against Dijkstra's."""

import numpy as np
import pytest
from scipy.sparse.csgraph import csgraph_from_dense, dijkstra

from locopt.geo.shortest import Graph, trees

SIZE = 40


@pytest.mark.parametrize("seed", range(10))
def test_distances_and_paths_agree_with_dijkstra(seed):
    rng = np.random.default_rng(seed)
    lengths = rng.choice([0, 1, 1, 2.5, 1000], (SIZE, SIZE))
    lengths[rng.random((SIZE, SIZE)) > 0.06] = np.inf
    tails, heads = np.nonzero(np.isfinite(lengths))
    graph = Graph.of(SIZE, tails, heads, lengths[tails, heads])
    expected = dijkstra(csgraph_from_dense(lengths, null_value=np.inf))
    targets = [rng.choice(SIZE, 3) for _ in range(SIZE)]

    for source, tree in enumerate(trees(graph, np.arange(SIZE), targets)):
        for target in targets[source]:
            assert tree.distance[target] == expected[source, target]
            path = tree.path_to_source(target)
            if np.isfinite(expected[source, target]):
                assert path[-1] == source
                assert lengths[path[1:], path[:-1]].sum() == expected[source, target]
            else:
                assert path == [target]
