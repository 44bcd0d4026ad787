from pathlib import Path

import pytest
from folders import SCENARIO
from helpers import write

from locopt.report import figures


@pytest.fixture(autouse=True)
def scenario(in_empty_folder):
    write(Path("s.toml"), SCENARIO)


@pytest.fixture
def quick_figures(monkeypatch):
    monkeypatch.setattr(
        figures, "save", lambda picture, folder, _: write(folder / f"{picture.name}.svg", "-")
    )
