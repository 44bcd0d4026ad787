"""Sites beside spopt and kmedoids, all of OR-Library's p-medians, and a large road network."""

import numpy as np
import pandas as pd

import locopt
from benchmarks.common import data, excess, header, objectives, reference, row, scale_table, timed

COUNTS = [5, 10, 10, 20, 33, 5, 10, 20, 40, 67, 5, 10, 30, 60, 100, 5, 10, 40, 80, 133]
COUNTS += [5, 10, 50, 100, 167, 5, 10, 60, 120, 200, 5, 10, 70, 140, 5, 10, 80, 5, 10, 90]


def pmed(number):
    name, count = f"pmed{number}", COUNTS[number - 1]
    problem = locopt.Sites(distance={"kind": "roads", "edges": data(f"orlib/{name}.csv")}, count=count)
    return problem, reference("p-median", name, count)


def peers():
    """Sites: pmed6 (200 nodes, 5 sites), from the matrix of distances to the answer"""
    import kmedoids
    import pulp
    from spopt.locate import PMedian

    problem, optimum = pmed(6)
    matrix = problem.model.instance.distance
    locopt.solve(problem)  # compiled code is loaded once

    def spopt():
        model = PMedian.from_cost_matrix(matrix, np.ones(len(matrix)), p_facilities=5)
        return model.solve(pulp.PULP_CBC_CMD(msg=False)).problem.objective.value()

    methods = {
        "locopt, to the optimum": lambda: (
            locopt.solve(problem, budget={"target": optimum, "bound": False}).objective
        ),
        "locopt, the default run with its proof": lambda: locopt.solve(problem).bound,
        "kmedoids (FasterPAM), one start, no proof": lambda: (
            kmedoids.fasterpam(matrix, 5, random_state=0, n_cpu=1).loss
        ),
        "spopt (CBC), with its proof": spopt,
    }
    header("Method", "Above the optimum", "Seconds")
    for name, method in methods.items():
        value, seconds = timed(method)
        row(name, excess([value], optimum), f"{seconds:.3g}")


def library():
    """Sites: the 40 p-medians of OR-Library, 0.5 s each"""
    import kmedoids

    def restarts(problem, seconds=0.5):
        best = np.inf
        while seconds > 0:
            found, spent = timed(
                lambda: kmedoids.fasterpam(problem.model.instance.distance, problem.count, n_cpu=1)
            )
            best, seconds = min(best, found.loss), seconds - spent
        return best

    cases = [pmed(number) for number in range(1, 41)]
    header("Method", "Optima found", "Mean excess")
    for name in ("pso", "local", "textbook", "ga", "sa", "kmedoids with restarts"):
        found = [restarts(p) if " " in name else objectives(p, name, 1, seconds=0.5)[0] for p, _ in cases]
        ratios = np.divide(found, [optimum for _, optimum in cases])
        row(name, (ratios < 1 + 1e-9).sum(), excess(ratios, 1))


def proofs():
    """Sites: the default run on the same 40"""
    cases = [pmed(number) for number in range(1, 41)]
    results, seconds = zip(*(timed(lambda p=problem: locopt.solve(p)) for problem, _ in cases), strict=True)
    found = sum(result.objective == optimum for result, (_, optimum) in zip(results, cases, strict=True))
    proved, gap = sum(result.status == "optimal" for result in results), max(result.gap for result in results)
    header("Optima found", "Proved", "Largest gap", "Median time", "Longest time")
    row(found, proved, f"{gap:.2%}", f"{np.median(seconds):.1f} s", f"{max(seconds):.1f} s")


def scale():
    """Sites: 10,000 places and 2,000 candidates on a jittered grid of 100,489 road nodes, report included"""
    rng, side = np.random.default_rng(0), 317
    ids = np.arange(side * side).reshape(side, side)
    xy = np.c_[ids.ravel() % side, ids.ravel() // side] + rng.uniform(-0.3, 0.3, (side * side, 2))
    ends = np.r_[np.c_[ids[:, :-1].ravel(), ids[:, 1:].ravel()], np.c_[ids[:-1].ravel(), ids[1:].ravel()]]
    pd.DataFrame(xy, columns=["x", "y"]).to_csv("nodes.csv", index_label="id")
    pd.DataFrame(ends, columns=["from", "to"]).to_csv("edges.csv", index=False)
    for name, size in (("places", 10_000), ("candidates", 2000)):
        table = pd.DataFrame(rng.uniform(0, side - 1, (size, 2)), columns=["x", "y"])
        table.assign(weight=rng.integers(1, 100, size)).to_csv(f"{name}.csv", index=False)
    roads = '{kind = "roads", edges = "edges.csv", nodes = "nodes.csv"}'
    sites = ("sites", "places.csv", "--distance", roads, "--count", 50, "--candidates")
    scale_table(
        {
            "total, 50 sites": (*sites, "candidates.csv"),
            "worst, 50 sites": (*sites, "candidates.csv", "--objective", "worst"),
            "total, 50 sites with capacities": (*sites, '{file = "candidates.csv", capacity = 10500}'),
        }
    )


TABLES = [peers, library, proofs, scale]
