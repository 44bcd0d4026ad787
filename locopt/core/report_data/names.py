"""The name of a table or a figure."""

from __future__ import annotations

from typing import Annotated

from pydantic import StringConstraints

# It becomes a file's name and a LaTeX label, and may come from a folder that somebody else wrote.
Name = Annotated[str, StringConstraints(pattern=r"^[A-Za-z0-9][A-Za-z0-9_-]*$", max_length=100)]
