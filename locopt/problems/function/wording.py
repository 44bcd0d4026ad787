"""How a report states a function."""

from __future__ import annotations

from typing import TYPE_CHECKING

from locopt.core.exhibits import Statement
from locopt.core.text import Math, Text

if TYPE_CHECKING:
    from locopt.problems.function.model import FunctionModel

LBFGS = Text("L-BFGS-B from SciPy", " L-BFGS-B 拟牛顿法（SciPy）")
SLSQP = Text("SLSQP from SciPy", "序列二次规划（SciPy 的 SLSQP）")
CMA = Text("CMA-ES from the package cmaes", "协方差矩阵自适应进化策略（cmaes 库的 CMA-ES）")
COORDINATES = Text("scans of one variable at a time", "逐坐标扫描")
DESCENT = Text("descent over random neighbours", "随机邻域下降")


def portfolio(model: FunctionModel, gradient: Text) -> Text:
    if model.repeats > 1:
        return CMA
    if model.integer.all():
        return Text("{} and {} in turn", "{}与{}").format(COORDINATES, CMA)
    return Text("{}, {} and {} in turn", "{}、{}与{}").format(gradient, COORDINATES, CMA)


def statement(model: FunctionModel) -> Statement:
    size, goals, sense = model.space.size, model.objective.width or 1, r"\min" if model.sense > 0 else r"\max"
    what = (
        Text("a permutation of {} items", "{} 个元素的一个排列")
        if model.ordered
        else Text("the {} variables", "决策变量，共 {} 个")
    )
    symbols = [(Math("x"), what.format(size)), (Math("f"), Text("the objective", "目标函数"))]
    if model.classic:
        symbols.append((Math("n"), Text("number of variables, {}", "变量个数，取 {}").format(size)))
    goal = (
        "f(x)" if goals == 1 else rf"(f_1(x), \ldots, f_{{{goals}}}(x))" if goals > 2 else "(f_1(x), f_2(x))"
    )
    equations = [
        (
            Math(rf"{sense}_{{x}} {goal}" + (f" = {model.classic.formula}" if model.classic else "")),
            Text("", ""),
        )
    ]
    if not model.ordered:
        symbols.append((Math("l_i, u_i"), Text("bounds of variable i", "第 i 个变量的下限与上限")))
        whole = (
            Text("{} of them are integers.", "其中 {} 个为整数变量。").format(model.integer.sum())
            if model.integer.any()
            else Text("", "")
        )
        equations.append(
            (Math(r"l_i \leq x_i \leq u_i"), Text("The variables are bounded.", "各变量有界。") + whole)
        )
    if len(model.constraints):
        symbols.append(
            (
                Math("g_k, a_k, b_k"),
                Text("constraint k of {}, and its limits", "第 k 个约束函数及其上下限，共 {} 个").format(
                    len(model.constraints)
                ),
            )
        )
        equations.append(
            (Math(r"a_k \leq g_k(x) \leq b_k"), Text("Constraints hold to 1e-6.", "约束的容许误差为 1e-6。"))
        )
    noisy = Text(
        "Each point is the mean of {} calls, and the answer was measured afresh.",
        "每个点的函数值取 {} 次调用的均值，最终解另行独立测量。",
    )
    return Statement(
        title=Text("Optimising a function", "函数优化"),
        summary=Text(
            "The task is to find the best values of {} variables.", "求 {} 个决策变量的最优取值。"
        ).format(size),
        objectives=[Text("Objective", "目标函数值")]
        if goals == 1
        else [Text("Objective {}", "目标 {}").format(i + 1) for i in range(goals)],
        units=[""] * goals,
        symbols=symbols,
        equations=equations,
        notes=[noisy.format(model.repeats)] if model.repeats > 1 else [],
    )
