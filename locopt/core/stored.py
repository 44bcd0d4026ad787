"""Data that survives a trip through JSON, to a worker or to the output folder."""

from __future__ import annotations

from typing import Annotated, Any

import numpy as np
from pydantic import BaseModel, BeforeValidator, ConfigDict, PlainSerializer


def plain(values: Any) -> Any:
    """An array as a list, and anything else as it is."""
    return values.tolist() if hasattr(values, "tolist") else values


Numbers = Annotated[Any, BeforeValidator(lambda values: np.asarray(values, float)), PlainSerializer(plain)]
Integers = Annotated[
    Any, BeforeValidator(lambda values: np.asarray(values, np.int64)), PlainSerializer(plain)
]


class Stored(BaseModel):
    """A frozen record. An empty array comes back with one dimension, whatever its shape was."""

    model_config = ConfigDict(
        frozen=True, extra="forbid", validate_default=True, ser_json_inf_nan="constants", defer_build=True
    )
