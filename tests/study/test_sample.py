import pytest
from scipy import stats
from studies import SMALL, SPHERE, compare


@pytest.fixture(scope="module")
def study():
    return compare(solvers=["textbook", "ga", "sa"], runs=9)


@pytest.fixture
def objectives(study):
    return {name: rows.objective.to_numpy() for name, rows in study.runs.groupby("solver")}


def test_the_measures_agree_with_scipy(study, objectives):
    for name, values in objectives.items():
        row = study.summary.loc[name]
        described = stats.describe(values)
        assert (row["best"], row["worst"]) == described.minmax
        assert (row["mean"], row["std"] ** 2) == pytest.approx((described.mean, described.variance))
    assert study.best.objective == study.runs.objective.min()


def test_the_rank_tests_agree_with_scipy(study, objectives):
    pairs = study.tests[["first", "second"]].to_numpy()
    exact = [stats.mannwhitneyu(objectives[a], objectives[b], method="exact").pvalue for a, b in pairs]
    assert study.tests.p.tolist() == pytest.approx(exact)
    assert study.tests.corrected.min() == pytest.approx(3 * min(exact))
    assert study.tests.wins[0] == pytest.approx((objectives["textbook"][:, None] < objectives["ga"]).mean())


def test_the_contributions_add_up_to_the_evaluations_of_all_runs(study):
    for sample in study.samples:
        assert sum(entry.evaluations for entry in sample.contributions()) == 9 * SMALL["evaluations"]


def test_maximising_turns_best_and_worst_round():
    study = compare(SPHERE.changed(maximize=True), ["sa"], budget={"evaluations": 40})
    assert study.summary.best["sa"] == study.best.objective == study.runs.objective.max()
