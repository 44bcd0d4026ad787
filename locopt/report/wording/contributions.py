"""The table of what each part of the method contributed."""

from __future__ import annotations

from locopt.core.text import Text

TITLE = Text("What each part of the method contributed", "算法各环节的贡献")
EXPLANATION = Text(
    "Each new best solution is credited to the part that found it, though an earlier part may have prepared it. "
    "Gains are counted from the first feasible solution.",
    "每次得到的更优解均记在直接产生该解的环节名下，此前的环节可能起到铺垫作用；改进量自第一个可行解起累计。",
)
PART = Text("Part", "环节")
EVALUATIONS = Text("Evaluations", "评价次数")
IMPROVEMENTS = Text("New best solutions", "得到更优解的次数")
GAIN = Text("Gain in the objective", "目标值改进量")


def as_label(part: Text) -> Text:
    """A phrase from within a sentence, as the first cell of a row."""
    return Text(part.en[:1].upper() + part.en[1:], part.zh.strip())
