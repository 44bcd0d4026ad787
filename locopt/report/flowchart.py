"""Drawing a Flowchart."""

from __future__ import annotations

import textwrap

from matplotlib.axes import Axes
from matplotlib.patches import FancyBboxPatch, Polygon

from locopt.core.text import Language, Text
from locopt.report.blocks import Flowchart
from locopt.report.style import INK, words

WIDTH, BOX, GAP, LINE = 4.2, 3.1, 0.17, 0.15  # inches
START, END = Text("Start", "开始"), Text("Return the best valid solution", "输出最好的可行解")
DONE = Text("Budget spent?", "满足终止条件？")
ARROW = {"arrowstyle": "-|>", "color": INK, "lw": 0.7, "shrinkA": 0, "shrinkB": 0, "mutation_scale": 7}


def _nodes(chart: Flowchart, language: Language) -> list[tuple[Text, list[str], float]]:
    """Each step, its lines, and its height."""
    steps = [START, *chart.setup, *chart.loop, DONE, END]
    wrapped = [textwrap.wrap(words(step, language), 50 if language == "en" else 26) for step in steps]
    return [
        (step, lines, 0.46 if step is DONE else 0.13 + LINE * len(lines))
        for step, lines in zip(steps, wrapped, strict=True)
    ]


def size_of(chart: Flowchart, language: Language) -> tuple[float, float]:
    return WIDTH, sum(height + GAP for _, _, height in _nodes(chart, language))


def draw_flowchart(chart: Flowchart, ax: Axes, language: Language) -> Axes:
    top = 0.0
    middles: list[float] = []
    for step, lines, height in _nodes(chart, language):
        middle, look = top - height / 2, {"edgecolor": INK, "linewidth": 0.7}
        if step is DONE:
            ax.add_patch(
                Polygon(
                    [(-0.9, middle), (0, top), (0.9, middle), (0, top - height)], facecolor="#FDF3DC", **look
                )
            )
        else:
            width = {START: 0.9, END: 2.1}.get(step, BOX)
            shape, face = (
                ("square,pad=0", "white") if width == BOX else ("round,pad=0,rounding_size=0.13", "#E8F1F8")
            )
            ax.add_patch(
                FancyBboxPatch((-width / 2, top - height), width, height, shape, facecolor=face, **look)
            )
        ax.text(0, middle, "\n".join(lines), ha="center", va="center", fontsize=7.5)
        if middles:
            ax.annotate("", (0, top), (0, top + GAP), arrowprops=ARROW)
        middles.append(middle)
        top -= height + GAP
    asked, again, side = middles[-2], middles[1 + len(chart.setup)], BOX / 2 + 0.3
    ax.plot([0.9, side, side], [asked, asked, again], color=INK, linewidth=0.7)
    ax.annotate("", (BOX / 2, again), (side, again), arrowprops=ARROW)
    ax.text(1.0, asked + 0.04, words(Text("no", "否"), language), fontsize=7)
    ax.text(0.08, asked - 0.23 - GAP / 2, words(Text("yes", "是"), language), fontsize=7, va="center")
    ax.set(xlim=(-WIDTH / 2, WIDTH / 2), ylim=(top + GAP - 0.03, 0.03))
    ax.set_axis_off()
    return ax
