"""Moves on subsets."""

from __future__ import annotations

from numpy.random import Generator

from locopt.core.run import Run
from locopt.core.scores import Array
from locopt.core.swarm import Move, Swarm
from locopt.solvers.moves import generic
from locopt.solvers.moves.continuous import COEFFICIENTS
from locopt.solvers.wording import moves as wording

EXCHANGE_CHANCE = 0.5  # without a random exchange, a swarm of equal subsets could never move again
INITIAL_SPEED = 0.5
TOP_SPEED = 2.0


def random_velocity(swarm: Swarm, count: int, rng: Generator) -> Array:
    """Uniform, and too small to change a subset at once."""
    return rng.uniform(-INITIAL_SPEED, INITIAL_SPEED, (count, swarm.space.size))


def binary_update(swarm: Swarm, run: Run) -> None:
    """v ← w v + c₁ r₁ (p − x) + c₂ r₂ (g − x). The items with the greatest x + v are chosen."""
    inertia, cognitive, social = swarm.coefficients
    position = swarm.position
    r1, r2 = run.rng.random((2, *position.shape))
    velocity = (
        inertia * swarm.velocity
        + cognitive * r1 * (swarm.personal_best - position)
        + social * r2 * (swarm.neighbourhood_best - position)
    )
    swarm.velocity = velocity.clip(-TOP_SPEED, TOP_SPEED)
    moved = swarm.space.confine(position + swarm.velocity)
    exchanging = run.rng.random(len(swarm)) < EXCHANGE_CHANCE
    moved[exchanging] = swarm.space.mutate(moved[exchanging], run.rng)
    swarm.position = moved


MOVES = {
    "binary": Move(
        update=binary_update,
        description=wording.binary(EXCHANGE_CHANCE),
        options=COEFFICIENTS,
        initial_velocity=random_velocity,
    ),
    **generic.MOVES,
}
