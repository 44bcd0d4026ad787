"""Doing runs and proofs, here or on workers, and storing each as it ends."""

from __future__ import annotations

import uuid
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import BrokenExecutor
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import partial
from typing import Any, Protocol

import joblib
from pydantic import ValidationError

from locopt.core.budget import Budget
from locopt.core.conclusion import feasible_values
from locopt.core.errors import InputError
from locopt.core.model import Model
from locopt.core.outcome import Outcome
from locopt.core.processes import in_parallel, local_workers
from locopt.core.solve import search, with_proof
from locopt.core.solver import Solver
from locopt.core.stored import Numbers, Stored


class Record(Stored):
    """A finished run. `values` has the objectives of each valid plan: one row, a front, or none."""

    outcome: Outcome
    values: Numbers = ()


class Shelf(Protocol):
    """Where finished work is kept from one start to the next."""

    def recall(self, name: str) -> bytes | None: ...

    def keep(self, name: str, content: bytes) -> None: ...


def _finished(outcome: Outcome) -> Outcome:
    if outcome.stopped == "interrupted":  # half a run is no sample
        raise KeyboardInterrupt
    return outcome


def run_job(model: Model, solver: Solver, budget: Budget, seed: int) -> Record:
    outcome = _finished(search(model, solver, budget, seed)[0])
    return Record(outcome=outcome, values=feasible_values(model, outcome))


def proof_job(model: Model, outcome: Outcome) -> Record:
    return Record(outcome=_finished(with_proof(model, outcome)))


def _named(name: str, job: Callable[[], Record]) -> tuple[str, bytes]:
    return name, job().model_dump_json().encode()


@dataclass(frozen=True)
class Workers:
    """Processes on this machine, all its cores by default, or else a Dask cluster."""

    count: int | None = None
    scheduler: str | None = None
    shelf: Shelf | None = None
    tell: Callable[[int, int], None] = lambda done, total: None
    pool: str = field(default_factory=lambda: uuid.uuid4().hex)  # new processes, which hold no older code

    def __post_init__(self) -> None:
        if self.count and self.scheduler:
            raise InputError("workers has no meaning with a scheduler, whose cluster has its own.")

    @contextmanager
    def _backend(self, jobs: int) -> Iterator[dict[str, Any]]:
        if not self.scheduler:
            count = self.count or joblib.cpu_count()
            yield local_workers(count if jobs > 1 else 1, self.pool)
            return
        try:
            from distributed import Client
        except ImportError:
            raise InputError('A scheduler needs the extra `cluster`: pip install ".[cluster]"') from None
        try:
            client = Client(self.scheduler, timeout=10)
        except (OSError, ValueError) as error:
            raise InputError(f"scheduler: {self.scheduler} does not answer ({error}).") from None
        with client, joblib.parallel_config("dask", client=client):
            yield {"n_jobs": -1}

    def finish(self, jobs: Mapping[str, Callable[[], Record]], done: dict[str, Record]) -> None:
        """Put each job's record in `done`: from the shelf if it is there, or else by doing it."""
        for name in jobs:
            if self.shelf and (content := self.shelf.recall(name)):
                with suppress(ValidationError):  # damaged, so it is done again
                    done[name] = Record.model_validate_json(content)
        left = [partial(_named, name, job) for name, job in jobs.items() if name not in done]
        if not left:
            return
        try:
            with self._backend(len(left)) as options:
                ending = in_parallel(left, return_as="generator_unordered", **options)
                for count, (name, content) in enumerate(ending, len(jobs) - len(left) + 1):
                    if self.shelf:
                        self.shelf.keep(name, content)
                    done[name] = Record.model_validate_json(content)
                    self.tell(count, len(jobs))
        except BrokenExecutor:
            raise ChildProcessError(
                "A worker was lost, perhaps for want of memory. The same command finishes the rest, "
                "and fewer workers need less memory."
            ) from None
