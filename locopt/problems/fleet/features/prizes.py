"""Stops that may be skipped, at the cost of their prize."""

from __future__ import annotations

from locopt.core.evaluator import Tables
from locopt.core.text import Text
from locopt.routing.feature import Clauses, Feature


class Prizes(Feature):
    name = "prizes"
    cost_title = Text("Prizes lost", "放弃的收益")

    def in_use(self) -> bool:
        return not self.data.required.all()

    def cost(self, tables: Tables) -> float:
        return tables["skipped"]["prize"].sum()

    def statement(self) -> Clauses:
        symbols = {
            "P": Text("the stops that have a prize", "有收益的客户点集合"),
            "z_i": Text("1 if stop i is visited", "0-1 变量，访问客户点 i 时取 1"),
            "p_i": Text("prize of stop i, lost if it is skipped", "客户点 i 的收益，不访问则损失"),
        }
        return Clauses(symbols=symbols, cost=r"\sum_{i \in P} p_i (1 - z_i)")
