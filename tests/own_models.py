"""A scenario whose objective is the user's own file, with data and code beside it."""

import sqlite3
from contextlib import closing
from pathlib import Path

from helpers import write

SCENARIO = """
problem = { kind = "function", objective = "model/own.py:cost", bounds = [[0, 5]] }
budget = { evaluations = 200 }
"""
STUDY = "study = { runs = 2 }\n"
HERE = "from pathlib import Path\nHERE = Path(__file__).parent\n"


def write_model(code, aim):
    Path("model").mkdir(exist_ok=True)
    write(Path("model/own.py"), f"{HERE}{code}\ndef cost(x): return (x[0] - aim(x)) ** 2\n")
    write(Path("model/aim.txt"), str(aim))
    write(Path("model/beside.py"), f"AIM = {aim}" + "\n" * aim)  # Python's own cache goes by size and second
    with closing(sqlite3.connect("model/aim.db")) as base:
        if base.execute("pragma user_version").fetchone() != (aim,):
            base.execute(f"pragma user_version = {aim}")
