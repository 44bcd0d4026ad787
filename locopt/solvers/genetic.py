"""A genetic algorithm on the same encoding as the swarm."""

from __future__ import annotations

import numpy as np
from pydantic import Field

from locopt.core.exhibits import Method
from locopt.core.model import Model
from locopt.core.options import Count, Share
from locopt.core.run import Run
from locopt.core.text import Text
from locopt.solvers.heuristic import Heuristic


class Genetic(Heuristic):
    """Tournaments choose the parents. The best of parents and children survive, and equal scores only once.

    >>> Genetic(population=80).population
    80
    """

    kind: str = "ga"
    population: int = Field(20, ge=2, le=100_000)
    crossover: Share = 0.8
    mutation: Share = 0.7
    tournament: Count = 2

    @property
    def width(self) -> int:
        return self.population

    def search(self, run: Run) -> None:
        space, rng, size = run.model.space, run.rng, self.population
        points = self.first_points(run)
        scores = run.evaluate(points)
        while True:
            order = self.ranking.order(scores, run)
            repeated = np.r_[False, (scores[order[1:]] == scores[order[:-1]]).all(axis=1)]
            survivors = order[repeated.argsort(kind="stable")[:size]]
            points, scores = points[survivors], scores[survivors]
            run.end_iteration(points, scores)
            mothers, fathers = points[rng.integers(size, size=(2, size, self.tournament)).min(axis=2)]
            crossed = rng.random((size, 1)) < self.crossover
            children = np.where(crossed, space.cross(mothers, fathers, rng), mothers)
            mutated = ~crossed | (rng.random((size, 1)) < self.mutation)
            children = np.where(mutated, space.mutate(children, rng, 1 - run.progress), children)
            points, scores = np.r_[children, points], np.r_[run.evaluate(children), scores]

    def describe(self, model: Model) -> Method:
        return Method(
            name=Text("a genetic algorithm", "遗传算法"),
            why=Text(
                "A genetic algorithm evolves a population by selection, crossover and mutation.",
                "遗传算法通过选择、交叉与变异使种群逐代进化。",
            ),
            parameters=[
                (
                    Text("Population", "种群规模"),
                    str(self.population),
                    Text("Solutions kept", "每代保留的个体数"),
                ),
                (
                    Text("Crossover", "交叉概率"),
                    f"{self.crossover:g}",
                    Text("Chance of two parents", "由两个父代产生子代的概率"),
                ),
                (
                    Text("Mutation", "变异概率"),
                    f"{self.mutation:g}",
                    Text("Chance that such a child mutates", "交叉所得子代发生变异的概率"),
                ),
                (
                    Text("Tournament", "锦标赛规模"),
                    str(self.tournament),
                    Text("Sets the pressure of selection", "决定选择压力"),
                ),
                self.ranking_parameter(),
            ],
            setup=self.setup(),
            loop=[
                Text("Choose parents by tournament", "用锦标赛法选择父代"),
                Text("Make children by crossover and mutation", "交叉、变异产生子代"),
                Text("Keep the best of parents and children", "合并父代与子代，保留最优的个体"),
            ],
        )
