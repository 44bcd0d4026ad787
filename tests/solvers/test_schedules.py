from types import SimpleNamespace

import pytest
from swarms import new_swarm

from locopt.solvers.schedules import Schedule


@pytest.mark.parametrize(
    ("shape", "halfway"), [("linear", 0.65), ("exponential", 0.438), ("gaussian", 0.504), ("cosine", 0.65)]
)
def test_a_falling_schedule(shape, halfway):
    values = [Schedule.parse(shape)(SimpleNamespace(progress=share)) for share in (0, 0.5, 1)]
    assert values == pytest.approx([0.9, halfway, 0.4], abs=1e-3)


def test_a_random_schedule_covers_its_range():
    _, run = new_swarm()
    draws = [Schedule.parse("random")(run) for _ in range(99)]
    assert 0.4 <= min(draws) < 0.45
    assert 0.85 < max(draws) <= 0.9


def test_a_schedule_follows_the_diversity():
    swarm, run = new_swarm(particles=500)
    schedule = Schedule.parse("diversity")
    run.population = swarm.position
    assert schedule(run) == pytest.approx(0.9, abs=0.02)
    run.population = 0 * swarm.position
    assert schedule(run) == pytest.approx(0.4)


def test_a_schedule_rises_again_on_a_stall():
    schedule = Schedule.parse("stall")
    assert schedule(SimpleNamespace(progress=1, stalled=0)) == 0.4
    assert schedule(SimpleNamespace(progress=1, stalled=10)) == 0.9
