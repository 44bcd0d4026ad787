import gzip
import shutil
from pathlib import Path

import pytest
from folders import RUN, SCENARIO, contents
from helpers import ROOT, command, stored, write

import locopt
from locopt.folder.output import Folder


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
    file = Path("o", name)
    plan = stored("o")["solution"]
    half = file.read_bytes()[: file.stat().st_size // 2]
    if loss == "damaged":
        write(file, half)
    else:
        file.unlink()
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
    document = gzip.decompress(file.read_bytes())
    write(file, gzip.compress(document.replace(f'"{name}"'.encode(), f'"{astray}"'.encode())))
    assert command("report", "a/b/o") == 2
    assert "is damaged" in capsys.readouterr().err
    assert not list(Path().rglob("*astray*"))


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
