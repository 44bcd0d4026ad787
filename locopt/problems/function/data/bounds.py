"""The key `bounds`, in the forms that SciPy's users write."""

from __future__ import annotations

from typing import Annotated, Any, Self

import numpy as np
from pydantic import BeforeValidator, Field, model_validator
from scipy.optimize import Bounds

from locopt.core.options import Finite, Options, as_list

Pairs = Annotated[list[tuple[Finite, Finite]], Field(min_length=1)]


class Limits(Options):
    """Bounds as SciPy's `Bounds` has them: the lower one of each variable, and the upper one."""

    lb: Annotated[list[Finite], BeforeValidator(as_list), Field(min_length=1)]
    ub: Annotated[list[Finite], BeforeValidator(as_list), Field(min_length=1)]

    @model_validator(mode="after")
    def _same_length(self) -> Self:
        if len(self.lb) != len(self.ub) and min(len(self.lb), len(self.ub)) > 1:
            raise ValueError(f"lb has {len(self.lb)} entries, but ub has {len(self.ub)}.")
        return self


def _refuse_rows(lower: Any, upper: Any) -> None:
    """Two rows may be the lower bounds and the upper ones. They are taken as pairs only where that is plain."""
    try:
        rows = np.array([lower, upper], float)
    except (TypeError, ValueError):
        return
    if rows.ndim != 2 or rows.shape[1] < 2 or not (rows[0] <= rows[1]).all() or (rows[0] == rows[1]).all():
        return
    if rows.shape[1] == 2 and (rows[:, 0] < rows[:, 1]).all():
        return
    line = "bounds = {{ lb = {}, ub = {} }}"
    message = (
        "each row is one variable's (lower, upper). If these are the lower bounds and then the upper ones, "
        f"write {line.format(*rows.tolist())}."
    )
    if rows.shape[1] == 2 and (rows[:, 0] <= rows[:, 1]).all():
        message += f" To hold a variable fixed, write {line.format(*rows.T.tolist())}."
    elif rows.shape[1] == 2:
        message += f" Otherwise, those of x[{(rows[:, 0] > rows[:, 1]).argmax()}] are reversed."
    raise ValueError(message)


def _bounds(given: Any) -> Any:
    if isinstance(given, Bounds):
        return {"lb": given.lb.tolist(), "ub": given.ub.tolist()}
    given = given.tolist() if isinstance(given, np.ndarray) else given
    if not isinstance(given, list | tuple) or not given:
        return given
    if np.isscalar(given[0]):
        return [given]
    if len(given) == 2:
        _refuse_rows(*given)
    return given


AnyBounds = Annotated[Pairs | Limits | None, BeforeValidator(_bounds)]
