import errno
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from helpers import TOWNS, command, stored, write

from locopt import examples

DEPOTS = ("depots", TOWNS, "--count", 3, "--evaluations", 500, "--bound", "false")


def test_help_loads_nothing_heavy():
    code = (
        "import sys, locopt.cli; locopt.cli.main([]); print({'numpy', 'pydantic', 'rich'} & set(sys.modules))"
    )
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout.endswith(
        "set()\n"
    )


def test_one_command_gives_a_plan_and_a_page(capsys):
    assert command(*DEPOTS) == 0
    out, err = capsys.readouterr()
    assert "person·km" in out
    assert "weight = population" in err
    folder = Path("results/towns")
    assert stored(folder)["format"] == 1
    assert {"report.html", "solution.geojson", "tables.xlsx"} < {file.name for file in folder.iterdir()}
    assert {file.suffix for file in folder.glob("figures/map.*")} == {".png", ".pdf", ".svg", ".csv"}


@pytest.mark.parametrize("name", examples.titles())
def test_every_example_runs_from_its_copy(name):
    assert command("example", name) == 0
    scenario = Path(f"{name}.toml")
    write(scenario, scenario.read_text(encoding="utf-8").replace("runs = 10", "runs = 1"))
    assert command("run", scenario, "--no-report", "--workers", 1) == 0
    assert stored(f"results/{name}")["solution"]


def test_an_edited_example_is_not_overwritten():
    write(Path("emergency-depots.toml"), "mine")
    assert command("example", "emergency-depots") == 2
    assert Path("emergency-depots.toml").read_text() == "mine"


def test_the_same_run_resumes_and_another_moves_it_aside():
    run = (*DEPOTS, "--out", "结果 一", "--no-report")
    command(*run)
    first = stored("结果 一")
    command(*run)
    assert stored("结果 一") == first
    command(*run, "--seed", 2)
    assert (stored("结果 一")["seed"], stored("结果 一/earlier-1")) == (2, first)


def test_changed_data_starts_afresh():
    for rows in ("0,0\n4,0\n", "0,0\n6,0\n"):
        command(
            "depots", write(Path("t.csv"), "x,y\n" + rows), "--count", 1, "--evaluations", 99, "--no-report"
        )
    assert stored("results/t")["objective"] == pytest.approx(6)


def test_a_moved_folder_redraws_and_an_edited_report_is_kept():
    command(*DEPOTS, "--out", "a")
    shutil.move("a", "b")
    write(Path("b/report.html"), "my notes")
    assert command("report", "b", "--language", "zh") == 0
    assert "求解结果" in Path("b/report.html").read_text(encoding="utf-8")
    assert Path("b/earlier-1/report.html").read_text() == "my notes"


def test_no_plan_is_status_3_with_a_result(capsys):
    assert command(*DEPOTS, "--region", "-67,18,-66,18.5", "--min-spacing", 500, "--out", "o") == 3
    assert "min_spacing" in capsys.readouterr().err
    assert (stored("o")["status"], stored("o")["solution"]) == ("infeasible", None)


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ('demand = "C:\\Users\\me\\towns.xlsx"', "forward slashes"),
        ('demand = "data\\towns.csv"', "forward slashes"),
        ("demand = “towns.csv”", "curly"),
        ("demand = towns.csv", "in quotes"),
        ('demand = "absent.csv"', "absent.csv: no such file"),
        ('demnd = "towns.csv"', "problem: unknown key 'demnd'. Did you mean 'demand'?"),
    ],
)
def test_a_mistyped_scenario_is_explained(line, words, capsys):
    assert command("run", write(Path("s.toml"), f'[problem]\nkind = "depots"\ncount = 1\n{line}\n')) == 2
    assert words in capsys.readouterr().err
    assert not Path("results").exists()


def test_a_console_that_is_not_utf8():
    write(Path("t.csv"), "名称,x,y\n成都,0,0\n绵阳,4,0\n")
    words = [sys.executable, "-m", "locopt", "depots", "t.csv", "--count", "2", "--no-report"]
    done = subprocess.run(words, capture_output=True, env=os.environ | {"PYTHONIOENCODING": "ascii"})
    assert done.returncode == 0
    assert (
        json.loads(Path("results/t/solution.geojson").read_bytes())["features"][2]["properties"]["name"]
        == "成都"
    )


@pytest.mark.parametrize(("code", "words"), [(errno.ENOSPC, "disk is full"), (errno.EACCES, "open in Word")])
def test_a_report_that_cannot_be_written_loses_nothing(code, words, monkeypatch, capsys):
    replace, run = Path.replace, (*DEPOTS, "--out", "o", "--formats", "docx")

    def refuse(draft, target):
        if target.name == "report.docx":
            raise OSError(code, os.strerror(code), str(target))
        return replace(draft, target)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "replace", refuse)
        assert command(*run) == 2
    assert words in capsys.readouterr().err
    solved = stored("o")
    assert command(*run) == 0
    assert stored("o") == solved
    assert Path("o/report.docx").exists()


def test_check_shows_what_was_understood_and_writes_nothing(capsys):
    write(Path("t.csv"), "附件1\n名称,x(km),y(km),人口(万人)\n甲,0,2,1.5\n乙,40,9,3\n合计,,,4.5\n")
    assert (
        command("check", write(Path("s.toml"), 'problem = { kind = "depots", demand = "t.csv", count = 1 }'))
        == 0
    )
    out, err = capsys.readouterr()
    assert all(fact in out + err for fact in ("2 rows", "totals: row 5", "x: 0 to 40 km", "1.5 to 3 万人"))
    assert not Path("results").exists()
