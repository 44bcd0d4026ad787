"""What holds for every kind and every solver."""

import pickle

import numpy as np
import pytest
from helpers import scattered

import locopt
from locopt.core.scores import COST, VIOLATION

PROBLEMS = {
    "function": lambda: locopt.Function(objective="rastrigin", dimensions=2),
    "depots": lambda: locopt.Depots(demand=scattered(30), count=3),
    "sites": lambda: locopt.Sites(demand=scattered(30), count=3),
    "cover": lambda: locopt.Sites(demand=scattered(12, capacity=5), objective="coverage", radius=30, count=2),
    "tour": lambda: locopt.Tour(stops=scattered(20)),
    "fleet": lambda: locopt.Fleet(stops=scattered(12, load=1), depots=["p0"], vehicles={"capacity": 4}),
    "siting": lambda: locopt.Fleet(
        stops=scattered(12, load=1, cost=50), depots=["p0", "p1", "p2"], vehicles={"capacity": 4}
    ),
    "path": lambda: locopt.WaypointPath(
        obstacles=[{"box": [3, 2, 6, 7]}],
        start=(0, 4),
        goal=(9, 5),
        clearance=0.3,
        bounds=[0, -5, 9, 15],
        waypoints=3,
    ),
    "flight": lambda: locopt.WaypointPath(
        obstacles=[{"box": [3, 2, 6, 7], "height": 2}], start=(0, 4, 1), goal=(9, 5, 1), waypoints=3
    ),
}
SOLVERS = ["pso", "textbook", "local", "ga", "sa"]
BUDGET = locopt.Budget(evaluations=1500, bound=False)


@pytest.fixture(params=PROBLEMS)
def problem(request):
    return PROBLEMS[request.param]()


@pytest.mark.parametrize("solver", SOLVERS)
def test_one_seed_gives_one_valid_answer_within_the_budget(problem, solver, tmp_path):
    before = pickle.dumps(np.random.get_state())
    first, again = (locopt.solve(problem, solver, BUDGET, seed=3) for _ in range(2))
    assert first.solution.plan() == again.solution.plan()
    assert first.evaluations <= 1500
    assert first.outcome.score[VIOLATION] == 0
    assert first.objective == pytest.approx(problem.model.sense * first.outcome.score[COST], rel=1e-6)
    best = problem.model.sense * first.history.best[np.isfinite(first.history.best)]
    assert (np.diff(best) <= 0).all()
    assert pickle.dumps(np.random.get_state()) == before
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("evaluations", [1, 2, 37])
def test_a_tiny_budget_is_kept(problem, evaluations):
    assert (
        1
        <= locopt.solve(problem, budget={"evaluations": evaluations, "bound": False}).evaluations
        <= evaluations
    )


def test_no_plan_beats_the_bound(problem):
    good, poor = (
        locopt.solve(problem, budget={"evaluations": 3000}),
        locopt.solve(problem, "textbook", {"iterations": 30}),
    )
    for bound in {good.bound, poor.bound} - {None}:
        assert problem.model.sense * (good.objective - bound) >= -1e-7 * abs(bound)
    assert not poor.outcome.found_by_proof


def test_a_guess_is_never_lost(problem):
    good = locopt.solve(problem, budget=BUDGET)
    warm = locopt.solve(
        problem, {"kind": "textbook", "guess": [good.solution.plan()]}, {"iterations": 1, "bound": False}
    )
    assert problem.model.sense * (warm.objective - good.objective) <= 0.03 * abs(good.objective) + 1e-9


def test_the_model_can_be_sent_to_a_worker(problem):
    points = problem.model.space.sample(4, np.random.default_rng(0))
    assert np.array_equal(
        pickle.loads(pickle.dumps(problem.model)).evaluate(points), problem.model.evaluate(points)
    )


def test_ctrl_c_keeps_the_best_plan(problem):
    def interrupt(run):
        if run.feasible:
            raise KeyboardInterrupt

    result = locopt.solve(problem, budget={"evaluations": 10**6}, callback=interrupt)
    assert (result.stopped, result.status) == ("interrupted", "feasible")


def test_the_report_is_written(problem):
    result = locopt.solve(problem, budget=BUDGET)
    page = (locopt.write_report(result, "out", language="zh") / "report.html").read_text(encoding="utf-8")
    assert result.solution.tables()[0].title.zh in page


@pytest.mark.parametrize("huge", [1e9, 1e12, 1e20])
@pytest.mark.parametrize("kind", ["tour", "fleet", "sites"])
def test_a_huge_number_for_a_missing_link_gives_no_false_proof(kind, huge):
    rng = np.random.default_rng(1)
    legs, missing = (
        rng.integers(1, 99, (9, 9)) * (1 - np.eye(9)),
        (rng.random((9, 9)) < 0.3) & (np.eye(9) == 0),
    )
    places = scattered(9, load=1, capacity=4).drop(columns=["id", "x", "y"]).assign(id=range(1, 10))

    def solved(filler, evaluations):
        distance = {"kind": "matrix", "file": np.where(missing, filler, legs)}
        problem = {
            "tour": lambda: locopt.Tour(distance=distance),
            "fleet": lambda: locopt.Fleet(
                stops=places[["id", "load"]], depots=1, distance=distance, vehicles={"capacity": 3}
            ),
            "sites": lambda: locopt.Sites(demand=places, count=3, distance=distance),
        }[kind]()
        return locopt.solve(problem, "exact", {"evaluations": evaluations})

    best = solved(np.inf, 3000).objective
    for result in (solved(huge, 2), solved(huge, 3000)):
        assert (result.bound or 0) <= best * (1 + 1e-6)
    assert result.objective == pytest.approx(best)
