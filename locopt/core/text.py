"""Words for reports, always in both languages, so that none can be left untranslated."""

from __future__ import annotations

import inspect
import math
import sys
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, Literal

Language = Literal["en", "zh"]
LEAST_DIGITS = 3  # no number is shown with fewer significant digits, unless fewer are exact


@dataclass(frozen=True)
class Text:
    """A phrase in English and Chinese.

    >>> Text("{} depots", "{} 个设施").format(5).zh
    '5 个设施'
    """

    en: str
    zh: str

    def __str__(self) -> str:
        return self.en

    def __add__(self, other: Text) -> Text:
        return Text(f"{self.en} {other.en}".strip(), self.zh + other.zh)

    def format(self, *values: Any, **named: Any) -> Text:
        """Fill the `{}` fields; a value that is itself a Text goes in by language."""

        def filled(language: Language) -> str:
            by_name = {name: say(value, language) for name, value in named.items()}
            return getattr(self, language).format(*(say(value, language) for value in values), **by_name)

        return Text(filled("en"), filled("zh"))

    def with_unit(self, unit: Text | str) -> Text:
        return Text("{} ({})", "{}（{}）").format(self, unit) if str(unit) else self


@dataclass(frozen=True)
class Math:
    """A formula in LaTeX notation. Users' text never goes in one."""

    latex: str


def say(value: Any, language: Language) -> Any:
    """A Text in one language, and anything else as it is."""
    return getattr(value, language) if isinstance(value, Text) else value


def as_text(words: Text | str) -> Text:
    """The user's own words stand as they are in both languages.

    >>> as_text("IPSO").zh
    'IPSO'
    """
    return words if isinstance(words, Text) else Text(words, words)


def docstring_summary(thing: Any) -> Text:
    """The first paragraph of a function's or a class's own docstring, or else its name.

    >>> str(docstring_summary(as_text)), str(docstring_summary(lambda: 0))
    ("The user's own words stand as they are in both languages.", '<lambda>')
    """
    if isinstance(thing, partial):
        thing = thing.func
    paragraph = inspect.cleandoc(thing.__doc__ or "").split("\n\n")[0]
    return as_text(" ".join(paragraph.split()) or getattr(thing, "__name__", type(thing).__name__))


def listed(items: Iterable[Any], most: int = 10) -> Text:
    """The first few items, and how many more there are.

    >>> str(listed("abcd", most=2))
    'a, b and 2 more'
    """
    items = list(items)
    shown = Text(
        ", ".join(str(say(item, "en")) for item in items[:most]),
        "、".join(str(say(item, "zh")) for item in items[:most]),
    )
    if len(items) <= most:
        return shown
    return Text("{0} and {1} more", "{0} 等 {2} 项").format(shown, len(items) - most, len(items))


def figure(value: float, digits: int = 6) -> str:
    """A number as a reader wants it: grouped, and with an exponent only when tiny or huge.

    >>> figure(27875178.27), figure(0.5), figure(1.25e-9)
    ('27,875,178', '0.5', '1.25e-09')
    """
    return f"{value:,.0f}" if 10 ** (digits - 1) <= abs(value) < 1e15 else f"{value + 0.0:,.{digits}g}"


def _decimals_for(value: float, digits: int) -> int:
    """The decimals that show so many significant digits."""
    return digits - 1 - math.floor(math.log10(abs(value))) if value and math.isfinite(value) else 0


def _is_exact(value: float, decimals: int) -> bool:
    return abs(round(value, decimals) - value) <= 1e-12 * abs(value)


def round_column(values: Iterable[float], decimals: int) -> list[float]:
    """Rounded to some decimals, or to as many more as leave the smallest three significant digits.

    >>> round_column([83.333, 50], 1), round_column([83.333, 1.2345], 1)
    ([83.3, 50.0], [83.33, 1.23])
    """
    values = list(map(float, values))
    decimals = max([decimals, *(_decimals_for(value, LEAST_DIGITS) for value in values)])
    return [round(value, decimals) for value in values]


def brief(value: float) -> str:
    """A number to three significant digits, or to its units if it is larger.

    >>> brief(0.0976), brief(12.04), brief(0.5), brief(1.9e-24), brief(1234.5678)
    ('0.0976', '12.0', '0.5', '1.9e-24', '1,235')
    """
    decimals = _decimals_for(value, LEAST_DIGITS)
    if decimals <= 0 or _is_exact(value, decimals):
        return figure(value, LEAST_DIGITS)
    return figure(value, LEAST_DIGITS) if abs(value) >= 99.95 else f"{value:#.{LEAST_DIGITS}g}"


def numbers_as_text(values: Sequence[float], decimals: int | None = None, digits: int = 5) -> list[str]:
    """A column with one number of decimals, so that its points line up. A value too small for that gets more.

    >>> numbers_as_text([12345.6, 0.0976, 1.9e-24, 0])
    ['12,346', '0.0976', '1.9e-24', '0']
    """
    sizes = [abs(value) for value in values if value and math.isfinite(value)] or [1]
    if decimals is None:
        if not 1e-3 <= max(sizes) < 1e13:
            return [figure(value, digits - 1) for value in values]
        most = max(_decimals_for(max(sizes), digits), 0)
        decimals = next((few for few in range(most) if all(_is_exact(size, few) for size in sizes)), most)
    return [
        f"{value + 0.0:,.{decimals}f}"
        if _decimals_for(value, LEAST_DIGITS) <= decimals or _is_exact(value, decimals)
        else brief(value)
        for value in values
    ]


def clock(minutes: float) -> str:
    """Minutes after midnight as a time of day.

    >>> clock(509.7)
    '08:30'
    """
    return "{:02d}:{:02d}".format(*divmod(round(minutes), 60))


def percent(share: float, up: bool = False) -> str:
    """A share as a percentage, to three digits. A proved limit is rounded `up`, so that it stays true.

    >>> percent(0.01234), percent(0.01234, up=True), percent(2e-9, up=True), percent(12)
    ('1.23%', '1.24%', '2e-07%', '1200%')
    """
    value = 100 * share
    decimals = min(max(_decimals_for(value, LEAST_DIGITS), 0), sys.float_info.max_10_exp)
    shown = math.ceil(value * 10**decimals - 1e-9) / 10**decimals if up else round(value, decimals)
    return f"{shown + 0.0:.10g}%"
