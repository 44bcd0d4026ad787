import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from helpers import TOWNS, command, scattered, stored, write
from scipy import stats

import locopt
from locopt.core.history import History
from locopt.study import diagnosis, jobs, statistics

SPHERE = locopt.Function(objective="sphere", dimensions=4)
SMALL = {"evaluations": 400}
SCENARIO = f"""
problem = {{ kind = "depots", demand = '{TOWNS}', count = 3 }}
budget = {{ evaluations = 300, bound = false }}
study = {{ runs = 3, compare = ["textbook", "ga"] }}
"""


def compare(problem=SPHERE, solvers="textbook", **keys):
    return locopt.compare(problem, solvers, **({"runs": 4, "workers": 1, "budget": SMALL} | keys))


def test_statistics_agree_with_scipy():
    study = compare(solvers=["textbook", "ga", "sa"], runs=9)
    runs = {name: rows.objective.to_numpy() for name, rows in study.runs.groupby("solver")}
    for name, values in runs.items():
        row, described = study.summary.loc[name], stats.describe(values)
        assert (row["best"], row["worst"]) == described.minmax
        assert (row["mean"], row["std"] ** 2) == pytest.approx((described.mean, described.variance))
    raw = [
        stats.mannwhitneyu(runs[a], runs[b], method="exact").pvalue
        for a, b in study.tests[["first", "second"]].to_numpy()
    ]
    assert study.tests.p.tolist() == pytest.approx(raw)
    assert study.tests.corrected.min() == pytest.approx(3 * min(raw))
    assert study.tests.wins[0] == pytest.approx((runs["textbook"][:, None] < runs["ga"]).mean())
    assert study.best.objective == study.runs.objective.min()


def test_each_run_can_be_repeated_alone():
    run = compare().runs.iloc[2]
    assert locopt.solve(SPHERE, "textbook", SMALL, int(run.seed)).objective == run.objective


def test_maximising_turns_best_and_worst_round():
    study = compare(SPHERE.changed(maximize=True), ["sa"], budget={"evaluations": 40})
    assert study.summary.best["sa"] == study.best.objective == study.runs.objective.max()


@pytest.mark.parametrize(
    ("problem", "runs", "status"),
    [
        (SPHERE, 1, "feasible"),
        (locopt.Function(objective=lambda x: 1.0, bounds=[(0, 1)]), 3, "feasible"),
        (locopt.Function(objective=sum, bounds=[(0, 1)], constraints=lambda x: 1.0), 3, "not-found"),
    ],
    ids=["one run", "all tied", "nothing found"],
)
def test_degenerate_studies_are_reported(problem, runs, status):
    study = compare(problem, ["textbook", "ga", "sa"], runs=runs, tune={"solver.particles": [5, 9]})
    assert (study.tests.corrected == 1).all()
    assert study.best.status == status
    page = (locopt.write_report(study, "out") / "report.html").read_text(encoding="utf-8")
    assert "No difference is significant" in page
    assert ">nan" not in page
    assert ("Mostly infeasible" in page) == (status == "not-found")


def test_rounding_is_no_significant_difference():
    near = 1e7 + 1e-7 * np.arange(20)
    assert statistics.rank_tests([near[:10], near[10:]])[0].p == 1


def test_rivals_share_one_budget_when_none_is_given():
    study = compare(locopt.Tour(stops=scattered(6)), ["pso", "ga", "sa"], runs=1, budget={})
    assert study.runs.evaluations.nunique() == 1


def test_a_sweep_gives_each_problem_its_own_bound():
    problem = locopt.Depots(demand=[[0, 0], [1, 0], [10, 0], [12, 0], [30, 0]], count=1)
    study = compare(problem, "pso", runs=1, sweep={"problem.count": [1, 2, 3, 4, 5]})
    text, table, _ = study.sections()[0].items
    assert table.frame()["Best"].tolist() == pytest.approx([41, 21, 3, 1, 0], abs=1e-6)
    assert table.frame()["Proved bound"].tolist() == pytest.approx([41, 21, 3, 1, 0], abs=0.05)
    assert "bends most at 3" in text.text.en
    assert study.best.objective == pytest.approx(41)


def test_a_table_is_a_grid_and_a_list_is_one_at_a_time():
    first, second = {"solver.particles": [4, 8]}, {"solver": {"inertia": [0.2, 0.3, 0.4]}}
    assert len(compare(runs=1, sweep=first | second).runs) == 1 + 6
    assert len(compare(runs=1, sweep=[first, second]).runs) == 1 + 5


def test_nested_keys_and_files_can_be_swept():
    Path("s").mkdir()
    write(Path("s/a.csv"), "x,y\n0,0\n4,0\n"), write(Path("s/b.csv"), "x,y\n0,0\n6,0\n")
    text = """problem = { kind = "tour", stops = "a.csv" }
    study = { runs = 1, sweep = { "problem.stops" = ["a.csv", "b.csv"], "problem.distance.scale" = [1, 10] } }"""
    assert command("run", write(Path("s/s.toml"), text), "--workers", 1, "--no-report") == 0
    assert pd.read_csv("results/s/runs.csv").objective.tolist() == [8, 8, 80, 12, 120]


def test_a_key_of_the_vehicles_keeps_their_other_keys():
    stops = pd.DataFrame({"x": [0, 1, 2], "y": 0, "load": 1})
    problem = locopt.Fleet(stops=stops, depots=[1], vehicles={"cost": 10})
    assert compare(problem, runs=1, sweep={"problem.vehicles.capacity": [1, 2]}).runs.objective.tolist() == [
        14,
        26,
        14,
    ]


def test_tuning_is_confirmed_on_fresh_seeds():
    start = {"kind": "textbook", "speed_limit": 1e-4}
    study = compare(solvers=start, runs=6, tune={"solver.speed_limit": [1e-3, 0.2]})
    seeds = study.runs.groupby("part").seed.agg(set)
    assert study.tuned.speed_limit == 0.2
    assert seeds["tune"].isdisjoint(seeds["confirm"])
    assert "significantly better" in study.sections()[1].items[0].text.en


def test_fronts_are_compared_by_hypervolume():
    problem = locopt.Function(
        objective=lambda x: [x[0] ** 2 + x[1] ** 2, (x[0] - 1) ** 2], bounds=[(-9, 9)] * 2
    )
    study = compare(problem, runs=2, sweep={"budget.evaluations": [40, 3000]})
    poor, good = study.runs.query("part == 'sweep'").groupby("budget.evaluations").objective.mean()
    assert 0 < poor < good <= 1
    corner = statistics.hypervolumes([np.zeros((1, 3)), np.ones((1, 3)), np.full((1, 3), 0.55)])
    assert corner == pytest.approx([1, 1 / 11**3, 1 / 8], abs=2e-3)


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"sweep": {"count": [1]}}, "should begin with problem."),
        ({"sweep": {"solver.particle": [5]}}, "Did you mean 'particles'"),
        ({"sweep": {"solver.particles": [1]}}, "With solver.particles = 1"),
        ({"sweep": {"solver.particles": 5}}, "needs a list"),
        ({"sweep": {"solver.kind": ["ga"]}}, "under `compare`"),
        ({"tune": {"problem.dimensions": [2]}}, "in `sweep`"),
        ({"solvers": ["ga", "ga"]}, "listed twice"),
        ({"runs": 10**6}, "over the limit"),
        ({"scheduler": "tcp://127.0.0.1:1"}, "no meaning with a scheduler"),
    ],
)
def test_a_wrong_study_is_refused_before_it_runs(keys, message):
    with pytest.raises(locopt.InputError, match=message):
        compare(**keys)


@pytest.mark.parametrize(
    ("symptom", "changes"),
    [
        (diagnosis.converged_early, {"best": np.maximum(np.linspace(9, -9, 40), 5)}),
        (diagnosis.still_improving, {"best": np.linspace(9, 5, 40)}),
        (diagnosis.oscillating, {"mean": 7.0 + np.arange(40) % 2, "diversity": np.full(40, 0.6)}),
        (diagnosis.mostly_infeasible, {"feasible": np.full(40, 0.2)}),
    ],
)
def test_each_symptom_is_told_from_a_healthy_run(symptom, changes):
    falling = np.maximum(np.linspace(9, 4, 40), 5)
    healthy = {"evaluations": np.arange(40), "best": falling, "mean": falling, "diversity": np.zeros(40)}
    assert not symptom(History(**healthy, feasible=np.ones(40)))
    assert symptom(History(**({"feasible": np.ones(40)} | healthy | changes)))


def test_the_solver_table_joins_the_comparison():
    text = SCENARIO + 'solver = { kind = "ga", population = 7 }'
    assert command("run", write(Path("s.toml"), text), "--workers", 1) == 0
    assert "Population: 7" in Path("results/s/tables/rivals.csv").read_text(encoding="utf-8")


def test_an_interrupted_study_goes_on_from_its_stored_runs(monkeypatch):
    run, calls, search = (
        ("run", write(Path("s.toml"), SCENARIO), "--workers", 1, "--no-report"),
        [],
        jobs.search,
    )

    def counted(*arguments):
        calls.append(arguments)
        if len(calls) == 4:
            raise KeyboardInterrupt
        return search(*arguments)

    command(*run, "--out", "whole")
    monkeypatch.setattr(jobs, "search", counted)
    assert command(*run, "--out", "cut") == 130
    assert len(pd.read_csv("cut/runs.csv")) == 3
    write(Path("cut/record/runs/0-1.json.gz"), b"damaged")
    assert command(*run, "--out", "cut") == 0
    assert len(calls) == 4 + 3 + 1
    assert pd.read_csv("cut/runs.csv").objective.equals(pd.read_csv("whole/runs.csv").objective)


def test_a_new_title_keeps_the_runs_and_a_new_order_of_keys_does_not():
    keys = ['"problem.count" = [1, 2]', '"budget.evaluations" = [9, 99]']

    def run(title, order):
        text = f'title = "{title}"' + SCENARIO.replace(
            "runs = 3", f"runs = 1, sweep = {{ {', '.join(order)} }}"
        )
        assert command("run", write(Path("s.toml"), text), "--workers", 1, "--no-report") == 0

    run("first", keys)
    Path("results/s/result.json").unlink()
    run("second", keys)
    assert stored("results/s")["solution"]
    assert locopt.folder.Folder(Path("results/s")).load().title == "second"
    assert not Path("results/s/earlier-1").exists()
    run("second", keys[::-1])
    assert Path("results/s/earlier-1/runs.csv").exists()


def test_workers_change_nothing_and_take_lambdas():
    problem = locopt.Function(objective=lambda x, rng: x @ x + rng.normal(), bounds=[(-1, 1)] * 2)
    assert compare(problem, workers=2).runs.objective.equals(compare(problem).runs.objective)


def test_a_lost_worker_is_named():
    home = os.getpid()
    problem = locopt.Function(objective=lambda x: 0 if os.getpid() == home else os._exit(1), bounds=[(0, 1)])
    with pytest.raises(ChildProcessError, match="A worker was lost"):
        compare(problem, workers=2)


def test_a_cluster_needs_none_of_the_files():
    distributed = pytest.importorskip("distributed")
    options = {"n_workers": 1, "threads_per_worker": 2, "host": "127.0.0.1", "dashboard_address": None}
    with distributed.LocalCluster(**options) as cluster:
        Path("elsewhere").mkdir()
        os.chdir("elsewhere")  # after the workers started, so that no relative name holds for them
        shutil.copy(TOWNS, "towns.csv")
        run = ("run", write(Path("s.toml"), SCENARIO.replace(str(TOWNS), "towns.csv")), "--no-report")
        assert command(*run, "--out", "far", "--scheduler", cluster.scheduler_address) == 0
        assert cluster.scheduler.n_tasks >= 6
        proved = compare(
            locopt.Tour(stops=scattered(30)),
            "exact",
            runs=6,
            workers=None,
            scheduler=cluster.scheduler_address,
        )
        assert proved.best.status == "optimal"
    command(*run, "--out", "near", "--workers", 1)
    assert pd.read_csv("far/runs.csv").objective.equals(pd.read_csv("near/runs.csv").objective)


def test_the_exported_script_and_scenario_give_the_same_numbers():
    command("run", write(Path("s.toml"), SCENARIO), "--workers", 1, "--out", "out")
    Path("empty").mkdir()
    for file in (TOWNS, "out/reproduce.py", "out/reproduce.toml"):
        shutil.copy(file, "empty")
    done = subprocess.run(
        [sys.executable, "reproduce.py"], cwd="empty", capture_output=True, text=True, check=True
    )
    assert float(done.stdout.split()[-2]) == stored("out")["objective"]
    command("run", "empty/reproduce.toml", "--workers", 1, "--no-report", "--out", "again")
    assert pd.read_csv("again/runs.csv").objective.equals(pd.read_csv("out/runs.csv").objective)
    assert json.loads(Path("again/result.json").read_text())["solution"] == stored("out")["solution"]
