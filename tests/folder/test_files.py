import os
import shutil
from pathlib import Path

import pytest
from folders import RUN, contents
from helpers import command, stored, write


def link(name, target):
    try:
        Path(name).symlink_to(Path(target).resolve(), Path(target).is_dir())
    except OSError:
        pytest.skip("this account may not make links")


@pytest.mark.parametrize(
    "name",
    [
        "figures",
        "tables",
        "record",
        "earlier-1",
        "report.html",
        "record/locopt.lock",
        "record/.state.json.part",
    ],
)
def test_a_link_in_a_received_folder_is_not_written_through(name, quick_figures):
    command(*RUN, "o")
    shutil.copytree("o", "outside")
    place = Path("o", name)
    target = Path("outside", name)
    if name == "earlier-1":
        target.mkdir()
    elif not target.is_dir():
        write(target, "mine")
    if place.is_dir():
        shutil.rmtree(place)
    place.unlink(missing_ok=True)
    link(place, target)

    def outside():
        return sorted(Path("outside").rglob("*")), contents("outside"), target.stat().st_mtime_ns

    before = outside()
    command("report", "o", "--language", "zh")
    assert outside() == before


def test_the_folder_itself_may_be_a_link():
    Path("real").mkdir()
    link("o", "real")
    assert command(*RUN, "o", "--no-report") == 0
    assert stored("real")["solution"]


def test_a_move_that_fails_leaves_all_as_it_was(monkeypatch, quick_figures):
    command(*RUN, "o")
    before = contents("o")
    rename = Path.rename

    def refuse(file, target):
        if file.name == "tables.xlsx":
            raise PermissionError(13, os.strerror(13), str(file))
        return rename(file, target)

    monkeypatch.setattr(Path, "rename", refuse)
    assert command(*RUN, "o", "--seed", 2) == 2
    assert contents("o") == before
    assert not Path("o/earlier-1").exists()
