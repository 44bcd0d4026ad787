import numpy as np
from swarms import SPHERE, median_objective, new_swarm

from locopt.core.scores import COST
from locopt.solvers.steps.hybrids import Anneal, Breed


def test_breeding_replaces_the_worst():
    swarm, run = new_swarm()
    before = swarm.personal_best.copy()
    worst = swarm.rank >= 9
    Breed(share=0.25)(swarm, run)
    assert ((swarm.personal_best != before).any(axis=1) == worst).all()


def test_hot_annealing_accepts_worse_bests_but_spares_the_global_one():
    swarm, run = new_swarm()
    swarm.relocate(np.arange(12), np.full((12, 6), 6.0))
    best = swarm.personal_best_scores[:, COST].min()
    Anneal(heat=1e6)(swarm, run)
    assert sorted(swarm.personal_best_scores[:, COST]) == [best, *[6 * 6**2] * 11]


def test_cooperation_pays_in_a_hundred_dimensions():
    wide = SPHERE.changed(dimensions=100)
    cooperative = median_objective(wide, seeds=1, evaluations=60_000, steps=["cooperative"], particles=10)
    assert cooperative < median_objective(wide, seeds=1, evaluations=60_000) / 100


def test_the_surrogate_pays_on_a_small_budget():
    small = {"seeds": 7, "evaluations": 200, "particles": 10}
    assert median_objective(SPHERE, steps=["surrogate"], **small) < median_objective(SPHERE, **small) / 2
