"""The keys of `function`."""

from __future__ import annotations

from typing import Annotated, Any, Literal, Self

import numpy as np
from pydantic import BeforeValidator, Field, ValidationInfo, model_validator
from scipy.optimize import Bounds

from locopt.core.errors import InputError, suggestion
from locopt.core.model import Model, Problem
from locopt.core.options import Count, Finite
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


def _pairs(given: Any) -> Any:
    if isinstance(given, Bounds):
        return np.column_stack(np.broadcast_arrays(given.lb, given.ub)).tolist()
    given = given.tolist() if isinstance(given, np.ndarray) else given
    return [given] if isinstance(given, list | tuple) and given and np.isscalar(given[0]) else given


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
    bounds: Annotated[list[tuple[Finite, Finite]], BeforeValidator(_pairs), Field(min_length=1)] | None = None
    dimensions: Annotated[Count, Field(le=MOST_VARIABLES)] | None = None
    permutation: Annotated[Count, Field(le=MOST_VARIABLES)] | None = None
    constraints: AnyConstraints = ()
    integrality: Annotated[list[bool] | None, BeforeValidator(_flags)] = None
    names: list[str] | None = None
    maximize: bool = False
    vectorized: bool = False
    repeats: Count = 1
    front: int = Field(100, ge=2, le=2000)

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
        for index, (low, high) in enumerate(self.bounds or ()):
            if low > high:
                raise InputError(f"bounds: those of x[{index}] are reversed, ({low:g}, {high:g}).")
        return self

    def build(self) -> Model:
        return FunctionModel(self)
