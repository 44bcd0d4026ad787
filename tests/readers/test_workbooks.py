"""Nothing in a workbook is dropped for being an error, a formula, merged or hidden."""

import re
import zipfile
from pathlib import Path

import pytest
import xlsxwriter

from locopt import InputError
from locopt.readers import markup
from locopt.readers.grids import read_grid
from locopt.readers.places import PlaceSource

ROWS = [["id", "x", "y", "load"], ["a", 0, 0, 1], ["b", 3, 4, 2], ["c", 6, 8, 3]]


def workbook(change, rows=ROWS):
    with xlsxwriter.Workbook("t.xlsx") as book:
        sheet = book.add_worksheet("now")
        for index, row in enumerate(rows):
            sheet.write_row(index, 0, row)
        change(sheet)
    return "t.xlsx"


def edited(file, pattern, replacement):
    with zipfile.ZipFile(file) as archive:
        parts = {name: archive.read(name).decode() for name in archive.namelist()}
    with zipfile.ZipFile(file, "w") as archive:
        for name, xml in parts.items():
            archive.writestr(name, re.sub(pattern, replacement, xml))
    return file


def loads(file, **keys):
    return PlaceSource(file=file, **keys).read("stops", ["load"], blanks={"load": 0}).get("load").tolist()


@pytest.mark.parametrize("error", ["#N/A", "#DIV/0!", "#REF!", "#NAME?"])
def test_an_error_cell_is_an_error_only_where_it_is_used(error):
    file = workbook(lambda sheet: sheet.write_formula("D4", "=1/0", None, error))
    with pytest.raises(InputError, match=rf"t.xlsx, row 4.*'load'.*{re.escape(error)}"):
        loads(file)
    assert len(PlaceSource(file=file).read("stops")) == 3
    with pytest.raises(InputError, match="row 4"):
        PlaceSource(file=file, where={"load": [1, 2]}).read("stops")


def test_a_row_of_errors_is_no_note():
    file = workbook(lambda sheet: None, [*ROWS, ["#N/A", "#N/A", "#N/A"]])
    with pytest.raises(InputError, match="row 5"):
        loads(file)


@pytest.mark.parametrize("stored", ["<v>0</v>", "<v></v>", "<v/>", ""])
@pytest.mark.parametrize("chunk", [50, 10_000])
def test_a_formula_with_no_stored_value(stored, chunk, monkeypatch):
    monkeypatch.setattr(markup, "CHUNK_BYTES", chunk)
    file = edited(workbook(lambda sheet: sheet.write_formula("D4", "=D3+1")), "</f><v>0</v>", f"</f>{stored}")
    with pytest.raises(InputError, match=r"row 4.*FORMULA with no stored value"):
        loads(file)


@pytest.mark.parametrize(
    ("stored", "value"),
    [
        ("><f>0</f><v>0</v>", 0),
        ('><f t="shared" si="0"/>\n<v>0.5</v>', 0.5),
        (' t="str"><f>""</f><v></v>', 0),
    ],
)
def test_a_formula_that_excel_has_calculated(stored, value):
    file = edited(workbook(lambda sheet: sheet.write_formula("D4", "=0")), "><f>0</f><v>0</v>", stored)
    assert loads(edited(file, ' fullCalcOnLoad="1"', "")) == [1, 2, value]


def test_a_merged_number_holds_for_every_cell():
    def merge(sheet):
        sheet.merge_range("C3:D4", "")
        sheet.write("C3", 7)

    assert read_grid(Path(workbook(merge))).rows[2:] == [["b", 3, 7, 7], ["c", 6, 7, 7]]


def test_hidden_rows_are_asked_about():
    file = workbook(lambda sheet: sheet.set_row(2, options={"hidden": True}))
    with pytest.raises(InputError, match=r'row 3 is hidden.*hidden = "use".*hidden = "skip"'):
        loads(file)
    assert loads(file, hidden="use") == [1, 2, 3]
    assert loads(file, hidden="skip") == loads(file, where={"id": ["a", "c"]}) == [1, 3]


def test_hidden_rows_without_data_are_not_asked_about():
    assert loads(workbook(lambda sheet: sheet.set_row(8, options={"hidden": True}))) == [1, 2, 3]


def test_xls():
    file = Path(__file__).with_name("untidy.xls")
    grid = read_grid(file)
    assert grid.rows[1:] == [["a", 0, 0, 5, 1], ["b", 3, 4, 5, "#N/A"], ["c", 6, 8, 2, 3]]
    assert (grid.name, grid.hidden, grid.others) == ("now", {4}, ("old",))
    assert read_grid(file, "old").rows[1] == ["p", 9, 9]


def test_ods():
    number = '<table:table-cell office:value-type="float" office:value="{}" {}/>'.format
    error = '<table:table-cell office:value-type="string" calcext:value-type="error"><text:p>#N/A</text:p>'
    rows = [
        ("", number(1, 'table:number-columns-repeated="2"') + number(5, 'table:number-rows-spanned="2"')),
        (
            'table:visibility="filter"',
            f"{number(2, '')}{error}</table:table-cell><table:covered-table-cell/>",
        ),
        ("", number(3, "") + '<table:table-cell table:formula="of:=1+1"/>'),
    ]
    spaces = {"table": markup.TABLE, "office": markup.OFFICE, "calcext": markup.CALC, "text": "{text}"}
    with zipfile.ZipFile("t.ods", "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr(
            "content.xml",
            "<office:document-content "
            + " ".join(f'xmlns:{name}="{uri[1:-1]}"' for name, uri in spaces.items())
            + '><table:table table:name="now">'
            + "".join(f"<table:table-row {look}>{cells}</table:table-row>" for look, cells in rows)
            + "</table:table></office:document-content>",
        )
    grid = read_grid(Path("t.ods"))
    assert grid.rows == [[1, 1, 5], [2, "#N/A", 5], [3, markup.NO_VALUE, ""]]
    assert grid.hidden == {2}


def test_an_error_cell_is_no_id():
    with pytest.raises(InputError, match=r"row 3.*'id'.*#REF!"):
        loads(workbook(lambda sheet: sheet.write_formula("A3", "=B9", None, "#REF!")))
