import gzip
import json
import os
import shutil
from pathlib import Path

import pytest
from helpers import ROOT, command, stored, write

import locopt
from locopt.folder import Folder
from locopt.report import render

SCENARIO = """
problem = { kind = "function", objective = "sphere", dimensions = 3 }
budget = { evaluations = 60 }
study = { runs = 2, compare = ["textbook"] }
"""
RUN = ("run", "s.toml", "--workers", 1, "--out")


@pytest.fixture(autouse=True)
def scenario(in_empty_folder):
    write(Path("s.toml"), SCENARIO)


@pytest.fixture
def quick_figures(monkeypatch):
    monkeypatch.setattr(
        render.figures, "save", lambda picture, folder, _: write(folder / f"{picture.name}.svg", "-")
    )


def contents(folder):
    files = (file for file in Path(folder).rglob("*") if file.is_file() and file.suffix != ".lock")
    return {file.relative_to(folder).as_posix(): file.read_bytes() for file in files}


def link(name, target):
    try:
        Path(name).symlink_to(Path(target).resolve(), Path(target).is_dir())
    except OSError:
        pytest.skip("this account may not make links")


def test_the_users_files_stay_where_they_are(quick_figures):
    for name in ("figures/fig1.png", "tables/mine.csv", "record/notes.txt", "report.tex", "solution.geojson"):
        Path(name).parent.mkdir(exist_ok=True)
        write(Path(name), "mine")
    mine = contents(".")
    assert command(*RUN, ".") == command(*RUN, ".", "--seed", 2) == 0
    locopt.write_report(locopt.minimize(sum, [(0, 1)], budget={"evaluations": 30}), ".")
    assert mine.items() < contents(".").items()
    assert b"mine" not in (contents("earlier-1") | contents("earlier-2")).values()
    assert stored("earlier-2")["seed"] != stored("earlier-1")["seed"]


@pytest.mark.parametrize(
    "name", ["result.json", "runs.csv", "report.html", "record/state.json", "tables/effort.csv"]
)
def test_a_users_file_in_the_way_is_named_and_kept(name, quick_figures, capsys):
    Path("o", name).parent.mkdir(parents=True)
    write(Path("o", name), "mine")
    assert command(*RUN, "o") == 2
    assert f"already holds {name}" in capsys.readouterr().err
    assert Path("o", name).read_text() == "mine"
    Path("o", name).unlink()
    assert command(*RUN, "o") == 0


def test_a_second_run_is_kept_out_until_the_first_ends(capsys):
    with Folder(Path("o")).locked():
        assert command(*RUN, "o", "--no-report") == 2
    assert "Another run is writing" in capsys.readouterr().err
    assert not contents("o")
    assert command(*RUN, "o", "--no-report") == 0


def test_another_scenarios_record_is_not_served():
    command(*RUN, "a", "--no-report")
    command(*RUN, "b", "--no-report", "--seed", 2)
    own = stored("a")["solution"]
    shutil.copytree("b/record/runs", "a/record/runs", dirs_exist_ok=True)
    shutil.copy("b/record/document.json.gz", "a/record")
    assert command(*RUN, "a", "--no-report") == 0
    assert stored("a")["solution"] == Folder(Path("a")).load().result["solution"] == own


@pytest.mark.parametrize("loss", ["damaged", "deleted"])
@pytest.mark.parametrize(
    "name",
    [
        *("result.json", "runs.csv", "report.html", "figures/boxes.csv", "record/state.json"),
        *("record/state-copy.json", "record/document.json.gz", "record/runs/0-1.json.gz"),
    ],
)
def test_a_rerun_mends_any_file(name, loss, quick_figures):
    command(*RUN, "o")
    file, plan = Path("o", name), stored("o")["solution"]
    half = file.read_bytes()[: file.stat().st_size // 2]
    write(file, half) if loss == "damaged" else file.unlink()
    assert command(*RUN, "o") == 0
    assert file.stat().st_size > 1.5 * len(half)
    assert stored("o")["solution"] == plan


def test_new_results_never_stand_beside_an_old_report(quick_figures):
    command(*RUN, "o")
    write(Path("s.toml"), 'title = "New"' + SCENARIO)
    command(*RUN, "o", "--no-report")
    assert not Path("o/report.html").exists()
    assert Path("o/earlier-1/report.html").exists()


@pytest.mark.parametrize("name", ["boxes", "effort", "flowchart", "source.txt"])
@pytest.mark.parametrize("astray", ["../../../astray", "..\\\\astray", "C:astray"])
def test_a_name_in_a_received_document_cannot_lead_outside(name, astray, capsys):
    command(*RUN, "a/b/o", "--no-report")
    file = Path("a/b/o/record/document.json.gz")
    write(
        file,
        gzip.compress(
            gzip.decompress(file.read_bytes()).replace(f'"{name}"'.encode(), f'"{astray}"'.encode())
        ),
    )
    assert command("report", "a/b/o") == 2
    assert "is damaged" in capsys.readouterr().err
    assert not list(Path().rglob("*astray*"))


def test_a_received_list_of_files_cannot_move_others(quick_figures):
    command(*RUN, "o", "--no-report")
    for file in Path("o/record").glob("state*"):
        write(file, json.dumps(json.loads(file.read_bytes()) | {"drawn": {"../s.toml": ""}}))
    assert command("report", "o") == 0
    assert Path("s.toml").exists()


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
    place, target = Path("o", name), Path("outside", name)
    if not target.is_dir():
        target.mkdir() if name == "earlier-1" else write(target, "mine")
    shutil.rmtree(place) if place.is_dir() else place.unlink(missing_ok=True)
    link(place, target)
    before = sorted(Path("outside").rglob("*")), contents("outside"), target.stat().st_mtime_ns
    command("report", "o", "--language", "zh")
    assert (sorted(Path("outside").rglob("*")), contents("outside"), target.stat().st_mtime_ns) == before


def test_the_folder_itself_may_be_a_link():
    Path("real").mkdir()
    link("o", "real")
    assert command(*RUN, "o", "--no-report") == 0
    assert stored("real")["solution"]


def test_a_move_that_fails_leaves_all_as_it_was(monkeypatch, quick_figures):
    command(*RUN, "o")
    before, rename = contents("o"), Path.rename

    def refuse(file, target):
        if file.name == "tables.xlsx":
            raise PermissionError(13, os.strerror(13), str(file))
        return rename(file, target)

    monkeypatch.setattr(Path, "rename", refuse)
    assert command(*RUN, "o", "--seed", 2) == 2
    assert contents("o") == before
    assert not Path("o/earlier-1").exists()


@pytest.mark.parametrize("name", ["depots", "fleet", "study"])
def test_a_folder_of_format_1_redraws_and_loses_nothing(name, request):
    if name != "depots":  # one folder is enough for the slow drawing
        request.getfixturevalue("quick_figures")
    shutil.copytree(ROOT / "tests/stored/format-1", ".", dirs_exist_ok=True)
    shutil.copytree(name, "redrawn")
    released = contents(name)
    assert Folder(Path(name)).load().result == stored(name)

    assert command("report", "redrawn", "--language", "zh") == 0
    assert "求解结果" in Path("redrawn/report.html").read_text(encoding="utf-8")
    assert {file for file, _ in released.items() - contents("redrawn").items()} == {"record/state.json"}

    assert command("run", f"{name}.toml", "--out", name, "--no-report", "--workers", 1) == 0
    assert contents(f"{name}/earlier-1") == released
