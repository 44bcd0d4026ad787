"""Moves on real vectors."""

from __future__ import annotations

from typing import cast, get_args

import numpy as np
from numpy.random import Generator

from locopt.core.compiled import hot
from locopt.core.run import Run
from locopt.core.scores import Array
from locopt.core.swarm import Boundary, Move, Swarm
from locopt.solvers.wording import moves as wording
from locopt.spaces.box import Box
from locopt.spaces.pointset import PointSet, matching, reordered, sorting

BOUNDARIES = get_args(Boundary)
ABSORB = BOUNDARIES.index("absorb")
REFLECT = BOUNDARIES.index("reflect")
RESET = BOUNDARIES.index("reset")
DAMPING = 0.5  # the share of its speed that a reflected particle keeps
COEFFICIENTS = ("inertia", "cognitive", "social", "constriction")


@hot
def accelerate(
    position: Array,
    velocity: Array,
    personal_best: Array,
    neighbourhood_best: Array,
    draws: Array,
    inertia: float,
    cognitive: float,
    social: float,
    top_speed: Array,
) -> None:
    """v ← w v + c₁ r₁ (p − x) + c₂ r₂ (g − x), within ±v_max, in place. `draws` holds r₁ and r₂."""
    for i in range(position.shape[0]):
        for j in range(position.shape[1]):
            x = position[i, j]
            speed = (
                inertia * velocity[i, j]
                + cognitive * draws[0, i, j] * (personal_best[i, j] - x)
                + social * draws[1, i, j] * (neighbourhood_best[i, j] - x)
            )
            velocity[i, j] = min(max(speed, -top_speed[j]), top_speed[j])


@hot
def _keep_within(position: Array, velocity: Array, low: Array, high: Array, rule: int, draws: Array) -> None:
    """Bring each position back into the box by a boundary rule, and adjust its velocity, in place."""
    for i in range(position.shape[0]):
        for j in range(position.shape[1]):
            x = position[i, j]
            if low[j] <= x <= high[j]:
                continue
            if rule == REFLECT:
                wall = low[j] if x < low[j] else high[j]
                x = wall - DAMPING * (x - wall)
                velocity[i, j] *= -DAMPING
            elif rule == RESET:
                x = low[j] + draws[i, j] * (high[j] - low[j])
            elif rule == ABSORB:
                velocity[i, j] = 0.0
            position[i, j] = min(max(x, low[j]), high[j])


def _move_to(position: Array, swarm: Swarm, rng: Generator) -> None:
    box = cast(Box, swarm.space)
    rule = BOUNDARIES.index(swarm.boundary)
    draws = rng.random(position.shape) if rule == RESET else position  # unused by the other rules
    _keep_within(position, swarm.velocity, box.low, box.high, rule, draws)
    swarm.position = position


def _aligned_bests(swarm: Swarm) -> tuple[Array, Array]:
    """The personal and neighbourhood bests. Sets of points are first put in like order, the positions too."""
    space = swarm.space
    own = swarm.personal_best
    guide = swarm.neighbourhood_best
    if not isinstance(space, PointSet) or space.symmetry == "none":
        return own, guide
    if space.symmetry == "sort":
        order = sorting(swarm.position)
        own = reordered(own, sorting(own))
        guide = reordered(guide, sorting(guide))
    else:
        order = matching(swarm.position, guide)
        own = reordered(own, matching(own, guide))
    swarm.position = reordered(swarm.position, order)
    swarm.velocity = reordered(swarm.velocity, order)
    return own, guide


def random_velocity(swarm: Swarm, count: int, rng: Generator) -> Array:
    """Uniform within the speed limit."""
    return rng.uniform(-1, 1, (count, swarm.space.size)) * swarm.top_speed


def velocity_update(swarm: Swarm, run: Run) -> None:
    """The update with an inertia weight (Shi and Eberhart, 1998), and then x ← x + v."""
    own, guide = _aligned_bests(swarm)
    draws = run.rng.random((2, *own.shape))
    accelerate(swarm.position, swarm.velocity, own, guide, draws, *swarm.coefficients, swarm.top_speed)
    _move_to(swarm.position + swarm.velocity, swarm, run.rng)


def quantum_update(swarm: Swarm, run: Run) -> None:
    """QPSO (Sun, Feng and Xu, 2004): x ← r p + (1 − r) g ± β |m − x| ln(1 / u), with m the mean of all p."""
    own, guide = _aligned_bests(swarm)
    beta = 1 - run.progress / 2  # the contraction-expansion coefficient
    attractor = guide + run.rng.random(own.shape) * (own - guide)
    spread = beta * np.abs(own.mean(axis=0) - swarm.position)
    position = attractor + spread * run.rng.laplace(size=own.shape)
    swarm.velocity = position - swarm.position  # for the steps that read it
    _move_to(position, swarm, run.rng)


MOVES = {
    "velocity": Move(
        update=velocity_update,
        description=wording.VELOCITY,
        options=(*COEFFICIENTS, "speed_limit", "boundary", "symmetry"),
        initial_velocity=random_velocity,
    ),
    "quantum": Move(
        update=quantum_update,
        description=wording.QUANTUM,
        options=("boundary", "symmetry"),
        initial_velocity=random_velocity,
    ),
}
