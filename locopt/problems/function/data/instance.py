"""A function with its variables and constraints, ready to be called."""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import Any

import numpy as np

from locopt.core.errors import InputError, check_size
from locopt.core.scores import Array
from locopt.core.usercode import Guarded
from locopt.problems.function.data.classics import CLASSICS, Classic
from locopt.problems.function.data.constraints import Constraints
from locopt.problems.function.data.keys import MOST_VARIABLES, FunctionKeys
from locopt.problems.function.data.objective import ObjectiveFunction
from locopt.spaces.box import Box
from locopt.spaces.permutation import Permutation

GOLDEN_RATIO = (5**0.5 - 1) / 2  # its multiples spread evenly, and miss round numbers where a cost may fail


class Feature(StrEnum):
    REAL = "real variables"
    INTEGER = "integer variables"
    PERMUTATION = "a permutation"
    CONSTRAINTS = "constraints"
    NOISE = "repeats"
    FRONT = "several objectives"


@dataclass(frozen=True, eq=False, kw_only=True)
class Variables:
    """An integer variable is searched as a real one, half a unit past its bounds, and rounded for each call."""

    names: list[str]
    low: Array
    high: Array
    integer: Array
    is_permutation: bool

    def __len__(self) -> int:
        return len(self.names)

    @cached_property
    def space(self) -> Box | Permutation:
        if self.is_permutation:
            return Permutation(length=len(self))
        return Box(low=self.low - self.integer / 2, high=self.high + self.integer / 2)

    @cached_property
    def has_integers(self) -> bool:
        return bool(self.integer.any())

    def at(self, points: Array) -> Array:
        """The values that the function is called with."""
        if self.is_permutation:
            return points.astype(int)
        if not self.has_integers:
            return points
        rounded = points.round().clip(self.low, self.high) + 0.0  # never −0
        return np.where(self.integer, rounded, points)


@dataclass(frozen=True, eq=False, kw_only=True)
class Instance:
    variables: Variables
    objective: ObjectiveFunction
    objective_count: int
    sense: int
    constraints: Constraints
    repeats: int
    classic: Classic | None
    probe_calls: int  # of the user's function, to learn how many objectives it returns

    @property
    def has_contours(self) -> bool:
        """Whether it is one function of two variables that both vary, and so can be drawn."""
        variables = self.variables
        return (
            len(variables) == 2 and self.objective_count == 1 and bool((variables.low < variables.high).all())
        )

    @property
    def features(self) -> set[Feature]:
        variables = self.variables
        in_use = {
            Feature.REAL: not variables.is_permutation and not variables.integer.all(),
            Feature.INTEGER: variables.has_integers,
            Feature.PERMUTATION: variables.is_permutation,
            Feature.CONSTRAINTS: len(self.constraints) > 0,
            Feature.NOISE: self.repeats > 1,
            Feature.FRONT: self.objective_count > 1,
        }
        return {feature for feature, used in in_use.items() if used}


def _for_each_variable(values: Any, size: int, key: str) -> Array:
    if len(values) not in (1, size):
        raise InputError(f"{key} has {len(values)} entries, for {size} variables.")
    return np.repeat(np.array(values), size // len(values), axis=0)


def _variables(keys: FunctionKeys, classic: Classic | None) -> Variables:
    size = keys.permutation or keys.dimensions or max(len(keys.pairs), len(keys.integrality or ()))
    check_size("variables", size, MOST_VARIABLES)
    integer = _for_each_variable(keys.integrality or [False], size, "integrality")
    names = keys.names or [f"x{i + 1}" for i in range(size)]
    if len(names) != size:
        raise InputError(f"names has {len(names)} entries, for {size} variables.")

    limit = classic.limit if classic else 0
    bounds = _for_each_variable(keys.pairs or [(-limit, limit)], size, "bounds").astype(float)
    low = np.where(integer, np.ceil(bounds[:, 0]), bounds[:, 0])
    high = np.where(integer, np.floor(bounds[:, 1]), bounds[:, 1])
    for index in np.flatnonzero(low > high):
        raise InputError(f"bounds: x[{index}] is an integer, but no integer lies within its bounds.")
    return Variables(names=names, low=low, high=high, integer=integer, is_permutation=bool(keys.permutation))


def _probe(variables: Variables, vectorized: bool) -> Array:
    """Points for a first call. A batch is never square, so that rows mistaken for columns show."""
    size = len(variables)
    rows = 1
    if vectorized:
        rows = 3 if size == 2 else 2
    units = (np.arange(1, rows * size + 1) * GOLDEN_RATIO % 1).reshape(rows, size)
    low, high = variables.space.bounds.T
    return variables.at(variables.space.place(low + units * (high - low)))


def read_instance(keys: FunctionKeys) -> Instance:
    """Load the user's code, and call it once, since only a call shows how many values it returns."""
    classic = CLASSICS[keys.objective] if isinstance(keys.objective, str) else None
    variables = _variables(keys, classic)
    modules: dict[Any, Any] = {}
    function = Guarded(classic.function if classic else keys.objective, modules)
    objective = ObjectiveFunction(function, vectorized=keys.vectorized or bool(classic))
    probe = _probe(variables, keys.vectorized)
    constraints = Constraints(keys.constraints, probe[0], modules)
    objective_count = objective.learn_width(probe)
    keys.only_with(objective_count > 1, "several objectives", "front")
    return Instance(
        variables=variables,
        objective=objective,
        objective_count=objective_count,
        sense=-1 if keys.maximize else 1,
        constraints=constraints,
        repeats=keys.repeats,
        classic=classic,
        probe_calls=0 if classic else len(probe),
    )
