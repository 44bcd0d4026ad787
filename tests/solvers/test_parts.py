"""Each part does what its name says."""

from types import SimpleNamespace

import numpy as np
import pytest
from helpers import scattered
from scipy.optimize import LinearConstraint

import locopt
from locopt.core.run import Run
from locopt.core.scores import scored
from locopt.core.space import Pulls
from locopt.solvers.flock import Flock
from locopt.solvers.leaders import LEADERS
from locopt.solvers.rankings import FeasibleFirst, Penalty
from locopt.solvers.schedules import Schedule
from locopt.solvers.starts import starting_points
from locopt.solvers.steps import STEPS
from locopt.solvers.swarm import DivergenceWarning, Textbook
from locopt.spaces.box import Box, accelerate

SPHERE = locopt.Function(objective="sphere", bounds=[-4, 6], dimensions=6)


def flock_of(problem=SPHERE, count=12):
    run = Run(problem.model, locopt.Budget(iterations=100), 0)
    return Flock(run.model.space.sample(count, run.rng), run.model.space, FeasibleFirst(), run), run


def acting(kind, run, **keys):
    return STEPS[kind](**keys).start(run)


def median(problem, seeds=5, evaluations=3000, **solver):
    budget = {"evaluations": evaluations, "bound": False}
    return np.median(
        [
            locopt.solve(problem, {"kind": "textbook"} | solver, budget, seed).objective
            for seed in range(seeds)
        ]
    )


def test_the_worked_example():
    x, v, best, guide = (np.array([[value]]) for value in (2.0, 1.0, 1.5, 0.8))
    accelerate(
        x,
        v,
        best,
        guide,
        np.array([[[0.6]], [[0.3]]]),
        0.8,
        2.0,
        2.0,
        np.array([9.0]),
        out := np.empty((2, 1, 1)),
    )
    assert out.ravel() == pytest.approx([1.48, -0.52])


def test_the_reference_behaviour_of_textbook():
    def ends(problem, limit, iterations, seeds):
        solver = {"kind": "textbook", "speed_limit": limit}
        return np.array(
            [
                locopt.solve(problem, solver, {"iterations": iterations}, seed).objective
                for seed in range(seeds)
            ]
        )

    assert (ends(locopt.Function(objective="rastrigin", dimensions=2), 0.1, 100, 100) < 1e-4).sum() >= 93
    assert (
        1e-10
        < np.median(ends(locopt.Function(objective="sphere", bounds=[-10, 10], dimensions=10), 0.15, 300, 15))
        < 1e-6
    )


@pytest.mark.parametrize(
    ("kind", "halfway"), [("linear", 0.65), ("exponential", 0.438), ("gaussian", 0.504), ("cosine", 0.65)]
)
def test_inertia_falls(kind, halfway):
    values = [Schedule.parse(kind)(SimpleNamespace(progress=share)) for share in (0, 0.5, 1)]
    assert values == pytest.approx([0.9, halfway, 0.4], abs=1e-3)


def test_inertia_that_reacts():
    flock, run = flock_of(count=500)
    assert (
        0.4
        <= min(draws := [Schedule.parse("random")(run) for _ in range(99)])
        < 0.45
        < 0.85
        < max(draws)
        <= 0.9
    )
    for run.swarm, value in ((flock.position, 0.9), (0 * flock.position, 0.4)):
        assert Schedule.parse("diversity")(run) == pytest.approx(value, abs=0.02)
    assert [Schedule.parse("stall")(SimpleNamespace(progress=1, stalled=age)) for age in (0, 10)] == [
        0.4,
        0.9,
    ]


def test_pulls():
    run = SimpleNamespace(progress=1)
    assert Textbook(constriction=True).fitted(SPHERE.model).pulls(run)[:3] == pytest.approx(
        (0.7298, 1.4962, 1.4962), abs=1e-4
    )
    assert Textbook(constriction=True, inertia="linear").fitted(SPHERE.model).pulls(run)[0] == pytest.approx(
        0.4 * 0.7298, abs=1e-4
    )
    assert Textbook(cognitive={"start": 2.5, "end": 0.5}, social={"start": 0.5, "end": 2.5}).pulls(run)[
        1:3
    ] == (0.5, 2.5)


def test_divergence_is_judged_by_the_variance_and_not_the_mean():
    with pytest.warns(DivergenceWarning):
        Textbook(inertia=0.8).fitted(SPHERE.model)  # 4 < 4 (1 + 0.8) passes the usual test


@pytest.mark.parametrize(
    ("rule", "position", "velocity"),
    [("clip", 10, 2), ("absorb", 10, 0), ("reflect", 9.5, -1), ("reset", None, 2)],
)
def test_bounds_and_a_speed_limit_for_each_dimension(rule, position, velocity):
    box, x = Box(low=np.zeros(2), high=np.array([10.0, 1000]), boundary=rule), np.array([[9.0, 0]])
    moved, speed = box.fly(x, np.full((1, 2), 500.0), x, x, Pulls(1.0, 0.0, 0.0), np.random.default_rng(0))
    assert speed.tolist() == [[velocity, 200]]
    assert moved[0, 0] == position if position else 0 < moved[0, 0] < 10


def test_starts():
    _, run = flock_of()
    unit = {rule: (starting_points(rule, (), 10, run) + 4) / 10 for rule in ("latin", "chaotic")}
    assert (np.sort((10 * unit["latin"]).astype(int), axis=0) == np.arange(10)[:, None]).all()
    assert unit["chaotic"][1:] == pytest.approx(4 * unit["chaotic"][:-1] * (1 - unit["chaotic"][:-1]))
    assert run.model.space.launch(5, run.rng).all()


@pytest.mark.parametrize(
    ("kind", "keys", "followers"),
    [
        ("global", {}, range(16)),
        ("ring", {"radius": 2}, [3, 4, 5, 6, 7]),
        ("grid", {}, [1, 4, 5, 6, 9]),
        ("switch", {}, [4, 5, 6]),
        ("switch", {"at": 0}, range(16)),
        ("islands", {"every": 2}, [4, 5, 6, 7]),
        ("islands", {"every": 1}, range(4, 12)),
    ],
)
def test_who_follows_the_best_particle(kind, keys, followers):
    flock, run = flock_of(count=16)
    flock.put([5], np.zeros((1, 6)))
    run.iteration = 1
    assert np.flatnonzero(~LEADERS[kind](**keys).guides(flock).any(axis=1)).tolist() == list(followers)


def test_a_growing_penalty_reprices_the_same_scores():
    scores, model = scored(np.array([1.0, 5.0]), np.array([0.1, 0.0])), SimpleNamespace(penalty_scale=1)

    def winners(ranking):
        return [
            ranking.order(scores, SimpleNamespace(progress=share, model=model))[0] for share in (0, 0.4, 1)
        ]

    assert winners(Penalty(schedule="fixed")) == [0, 0, 0]
    assert winners(Penalty(schedule="geometric")) == [0, 0, 1]
    assert winners(Penalty(schedule="linear")) == [0, 1, 1]
    assert winners(FeasibleFirst()) == [1, 1, 1]


def test_noise_mutation_and_chaos():
    flock, run = flock_of()
    for kind, keys, changed in (
        ("mutation", {"chance": 1}, 12),
        ("noise", {}, 72),
        ("chaos", {"count": 2}, 12),
    ):
        before, leader = flock.position.copy(), flock.best[flock.leader].copy()
        acting(kind, run, **keys)(flock)
        assert (flock.position != before).sum() == pytest.approx(changed, abs=2)
    assert np.abs(flock.position - leader)[(flock.position != before).any(axis=1)].max() <= 1


@pytest.mark.parametrize(
    ("kind", "keys", "kept"), [("respawn", {"stale": 2}, 1), ("restart", {"stall": 2}, 0)]
)
def test_a_stale_swarm_starts_afresh(kind, keys, kept):
    flock, run = flock_of()
    act, before, cost = acting(kind, run, **keys), flock.best.copy(), run.cost
    assert [(act(flock), (flock.best == before).all(axis=1).sum())[1] for _ in range(3)] == [12, 12, kept]
    assert run.cost <= cost


def test_a_crowded_swarm_respawns():
    flock, run = flock_of()
    flock.position[:] = 1
    acting("respawn", run, diversity=0.1)(flock)
    assert flock.space.diversity(flock.position) > 0.5


def test_breeding_replaces_the_worst_and_annealing_accepts_worse_bests():
    flock, run = flock_of()
    before, worst = flock.best.copy(), flock.rank >= 9
    acting("genetic", run, share=0.25)(flock)
    assert ((flock.best != before).any(axis=1) == worst).all()
    flock.put(np.arange(12), np.full((12, 6), 6.0))
    best = flock.best_scores[:, 1].min()
    acting("anneal", run, heat=1e6)(flock)
    assert sorted(flock.best_scores[:, 1]) == [best, *[216] * 11]


def test_reset_and_repair_keep_the_swarm_feasible():
    problem = SPHERE.changed(constraints=LinearConstraint(np.eye(6)[:1], 1))

    def shares(*steps):
        return locopt.solve(
            problem, {"kind": "textbook", "steps": steps}, {"iterations": 40}
        ).history.feasible[-20:]

    assert shares().min() < 1
    assert (
        shares("reset").min()
        == shares({"kind": "repair", "function": lambda x: np.maximum(x, [1, *[-9] * 5])}).min()
        == 1
    )


@pytest.mark.parametrize(
    ("when", "first"), [({"every": 5}, 5), ({"when": "end"}, 45), ({"when": "stall", "every": 3}, None)]
)
def test_when_the_polish_runs(when, first):
    solver = {"kind": "textbook", "polish": {"search": "gradient", "who": "best"} | when}
    stalls = []
    history = locopt.solve(
        SPHERE, solver, {"iterations": 50}, callback=lambda run: stalls.append(run.stalled)
    ).history
    polished = int(history.iteration[history.best < 1e-9][0])
    assert polished == first if first else stalls[polished - 1] == 2


def test_the_other_swarms_and_the_surrogate_pay_where_they_should():
    assert median(SPHERE, move="quantum") < 1e-4
    wide = SPHERE.changed(dimensions=100)
    assert median(wide, 1, 60_000, steps=["cooperative"], particles=10) < median(wide, 1, 60_000) / 100
    assert (
        median(SPHERE, 7, 200, steps=["surrogate"], particles=10) < median(SPHERE, 7, 200, particles=10) / 2
    )


KINDS = {
    "depots": locopt.Depots(demand=scattered(20), count=4),
    "tour": locopt.Tour(stops=scattered(12)),
    "front": locopt.Depots(demand=scattered(20), count=4, objective=["total", "worst"]),
}
REFUSED = {
    "depots": {"repair", "archive"},
    "tour": {"repair", "archive", "noise", "chaos", "cooperative", "surrogate"},
}
REFUSED["front"] = {"repair", "cooperative", "surrogate"}


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("part", [*STEPS, *LEADERS])
def test_each_part_runs_and_is_described_or_is_refused(kind, part):
    step = {"kind": part} | ({"function": abs} if part == "repair" else {})
    solver = {"kind": "textbook"} | ({"steps": [step]} if part in STEPS else {"leaders": part})
    if part in REFUSED[kind]:
        with pytest.raises(locopt.InputError, match=part):
            locopt.solve(KINDS[kind], solver)
        return
    result = locopt.solve(KINDS[kind], solver, {"iterations": 5, "bound": False})
    assert result.status == "feasible"
    assert all(
        line.en.isascii() and not line.zh.isascii()
        for line in result.solver.describe(result.problem.model).loop
    )
