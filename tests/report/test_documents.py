import re
import shutil
import subprocess
import zipfile
from pathlib import Path

import docx
import pandas as pd
import pytest
from matplotlib.figure import Figure

import locopt
from locopt.report.typeset import LINE_POINTS, Grid

NAMES = [
    "=1+1",
    "<script>alert(1)</script>",
    "50% & $x_1^$ #\\input{a}",
    "[埇桥] -- *",
    "Mayagüez",
    "Уфа ≤ α",
]


@pytest.fixture(scope="module")
def study():
    towns = pd.DataFrame(
        {"名称": NAMES, "经度": range(104, 110), "纬度": [30, 31] * 3, "人口": range(10, 16)}
    )
    problem = locopt.Depots(demand=towns, count=2)
    solvers = ["pso", {"kind": "textbook", "name": "=A_1"}]
    sweep, budget = {"problem.count": [1, 2]}, {"evaluations": 300}
    return locopt.compare(problem, solvers, 3, workers=1, budget=budget, sweep=sweep)


@pytest.fixture(scope="module", params=["en", "zh"])
def pack(study, request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("pack") / request.param
    return locopt.write_report(study, folder, request.param, ["html", "docx", "latex"], title="100% <b>_&")


def test_word_has_editable_tables_equations_and_numbered_captions(pack):
    document = docx.Document(pack / "report.docx")
    cells = {cell.text for table in document.tables for row in table.rows for cell in row.cells}
    body = document.element.xml
    assert set(NAMES) <= cells
    assert "<m:oMathPara" in body
    assert body.count("ARABIC") == body.count('w:val="Caption"') - 2 + body.count(
        "<m:oMathPara"
    )  # less two listings
    assert not document.core_properties.author


def test_text_stays_text(pack):
    page = (pack / "report.html").read_text(encoding="utf-8")
    assert "<script>" not in page
    assert "&lt;script&gt;" in page
    assert not re.search(r"(src|href)=\"(https?:)?//", page)
    for file in (pack / "runs.csv", *pack.glob("*/*.csv")):
        assert not re.search(r'(^|,)"?=', file.read_text(encoding="utf-8-sig"), re.MULTILINE)
    with zipfile.ZipFile(pack / "tables.xlsx") as book:
        assert not any(b"<f>" in book.read(part) for part in book.namelist())


def test_no_file_names_this_machine(pack):
    for file in pack.rglob("*"):
        assert file.is_dir() or not any(
            str(path).encode() in file.read_bytes() for path in (pack.parent, Path(locopt.__file__).parent)
        )


def test_every_figure_and_table_stands_as_files(pack):
    charts = {file.stem for file in pack.glob("figures/*.png")}
    assert {"map", "boxes", "bands", "sweep-1", "flowchart"} <= charts
    assert charts - {"flowchart"} == {file.stem for file in pack.glob("figures/*.csv")}
    assert all(
        r"\toprule" in file.with_suffix(".tex").read_text("utf-8") for file in pack.glob("tables/*.csv")
    )


@pytest.mark.skipif(not shutil.which("xelatex"), reason="XeLaTeX is not installed")
def test_latex_compiles_with_every_glyph_inside_the_page(pack, tmp_path):
    shutil.copytree(pack, tmp_path / "copy")
    subprocess.run(
        ["xelatex", "-halt-on-error", "report.tex"], cwd="copy", input=b"", capture_output=True, check=True
    )
    log = Path("copy/report.log").read_text(encoding="utf-8", errors="replace")
    assert not re.findall(r"Missing character.*|Overfull \\hbox.*", log)


@pytest.mark.parametrize("columns", [1, 4, 12])
def test_any_table_fits_the_page(columns):
    row = ("word " * 60, "1,234,567,890", "很长的名称" * 9)
    grid = Grid(["A header of some length"] * columns, [(row * 4)[:columns]], ["left"] * columns, "")
    assert sum(grid.fitted(10.5)[1]) <= LINE_POINTS + 1e-6


def test_each_plot_takes_and_returns_axes(study):
    for source, name in ((study, None), (study, "bands"), (study.best, None), (study.best, "convergence")):
        ax = Figure().add_subplot()
        assert source.plot(ax, name, "zh") is ax
        assert ax.has_data()
        ax.figure.savefig("drawn.png")  # outside our style, where a missing glyph would fail the test
    with pytest.raises(locopt.InputError, match="Did you mean 'boxes'"):
        study.plot(name="box")
    assert "<table" in study._repr_html_()
    assert "<script>" not in study.best._repr_html_()
