"""Any text as LaTeX that prints just that text, with a font for every character that one can be found for."""

from __future__ import annotations

import re
import shutil
import unicodedata
from pathlib import Path

import matplotlib as mpl
import pylopdf_fonts_zh_cn

GREEK = (
    "α alpha β beta γ gamma δ delta θ theta κ kappa λ lambda μ mu π pi σ sigma χ chi ω omega Δ Delta Ω Omega"
)
SIGNS = "≤ leq ≥ geq ≠ neq ≈ approx → rightarrow ← leftarrow ∈ in ∞ infty ⊕ oplus"
_NAMED = f"{GREEK} {SIGNS}".split()
COMMANDS = (
    {character: "\\" + character for character in "#$%&_{}"}
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}", "\n": " ", "\t": " "}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}", '"': r"\textquotedbl{}", "−": "$-$"}
    | {"[": "{[}", "]": "{]}", "*": "{*}", "`": r"\textasciigrave{}", "·": r"\textperiodcentered{}"}
    | {"–": r"\textendash{}", "′": "$'$"}
    | {sign: rf"$\{name}$" for sign, name in zip(_NAMED[::2], _NAMED[1::2], strict=True)}
    | {digit: rf"\textsubscript{{{value}}}" for value, digit in enumerate("₀₁₂₃₄₅₆₇₈₉")}
)
SPARE_FONTS = {
    "sparelatin": ("newfontfamily", Path(mpl.get_data_path(), "fonts", "ttf", "DejaVuSans.ttf")),
    "sparechinese": ("newCJKfontfamily", Path(pylopdf_fonts_zh_cn.serif_path())),
}


def is_chinese(character: str) -> bool:
    return unicodedata.east_asian_width(character) in "WF" and unicodedata.category(character) != "So"


def _character(character: str) -> str:
    if character in COMMANDS:
        return COMMANDS[character]
    if is_chinese(character):  # every font that ctex may pick has GB 2312, but place names go beyond it
        return character if character.encode("gb2312", "ignore") else rf"{{\sparechinese {character}}}"
    usual = character <= "ž" or character in "—‘’“”…€"
    return character if usual else rf"{{\sparelatin {character}}}"


def _word(word: str) -> str:
    """A long word, which may break over lines unless it is a number or one that TeX can hyphenate."""
    if re.fullmatch(r"[-\d,.]+|\W?[A-Z]?[a-z]{,20}(-[A-Z]?[a-z]{,20})*\W?", word):
        return "".join(map(_character, word))
    pieces = re.findall(r"[^\W_]{1,8}[\W_]?|.", word)
    return r"\allowbreak{}".join("".join(map(_character, piece)) for piece in pieces)


def escaped(text: str) -> str:
    r"""
    >>> print(escaped("50% & $x_1$ -- 成都"))
    50\% \& \$x\_1\$ -{}- 成都
    """
    words = re.split(r"([^\s\u2e80-\uffff]{15,})", unicodedata.normalize("NFC", text))
    text = "".join(_word(word) if at % 2 else "".join(map(_character, word)) for at, word in enumerate(words))
    return re.sub(r"([-,'])(?=\1)", r"\1{}", text)  # or TeX would join the two into another sign


def font_lines(body: str, folder: Path) -> list[str]:
    """The preamble for the spare fonts that a text uses, which are copied into `fonts/`."""
    lines = []
    for command, (declare, file) in SPARE_FONTS.items():
        if f"\\{command} " in body:
            (folder / "fonts").mkdir(exist_ok=True)
            shutil.copyfile(file, folder / "fonts" / file.name)
            lines.append(rf"\{declare}\{command}{{{file.name}}}[Path=fonts/]")
    return lines
