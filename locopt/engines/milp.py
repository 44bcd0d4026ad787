"""Linear and mixed-integer programs on HiGHS, built in blocks and safe to interrupt."""

from __future__ import annotations

import math
from threading import Thread
from typing import Any, NamedTuple

import highspy
import numpy as np
from scipy import sparse

from locopt.core.scores import Array

STATUS = highspy.HighsModelStatus


class Answer(NamedTuple):
    """The best point found, if any, and a proved bound, which is infinite where no point exists."""

    x: Array | None
    bound: float
    finished: bool


class Program:
    """Minimise a linear cost. Columns and rows can be added between solves."""

    def __init__(self) -> None:
        self.highs = highspy.Highs()
        self.highs.silent()
        self.highs.HandleUserInterrupt = True
        self.set(threads=1, mip_rel_gap=1e-7, mip_abs_gap=0.0, mip_feasibility_tolerance=1e-8)
        self.is_integer = False

    def set(self, **options: Any) -> None:
        for name, value in options.items():
            self.highs.setOptionValue(name, value)

    @property
    def width(self) -> int:
        return self.highs.getNumCol()

    def columns(
        self, cost: Any, low: Any = 0.0, high: Any = 1.0, integer: bool = False, entries: Any = None
    ) -> Array:
        """Add variables and return their numbers. `entries` holds their coefficients in the existing rows."""
        cost, low, high = (np.array(part, float).ravel() for part in np.broadcast_arrays(cost, low, high))
        added = np.arange(self.width, self.width + len(cost), dtype=np.int32)
        block = sparse.csc_array((1, len(cost)) if entries is None else entries, dtype=float)
        self.highs.addCols(
            len(cost), cost, low, high, block.nnz, block.indptr[:-1], block.indices, block.data
        )
        if integer:
            self.make_integer(added)
        return added

    def price(self, costs: Array) -> None:
        self.highs.changeColsCost(len(costs), np.arange(len(costs), dtype=np.int32), costs)

    def make_integer(self, columns: Array) -> None:
        self.highs.changeColsIntegrality(len(columns), columns, np.ones(len(columns), np.uint8))
        self.is_integer |= len(columns) > 0

    def rows(self, count: int, *terms: tuple[Any, Any, Any], low: Any = -np.inf, high: Any = np.inf) -> None:
        """Add `count` constraints. Each term is (row, column, coefficient), as arrays that broadcast."""
        flat = [[part.ravel() for part in np.broadcast_arrays(*term)] for term in terms]
        row, column, value = (np.concatenate(parts) for parts in zip(*flat, strict=True))
        block = sparse.csr_array((value.astype(float), (row, column)), shape=(count, self.width))
        low, high = (np.broadcast_to(side, count).astype(float) for side in (low, high))
        self.highs.addRows(count, low, high, block.nnz, block.indptr[:-1], block.indices, block.data)

    @property
    def duals(self) -> Array:
        return np.array(self.highs.getSolution().row_dual)

    def _run(self) -> None:
        self.highs.run()
        self.highs.resetThreadScheduler(False)  # as highspy does itself, or the thread can hang on Windows

    def solve(
        self, seconds: float = math.inf, nodes: int | None = None, start: tuple[Array, Array] | None = None
    ) -> Answer:
        """A limit on `nodes` gives the same answer on every machine, which one on `seconds` cannot.

        `start` holds some columns and their values in a known point.
        """
        highs = self.highs
        spent = 0.0 if self.is_integer else highs.getRunTime()  # an LP's clock runs on between solves
        self.set(time_limit=spent + max(seconds, 1e-3), mip_max_nodes=nodes or 2**31 - 1)
        if start is not None:
            highs.setSolution(len(start[0]), start[0].astype(np.int32), start[1].astype(float))
        # HiGHS works in a thread of its own, so that this one can hear Ctrl-C. Its own `startSolve` would
        # allow one solve in a process, and a Dask worker runs several.
        worker = Thread(target=self._run, daemon=True)
        worker.start()
        try:
            while worker.is_alive():
                worker.join(0.1)
        except KeyboardInterrupt:
            highs.cancelSolve()
            worker.join(0.5)
            raise
        status, info = highs.getModelStatus(), highs.getInfo()
        if status in (STATUS.kInfeasible, STATUS.kUnboundedOrInfeasible):
            return Answer(None, math.inf, True)
        finished = status == STATUS.kOptimal
        found = finished or info.primal_solution_status == highspy.SolutionStatus.kSolutionStatusFeasible
        bound = info.objective_function_value if finished else -math.inf
        if self.is_integer and (finished or status in (STATUS.kTimeLimit, STATUS.kSolutionLimit)):
            bound = info.mip_dual_bound
        return Answer(np.array(highs.getSolution().col_value) if found else None, bound, finished)
