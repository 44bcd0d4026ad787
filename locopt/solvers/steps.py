"""The steps that a scenario can name."""

from __future__ import annotations

from typing import Annotated

from pydantic import BeforeValidator, SerializeAsAny

from locopt.core.options import Options, by_kind
from locopt.solvers.polish import Step

STEPS: dict[str, type[Options]] = {}
AnyStep = Annotated[SerializeAsAny[Step], BeforeValidator(lambda given, info: by_kind(STEPS, given, info))]
