"""The assignment relaxation: each city gets one successor other than itself, and subtours are allowed.

Its dual is to maximise Σ uᵢ + Σ vⱼ, with every reduced cost c(i, j) − uᵢ − vⱼ ≥ 0. Shortest augmenting paths
(Jonker and Volgenant, 1987) keep u and v feasible throughout, so they give a bound even when stopped early.
SciPy's solver can be neither stopped nor asked for them.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from locopt.core.compiled import hot, inlined_subroutine
from locopt.core.scores import Array

FREE = -1
# Work, in entries of the matrix that are looked at.
SLICE = 20_000_000
USUAL_WORK = 6e8  # always enough for 1,000 cities, and mostly for several thousand


class Relaxation(NamedTuple):
    bound: float  # Σ u + Σ v
    reduced_costs: Array  # infinite on the diagonal


class _State(NamedTuple):
    """Rows are tails, and columns are heads."""

    v: Array
    row_of: Array  # the row that each column is assigned to
    column_of: Array
    distance: Array  # of each column from the row being assigned, in reduced costs
    reached_from: Array  # the row before each column on its shortest path
    is_scanned: Array


@inlined_subroutine
def _scan(matrix: Array, state: _State, row: int, offset: float) -> int:
    """Dijkstra's step: distanceⱼ ← min(distanceⱼ, offset + c(row, j) − vⱼ). Returns the nearest column left.

    Among equals a free one is taken, as it ends the path.
    """
    nearest = 0
    least = np.inf
    for column in range(len(matrix)):
        if state.is_scanned[column]:
            continue
        distance = offset + matrix[row, column] - state.v[column]
        if distance < state.distance[column]:
            state.distance[column] = distance
            state.reached_from[column] = row
        distance = state.distance[column]
        if distance <= least and (distance < least or state.row_of[column] == FREE):
            nearest = column
            least = distance
    return nearest


@hot
def _assign(matrix: Array, state: _State, new_row: int) -> int:
    """Assign one more row, along the shortest alternating path to a free column. Returns the work."""
    size = len(matrix)
    for column in range(size):
        state.distance[column] = np.inf
        state.is_scanned[column] = False
    work = 0
    row = new_row
    offset = 0.0
    while True:
        end = _scan(matrix, state, row, offset)
        work += size
        row = state.row_of[end]
        if row == FREE:
            break
        state.is_scanned[end] = True
        u = matrix[row, end] - state.v[end]
        offset = state.distance[end] - u

    for column in range(size):
        if state.is_scanned[column]:
            state.v[column] -= state.distance[end] - state.distance[column]
    while end != FREE:
        row = state.reached_from[end]
        freed = state.column_of[row]
        state.row_of[end] = row
        state.column_of[row] = end
        end = freed
    return work


def relax(costs: Array, most_work: float, may_go_on: Callable[[], bool]) -> Relaxation:
    """The bound is the least cost of an assignment, unless the work or the time runs out.

    >>> relax(np.array([[0.0, 1, 9], [9, 0, 2], [3, 9, 0]]), USUAL_WORK, lambda: True).bound
    6.0
    """
    size = len(costs)
    matrix = costs.copy()
    np.fill_diagonal(matrix, np.inf)
    state = _State(
        v=np.zeros(size),
        row_of=np.full(size, FREE, np.int64),
        column_of=np.full(size, FREE, np.int64),
        distance=np.empty(size),
        reached_from=np.empty(size, np.int64),
        is_scanned=np.empty(size, bool),
    )
    work = 0
    next_look = SLICE
    for row in range(size):
        work += _assign(matrix, state, row)
        if work >= next_look:
            if work >= most_work or not may_go_on():
                break
            next_look = work + SLICE

    # The greatest u that v allows, and then the greatest v that u allows, which is more only after an early stop.
    matrix -= state.v
    u = matrix.min(axis=1)
    matrix -= u[:, None]
    rise = matrix.min(axis=0)
    matrix -= rise
    return Relaxation(bound=float(u.sum() + state.v.sum() + rise.sum()), reduced_costs=matrix)
