"""Search, prove, and conclude: the only place where a Result is made."""

from __future__ import annotations

import math
from dataclasses import replace

import numpy as np

from locopt.core.budget import Budget
from locopt.core.errors import Infeasible, InputError, NoPlan, withdraw_proof
from locopt.core.front import dominates, knee
from locopt.core.history import History
from locopt.core.model import Model, Problem, Solution, Solver
from locopt.core.result import Outcome, Proof, Result, Status
from locopt.core.run import PROVED, Callback, Run, Stop, relative_gap
from locopt.core.scores import Array, beats
from locopt.core.text import Text

NOTHING_FOUND = Text("The search ended before it had a plan.", "搜索在得到方案之前已结束。")


def solve(
    problem: Problem,
    solver: Solver,
    budget: Budget,
    seed: int,
    callback: Callback | None = None,
    workers: int = 1,
    trace: bool = False,
    show: Callback | None = None,
) -> Result:
    """Run one search and its proof. Ctrl-C ends both, and the best plan so far is returned."""
    model = problem.model
    solver = solver.fitted(model)
    outcome, run = search(model, solver, budget, seed, callback, trace, workers, show)
    if budget.bound:
        outcome = with_proof(model, outcome, solver.adopts_proof)
    result = conclude(problem, solver, budget, outcome)
    return replace(result, swarm=run.swarm, trace=tuple(run.frames or ()))


def check_budget(model: Model, budget: Budget) -> None:
    """Refuse limits that could never act on this model."""
    if budget.gap is not None and not model.has_bound:
        raise InputError("budget.gap: this problem has no bound, so no gap can be proved.")
    if budget.target is not None and model.front_size:
        raise InputError("budget.target has no meaning with several objectives.")
    least = model.spent + model.repeats * (2 if model.repeats > 1 else 1)
    if (budget.evaluations or math.inf) < least:
        raise InputError(f"budget.evaluations: this problem needs at least {least}.")


def search(
    model: Model,
    solver: Solver,
    budget: Budget,
    seed: int,
    callback: Callback | None = None,
    trace: bool = False,
    workers: int = 1,
    show: Callback | None = None,
) -> tuple[Outcome, Run]:
    """One seeded search by a fitted solver."""
    check_budget(model, budget)
    model = model.for_run(seed, workers)
    if trace:
        model.sketch(sample := model.space.sample(1, np.random.default_rng(0)), sample[0])  # refuses early
    usual = solver.usual_budget(model)
    watch = callback if budget.gap is None else _proving(callback)
    run = Run(model, budget.completed_by(usual), seed, watch, trace, show)
    run.horizon = run.budget if run.budget.has_horizon else usual
    stopped, impossible = "finished", None
    try:
        with run.clock.running():
            with run.clock.paused():
                model.precheck()
            if model.space.size:
                solver.search(run)
            else:  # nothing is left to choose
                run.evaluate(model.space.sample(1, run.rng))
    except Stop as stop:
        stopped = str(stop)
    except Infeasible as error:
        impossible = error.reason
    except KeyboardInterrupt:
        stopped = "interrupted"
    if model.repeats > 1 and len(run.point):  # the least of many noisy values flatters its point
        run.score = model.evaluate(run.point[None])[0]
        run.evaluations += model.repeats
    seconds = run.clock()
    run.record()
    return Outcome(
        seed=seed,
        seconds=seconds,
        evaluations=run.evaluations,
        iterations=run.iteration,
        improved_at=run.improved_at,
        stopped=stopped,
        point=run.point,
        score=run.score,
        front=np.c_[run.archive.scores, run.archive.points],
        proof=_proof(run, impossible),
        history=History.of(run.rows),
    ), run


def _proof(run: Run, impossible: Text | None = None) -> Proof:
    if impossible and run.feasible:
        withdraw_proof("the claim that no plan exists", impossible)
        return Proof()
    return Proof(bound=run.bound if run.proof else None, method=run.proof, impossible=impossible)


def _proof_run(model: Model, point: Array, score: Array) -> Run:
    """A run of its own for the proof, so that its work is never credited to the search."""
    run = Run(model, Budget(), seed=0)
    run.point, run.score = point, score
    return run


def _proving(callback: Callback | None) -> Callback:
    """A callback that renews the bound ever more rarely, so that `gap` can end the search."""
    proved_for, due = math.inf, 1

    def watch(run: Run) -> object:
        nonlocal proved_for, due
        if run.iteration >= due and run.cost < proved_for:
            proved_for, due = run.cost, 4 * run.iteration
            with run.clock.paused():
                run.model.bound(proof := _proof_run(run.model, run.point, run.score))
            if proof.proof:
                run.prove(proof.bound, proof.proof)
            run.check()
        return callback and callback(run)

    return watch


def with_proof(model: Model, outcome: Outcome, adopt: bool = False) -> Outcome:
    """The outcome with a bound. With `adopt`, a better plan that the proof meets replaces its own."""
    if outcome.proof != Proof() or outcome.stopped == "interrupted" or not model.has_bound:
        return outcome
    run = _proof_run(model, outcome.point, outcome.score)
    changes: dict[str, object] = {}
    impossible = None
    try:
        with run.clock.running():
            model.bound(run)
    except Infeasible as error:
        impossible = error.reason
    except KeyboardInterrupt:
        changes["stopped"] = "interrupted"
    if adopt and run.feasible and beats(run.score, outcome.score):
        better = outcome.score[0] > 0 or relative_gap(outcome.score[1], run.cost) > PROVED / 10
        changes |= {"point": run.point, "score": run.score, "found_by_proof": bool(better)}
    return outcome.model_copy(update=changes | {"proof": _proof(run, impossible)})


def conclude(problem: Problem, solver: Solver, budget: Budget, outcome: Outcome) -> Result:
    """Decode and recheck the plan, and say what is known of it."""
    model, proof = problem.model, outcome.proof
    bound = None if proof.bound is None else model.sense * proof.bound
    empty = Result("not-found", None, bound, None, None, problem, solver, budget, outcome)
    if proof.impossible:
        return replace(empty, status="infeasible", bound=None, reason=proof.impossible)
    try:
        solutions = _decoded(model, outcome)
    except NoPlan as error:
        return replace(empty, reason=error.reason)
    if len(outcome.front):
        return _with_front(empty, model, solutions)
    (solution,) = solutions
    gap = None if bound is None else relative_gap(solution.objective, bound)
    if bound is not None and gap is not None and model.sense * (bound - solution.objective) > 0:
        # Rounding can lift a tight bound past the plan. Anything more is a false proof.
        if gap > PROVED:
            withdraw_proof(f"the bound {bound:.10g}", proof.method)
        bound, gap = (solution.objective, 0.0) if gap <= PROVED else (None, None)
    status: Status = "optimal" if gap is not None and gap <= PROVED else "feasible"
    return replace(
        empty, status=status, objective=solution.objective, bound=bound, gap=gap, solution=solution
    )


def measured(model: Model, outcome: Outcome) -> Array:
    """The objectives of an outcome's plans, each rechecked: one row, a front, or none."""
    try:
        return np.array([solution.values() for solution in _decoded(model, outcome)])
    except NoPlan:
        return np.empty(0)


def _decoded(model: Model, outcome: Outcome) -> list[Solution]:
    if outcome.proof.impossible or (model.space.size and not len(outcome.point)):
        raise NoPlan(outcome.proof.impossible or NOTHING_FOUND)
    width = len(outcome.score)
    found = [(row[width:], row[:width]) for row in outcome.front] or [(outcome.point, outcome.score)]
    return [model.decode(point, score) for point, score in found]


def _with_front(result: Result, model: Model, solutions: list[Solution]) -> Result:
    """The front in true values, with its knee as the plan."""
    values = np.array([solution.values() for solution in solutions])
    kept = np.flatnonzero(~dominates(model.sense * values).any(axis=0))
    chosen = solutions[kept[knee(model.sense * values[kept])]]
    return replace(
        result,
        status="feasible",
        objective=chosen.objective,
        solution=chosen,
        front=values[kept],
        front_solutions=tuple(solutions[i] for i in kept),
    )
