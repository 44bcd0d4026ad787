"""What a report opens with: the verdict, and the plan's map."""

from __future__ import annotations

from locopt.core.conclusion import Conclusion
from locopt.core.report_data import Map
from locopt.core.text import EMPTY, Text, figure, percent
from locopt.report.wording import results as wording

OBJECTIVE_DIGITS = 8


def verdict(result: Conclusion) -> Text:
    """The result in two sentences.

    >>> import locopt
    >>> str(verdict(locopt.minimize(sum, [(2, 3)], budget={"evaluations": 500})))
    'Objective: 2. No bound was proved, so a better plan may exist.'
    """
    if result.objective is None:
        opening = wording.NO_PLAN_EXISTS if result.status == "infeasible" else wording.NO_PLAN_FOUND
        return opening + (result.reason or EMPTY)
    if result.front is not None:
        return wording.FRONT_FOUND.format(count=len(result.front))
    statement = result.problem.model.presenter.statement()
    value = figure(result.objective, OBJECTIVE_DIGITS)
    reached = wording.objective_reached(statement.objectives[0], value, statement.units[0])
    if result.status == "optimal":
        return reached + wording.OPTIMAL
    if result.gap is None:
        return reached + wording.NO_BOUND
    return reached + wording.WITHIN_GAP.format(gap=percent(result.gap, up=True))


def map_of(result: Conclusion, with_landscape: bool = True) -> Map | None:
    """The plan's map. That of a function's own landscape also shows where the swarm ended."""
    solution = result.solution
    if solution is None:
        return None
    plan_map = solution.map()
    if plan_map is None or plan_map.axes is None:
        return plan_map
    layers = plan_map.layers
    if result.swarm is not None and len(result.swarm) > 1:
        particles, *_ = result.problem.model.presenter.sketch(result.swarm, solution.evaluation.plan)
        layers = [particles, *layers]
    surface = solution.landscape() if with_landscape else None
    return plan_map.model_copy(update={"layers": layers, "surface": surface})
