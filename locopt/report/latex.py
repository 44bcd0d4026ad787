"""The report for XeLaTeX, and each of its tables as a booktabs file of its own."""

from __future__ import annotations

import re
from collections.abc import Sequence
from pathlib import Path

from locopt.core.report_data import Paragraph, Table
from locopt.core.text import Math
from locopt.report.blocks import Block, Document, Equation, Heading, Listing
from locopt.report.tex_text import SPARE_FONTS, escaped, font_lines, is_chinese
from locopt.report.typeset import CELL_PADDING, Typesetter

LONG_TABLE = 15  # rows beyond which a table may run over the end of a page
ALIGNED = {"left": r"\raggedright", "center": r"\centering", "right": r"\raggedleft"}
PREAMBLE = r"""\usepackage[margin=2.5cm]{geometry}
\usepackage{amsmath,array,booktabs,caption,float,graphicx,longtable}
\captionsetup{font=small,labelsep=quad}
\pagestyle{plain}
\setlength{\emergencystretch}{3em}
% A figure keeps the size that it was drawn for, unless that is more than the page.
\makeatletter
\def\fitwidth{\ifdim\Gin@nat@width>\linewidth\linewidth\else\Gin@nat@width\fi}
\makeatother
\setkeys{Gin}{width=\fitwidth,height=0.9\textheight,keepaspectratio}"""


def table_code(table: Table, say: Typesetter) -> str:
    grid = say.grid(table)
    size, widths = grid.fitted(10)

    def row(cells: Sequence[str | Math]) -> str:
        return " & ".join(f"${c.latex}$" if isinstance(c, Math) else escaped(c) for c in cells) + r" \\"

    columns = "".join(
        rf">{{{ALIGNED[align]}\arraybackslash}}m{{{width - CELL_PADDING:.0f}pt}}"
        for align, width in zip(grid.aligns, widths, strict=True)
    )
    caption = rf"\caption{{{escaped(say(table.title))}}}\label{{{table.name}}}"
    look = rf"\fontsize{{{size:g}}}{{{1.3 * size:.1f}}}\selectfont\setlength{{\tabcolsep}}{{5pt}}"
    head, body = [r"\toprule", row(grid.headers), r"\midrule"], list(map(row, grid.rows))
    if "left" in grid.aligns:  # rows that wrap need air between them
        body[:-1] = [line + r"\addlinespace[2pt]" for line in body[:-1]]
    if len(body) <= LONG_TABLE:
        lines = [rf"\begin{{table}}[H]\centering{caption}", look, rf"\begin{{tabular}}{{{columns}}}", *head]
        lines += [*body, r"\bottomrule", r"\end{tabular}", r"\end{table}"]
    else:
        note = rf"\multicolumn{{{len(widths)}}}{{c}}{{\makebox[0pt]{{{escaped(grid.note)}}}}} \\"
        lines = ["{" + look, rf"\begin{{longtable}}{{{columns}}}", caption + r" \\", *head, r"\endfirsthead"]
        lines += [
            *head,
            r"\endhead",
            r"\bottomrule",
            r"\endfoot",
            r"\bottomrule",
            *([note] if grid.note else []),
        ]
        lines += [r"\endlastfoot", *body, r"\end{longtable}}"]
    code = "\n".join(lines) + "\n"
    spare = "".join(rf"\providecommand{{\{font}}}{{}}" for font in SPARE_FONTS if f"\\{font} " in code)
    return f"% Needs the packages array, booktabs, float and longtable.\n{spare}{code}"


def _listing(block: Listing, say: Typesetter) -> str:
    lines = (
        re.sub(r"(?<!\S) | (?= )", r"\\ ", escaped(say(line))).replace("'", r"\textquotesingle{}")
        for line in block.lines
    )
    body = "\n".join(rf"\hangindent=4em\mbox{{}}{line}\par" for line in lines)
    return (
        rf"\paragraph{{{escaped(say(block.caption))}}}\mbox{{}}\par\nopagebreak"
        f"\n{{\\small\\ttfamily\\raggedright\\setlength{{\\parindent}}{{0pt}}\n{body}}}"
    )


def _block(block: Block, say: Typesetter) -> str:
    match block:
        case Heading():
            return rf"\section{{{escaped(say(block.heading))}}}"
        case Paragraph():
            return "".join(
                rf"{text.split()[0]}~\ref{{{name}}}" if name else escaped(text)
                for text, name in say.pieces(block)
            )
        case Equation():
            return f"\\begin{{equation}}\n{block.formula.latex}\n\\end{{equation}}"
        case Listing():
            return _listing(block, say)
        case Table():
            return rf"\input{{tables/{block.name}}}"
    return (
        f"\\begin{{figure}}[H]\\centering\n\\includegraphics{{figures/{block.name}.pdf}}\n"
        f"\\caption{{{escaped(say(block.title))}}}\\label{{{block.name}}}\n\\end{{figure}}"
    )


def write_latex(document: Document, folder: Path, typeset: Typesetter) -> None:
    body = "".join(
        ("\n" if isinstance(block, Equation) else "\n\n") + _block(block, typeset)
        for block in document.blocks
    )
    title = escaped(typeset(document.title))
    everything = title + body + "".join(table_code(table, typeset) for table in document.tables)
    if typeset.language == "zh":
        opening = [r"\documentclass[a4paper,zihao=-4]{ctexart}"]
    else:
        fonts = "[scheme=plain]{ctex}" if any(map(is_chinese, set(everything))) else "{fontspec}"
        opening = [r"\documentclass[a4paper,11pt]{article}", rf"\usepackage{fonts}"]
    lines = [
        "% !TEX program = xelatex",
        *opening,
        PREAMBLE,
        *font_lines(everything, folder),
        r"\begin{document}",
        rf"\begin{{center}}\LARGE\bfseries {title}\end{{center}}{body}",
        "\n\\end{document}\n",
    ]
    (folder / "report.tex").write_text("\n".join(lines), encoding="utf-8")
