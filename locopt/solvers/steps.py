"""The steps that a scenario can name."""

from __future__ import annotations

from typing import Annotated

from pydantic import BeforeValidator, SerializeAsAny

from locopt.core.options import Options, by_kind
from locopt.solvers.escapes import Chaos, Mutation, Noise, Respawn, Restart
from locopt.solvers.hybrids import Anneal, Breed, Cooperate, Screen
from locopt.solvers.polish import Step
from locopt.solvers.repairs import Repair, Reset

STEPS: dict[str, type[Options]] = {
    "mutation": Mutation,
    "noise": Noise,
    "chaos": Chaos,
    "respawn": Respawn,
    "restart": Restart,
    "genetic": Breed,
    "anneal": Anneal,
    "cooperative": Cooperate,
    "surrogate": Screen,
    "reset": Reset,
    "repair": Repair,
}
AnyStep = Annotated[SerializeAsAny[Step], BeforeValidator(lambda given, info: by_kind(STEPS, given, info))]
