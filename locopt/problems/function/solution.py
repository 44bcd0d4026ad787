"""A point, with the value that the function gave there."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np
import shapely

from locopt.core.errors import NoPlan
from locopt.core.exhibits import Layer, Map, Surface, Table
from locopt.core.model import Solution
from locopt.core.scores import COST, COSTS, Array
from locopt.core.text import Text, figure, listed
from locopt.problems.function.constraints import PROMISED

if TYPE_CHECKING:
    from locopt.problems.function.model import FunctionModel


class FunctionPlan(Solution):
    """`x` is the point. A costly function is not called again for it, so the budget stays a hard cap."""

    def __init__(self, model: FunctionModel, x: Array, score: Array) -> None:
        self._model, self.x = model, x
        if not np.isfinite(score).all():
            raise NoPlan(
                Text(
                    "The function had no finite value at any point tried.",
                    "函数在所有尝试过的点上都没有有限值。",
                )
            )
        self._constraints = model.constraints.values(x[None])[0]
        if (excess := model.constraints.excess(self._constraints, PROMISED)).any():
            reason = Text(
                "No point was found that meets the constraints. The least violation is {}, "
                "in constraint {}, at x = ({}).",
                "未找到满足全部约束的点。最小违反量为 {}，涉及第 {} 个约束，对应 x = ({})。",
            )
            raise NoPlan(
                reason.format(
                    figure(excess.sum()), listed(np.flatnonzero(excess) + 1), listed(map(figure, x))
                )
            )
        self._values: list[float] = (model.sense * score[COSTS] + 0.0).tolist()
        self.objective = self._values[0]

    def values(self) -> list[float]:
        return self._values

    def plan(self) -> dict[str, Any]:
        return {"x": self.x.tolist()}

    def tables(self) -> list[Table]:
        model, limits, value = self._model, self._model.constraints, Text("Value", "取值")
        lower, upper = Text("Lower limit", "下限"), Text("Upper limit", "上限")
        columns: dict[Text, Any] = {
            Text("Variable", "变量"): model.names,
            value: self.x,
            lower: model.low,
            upper: model.high,
        }
        if model.ordered:
            named = (
                {Text("Name", "名称"): [model.names[item] for item in self.x]}
                if model.names[0] != "x1"
                else {}
            )
            columns = {
                Text("Position", "次序"): np.arange(1, len(self.x) + 1),
                Text("Item", "元素"): self.x,
            } | named
        low, high = (np.where(np.isinf(side), np.nan, side) for side in (limits.low, limits.high))
        held = {
            Text("Constraint", "约束"): np.arange(1, len(limits) + 1),
            value: self._constraints,
            lower: low,
            upper: high,
        }
        return [
            Table.of("variables", Text("The best point", "最优解各变量的取值"), columns),
            *(
                [Table.of("constraints", Text("The constraints at that point", "最优解处的约束取值"), held)]
                if len(limits)
                else []
            ),
        ]

    def map(self) -> Map | None:
        model = self._model
        if model.ordered or len(self.x) != 2 or model.front_size or (model.low == model.high).any():
            return None
        return Map(
            title=Text("Contours of the function, with the best point", "目标函数等值线与最优解"),
            axes=(Text("{}", "{}").format(model.names[0]), Text("{}", "{}").format(model.names[1])),
            view=(*model.low, *model.high),
            layers=[Layer(role="best", shapes=[shapely.Point(self.x)])],
        )

    def landscape(self) -> Surface:
        """Costs 1,681 calls of a user's function, so only a drawing asks for it. Broken constraints are blank."""
        model = self._model
        x, y = np.linspace(model.low, model.high, 161 if model.classic else 41).T
        scores = model.evaluate(np.stack(np.meshgrid(x, y), axis=2).reshape(-1, 2))
        valid = scores[:, 0] == 0
        z = np.where(
            valid if valid.mean() > 0.02 else np.isfinite(scores[:, COST]),
            model.sense * scores[:, COST],
            np.nan,
        )
        return Surface(label=Text("Objective", "目标函数值"), x=x, y=y, z=z.reshape(len(y), -1))
