"""What several test modules need."""

import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import locopt
from locopt.cli import main

ROOT = Path(__file__).parent.parent
TOWNS = ROOT / "data/puerto-rico/towns.csv"
BOUNDARY = ROOT / "data/puerto-rico/boundary.geojson"
QUICK = locopt.Budget(evaluations=2000, bound=False)


def shared(name):
    """A benchmark file that cannot be part of this project."""
    file = ROOT.parent / "shared/data" / name
    if not file.exists():
        pytest.skip(f"the benchmark file {name} is not here")
    return file


def scattered(count, seed=0, **columns):
    xy = np.random.default_rng(seed).uniform(0, 100, (count, 2))
    return pd.DataFrame({"id": [f"p{i}" for i in range(count)], "x": xy[:, 0], "y": xy[:, 1], **columns})


def gaps(a, b):
    return np.linalg.norm(np.asarray(a, float)[:, None] - np.asarray(b, float), axis=2)


def write(file, content):
    file.write_bytes(content if isinstance(content, bytes) else content.encode())
    return file


def command(*words):
    return main([str(word) for word in words])


def stored(folder):
    return json.loads((Path(folder) / "result.json").read_text(encoding="utf-8"))
