from pathlib import Path

import pandas as pd
from helpers import command, write
from studies import compare

import locopt


def test_nested_keys_and_files_can_be_swept():
    Path("s").mkdir()
    write(Path("s/a.csv"), "x,y\n0,0\n4,0\n")
    write(Path("s/b.csv"), "x,y\n0,0\n6,0\n")
    text = """problem = { kind = "tour", stops = "a.csv" }
    study = { runs = 1, sweep = { "problem.stops" = ["a.csv", "b.csv"], "problem.distance.scale" = [1, 10] } }"""
    assert command("run", write(Path("s/s.toml"), text), "--workers", 1, "--no-report") == 0
    assert pd.read_csv("results/s/runs.csv").objective.tolist() == [8, 8, 80, 12, 120]


def test_a_key_of_the_vehicles_keeps_their_other_keys():
    stops = pd.DataFrame({"x": [0, 1, 2], "y": 0, "load": 1})
    problem = locopt.Fleet(stops=stops, depots=[1], vehicles={"cost": 10})
    study = compare(problem, runs=1, sweep={"problem.vehicles.capacity": [1, 2]})
    assert study.runs.objective.tolist() == [14, 26, 14]
