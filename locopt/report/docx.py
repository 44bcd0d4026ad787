"""The report as a Word file: three-line tables, native equations, and captions that Word numbers."""

from __future__ import annotations

import re
from pathlib import Path
from typing import Any

import docx
import mathml2omml
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.table import WD_CELL_VERTICAL_ALIGNMENT, WD_TABLE_ALIGNMENT
from docx.enum.text import WD_ALIGN_PARAGRAPH as Align
from docx.oxml import OxmlElement, parse_xml
from docx.oxml.ns import nsdecls, qn
from docx.shared import Cm, Emu, Pt, RGBColor

from locopt.core.report_data import Paragraph, Table
from locopt.core.text import Math
from locopt.report.blocks import Block, Document, Equation, Heading, Listing, Picture
from locopt.report.html import mathml
from locopt.report.typeset import LINE_POINTS, Typesetter

SERIF, SONG, HEI = "Times New Roman", "宋体", "黑体"
# Each style's Latin font, Chinese font, size, alignment, and points before and after.
STYLES = {
    "Normal": (SERIF, SONG, 12, Align.LEFT, 0, 0),
    "Body Text": (SERIF, SONG, 12, Align.JUSTIFY, 6, 6),
    "Title": (SERIF, HEI, 16, Align.CENTER, 0, 14),
    "Heading 1": (SERIF, HEI, 14, Align.LEFT, 16, 6),
    "Caption": (SERIF, HEI, 10.5, Align.CENTER, 10, 4),
    "Table Text": (SERIF, SONG, 10.5, Align.LEFT, 1.5, 1.5),
    "Code": ("Courier New", SONG, 9, Align.LEFT, 0, 0),
}


def _add(parent: Any, tag: str, **attributes: object) -> Any:
    element = OxmlElement(f"w:{tag}", {qn(f"w:{key}"): str(value) for key, value in attributes.items()})
    parent.append(element)
    return element


def _field(paragraph: Any, code: str, shown: str) -> None:
    """A value that Word can renew, such as a number in a sequence."""
    _add(_add(_add(paragraph._p, "fldSimple", instr=code), "r"), "t").text = shown


def _omml(formula: Math, display: str = "inline") -> Any:
    inner = mathml2omml.convert(
        re.sub("<mspace[^>]*>", "<mtext>\u2002</mtext>", str(mathml(formula, display)))
    )
    inner = re.sub(r'<m:sty m:val="p"/>(?=</m:rPr><m:t>[a-z]{2})', "<m:nor/>", inner)  # upright in any editor
    whole = parse_xml(f"<m:oMathPara {nsdecls('m', 'w')}>{inner}</m:oMathPara>")
    for operator in whole.iter(qn("m:nary")):  # or a sum with no upper limit shows an empty box there
        if not "".join(operator.find(qn("m:sup")).itertext()):
            operator[0].append(OxmlElement("m:supHide", {qn("m:val"): "1"}))
    return whole if display == "block" else whole[0]


class _Writer:
    def __init__(self, folder: Path, typeset: Typesetter) -> None:
        self.file, self.folder, self.say = docx.Document(), folder, typeset
        self.headings = self.equations = 0
        page = self.file.sections[0]
        page.page_width, page.page_height = Cm(21), Cm(29.7)
        page.left_margin = page.right_margin = page.top_margin = page.bottom_margin = Cm(2.5)
        page.footer.paragraphs[0].alignment = Align.CENTER
        _field(page.footer.paragraphs[0], "PAGE", "1")
        self.file.core_properties.author = self.file.core_properties.comments = ""
        for name, look in STYLES.items():
            self._style(name, *look)
        body = self.file.styles["Body Text"].paragraph_format
        body.line_spacing, body.first_line_indent = 1.25, Pt(24 if typeset.language == "zh" else 0)

    def _style(self, name: str, latin: str, chinese: str, size: float, align: Align, *gaps: float) -> None:
        styles = self.file.styles
        style = styles[name] if name in styles else styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH)
        for inherited in style.element.xpath(
            "w:rPr | w:pPr/w:pBdr"
        ):  # the template's blue, and its theme fonts
            inherited.getparent().remove(inherited)
        style.font.name, style.font.size, style.font.color.rgb = latin, Pt(size), RGBColor(0, 0, 0)
        style.font.bold = chinese == HEI and self.say.language == "en" and name != "Caption"
        style.element.rPr.rFonts.set(qn("w:eastAsia"), chinese)
        _add(style.element.rPr, "lang", val="en-GB", eastAsia="zh-CN")
        layout = style.paragraph_format
        layout.alignment, layout.line_spacing = align, 1
        layout.space_before, layout.space_after = map(Pt, gaps)

    def _bookmark(self, name: str) -> tuple[int, str]:
        number = list(self.say.labels).index(name)
        return number, f"_Ref{number + 100_000}"

    def _caption(self, block: Table | Picture) -> Any:
        word, _, number = self.say(self.say.labels[block.name]).partition(" ")
        caption, (key, bookmark) = self.file.add_paragraph(style="Caption"), self._bookmark(block.name)
        _add(caption._p, "bookmarkStart", id=key, name=bookmark)
        caption.add_run(word + " ")
        _field(caption, rf"SEQ {word} \* ARABIC", number)
        _add(caption._p, "bookmarkEnd", id=key)
        caption.add_run("  " + self.say(block.title))
        return caption

    def _frame(self, rows: int, widths: list[float]) -> Any:
        table = self.file.add_table(rows, len(widths))
        table.alignment, table.autofit = WD_TABLE_ALIGNMENT.CENTER, False
        for column, width in zip(table.columns, widths, strict=True):
            column.width = Pt(width)
            for cell in column.cells:
                cell.width = Pt(width)
        return table

    def _table(self, block: Table) -> None:
        grid = self.say.grid(block)
        size, widths = grid.fitted(10.5)
        self._caption(block).paragraph_format.keep_with_next = True
        table = self._frame(len(grid.rows) + 1, widths)
        for number, (row, cells) in enumerate(zip(table.rows, [grid.headers, *grid.rows], strict=True)):
            last = number == len(grid.rows)
            for flag in ("cantSplit", "tblHeader")[: 1 if number else 2]:
                _add(row._tr.get_or_add_trPr(), flag)
            rules = ({} if number else {"top": 12, "bottom": 6}) | ({"bottom": 12} if last else {})
            for cell, content, align in zip(row.cells, cells, grid.aligns, strict=True):
                borders = _add(cell._tc.get_or_add_tcPr(), "tcBorders")
                for side, eighths in rules.items():
                    _add(borders, side, val="single", sz=eighths, color="000000")
                cell.vertical_alignment = WD_CELL_VERTICAL_ALIGNMENT.CENTER
                text = cell.paragraphs[0]
                text.style, text.alignment = "Table Text", getattr(Align, align.upper())
                text.paragraph_format.keep_with_next = not last and (number < 2 or len(grid.rows) <= 12)
                if isinstance(content, Math):
                    text._p.append(_omml(content))
                    text.add_run(" ")  # Word would centre a formula that stands alone
                else:
                    text.add_run(content).font.size = Pt(size) if size != 10.5 else None
        if grid.note:
            self.file.add_paragraph(grid.note, "Table Text").alignment = Align.CENTER

    def _equation(self, formula: Math) -> None:
        """In a table with no lines, since only so does it keep its full size beside a number."""
        self.equations += 1
        middle, right = self._frame(1, [LINE_POINTS - 40, 40]).rows[0].cells
        middle.paragraphs[0]._p.append(_omml(formula, "block"))
        right.vertical_alignment, number = WD_CELL_VERTICAL_ALIGNMENT.CENTER, right.paragraphs[0]
        number.alignment = Align.RIGHT
        number.add_run("(")
        _field(number, r"SEQ Equation \* ARABIC", str(self.equations))
        number.add_run(")")

    def write(self, block: Block) -> None:
        match block:
            case Heading():
                self.headings += 1
                self.file.add_heading(f"{self.headings}  {self.say(block.heading)}")
            case Paragraph():
                paragraph = self.file.add_paragraph(style="Body Text")
                for text, name in self.say.pieces(block):
                    if name:
                        _field(paragraph, rf"REF {self._bookmark(name)[1]} \h \* MERGEFORMAT", text)
                    else:
                        paragraph.add_run(text)
            case Equation():
                self._equation(block.formula)
            case Listing():
                self.file.add_paragraph(
                    self.say(block.caption), "Caption"
                ).paragraph_format.keep_with_next = True
                code = self.file.add_paragraph("\n".join(map(self.say, block.lines)), "Code")
                code.paragraph_format.keep_together = True
            case Table():
                self._table(block)
            case _:
                holder = self.file.add_paragraph()
                holder.alignment, layout = Align.CENTER, holder.paragraph_format
                layout.keep_with_next, layout.space_before = True, Pt(10)
                picture = holder.add_run().add_picture(str(self.folder / "figures" / f"{block.name}.png"))
                shrink = min(Pt(LINE_POINTS) / picture.width, Cm(22) / picture.height, 1)
                picture.width, picture.height = (
                    Emu(int(shrink * picture.width)),
                    Emu(int(shrink * picture.height)),
                )
                self._caption(block)


def write_docx(document: Document, folder: Path, typeset: Typesetter) -> None:
    writer = _Writer(folder, typeset)
    writer.file.add_paragraph(typeset(document.title), "Title")
    for block in document.blocks:
        writer.write(block)
    writer.file.save(str(folder / "report.docx"))
