"""Fleets beside PyVRP called directly, location-routing, and 1,000 stops."""

import numpy as np
import pandas as pd

import locopt
from benchmarks.common import data, excess, header, objectives, reference, row, scale_table

SEEDS, SECONDS = 3, 5
CVRP = ["A-n80-k10", "X-n101-k25", "X-n200-k36", "X-n303-k21", "X-n502-k39"]


def plain():
    """Fleets: plain CVRP, mean excess over 3 seeds at 5 s"""
    import pyvrp

    def direct(file):
        problem = pyvrp.read(file, round_func="round")
        stops = (pyvrp.stop.MaxRuntime(SECONDS) for _ in range(SEEDS))
        return [
            pyvrp.solve(problem, stop, seed, collect_stats=False).cost() for seed, stop in enumerate(stops)
        ]

    def ours(solver, seeds=SEEDS):
        return lambda file: objectives(locopt.Fleet(instance=file), solver, seeds, seconds=SECONDS)

    methods = {
        "PyVRP, called directly": direct,
        "pso (PyVRP inside)": ours({"polish": "pyvrp"}),
        "pso (ruin and recreate inside)": ours({"polish": "ruin-recreate"}),
        **{f"{solver}, one seed": ours(solver, 1) for solver in ("textbook", "ga", "sa")},
    }
    header("Method", *CVRP, "Mean")
    for name, method in methods.items():
        ratios = [np.mean(method(data(f"vrp/{case}.vrp"))) / reference("cvrp", case) for case in CVRP]
        row(name, *(excess(ratio, 1) for ratio in ratios), excess(ratios, 1))


def prodhon(name):
    fleet = pd.read_csv(data("location-routing/vehicles.csv"), index_col=0).loc[name]
    return locopt.Fleet(
        **{part: data(f"location-routing/{name}-{part}.csv") for part in ("stops", "depots")},
        vehicles={"capacity": fleet.vehicle_capacity, "cost": fleet.vehicle_cost},
        distance={"kind": "euclidean", "scale": 100, "round": "up"},
    )


def siting():
    """Fleets: Prodhon's location-routing cases, mean excess over 2 seeds at 10 s"""
    header("Case", "pso", "local")
    for name in ("prodhon50-5-1", "prodhon100-5-1", "prodhon100-10-1", "prodhon200-10-1"):
        best = reference("location-routing", name)
        row(
            name,
            *(excess(objectives(prodhon(name), solver, 2, seconds=10), best) for solver in ("pso", "local")),
        )


def scale():
    """Fleets: 1,000 stops with the default budget, report included"""
    instance = ("fleet", data("vrp/X-n1001-k43.vrp"))
    balanced = (*instance, "--objective", "longest", "--vehicles", "{count = 45}")
    scale_table({"X-n1001-k43": instance, "the same, shortest longest route of 45": balanced})


TABLES = [plain, siting, scale]
