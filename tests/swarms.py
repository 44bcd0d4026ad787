"""A small swarm on a sphere, for the tests of the swarm's parts."""

import numpy as np

import locopt
from locopt.core.run import Run
from locopt.core.swarm import Swarm
from locopt.solvers.moves.continuous import random_velocity
from locopt.solvers.rankings import FeasibleFirst

SPHERE = locopt.Function(objective="sphere", bounds=[-4, 6], dimensions=6)


def new_swarm(problem=SPHERE, particles=12, initial_velocity=random_velocity, **options):
    """A swarm at random points, and its run."""
    run = Run(problem.model.encoding, locopt.Budget(iterations=100), seed=0)
    position = run.space.sample(particles, run.rng)
    return Swarm(position, run, FeasibleFirst().ranks, initial_velocity, **options), run


def median_objective(problem, seeds=5, evaluations=3000, **options):
    solver = {"kind": "textbook"} | options
    budget = {"evaluations": evaluations, "bound": False}
    return np.median([locopt.solve(problem, solver, budget, seed).objective for seed in range(seeds)])
