"""The keys of `function`."""

from __future__ import annotations

from typing import Annotated, Any, Literal, Self

import numpy as np
from pydantic import BeforeValidator, Field, ValidationInfo, model_validator
from scipy.optimize import Bounds

from locopt.core.errors import InputError, suggestion
from locopt.core.model import Model, Problem
from locopt.core.options import Count, Finite, Options, as_list
from locopt.core.usercode import Reference, referred
from locopt.problems.function.classics import CLASSICS
from locopt.problems.function.constraints import AnyConstraints
from locopt.problems.function.model import MOST_VARIABLES, FunctionModel


def _objective(given: Any, info: ValidationInfo) -> Any:
    if callable(given := referred(given, info)) or isinstance(given, Reference):
        return given
    if str(given).lower() not in CLASSICS:
        hint = suggestion(str(given).lower(), CLASSICS)
        raise ValueError(f'{given!r:.40} is no test function, and not of the form "model.py:cost". {hint}')
    return str(given).lower()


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


def _flags(given: Any) -> Any:
    return given if given is None else np.atleast_1d(given).tolist()


class Function(Problem):
    """Minimise a function within `bounds`, or over the orders of `permutation` items. See `locopt.minimize`.

    >>> import locopt
    >>> result = locopt.solve(Function(objective="rosenbrock", dimensions=3), budget={"evaluations": 3000})
    >>> result.solution.x.round(3).tolist()
    [1.0, 1.0, 1.0]
    """

    kind: Literal["function"] = "function"
    objective: Annotated[Any, BeforeValidator(_objective)]
    bounds: Annotated[Pairs | Limits | None, BeforeValidator(_bounds)] = None
    dimensions: Annotated[Count, Field(le=MOST_VARIABLES)] | None = None
    permutation: Annotated[Count, Field(le=MOST_VARIABLES)] | None = None
    constraints: AnyConstraints = ()
    integrality: Annotated[list[bool] | None, BeforeValidator(_flags)] = None
    names: list[str] | None = None
    maximize: bool = False
    vectorized: bool = False
    repeats: Count = 1
    front: int = Field(100, ge=2, le=2000)

    @property
    def pairs(self) -> list[tuple[float, float]]:
        """The bounds given, as (lower, upper) for each variable."""
        if isinstance(self.bounds, Limits):
            lower, upper = np.broadcast_arrays(self.bounds.lb, self.bounds.ub)
            return list(zip(lower.tolist(), upper.tolist(), strict=True))
        return self.bounds or []

    @model_validator(mode="after")
    def _keys_suit(self) -> Self:
        classic = isinstance(self.objective, str)
        self.only_with(
            self.permutation is None,
            "variables, not with a permutation",
            "bounds",
            "dimensions",
            "integrality",
        )
        self.only_with(not classic, "a function of your own", "permutation", "vectorized", "repeats")
        if not (self.bounds or self.permutation or (classic and self.dimensions)):
            raise InputError("bounds is required" + (", or else dimensions." if classic else "."))
        for index, (low, high) in enumerate(self.pairs):
            if low > high:
                raise InputError(f"bounds: those of x[{index}] are reversed, ({low:g}, {high:g}).")
        return self

    def build(self) -> Model:
        return FunctionModel(self)
