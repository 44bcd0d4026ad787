"""A kind of problem written outside the package, with public names alone."""

import numpy as np

from locopt.extend import (
    MAXIMISE,
    Bound,
    Budget,
    Encoding,
    Evaluator,
    Integers,
    Math,
    Model,
    Objective,
    Plan,
    Presenter,
    Problem,
    Solution,
    Statement,
    Subset,
    Table,
    Text,
    Violation,
)


class Selection(Plan):
    items: Integers


class KnapsackEvaluator(Evaluator):
    plan_type = Selection

    def __init__(self, problem):
        super().__init__([Objective("value", MAXIMISE)])
        self.values = np.array(problem.values)
        self.weights = np.array(problem.weights)
        self.capacity = problem.capacity

    def tabulate(self, plan):
        return {"items": {"value": self.values[plan.items], "weight": self.weights[plan.items]}}

    def terms(self, plan, tables):
        return {"value": tables["items"]["value"].sum()}

    def violations(self, plan, tables):
        excess = tables["items"]["weight"].sum() - self.capacity
        if excess > 0:
            message = Text("It is {:g} too heavy.", "超重 {:g}。").format(excess)
            yield Violation(constraint="capacity", amount=excess / self.weights.mean(), message=message)


class KnapsackEncoding(Encoding):
    def decode(self, point):
        return Selection(items=np.flatnonzero(point))

    def encode(self, plan):
        return np.bincount(plan.items, minlength=self.space.size).astype(float)


class Packed(Solution):
    def plan(self):
        return {"items": self.evaluation.plan.items.tolist()}

    def tables(self):
        return [Table.of("items", Text("The items", "物品"), dict(self.evaluation.tables["items"]))]


class KnapsackPresenter(Presenter):
    def statement(self):
        return Statement(
            title=Text("A knapsack", "背包问题"),
            summary=Text("Pack the most value.", "使装入物品的总价值最大。"),
            objectives=[Text("Value", "价值")],
            units=[""],
            symbols=[(Math("x_i"), Text("1 if item i is packed", "装入物品 i 时取 1"))],
            equations=[(Math(r"\max \sum_i v_i x_i"), Text("", ""))],
        )

    def solution(self, evaluation):
        return Packed(evaluation)

    def parse(self, given, key):
        return Selection(**given)


class Knapsack(Problem):
    """The most valuable items that fit."""

    kind: str = "knapsack"
    values: list[float]
    weights: list[float]
    capacity: float

    def prove_by_best_ratio(self, run):
        best_ratio = max(np.divide(self.values, self.weights))
        run.prove(MAXIMISE * best_ratio * self.capacity, Text("the best ratio", "最大价值密度"))

    def build(self):
        space = Subset(fixed=np.zeros(len(self.values), bool))
        ratio = Bound(title=Text("ratio", "价值密度"), supports={"capacity"}, prove=self.prove_by_best_ratio)
        return Model(
            instance=self,
            features={"capacity"},
            encoding=KnapsackEncoding(KnapsackEvaluator(self), space, constrained=True),
            presenter=KnapsackPresenter(),
            bounds=[ratio],
            default_budget=Budget(evaluations=2000),
        )
