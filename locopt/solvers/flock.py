"""The particles of a swarm, and what they remember."""

from __future__ import annotations

import numpy as np

from locopt.core.run import Run
from locopt.core.scores import Array
from locopt.core.space import Space
from locopt.solvers.rankings import Ranking


class Flock:
    """Positions, velocities and personal bests, one row a particle. `rank` orders the bests."""

    def __init__(self, position: Array, space: Space, ranking: Ranking, run: Run) -> None:
        self.space, self.ranking, self.run = space, ranking, run
        self.position = position
        self.velocity = space.launch(len(position), run.rng)
        self.scores = run.evaluate(position)
        self.best, self.best_scores = position.copy(), self.scores.copy()
        self.rank = ranking.ranks(self.best_scores, run)

    def __len__(self) -> int:
        return len(self.position)

    @property
    def leader(self) -> int:
        return int(self.rank.argmin())

    def remember(self) -> None:
        """Rank the new points together with the old bests, which a changing penalty thereby reprices."""
        count = len(self.position)
        ranks = self.ranking.ranks(np.concatenate((self.scores, self.best_scores)), self.run)
        improved = (ranks[:count] < ranks[count:])[:, None]
        np.copyto(self.best, self.position, where=improved)
        np.copyto(self.best_scores, self.scores, where=improved)
        self.rank = np.minimum(ranks[:count], ranks[count:])

    def put(self, particles: Array | list[int], points: Array, forget: bool = False) -> None:
        """Move some particles to new points. With `forget` these become their bests, better or not."""
        if not len(particles):
            return
        self.position[particles], self.scores[particles] = points, self.run.evaluate(points)
        if forget:
            self.best[particles], self.best_scores[particles] = points, self.scores[particles]
            self.velocity[particles] = self.space.launch(len(particles), self.run.rng)
        self.remember()
