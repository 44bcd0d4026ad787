"""Studies on one worker and on two, and the time that a full report takes."""

import subprocess
import sys

from benchmarks.common import TOWNS, header, row, timed


def _command(*words):
    """The wall time of one command."""
    arguments = [sys.executable, "-m", "locopt", *map(str, words)]
    return timed(lambda: subprocess.run(arguments, capture_output=True, check=True))[1]


def workers():
    """Studies: 30 runs of 12 depots for Puerto Rico, as whole commands"""
    header("Evaluations a run", "One worker", "Two workers", "Ratio")
    for evaluations in (20_000, 60_000):
        study = ["depots", TOWNS, "--count", 12, "--runs", 30, "--evaluations", evaluations]
        study += ["--bound", "false", "--no-report"]
        one = _command(*study, "--workers", 1, "--out", f"{evaluations}-1")
        two = _command(*study, "--workers", 2, "--out", f"{evaluations}-2")
        row(f"{evaluations:,}", f"{one:.1f} s", f"{two:.1f} s", f"{one / two:.2f}")


def report():
    """Studies: drawing the full report of hunan-reserves, in three formats"""
    _command("example", "hunan-reserves")
    _command("run", "hunan-reserves.toml", "--no-report", "--out", "out")
    header("Language", "Wall time")
    for language in ("zh", "en"):
        row(language, f"{_command('report', 'out', '--language', language):.1f} s")


TABLES = [workers, report]
