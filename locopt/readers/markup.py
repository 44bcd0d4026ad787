"""What a workbook says besides its values, and calamine does not pass on.

Only the rare tags of interest are looked for, as parsing the XML of every cell takes many times as long as
calamine takes to read the sheet.
"""

from __future__ import annotations

import io
import re
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass, field
from xml.etree import ElementTree

NO_VALUE = "#FORMULA with no stored value: open and save it in Excel"
CHUNK_BYTES = 1 << 22

Position = tuple[int, int]  # row and column, from 0

PREFIX = rb"(?:\w+:)?"
HIDDEN_ROW = re.compile(rb"<(?:\w+:)?row\b(?=[^>]*\s(?:hidden=.(?:1|true)|ht=.0[\"']))[^>]*\sr=.(\d+)")
FORMULA = rb"<(?:\w+:)?f\b[^>]*(?:/>|>[^<]*</(?:\w+:)?f>)\s*"
# A formula whose result is the empty text has t="str".
UNTYPED_CELL = rb"<(?:\w+:)?c\b(?![^>]*\st=.str)[^>]*\sr=.([A-Z]+\d+)[^>]*>\s*"
EMPTY_RESULT = rb"(?!<(?:\w+:)?v>[^<])(?=<)"
# XlsxWriter stores 0 for every result, and asks Excel to calculate on opening.
EMPTY_OR_ZERO_RESULT = rb"(?!<(?:\w+:)?v>(?!0<)[^<])(?=<)"
TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
OFFICE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}"
CALC = "{urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0}"


@dataclass
class Markup:
    hidden_rows: list[range] = field(default_factory=list)
    unknown_cells: dict[Position, str] = field(default_factory=dict)  # with the text that stands for each
    merges: list[tuple[Position, Position]] = field(default_factory=list)


def position(reference: str) -> Position:
    """
    >>> position("AB3")
    (2, 27)
    """
    letters = reference.rstrip("0123456789")
    column = sum(26**power * (ord(letter) - ord("A") + 1) for power, letter in enumerate(reversed(letters)))
    return int(reference[len(letters) :]) - 1, column - 1


def read_markup(content: bytes, sheet: str) -> Markup:
    if not content.startswith(b"PK"):
        return _from_xls(content, sheet)
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        if "xl/workbook.xml" in archive.namelist():
            return _from_xlsx(archive, sheet)
        return _from_ods(archive, sheet) if "content.xml" in archive.namelist() else Markup()


def _from_xls(content: bytes, sheet: str) -> Markup:
    import xlrd

    try:
        book = xlrd.open_workbook(
            file_contents=content,
            formatting_info=True,
            on_demand=True,
            ignore_workbook_corruption=True,
            logfile=io.StringIO(),
        )
        rows = book.sheet_by_name(sheet).rowinfo_map
    except Exception as error:  # xlrd has no one class for a damaged file
        raise ValueError(str(error)) from None
    return Markup(hidden_rows=[range(row, row + 1) for row, look in rows.items() if look.hidden])


def _sheet_part(archive: zipfile.ZipFile, workbook: ElementTree.Element, sheet: str) -> str:
    """The member of an xlsx archive that holds a sheet."""
    entry = next(entry for entry in workbook.iterfind(".//{*}sheet") if entry.get("name") == sheet)
    link = next(value for name, value in entry.items() if name.endswith("}id"))
    links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    target = next(other.attrib["Target"] for other in links if other.get("Id") == link)
    wanted = "xl/" + target.lower().removeprefix("/").removeprefix("xl/")
    return next(name for name in archive.namelist() if name.lower() == wanted)


def _whole_rows(archive: zipfile.ZipFile, part: str) -> Iterator[bytes]:
    """A sheet's XML in pieces that end where a row does."""
    rest = b""
    with archive.open(part) as stream:
        while chunk := stream.read(CHUNK_BYTES):
            rows, end, rest = (rest + chunk).rpartition(b"row>")
            yield rows + end
    yield rest


def _from_xlsx(archive: zipfile.ZipFile, sheet: str) -> Markup:
    workbook = ElementTree.fromstring(archive.read("xl/workbook.xml"))
    uncalculated = any(tag.get("fullCalcOnLoad") in ("1", "true") for tag in workbook.iterfind("{*}calcPr"))
    result = EMPTY_OR_ZERO_RESULT if uncalculated else EMPTY_RESULT
    markup = Markup()
    for xml in _whole_rows(archive, _sheet_part(archive, workbook, sheet)):
        if b"hidden=" in xml or b'ht="0"' in xml:
            markup.hidden_rows += [range(int(number) - 1, int(number)) for number in HIDDEN_ROW.findall(xml)]
        valueless = FORMULA + result
        if b":row" not in xml:  # few programs write prefixes, and a search without them is much faster
            valueless = valueless.replace(PREFIX, b"")
        if re.search(valueless, xml):
            references = re.findall(UNTYPED_CELL + valueless, xml)
            markup.unknown_cells |= {position(reference.decode()): NO_VALUE for reference in references}
    return markup


def _ods_rows(archive: zipfile.ZipFile, sheet: str) -> Iterator[ElementTree.Element]:
    current = None
    with archive.open("content.xml") as stream:
        for event, element in ElementTree.iterparse(stream, ("start", "end")):
            if event == "start" and element.tag == f"{TABLE}table":
                current = element.get(f"{TABLE}name")
            elif event == "end" and element.tag == f"{TABLE}table-row":
                if current == sheet:
                    yield element
                element.clear()


def _from_ods(archive: zipfile.ZipFile, sheet: str) -> Markup:
    markup = Markup()
    row = 0
    for line in _ods_rows(archive, sheet):
        repeats = int(line.get(f"{TABLE}number-rows-repeated", 1))
        if line.get(f"{TABLE}visibility", "visible") != "visible":
            markup.hidden_rows.append(range(row, row + repeats))
        column = 0
        for cell in line:
            height = int(cell.get(f"{TABLE}number-rows-spanned", 1))
            width = int(cell.get(f"{TABLE}number-columns-spanned", 1))
            if height * width > 1:
                markup.merges.append(((row, column), (row + height - 1, column + width - 1)))
            if cell.get(f"{CALC}value-type") == "error":
                markup.unknown_cells[row, column] = "".join(cell.itertext()).strip() or "#VALUE!"
            elif cell.get(f"{TABLE}formula") and not cell.get(f"{OFFICE}value-type") and not len(cell):
                markup.unknown_cells[row, column] = NO_VALUE
            column += int(cell.get(f"{TABLE}number-columns-repeated", 1))
        row += repeats
    return markup
