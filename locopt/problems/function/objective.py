"""Calling the user's objective: point by point or on a batch, once or repeatedly, here or on workers."""

from __future__ import annotations

import inspect
import uuid
from contextlib import suppress
from functools import partial
from typing import Any

import numpy as np

from locopt.core.errors import InputError
from locopt.core.processes import in_parallel, local_workers
from locopt.core.scores import Array
from locopt.core.usercode import Guarded


def _numbers(returned: Any, x: Array) -> Array:
    with suppress(TypeError, ValueError):
        if returned is not None and not np.iscomplexobj(returned):
            return np.asarray(returned, float)
    raise InputError(
        f"The objective must return numbers, but gave {returned!r:.60} at x = {x.tolist()!r:.200}."
    )


class Objective:
    """A function with an argument `rng` gets a generator for each call, so that its noise follows the seed."""

    def __init__(self, function: Guarded, vectorized: bool) -> None:
        self.function, self.vectorized = function, vectorized
        self.width: int | None = None  # the number of objectives, once a first call has shown it
        # A file may have been edited since earlier workers imported from it, so it gets new ones.
        self._pool = uuid.uuid4().hex if function.file else ""
        self.takes_rng = False
        with suppress(TypeError, ValueError):
            self.takes_rng = "rng" in inspect.signature(function.function).parameters

    def _call(self, x: Array, seed: Any) -> Array:
        keys = {"rng": np.random.default_rng(seed)} if self.takes_rng else {}
        values = _numbers(self.function(x, **keys), x)
        count = len(x) if self.vectorized else 1
        rows = values if self.vectorized else values.reshape(1, -1)
        if (
            rows.ndim not in (1, 2)
            or len(rows) != count
            or not rows.size
            or rows.size != count * (self.width or rows.size // count)
        ):
            wanted = (
                f"one row for each of its {count} points"
                if self.vectorized
                else f"{self.width or 'some'} numbers"
            )
            raise InputError(f"The objective returned the shape {values.shape}, but must return {wanted}.")
        return rows.reshape(count, -1)

    def _calls(self, inputs: Any, seeds: Any) -> Array:
        return np.concatenate([self._call(x, seed) for x, seed in zip(inputs, seeds, strict=True)])

    def __call__(self, points: Array, seeds: np.random.SeedSequence, workers: int = 1) -> Array:
        # A noisy batch stays whole, since splitting it would change its draws with the number of workers.
        parts = 1 if self.vectorized and self.takes_rng else min(workers, len(points))
        inputs = (
            (np.array_split(points, parts) if parts > 1 else [points]) if self.vectorized else list(points)
        )
        spawned: list[Any] = seeds.spawn(len(inputs)) if self.takes_rng else [None] * len(inputs)
        if parts == 1:
            return self._call(points, spawned[0]) if self.vectorized else self._calls(inputs, spawned)
        shares = np.array_split(np.arange(len(inputs)), parts)
        tasks = (
            partial(self._calls, [inputs[i] for i in share], [spawned[i] for i in share]) for share in shares
        )
        return np.concatenate(list(in_parallel(tasks, **local_workers(workers, self._pool))))
