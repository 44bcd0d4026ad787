from pathlib import Path

import pandas as pd
from helpers import command, write
from studies import SCENARIO, SMALL, SPHERE, compare

import locopt
from locopt.study import jobs


def test_each_run_can_be_repeated_alone():
    run = compare().runs.iloc[2]
    assert locopt.solve(SPHERE, "textbook", SMALL, int(run.seed)).objective == run.objective


def test_an_interrupted_study_goes_on_from_its_stored_runs(monkeypatch):
    run = ("run", write(Path("s.toml"), SCENARIO), "--workers", 1, "--no-report")
    search = jobs.search
    calls = []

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
    assert len(calls) == 4 + 3 + 1  # before, then the three runs that were left and the damaged one
    assert pd.read_csv("cut/runs.csv").objective.equals(pd.read_csv("whole/runs.csv").objective)
