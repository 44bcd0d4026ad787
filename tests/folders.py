"""A quick scenario, for the tests of the output folder."""

from pathlib import Path

SCENARIO = """
problem = { kind = "function", objective = "sphere", dimensions = 3 }
budget = { evaluations = 60 }
study = { runs = 2, compare = ["textbook"] }
"""
RUN = ("run", "s.toml", "--workers", 1, "--out")


def contents(folder):
    files = (file for file in Path(folder).rglob("*") if file.is_file() and file.suffix != ".lock")
    return {file.relative_to(folder).as_posix(): file.read_bytes() for file in files}
