"""Steps that deal with broken constraints by moving the particle."""

from __future__ import annotations

from typing import Any

import numpy as np

from locopt.core.errors import InputError
from locopt.core.model import Model
from locopt.core.run import Run
from locopt.core.scores import VIOLATION
from locopt.core.space import Continuous
from locopt.core.text import Text
from locopt.core.usercode import Guarded, UserFunction
from locopt.solvers.flock import Flock
from locopt.solvers.polish import Act, Step


def _within(point: Any, flock: Flock) -> Any:
    space = flock.space
    return space.clip(point) if isinstance(space, Continuous) and np.shape(point) == (space.size,) else point


class Reset(Step):
    """A particle that breaks a constraint flies back to its best, or starts afresh if that breaks one too."""

    kind: str = "reset"

    def start(self, run: Run) -> Act:
        def act(flock: Flock) -> None:
            astray, lost = flock.scores[:, VIOLATION] > 0, flock.best_scores[:, VIOLATION] > 0
            back, anew = astray & ~lost, np.flatnonzero(astray & lost)
            flock.position[back], flock.scores[back] = flock.best[back], flock.best_scores[back]
            if len(anew):
                flock.put(anew, flock.space.sample(len(anew), run.rng))

        return act

    def describe(self, model: Model) -> Text:
        return Text(
            "Reset the particles that break a constraint", "将违反约束的粒子重置到可行位置或重新初始化"
        )


class Repair(Step):
    """The user's `function` takes a point and returns a mended one, before it is costed."""

    kind: str = "repair"
    function: UserFunction
    before_costing = True

    def check(self, model: Model) -> None:
        if not model.own_variables:
            raise InputError("steps: 'repair' needs a problem of the kind 'function'.")

    def start(self, run: Run) -> Act:
        mend = Guarded(self.function)

        def act(flock: Flock) -> None:
            flock.position = np.array(
                [run.model.encode(_within(mend(point), flock)) for point in flock.position]
            )

        return act

    def describe(self, model: Model) -> Text:
        return Text("Mend each position with the given repair function", "用给定的修复函数修正粒子位置")
