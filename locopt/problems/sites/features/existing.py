"""`existing`: sites that stay open."""

from __future__ import annotations

import numpy as np

from locopt.core.evaluator import Tables
from locopt.core.scores import Array
from locopt.core.text import Text
from locopt.problems.sites.features.feature import (
    Clause,
    Feature,
)
from locopt.problems.sites.features.program import SiteProgram

CLOSED = Text("The existing site {} is closed.", "已有设施 {} 未启用。")


class Existing(Feature):
    name = "existing"

    def in_use(self) -> bool:
        return bool(self.instance.existing.any())

    def holds_by_construction(self) -> bool:
        return True

    def excess(self, tables: Tables) -> Array:
        """1 for each existing site that is closed."""
        closed = self.instance.existing.astype(float)
        closed[tables["sites"]["candidate"]] = 0.0
        return closed

    def message(self, tables: Tables, row: int) -> Text:
        return CLOSED.format(*self.instance.sites.titles([row]))

    def constrain(self, program: SiteProgram) -> None:
        """yⱼ = 1."""
        y = program.y[self.instance.existing]
        rows = np.arange(len(y))
        program.rows(len(rows), (rows, y, 1), low=1)

    def statement(self, unit: str) -> Clause:
        stay_open = Text("The existing sites stay open.", "已有设施保持启用。")
        return Clause(equations={r"y_j = 1, \quad j \notin N": stay_open})
