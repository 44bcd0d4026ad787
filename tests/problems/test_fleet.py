import itertools
from functools import cache
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from helpers import command, gaps, scattered, shared, stored, write

import locopt
from locopt.problems.fleet import reasons

STOPS = 5
LINE = pd.DataFrame({"id": ["base", "a", "b", "c"], "x": [0, 10, 20, -30], "y": 0, "load": [None, 2, 2, 3]})


def random_case(seed):
    rng = np.random.default_rng(seed)
    stops, depots = (
        scattered(STOPS, seed, load=rng.integers(0, 5, STOPS)),
        scattered(rng.integers(1, 3), seed + 999),
    )
    depots["id"] = "D" + depots.id
    objective = ["total", "total", "longest", "fewest"][seed % 4]
    options = {"count": 2, "capacity": 7, "cost": 30, "max_distance": 220}
    vehicles = [{key: value for key, value in options.items() if rng.random() < 0.4}]
    if rng.random() < 0.3:
        vehicles = [vehicles[0] | {"count": 1, "speed": 40}, {"count": 2, "capacity": 4, "speed": 90}]
    keys = {"use_all": all("count" in v for v in vehicles) and objective != "fewest" and rng.random() < 0.4}
    if rng.random() < 0.4:
        opens = rng.integers(0, 150, STOPS)
        stops = stops.assign(earliest=opens, latest=opens + rng.integers(20, 120, STOPS), service=10)
        depots = depots.assign(earliest=5, latest=380)
        keys |= {"lateness": 0.8} if objective == "total" and rng.random() < 0.5 else {}
    if rng.random() < 0.4:
        depots = depots.assign(
            cost=rng.integers(0, 90, len(depots)), capacity=rng.integers(7, 16, len(depots))
        )
    if objective == "total" and rng.random() < 0.3:
        stops["prize"] = np.where(rng.random(STOPS) < 0.7, rng.integers(0, 70, STOPS), np.nan)
    return {"stops": stops, "depots": depots, "vehicles": vehicles, "objective": objective} | keys


def partitions(items):
    if not items:
        yield []
        return
    for rest in partitions(items[1:]):
        yield [items[:1], *rest]
        yield from ([*rest[:i], items[:1] + rest[i], *rest[i + 1 :]] for i in range(len(rest)))


def brute_force(case, matrix=None):
    blanks = {
        "load": 0,
        "service": 0,
        "earliest": 0,
        "latest": np.inf,
        "prize": np.inf,
        "cost": 0,
        "capacity": np.inf,
    }
    table = pd.concat([case["stops"], case["depots"]]).reindex(columns=["x", "y", *blanks]).fillna(blanks)
    distance, (load, service, opens, closes, prize, cost, room) = (
        gaps(*[table[["x", "y"]]] * 2),
        table.to_numpy().T[2:],
    )
    distance = distance if matrix is None else matrix
    vehicles, price = case["vehicles"], case.get("lateness", np.inf)

    def drive(walk, vehicle):
        if np.isinf(distance[walk[:-1], walk[1:]]).any():
            return np.inf
        length, late, clock = 0, 0, opens[walk[0]]
        for a, b in itertools.pairwise(walk):
            length, clock = (
                length + distance[a, b],
                max(clock + distance[a, b] * 60 / vehicle.get("speed", 60), opens[b]),
            )
            late += (price if b < STOPS else np.inf) * (clock - closes[b]) if clock > closes[b] else 0
            clock += service[b]
        return length + late if length <= vehicle.get("max_distance", np.inf) else np.inf

    @cache
    def route(stops, depot, kind):
        fits = load[list(stops)].sum() <= vehicles[kind].get("capacity", np.inf)
        return (
            min(drive((depot, *order, depot), vehicles[kind]) for order in itertools.permutations(stops))
            if fits
            else np.inf
        )

    best, groups = np.inf, list(itertools.product(range(STOPS, len(table)), range(len(vehicles))))
    counts = np.array([vehicle.get("count", STOPS) for vehicle in vehicles])
    for skips in itertools.product(*([False, True][: 1 + (prize[stop] < np.inf)] for stop in range(STOPS))):
        for parts in partitions(tuple(stop for stop in range(STOPS) if not skips[stop])):
            for chosen in itertools.product(groups, repeat=len(parts)) if len(parts) <= counts.sum() else ():
                lengths, sent = [route(part, *group) for part, group in zip(parts, chosen, strict=True)], {}
                used = np.bincount([kind for _, kind in chosen], minlength=len(counts))
                for part, (depot, _) in zip(parts, chosen, strict=True):
                    sent[depot] = sent.get(depot, 0) + load[list(part)].sum()
                valid = (
                    used == counts if case["use_all"] else used <= counts
                ).all() and np.inf not in lengths
                if valid and all(amount <= room[depot] for depot, amount in sent.items()):
                    fixed = cost[list(sent)].sum() + used @ [vehicle.get("cost", 0) for vehicle in vehicles]
                    total = sum(lengths) + fixed + prize[:STOPS][list(skips)].sum()
                    best = min(
                        best,
                        {"total": total, "longest": max(lengths, default=0), "fewest": len(parts)}[
                            case["objective"]
                        ],
                    )
    return best


@pytest.mark.parametrize("seed", range(100))
def test_the_search_and_the_proof_each_agree_with_brute_force(seed):
    case = random_case(seed)
    problem, best = locopt.Fleet(**case), brute_force(case)
    searched, proved = (
        locopt.solve(problem, budget={"bound": False}),
        locopt.solve(problem, "exact", {"evaluations": 1}),
    )
    if best == np.inf:
        assert (searched.solution, proved.status) == (None, "infeasible")
        return
    assert (proved.status, proved.objective) == ("optimal", pytest.approx(best))
    assert searched.objective == pytest.approx(best)
    assert locopt.api.document_of(searched, None).map


def rescaled(case, matrix, far, heavy):
    """The case under a matrix, with other units of distance, time and money, and of load."""
    units = dict.fromkeys(["earliest", "latest", "service", "prize", "cost", "max_distance"], far)
    units |= {"load": heavy, "capacity": heavy}
    tables = {
        key: case[key].drop(columns=["x", "y"]).apply(lambda column: column * units.get(column.name, 1))
        for key in ("stops", "depots")
    }
    ids = [*case["stops"].id, *case["depots"].id]
    vehicles = [{key: value * units.get(key, 1) for key, value in each.items()} for each in case["vehicles"]]
    distance = {"kind": "matrix", "file": pd.DataFrame(far * matrix, ids, ids), "zeros": "free"}
    return case | tables | {"vehicles": vehicles, "distance": distance}


@pytest.mark.parametrize("seed", range(40))
def test_ties_missing_links_and_huge_numbers_at_any_scale(seed):
    case, rng = random_case(seed), np.random.default_rng([seed, 1])
    case["vehicles"] = [{key: each[key] for key in each.keys() - {"speed"}} for each in case["vehicles"]]
    size = STOPS + len(case["depots"])
    matrix = 20.0 * rng.integers(0, 4, (size, size))
    matrix[rng.random((size, size)) < rng.choice([0, 0.2, 0.4])] = rng.choice([np.inf, 1e12])
    np.fill_diagonal(matrix, 0)
    far, heavy = rng.choice([1e-6, 1, 1e12], 2)
    problem, best = locopt.Fleet(**rescaled(case, matrix, far, heavy)), brute_force(case, matrix)
    result = locopt.solve(problem, "exact", {"evaluations": rng.choice([1, 300])})
    if best == np.inf:
        assert result.status == "infeasible"
    else:
        unit = 1 if case["objective"] == "fewest" else far
        assert result.status == "optimal"
        assert result.objective / unit == pytest.approx(best)


def test_many_depots_share_one_bound_on_the_way_to_each_stop(monkeypatch):
    terms = locopt.Fleet(stops=scattered(12), depots=["p0", "p1", "p2"]).model.terms
    apart = reasons.out_and_back(terms)[0]
    monkeypatch.setattr(reasons, "MOST_WORK", 0)
    assert (reasons.out_and_back(terms)[0] == apart.min(axis=0)).all()


def test_split_finds_the_best_division_of_an_order():
    model = locopt.Fleet(
        stops=scattered(8, load=1), depots=["p7"], vehicles={"capacity": 4, "count": 2}
    ).model
    distance = gaps(*[scattered(8)[["x", "y"]]] * 2)

    def length(*stops):
        return sum(distance[a, b] for a, b in itertools.pairwise((7, *stops, 7)))

    for order in model.space.sample(20, np.random.default_rng(0)):
        best = min(length(*order[:cut]) + length(*order[cut:]) for cut in (3, 4))
        assert model.evaluate(order[None])[0, :2] == pytest.approx([0, best])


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


def test_a_large_fleet_starts_from_savings():
    problem = locopt.Fleet(stops=scattered(700, load=1), depots=["p0"], vehicles={"capacity": 25})
    seeded, uniform = (
        locopt.solve(problem, {"start": start}, {"evaluations": 1, "bound": False})
        for start in ("seeded", "uniform")
    )
    assert seeded.objective < uniform.objective / 5


def test_decimal_loads_may_fill_a_vehicle_exactly():
    problem = locopt.Fleet(
        stops=LINE.assign(load=0.1, x=[0, 5, 6, 7]), depots=["base"], vehicles={"capacity": 0.3}
    )
    assert locopt.solve(problem, budget={"bound": False}).objective == 14


def test_the_report_names_the_engine():
    pytest.importorskip("pyvrp")
    for objective, engine in (("total", "PyVRP"), ("longest", "ruin and recreate")):
        result = locopt.solve(locopt.Fleet(stops=LINE, depots=["base"], objective=objective))
        assert engine in str(result.solver.describe(result.problem.model).loop)


def test_times_of_day_and_hours():
    text = "编号,x,y,需求量(kg),时间窗,服务时间(h)\n库,0,0,,08:00-18:00,\n"
    text += "甲,30,0,5,09:00-09:10,0.5\n乙,60,0,7,8:00-12:00,0.25\n"
    problem = locopt.Fleet(stops=write(Path("s.csv"), text), depots=["库"], vehicles={"speed": 60})
    table = locopt.solve(problem).solution.tables()[-1].frame()
    assert table["Arrives"].tolist() == ["08:30", "09:00", "10:00", "11:15"]
    assert table["On board (kg)"].tolist() == [12, 7, 0, 0]
    with pytest.raises(locopt.InputError, match="need a `speed`"):
        locopt.solve(problem.changed(vehicles={}))


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"vehicles": {"capacity": 2.5}}, ["Too heavy", "c (3)"]),
        ({"vehicles": {"capacity": 3, "count": 2}}, ["Too few vehicles", "at least 3"]),
        ({"vehicles": {"max_distance": 50}}, ["max_distance", "c (60)"]),
        ({"stops": LINE.assign(latest=[99, 99, 15, 99])}, ["in time", "b (20)"]),
        ({"stops": LINE.assign(latest=[45, 99, 99, 99])}, ["depot closes", "c (60)"]),
        ({"stops": LINE.assign(latest=[999, 99, 25, 35]), "vehicles": {"count": 1}}, ["too few", "late at"]),
        ({"vehicles": {"count": 4}, "use_all": True}, ["more vehicles than the 3 stops"]),
    ],
)
def test_no_plan_names_the_stop_and_the_reason(keys, words):
    result = locopt.solve(locopt.Fleet(**({"stops": LINE, "depots": ["base"]} | keys)))
    assert result.status == "infeasible"
    assert all(word in str(result.reason) for word in words), str(result.reason)


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"depots": None}, "depots is required"),
        ({"depots": ["bass"]}, "Did you mean 'base'|row 1 .base."),
        ({"use_all": True}, "needs the `count`"),
        ({"lateness": 1}, "`latest` time"),
        ({"stops": LINE.assign(earliest=5, latest=4)}, "is after its latest"),
        ({"stops": LINE.drop(columns="load"), "vehicles": {"capacity": 3}}, "needs loads"),
        ({"vehicles": [{"speed": 3}, {}]}, "a speed for every type"),
        ({"instance": "a.vrp"}, "stops has a meaning only"),
    ],
)
def test_bad_input_is_named(keys, message):
    with pytest.raises(locopt.InputError, match=message):
        locopt.solve(locopt.Fleet(**({"stops": LINE, "depots": ["base"]} | keys)))


def test_a_vrplib_file_gives_its_optimum_and_a_sol_file():
    assert command("fleet", shared("vrp/A-n32-k5.vrp"), "--target", 784, "--out", "out") == 0
    lines = Path("out/solution.sol").read_text().splitlines()
    assert lines[-1] == "Cost 784"
    assert sorted(int(stop) for line in lines[:-1] for stop in line.split()[2:]) == list(range(1, 32))
    assert 0.9 * 784 < stored("out")["bound"] <= 784


def test_a_vrplib_limit_is_kept_or_refused():
    head = "DIMENSION: 3\nEDGE_WEIGHT_TYPE: EUC_2D\nCAPACITY: 9\nVEHICLES: 1\n{}: 25\n"
    body = "NODE_COORD_SECTION\n1 0 0\n2 10 0\n3 -10 0\nDEMAND_SECTION\n1 0\n2 1\n3 1\n"
    for key in ("DISTANCE", "VEHICLES_MAX_DISTANCE"):
        problem = locopt.Fleet(instance=write(Path("a.vrp"), head.format(key) + body))
        assert locopt.solve(problem).status == "infeasible"
        assert locopt.solve(problem.changed(vehicles={"count": 2, "speed": 30})).objective == 40
    with pytest.raises(locopt.InputError, match="VEHICLES_MAX_DURATION is no part"):
        locopt.solve(locopt.Fleet(instance=write(Path("a.vrp"), head.format("VEHICLES_MAX_DURATION") + body)))


def test_a_solomon_file():
    head = "T1\n\nVEHICLE\nNUMBER CAPACITY\n 2 10\n\nCUSTOMER\nCUST NO. X Y DEMAND READY DUE SERVICE\n\n"
    file = write(Path("t.txt"), head + "0 0 0 0 0 99 0\n1 1 1 5 0 2 9\n2 2 2 5 0 3 9\n")
    assert command("fleet", file, "--no-report") == 0
    assert stored("results/t")["objective"] == pytest.approx(6 * 2**0.5)
    with pytest.raises(locopt.InputError, match="row 11: it has 3 numbers"):
        locopt.solve(locopt.Fleet(instance=write(file, head + "0 0 0 0 0 99 0\n1 1 1")))


def test_one_scenarios_facilities_are_the_next_ones_depots():
    write(Path("p.csv"), scattered(14, demand=1).to_csv(index=False))
    command("depots", "p.csv", "--count", 2, "--out", "first", "--no-report")
    routed = ("fleet", "p.csv", "--depots", "first/solution.geojson", "--vehicles", "{capacity = 4}")
    assert command(*routed, "--out", "second", "--no-report", "--bound", "false") == 0
    assert {route["depot"] for route in stored("second")["solution"]["routes"]} == {"D1", "D2"}
    after = locopt.solve(locopt.Depots(demand="p.csv", existing="second/solution.geojson", count=0))
    assert after.objective == pytest.approx(stored("first")["objective"])
