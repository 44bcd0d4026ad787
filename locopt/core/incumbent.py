"""The best solution of a run so far."""

from __future__ import annotations

from typing import Any

import numpy as np

from locopt.core.encoding import Encoding
from locopt.core.evaluator import Evaluation
from locopt.core.scores import Array, beats


class Incumbent:
    """Either a point, with the encoding's quick score, or a plan, with the evaluator's.

    A swarm improves on its best point thousands of times, so the evaluator sees such a point only in `verify`,
    which is called before anything depends on the score: a stop at a target, a proof, or the result.
    """

    def __init__(self, encoding: Encoding) -> None:
        self._encoding = encoding
        self._unverified: Array | None = None
        self.verified: Evaluation | None = None  # the best that the evaluator has seen
        self.score: Array = np.full(len(encoding.evaluator.objectives) + 2, np.inf)

    @property
    def exists(self) -> bool:
        return self._unverified is not None or self.verified is not None

    @property
    def plan(self) -> Any:
        if self._unverified is not None:
            return self._encoding.decode_scored(self._unverified, self.score)
        return self.verified.plan if self.verified else None

    @property
    def point(self) -> Array:
        if self._unverified is not None:
            return self._unverified
        return self._encoding.encode(self.verified.plan) if self.verified else np.empty(0)

    def consider_point(self, point: Array, score: Array) -> bool:
        """Take a point if it is better, and say whether it was."""
        better = not self.exists or beats(score, self.score)
        if better:
            self._unverified = point.copy()
            self.score = score.copy()
        return better

    def consider_plan(self, evaluation: Evaluation) -> bool:
        """Take an evaluated plan if it is better, and say whether it was."""
        better = not self.exists or beats(evaluation.score, self.score)
        if self.verified is None or beats(evaluation.score, self.verified.score):
            self.verified = evaluation
        if better:
            self._use_verified()
        return better

    def verify(self) -> None:
        """Replace the quick score by the evaluator's. A plan verified earlier may then be the better one."""
        if self._unverified is not None:
            self.consider_plan(self._encoding.evaluator(self.plan))
            self._use_verified()

    def measure_again(self) -> None:
        """Score the point afresh, since the least of many noisy values flatters it."""
        self._unverified = self.point
        self.score = self._encoding.score(self._unverified[None])[0]
        self.verified = None

    def _use_verified(self) -> None:
        assert self.verified is not None
        self._unverified = None
        self.score = self.verified.score
