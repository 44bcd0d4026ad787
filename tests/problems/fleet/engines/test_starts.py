from helpers import scattered

import locopt


def test_a_large_fleet_starts_from_savings():
    problem = locopt.Fleet(stops=scattered(700, load=1), depots=["p0"], vehicles={"capacity": 25})
    seeded, uniform = (
        locopt.solve(problem, {"start": start}, {"evaluations": 1, "bound": False})
        for start in ("seeded", "uniform")
    )
    assert seeded.objective < uniform.objective / 5
    assert "savings" in str(seeded.solver.setup(problem.model))
