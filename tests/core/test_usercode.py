from pathlib import Path

import pytest
from helpers import command, stored, write
from own_models import SCENARIO, write_model


def test_workers_import_the_modules_beside_the_model():
    write(Path("s.toml"), SCENARIO)
    write_model("import beside\ndef aim(x): return beside.AIM", 2)
    assert command("run", "s.toml", "--no-report", "--workers", 2) == 0
    assert stored("results/s")["solution"]["x"] == pytest.approx([2], abs=0.01)
