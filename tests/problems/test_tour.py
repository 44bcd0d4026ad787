from itertools import permutations

import numpy as np
import pandas as pd
import pytest
from helpers import gaps, scattered, shared, write

import locopt
from locopt.problems.tour.engines import bounds
from locopt.problems.tour.data.legs import costs
from locopt.readers import tsplib


def solve(solver="pso", budget=None, **keys):
    return locopt.solve(locopt.Tour(**keys), solver, budget, seed=1)


def brute_force(matrix, start, end, closed):
    orders = np.array(list(permutations(range(len(matrix)))))
    orders = orders[
        (start is None or orders[:, 0] == start) & (end is None or orders[:, -1] == end) & (orders[:, 0] >= 0)
    ]
    return (
        matrix[orders[:, :-1], orders[:, 1:]].sum(axis=1)
        + (matrix[orders[:, -1], orders[:, 0]] if closed else 0)
    ).min()


@pytest.mark.parametrize("missing", [0, 0.35])
@pytest.mark.parametrize("symmetric", [True, False])
@pytest.mark.parametrize(
    ("start", "end", "closed"),
    [
        (None, None, True),
        (2, None, True),
        (None, None, False),
        (2, None, False),
        (None, 5, False),
        (2, 5, False),
    ],
)
def test_every_variant_matches_brute_force(start, end, closed, symmetric, missing):
    for seed in range(3):
        rng = np.random.default_rng(seed)
        matrix = np.where(rng.random((8, 8)) < missing, np.inf, rng.uniform(1, 9, (8, 8)))
        matrix = np.triu(matrix, 1) + np.triu(matrix, 1).T if symmetric else matrix
        ends = {key: stop + 1 for key, stop in (("start", start), ("end", end)) if stop is not None}
        result = solve(distance={"kind": "matrix", "file": matrix}, closed=closed, **ends)
        best = brute_force(matrix, start, end, closed)
        assert result.status == ("optimal" if best < np.inf else "infeasible")
        assert (result.objective or np.inf) == pytest.approx(best)
        if best < np.inf and start is not None:
            assert result.solution.order[0] == str(start + 1)


def by_subsets(matrix, start, end, closed):
    """Bellman's recursion on the stops visited and the last one."""
    size = len(matrix)
    firsts = [start or 0] if closed or start is not None else range(size)
    best = np.full((2**size, size), np.inf)
    for first in firsts:
        best[1 << first, first] = 0
    for visited in range(2**size):
        onward = (best[visited][:, None] + matrix).min(axis=0)
        for stop in (stop for stop in range(size) if not visited >> stop & 1):
            best[visited | 1 << stop, stop] = min(best[visited | 1 << stop, stop], onward[stop])
    lengths = best[-1] + (matrix[:, firsts[0]] if closed else 0)
    return lengths.min() if end is None else lengths[end]


@pytest.mark.parametrize("seed", range(40))
def test_ties_missing_links_and_huge_numbers_at_any_scale(seed):
    rng = np.random.default_rng(seed)
    size, scale = rng.integers(8, 11), rng.choice([1e-6, 1e-3, 1, 1e7, 1e12])
    matrix = scale * rng.integers(0, rng.choice([3, 10, 10_000]), (size, size))
    absent = rng.random((size, size)) < rng.choice([0, 0.3, 0.6])
    matrix[absent] = rng.choice([np.inf, 1e6 * scale, 1e12 * scale, 1e18 * scale])
    if rng.random() < 0.6:
        matrix = np.triu(matrix, 1) + np.triu(matrix, 1).T
    np.fill_diagonal(matrix, 0)
    start, end, closed = [(None, None, True), (None, None, False), (2, None, False), (2, 5, False)][seed % 4]
    ends = {key: stop + 1 for key, stop in (("start", start), ("end", end)) if stop is not None}
    result = solve(
        budget={"evaluations": rng.choice([1, 300])},
        distance={"kind": "matrix", "file": matrix, "zeros": "free"},
        closed=closed,
        **ends,
    )
    best = by_subsets(matrix, start, end, closed)
    if best == np.inf:
        assert result.status == "infeasible"
    else:
        assert (result.status, result.objective) == ("optimal", pytest.approx(best, rel=1e-6, abs=0))


@pytest.mark.parametrize("scale", [1e-6, 1e7, 1e12])
def test_an_open_tour_on_a_lattice_ends_at_any_scale(scale):
    stops = np.random.default_rng(0).permutation(np.indices((4, 4)).reshape(2, -1).T)
    result = solve(stops={"file": scale * stops, "crs": "planar"}, closed=False)
    assert (result.status, result.objective / scale) == ("optimal", pytest.approx(15))


def test_a_hard_proof_gives_up_with_a_true_bound(monkeypatch):
    monkeypatch.setattr(bounds, "USUAL_WORK", 2e5)
    aisles = [(10 * step, 40 * aisle) for aisle in range(3) for step in range(33)]
    result = solve(budget={"evaluations": 3000}, stops={"file": aisles, "crs": "planar"})
    assert result.status == "feasible"
    assert 0.8 * result.objective < result.bound < result.objective


@pytest.mark.parametrize(
    ("stops", "length"),
    [
        ([(0, 0)], 0),
        ([(0, 0), (3, 4)], 10),
        ([(0, 0), (3, 0), (3, 4)], 12),
        ([(1, 1)] * 9, 0),
        ([(i % 5, 0) for i in range(400)], 8),
    ],
)
def test_few_and_repeated_stops(stops, length):
    assert solve(budget={"evaluations": 3000}, stops=stops).objective == pytest.approx(length)


@pytest.mark.parametrize("radius", [1e-6, 1e9])
def test_the_unit_does_not_matter(radius):
    angle = np.random.default_rng(0).permutation(40) * np.pi / 20
    result = solve(stops=radius * np.c_[np.cos(angle), np.sin(angle)])
    assert (result.status, result.objective) == ("optimal", pytest.approx(radius * 80 * np.sin(np.pi / 40)))


@pytest.mark.parametrize(
    "ends", [{}, {"closed": False}, {"start": "p3", "closed": False}, {"start": "p3", "end": "p9"}]
)
def test_a_large_tour_needs_no_matrix_and_agrees_with_one(ends):
    stops = scattered(420)
    matrix = pd.DataFrame(gaps(stops[["x", "y"]], stops[["x", "y"]]), stops.id, stops.id)
    budget = {"evaluations": 20_000}
    direct, looked_up = (
        solve(budget=budget, stops=stops, **ends),
        solve(budget=budget, distance={"kind": "matrix", "file": matrix}, **ends),
    )
    assert direct.problem.model.instance.circuit.legs.data.shape[1] == 4
    assert direct.objective == pytest.approx(looked_up.objective, rel=0.005)
    assert 0 < direct.gap < 0.02
    assert max(direct.bound, looked_up.bound) <= min(direct.objective, looked_up.objective)


def test_the_proof_alone_finds_the_optimum_from_a_poor_tour():
    stops = scattered(60)
    poor, good = solve("textbook", {"iterations": 1}, stops=stops), solve(stops=stops)
    assert (poor.status, good.status) == ("feasible", "optimal")
    assert poor.bound == pytest.approx(good.objective)


@pytest.mark.parametrize("move", ["swaps", "pmx", "swaps-pmx", "keys"])
def test_each_encoding_beats_chance(move):
    def best(iterations):
        return solve(
            {"kind": "textbook", "move": move},
            {"iterations": iterations, "bound": False},
            stops=scattered(15),
        ).objective

    assert best(150) < 0.85 * best(1)


def test_two_opt_leaves_no_crossing_and_is_refused_on_one_way_costs():
    result = solve({"polish": "2-opt"}, {"iterations": 1, "bound": False}, stops=scattered(40))
    assert result.solution.layers()["route"].geometry.is_simple.all()
    with pytest.raises(locopt.InputError, match="2-opt"):
        solve({"polish": "2-opt"}, distance={"kind": "matrix", "file": np.arange(36).reshape(6, 6)})


@pytest.mark.parametrize(
    ("name", "length"),
    [
        ("berlin52", 7542),
        ("att48", 10628),
        ("gr666", 294358),
        ("bayg29", 1610),
        ("gr120", 6942),
        ("brg180", 1950),
        ("tsp225", 3916),
    ],
)
def test_published_tours_score_their_published_lengths(name, length):
    model = locopt.Tour(stops=shared(f"tsplib/{name}.tsp")).model
    order = tsplib.read(shared(f"tsplib/{name}.opt.tour")).sections["TOUR"]
    plan = model.presenter.parse(order[order > 0], "guess")
    assert model.evaluator(plan).values[0] == model.encoding.score(plan.stops[None])[0, 1] == length


@pytest.mark.parametrize("rule", ["EUC_2D", "EUC_3D", "MAN_2D", "MAX_3D", "CEIL_2D", "ATT", "GEO"])
def test_compiled_legs_follow_each_tsplib_rule(rule, tmp_path):
    points = np.random.default_rng(0).integers(-8000, 8000, (310, 3 if "3D" in rule else 2)) / 100
    rows = "".join(f"{i + 1} {' '.join(map(str, point))}\n" for i, point in enumerate(points))
    model = locopt.Tour(
        stops=write(
            tmp_path / "a.tsp", f"DIMENSION: 310\nEDGE_WEIGHT_TYPE: {rule}\nNODE_COORD_SECTION\n{rows}"
        )
    ).model
    tails, heads = np.triu_indices(310, 1)
    assert (
        costs(model.instance.circuit.legs, tails, heads)
        == model.instance.metric.matrix(model.instance.stops, model.instance.stops)[tails, heads]
    ).all()


@pytest.mark.parametrize(
    ("layout", "numbers"),
    [
        ("FULL_MATRIX", "9 1 2 1 9 3 2 3 9"), ("UPPER_ROW", "1 2 3"), ("LOWER_ROW", "1 2 3"),
        ("UPPER_COL", "1 2 3"), ("UPPER_DIAG_ROW", "0 1 2 0 3 0"), ("LOWER_DIAG_ROW", "0 1 0 2 3 0"),
        ("LOWER_DIAG_COL", "0 1 2 0 3 0"),
    ],
)  # fmt: skip
def test_matrix_layouts(layout, numbers):
    text = (
        "DIMENSION : 3\nEDGE_WEIGHT_TYPE: EXPLICIT\nEDGE_WEIGHT_FORMAT: "
        f"{layout}\nEDGE_WEIGHT_SECTION\n{numbers}"
    )
    assert tsplib.parse(text, "a").matrix().tolist() == [[0, 1, 2], [1, 0, 3], [2, 3, 0]]


def test_the_tour_file_reads_back():
    solution = solve(stops=[(0, 0), (3, 4), (0, 4), (3, 0)]).solution
    assert tsplib.parse(solution.files()["solution.tour"], "a").sections["TOUR"].tolist() == [1, 3, 2, 4, -1]


def test_mistakes_are_named(tmp_path):
    cut = write(
        tmp_path / "cut.tsp", "DIMENSION: 3\nEDGE_WEIGHT_TYPE: EUC_2D\nNODE_COORD_SECTION\n1 0 0\n2 1"
    )
    ragged = write(tmp_path / "m.csv", ",A,B,C\nA,0,1,2\nB,1,0\nC,2,3,0\n")
    for keys, words in [
        ({"stops": cut}, "cut.tsp.*cut short"),
        ({"distance": {"kind": "matrix", "file": ragged}}, "m.csv, row 3 .B.: it has 2 distances"),
        ({"stops": scattered(4), "start": "p7"}, "start: 'p7' is not an id"),
        ({"stops": scattered(4), "start": "p1", "end": "p2", "closed": True}, "contradicts"),
        ({"stops": {"file": scattered(4), "weight": 2}}, "weight has no meaning"),
    ]:
        with pytest.raises(locopt.InputError, match=words):
            solve(**keys)
