import re
import zipfile
from pathlib import Path

import numpy as np
import pytest
from matplotlib.figure import Figure

from locopt.core.report_data import Chart, Series, Table
from locopt.core.text import Text, brief, numbers_as_text, percent
from locopt.report.blocks import Document
from locopt.report.exports import write_workbook
from locopt.report.figures import plot
from locopt.report.typeset import Typesetter

WORD = Text("Mean", "平均值")
TABLE = Table.of("means", WORD, {WORD: [52341.7, 0.0976, 1.234e-6, 1.9e-24]})


def read(texts):
    return [float(text.replace(",", "").removesuffix("%")) for text in texts]


@pytest.mark.parametrize("seed", range(10))
def test_every_number_keeps_three_digits(seed):
    rng = np.random.default_rng(seed)
    values = [0.0, *(rng.normal(size=50) * 10.0 ** rng.integers(-30, 2 * seed, 50)).tolist()]
    for texts in (numbers_as_text(values), numbers_as_text(values, 5), map(brief, values)):
        assert read(texts) == pytest.approx(values, rel=0.005, abs=0)
    assert read(percent(value / 100) for value in values) == pytest.approx(values, rel=0.005, abs=0)


def test_a_column_of_like_numbers_lines_up():
    assert numbers_as_text([1234.5, 20, 0]) == ["1,234.5", "20.0", "0.0"]


def test_print_notebook_and_workbook_show_small_beside_large():
    document = Document(title="", result={}, blocks=[TABLE])
    printed = [cell for (cell,) in Typesetter(document, "en").grid(TABLE).rows]
    assert printed == ["52,342", "0.0976", "1.23e-06", "1.9e-24"]
    assert re.findall("<td>(.*)</td>", TABLE._repr_html_())[1:] == printed[1:]
    write_workbook([TABLE], Path("t.xlsx"), "en")
    with zipfile.ZipFile("t.xlsx") as book:
        assert b"0.0000E+00" in book.read("xl/styles.xml")
        assert re.findall(rb'<c r="(A[2-5])" s=', book.read("xl/worksheets/sheet1.xml")) == [b"A4", b"A5"]


def test_a_tick_between_powers_of_ten_keeps_its_digits():
    series = [Series(x=[0, 1], y=[2e5, 3e5])]
    chart = Chart(name="c", title=WORD, x_label=WORD, y_label=WORD, series=series, log_y=True)
    label = plot(chart, Figure().add_subplot()).yaxis.get_major_formatter()
    assert [label(value) for value in (2.5e5, 1e-24)] == ["2.5×10⁵", "10⁻²⁴"]
