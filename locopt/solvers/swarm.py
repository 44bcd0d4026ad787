"""The one swarm loop, and its two presets."""

from __future__ import annotations

import math
import warnings
from typing import Any, Literal

from pydantic import Field, field_validator

from locopt.core.budget import Budget
from locopt.core.errors import InputError, check_size
from locopt.core.exhibits import Method
from locopt.core.model import Model
from locopt.core.options import Positive
from locopt.core.run import Run
from locopt.core.space import Boundary, Pulls, Space
from locopt.solvers import swarm_wording
from locopt.solvers.flock import Flock
from locopt.solvers.heuristic import PLAIN_BUDGET, Heuristic
from locopt.solvers.leaders import AnyLeaders, Global
from locopt.solvers.polish import Polish, Step
from locopt.solvers.schedules import Schedule
from locopt.solvers.starts import Start
from locopt.solvers.steps import AnyStep

MOVE_OPTIONS = ("inertia", "cognitive", "social", "constriction", "boundary", "speed_limit")
CLERC = {"inertia": 1.0, "cognitive": 2.05, "social": 2.05}
MOST_NUMBERS = 50_000_000  # in the positions of one swarm


class DivergenceWarning(UserWarning):
    """The coefficients let a particle's path swing ever wider."""


def constriction_factor(pull: float) -> float:
    """Clerc and Kennedy's (2002) factor for c₁ + c₂.

    >>> round(constriction_factor(4.1), 4)
    0.7298
    """
    return 2 / (pull - 2 + math.sqrt(pull * pull - 4 * pull))


class Textbook(Heuristic):
    """The swarm as textbooks give it. Every variant is this with other parts.

    >>> Textbook(leaders="ring", inertia=0.7).leaders
    Ring(kind='ring', radius=1)
    """

    kind: str = "textbook"
    particles: int = Field(30, ge=2)
    inertia: Schedule = Schedule()
    cognitive: Schedule = Schedule.parse(2.0)
    social: Schedule = Schedule.parse(2.0)
    constriction: bool = False
    leaders: AnyLeaders = Global()
    move: str | None = None
    boundary: Boundary = "absorb"
    speed_limit: Positive = 0.2
    polish: Polish | Literal[False] = False
    steps: tuple[AnyStep, ...] = ()

    def search(self, run: Run) -> None:
        space = self.space(run.model)
        flock = Flock(self.first_points(run), space, self.ranking, run)
        before = [step.start(run) for step in self.all_steps if step.before_costing]
        after = [step.start(run) for step in self.all_steps if not step.before_costing]
        price = space.price * self.particles
        while True:
            for act in after:
                act(flock)
            run.end_iteration(flock.position, flock.scores)
            guides = self.leaders.guides(flock)
            flock.position, flock.velocity = space.fly(
                flock.position, flock.velocity, flock.best, guides, self.pulls(run), run.rng
            )
            run.charge(price)
            for act in before:
                act(flock)
            flock.scores = run.evaluate(flock.position)
            flock.remember()

    def pulls(self, run: Run) -> Pulls:
        return self._constricted(self.inertia(run), self.cognitive(run), self.social(run), run.progress)

    def _constricted(self, inertia: float, cognitive: float, social: float, progress: float) -> Pulls:
        factor = constriction_factor(max(cognitive + social, 4)) if self.constriction else 1.0
        return Pulls(factor * inertia, factor * cognitive, factor * social, progress)

    @property
    def width(self) -> int:
        return self.particles

    @property
    def all_steps(self) -> list[Step]:
        return [*self.steps, *([self.polish] if self.polish else [])]

    def space(self, model: Model) -> Space:
        return model.space.tuned(self.move, boundary=self.boundary, speed_limit=self.speed_limit)

    def move_options(self, model: Model) -> tuple[str, ...]:
        space = self.space(model)
        return space.moves[space.move].options

    @field_validator("polish", mode="before")
    @classmethod
    def _on_or_off(cls, given: Any) -> Any:
        return {} if given is True else False if given is None else given

    def preset(self, model: Model) -> dict[str, Any]:
        preset = ({"leaders": "archive"} if model.front_size else {}) | super().preset(model)
        preset |= CLERC if self.constriction else {}
        asked = self.model_fields_set.intersection(MOVE_OPTIONS)
        if not self.move and not asked <= set(
            model.space.moves[preset.get("move", model.space.move)].options
        ):
            preset.pop("move", None)  # whoever sets a coefficient wants the move that has one
        space = model.space.tuned(self.move or preset.get("move"))
        unused = [key for key in MOVE_OPTIONS if key not in space.moves[space.move].options]
        for key in asked.intersection(unused):
            raise InputError(f"{key} has no meaning with move = {space.move!r}.")
        return {key: value for key, value in preset.items() if key not in unused}

    def check(self, model: Model) -> None:
        super().check(model)
        check_size("particles times variables", self.particles * model.space.size, MOST_NUMBERS)
        self.leaders.check(model, self.particles)
        for step in self.all_steps:
            step.check(model)
        if self.constriction and self.cognitive.last + self.social.last <= 4:
            raise InputError("constriction needs cognitive + social above 4, such as 2.05 each.")
        if self.space(model).move == "velocity" and self._diverges():
            warnings.warn(
                "These coefficients make the particles swing ever wider, so only the speed limit holds them. "
                "Lower inertia, or cognitive + social.",
                DivergenceWarning,
                stacklevel=2,
            )

    def _diverges(self) -> bool:
        """Whether the variance of a path still grows at the end of the run (Poli, 2009)."""
        w, c1, c2, _ = self._constricted(self.inertia.last, self.cognitive.last, self.social.last, 1)
        return abs(w) >= 1 or c1 + c2 >= 24 * (1 - w * w) / (7 - 5 * w)

    def usual_budget(self, model: Model) -> Budget:
        return model.usual_budget() if self.polish or self.adopts_proof else PLAIN_BUDGET

    def describe(self, model: Model) -> Method:
        return swarm_wording.describe(self, model)


class Pso(Textbook):
    """The default: the same loop, with the kind's local search and best settings.

    >>> Pso(particles=20, polish="2-opt").polish.search
    '2-opt'
    """

    kind: str = "pso"
    start: Start = "seeded"
    inertia: Schedule = Schedule.parse(0.7298)
    cognitive: Schedule = Schedule.parse(1.49618)
    social: Schedule = Schedule.parse(1.49618)
    polish: Polish | Literal[False] = Polish()
    adopts_proof = True
