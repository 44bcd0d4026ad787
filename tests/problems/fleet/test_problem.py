from pathlib import Path

import numpy as np
import pytest
from fleets import LINE, brute_force, random_case
from helpers import command, scattered, shared, stored, write

import locopt


@pytest.mark.parametrize("seed", range(100))
def test_the_search_and_the_proof_each_agree_with_brute_force(seed):
    case = random_case(seed)
    problem = locopt.Fleet(**case)
    best = brute_force(case)
    searched = locopt.solve(problem, budget={"bound": False})
    proved = locopt.solve(problem, "exact", {"evaluations": 1})
    if best == np.inf:
        assert (searched.solution, proved.status) == (None, "infeasible")
        return
    assert (proved.status, proved.objective) == ("optimal", pytest.approx(best))
    assert searched.objective == pytest.approx(best)
    assert locopt.api.document_of(searched, None).map


@pytest.mark.parametrize("engine", ["pyvrp", "ruin-recreate"])
def test_units_and_row_order_change_nothing(engine):
    pytest.importorskip("pyvrp")
    stops = scattered(18, load=np.arange(18) % 3 * 100 + 100)
    costs = []
    for far, heavy in ((1, 1), (1000, 0.001), (1 / 1609, 1 / 453.6)):
        table = stops.assign(x=far * stops.x, y=far * stops.y, load=heavy * stops.load).sample(
            frac=1, random_state=len(costs)
        )
        problem = locopt.Fleet(stops=table, depots=["p0"], vehicles={"capacity": 1000.5 * heavy})
        costs.append(locopt.solve(problem, {"polish": engine}, {"bound": False}).objective / far)
    assert costs == pytest.approx([costs[0]] * 3)


def test_decimal_loads_may_fill_a_vehicle_exactly():
    problem = locopt.Fleet(
        stops=LINE.assign(load=0.1, x=[0, 5, 6, 7]), depots=["base"], vehicles={"capacity": 0.3}
    )
    assert locopt.solve(problem, budget={"bound": False}).objective == 14


def test_a_vrplib_file_gives_its_optimum_and_a_sol_file():
    assert command("fleet", shared("vrp/A-n32-k5.vrp"), "--target", 784, "--out", "out") == 0
    lines = Path("out/solution.sol").read_text().splitlines()
    assert lines[-1] == "Cost 784"
    assert sorted(int(stop) for line in lines[:-1] for stop in line.split()[2:]) == list(range(1, 32))
    assert 0.9 * 784 < stored("out")["bound"] <= 784


def test_one_scenarios_facilities_are_the_next_ones_depots():
    write(Path("p.csv"), scattered(14, demand=1).to_csv(index=False))
    command("depots", "p.csv", "--count", 2, "--out", "first", "--no-report")
    routed = ("fleet", "p.csv", "--depots", "first/solution.geojson", "--vehicles", "{capacity = 4}")
    assert command(*routed, "--out", "second", "--no-report", "--bound", "false") == 0
    assert {route["depot"] for route in stored("second")["solution"]["routes"]} == {"D1", "D2"}
    after = locopt.solve(locopt.Depots(demand="p.csv", existing="second/solution.geojson", count=0))
    assert after.objective == pytest.approx(stored("first")["objective"])
