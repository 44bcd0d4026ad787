"""The kinds of problem, one folder each."""

from __future__ import annotations

from importlib import import_module

from locopt.core.errors import InputError, suggestion
from locopt.core.model import Problem

KINDS = {
    "depots": "Depots",
    "sites": "Sites",
    "tour": "Tour",
    "fleet": "Fleet",
    "path": "WaypointPath",
    "function": "Function",
}


def problem_class(kind: object) -> type[Problem]:
    """The class for a scenario's `kind`. Only that kind's code is loaded."""
    if kind is None:
        raise InputError(f"kind is required. {suggestion(kind, KINDS)}")
    if not isinstance(kind, str) or kind not in KINDS:
        raise InputError(f"unknown kind {kind!r}. {suggestion(kind, KINDS)}")
    return getattr(import_module(f"locopt.problems.{kind}.problem"), KINDS[kind])
