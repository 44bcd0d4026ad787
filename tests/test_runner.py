import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path

import psutil
import pytest
from helpers import command, stored, write

SCENARIO = """
problem = { kind = "function", objective = "model/own.py:cost", bounds = [[0, 5]] }
budget = { evaluations = 200 }
"""
STUDY = "study = { runs = 2 }\n"
HERE = "from pathlib import Path\nHERE = Path(__file__).parent\n"
MODELS = {
    "data read at the top": "AIM = float(next(HERE.glob('*.txt')).read_text())\ndef aim(x): return AIM",
    "data read in each call": "def aim(x): return float(next(HERE.glob('*.txt')).read_text())",
    "data read in some calls": "def aim(x): return 99 if x[0] > 3.05 else "
    "float(next(HERE.glob('*.txt')).read_text())",
    "data read by a compiled library": "import sqlite3\nbase = sqlite3.connect(HERE / 'aim.db')\n"
    "(AIM,) = base.execute('pragma user_version').fetchone()\nbase.close()\ndef aim(x): return AIM",
    "imported code": "from beside import AIM\ndef aim(x): return AIM",
}


def write_model(code, aim):
    Path("model").mkdir(exist_ok=True)
    write(Path("model/own.py"), f"{HERE}{code}\ndef cost(x): return (x[0] - aim(x)) ** 2\n")
    write(Path("model/aim.txt"), str(aim))
    write(Path("model/beside.py"), f"AIM = {aim}" + "\n" * aim)  # Python's own cache goes by size and second
    with closing(sqlite3.connect("model/aim.db")) as base:
        if base.execute("pragma user_version").fetchone() != (aim,):
            base.execute(f"pragma user_version = {aim}")


@pytest.mark.parametrize("how", MODELS)
@pytest.mark.parametrize("study", ["", STUDY], ids=["run", "study"])
def test_a_rerun_follows_what_the_model_depends_on(how, study, capsys):
    write(Path("s.toml"), SCENARIO + study)
    for aim in (1, 1, 2):
        write_model(MODELS[how], aim)
        assert command("run", "s.toml", "--no-report", "--workers", 1) == 0
        assert stored("results/s")["solution"]["x"] == pytest.approx([aim], abs=0.01)
    assert capsys.readouterr().err.count("already holds") == (how != "data read in some calls")


def test_data_that_only_a_worker_reads_is_followed_too():
    write(Path("s.toml"), SCENARIO + STUDY)
    write_model(MODELS["data read in some calls"], 1)
    command("run", "s.toml", "--no-report", "--workers", 2)
    write_model(MODELS["data read in some calls"], 2)
    command("run", "s.toml", "--no-report", "--workers", 1)
    assert stored("results/s")["solution"]["x"] == pytest.approx([2], abs=0.01)


def test_workers_import_the_modules_beside_the_model():
    write(Path("s.toml"), SCENARIO)
    write_model("import beside\ndef aim(x): return beside.AIM", 2)
    assert command("run", "s.toml", "--no-report", "--workers", 2) == 0
    assert stored("results/s")["solution"]["x"] == pytest.approx([2], abs=0.01)


def test_a_models_own_log_is_no_input(capsys):
    write(Path("s.toml"), SCENARIO)
    write_model("def aim(x):\n    with open('calls.log', 'a') as log: log.write('.')\n    return 1", 1)
    for _ in range(2):
        command("run", "s.toml", "--no-report")
    assert "already holds" in capsys.readouterr().err


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def wait_until(condition):
    for _ in range(1200):
        if condition():
            return True
        time.sleep(0.1)
    return False


@pytest.mark.parametrize("study", ["", STUDY], ids=["parallel objective", "study"])
def test_workers_end_with_a_killed_run(study):
    code = "import os, time\nHOME = os.getpid()\ndef aim(x):\n    if os.getpid() != HOME:\n"
    write_model(code + "        (HERE / 'busy').touch()\n        time.sleep(600)\n    return 1", 1)
    write(Path("s.toml"), SCENARIO + study)
    words = [sys.executable, "-m", "locopt", "run", "s.toml", "--workers", "2", "--no-report"]
    with subprocess.Popen(words, stderr=subprocess.DEVNULL) as run:
        started = wait_until(Path("model/busy").exists)
        workers = psutil.Process(run.pid).children(recursive=True)
        run.kill()
        ended = wait_until(lambda: all(map(has_ended, workers)))
    for worker in workers:
        if not has_ended(worker):
            worker.kill()
    assert started
    assert ended
