"""Drawing a Chart."""

from __future__ import annotations

from typing import Any

import numpy as np
from matplotlib import ticker
from matplotlib.axes import Axes

from locopt.core.report_data import Chart, Series
from locopt.core.text import Language, clock, figure
from locopt.report.style import COLOURS, COLUMN, DASHES, GREY, INK, MARKERS, PAGE, legend_below, words

SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
HATCHES = ("", "////", "....", "xxxx")


def size_of(chart: Chart) -> tuple[float, float]:
    if chart.y_ticks:
        return PAGE, min(1.2 + 0.2 * len(chart.y_ticks), 8)
    wide = len(chart.x_ticks) > 6 or sum(bool(str(series.label)) for series in chart.series) > 3
    return (0.8 * PAGE, 3.2) if wide else (COLUMN, 2.6)


def _draw_series(ax: Axes, series: Series, index: int) -> Any:
    colour, marker = COLOURS[index % len(COLOURS)], MARKERS[index % len(MARKERS)]
    dashes = DASHES[index % len(DASHES)]
    x, y = series.x, series.y
    match series.mark:
        case "level":
            return ax.axhline(y[0], color=GREY, linestyle=":", linewidth=1)
        case "points":
            return ax.scatter(x, y, s=10, color=colour, marker=marker, linewidths=0)
        case "star":
            return ax.scatter(
                x, y, s=110, color=COLOURS[1], marker="*", edgecolors=INK, linewidths=0.5, zorder=3
            )
        case "bars":
            return ax.bar(x, y, 0.65, color=colour)
        case "area":
            return ax.fill_between(x, series.low, series.high, color="#B9A88F", linewidth=0)
        case "spans":
            hatch = HATCHES[index % len(HATCHES)]
            width = series.high - series.low
            return ax.barh(
                y, width, 0.6, series.low, color=colour, hatch=hatch, edgecolor="white", linewidth=0.3
            )
        case "box":
            line = {"color": INK, "linewidth": 0.7}
            ax.boxplot(
                [y], positions=x[:1], widths=0.55, patch_artist=True, showfliers=False, manage_ticks=False,
                boxprops={"facecolor": colour + "44", "edgecolor": INK, "linewidth": 0.7},
                medianprops={"color": colour, "linewidth": 1.5}, whiskerprops=line, capprops=line,
            )  # fmt: skip
            return ax.scatter(
                x[0] + np.linspace(-0.18, 0.18, len(y) + 2)[1:-1],
                y,
                s=5,
                color=colour,
                linewidths=0,
                zorder=3,
            )
    step = "post" if series.mark == "steps" else None
    if len(series.low):
        ax.fill_between(x, series.low, series.high, color=colour, alpha=0.15, linewidth=0, step=step)
    dots = {"marker": marker, "markersize": 3.5} if series.mark == "curve" or len(x) < 3 else {}
    return ax.plot(
        x, y, color=colour, linestyle=dashes, drawstyle="steps-post" if step else "default", **dots
    )[0]


def _power_of_ten(value: float, _: object) -> str:
    if value == 0 or 1e-2 <= abs(value) <= 1e4:
        return figure(value)
    mantissa, exponent = f"{value:.5e}".split("e")  # a short log axis has ticks between the powers
    factor = "" if float(mantissa) == 1 else f"{float(mantissa):g}×"
    return f"{factor}10{str(int(exponent)).translate(SUPERSCRIPTS)}"


def _grouped(axis: Any) -> None:
    """Large numbers with their thousands grouped, and only whole ticks for counts."""
    if 1e4 <= max(map(abs, axis.get_view_interval())) < 1e13:
        axis.set_major_formatter(ticker.StrMethodFormatter("{x:,.12g}"))


def _scale(ax: Axes, name: str, values: np.ndarray, log: bool, ticks: list[str]) -> None:
    axis, values = getattr(ax, f"{name}axis"), values[np.isfinite(values)]
    if ticks:
        stride = -(-len(ticks) // 40)
        slanted = name == "x" and max(map(len, ticks)) * len(ticks) > 45
        slant = {"rotation": 30, "ha": "right", "rotation_mode": "anchor"} if slanted else {}
        axis.set_ticks(range(0, len(ticks), stride), ticks[::stride], parse_math=False, **slant)
        ax.set(**{f"{name}lim": (-0.6, len(ticks) - 0.4)[:: 1 if name == "x" else -1]})
    elif log and (values > 0).any():
        least = values[values > 0].min()
        if values.min() > 0:
            getattr(ax, f"set_{name}scale")("log")
        else:  # an exact zero gets a place of its own, below the least power of ten
            decades = np.log10(values.max() / least)
            threshold = 10 ** np.floor(np.log10(max(least, values.max() * 1e-200)))
            getattr(ax, f"set_{name}scale")(
                "symlog", linthresh=threshold, linscale=max(min(decades, 200) / 8, 1)
            )
            axis.get_major_locator().set_params(numticks=7)
            ax.set(**{f"{name}lim": (-threshold / 3, 3 * values.max())})
        axis.set_major_formatter(_power_of_ten)
        axis.set_minor_locator(ticker.NullLocator())
    else:
        whole = bool(len(values)) and bool((values % 1 == 0).all())
        axis.set_major_locator(ticker.MaxNLocator(5, integer=whole, steps=[1, 2, 2.5, 5, 10]))
        if len(values) and np.ptp(values) < 1e-6 * np.abs(values).max():  # differences that are only rounding
            ax.set(**{f"{name}lim": values[0] + np.array([-1e-3, 1e-3]) * abs(values[0])})
        _grouped(axis)


def draw_chart(chart: Chart, ax: Axes, language: Language) -> Axes:
    handles = [_draw_series(ax, series, index) for index, series in enumerate(chart.series)]
    ax.set_xlabel(words(chart.x_label, language))
    ax.set_ylabel(words(chart.y_label, language))
    sideways = [series for series in chart.series if series.mark == "spans"]
    across = [
        part for series in chart.series for part in ((series.low, series.high) if sideways else (series.x,))
    ]
    upward = [part for series in chart.series for part in (series.y, series.low, series.high)]
    for name, parts, log, ticks in (
        ("x", across, chart.log_x, chart.x_ticks),
        ("y", upward, chart.log_y, chart.y_ticks),
    ):
        _scale(ax, name, np.concatenate(parts), log, [words(tick, language, 24) for tick in ticks])
    if chart.clock_x:
        ax.xaxis.set_major_formatter(lambda hours, _: clock(60 * hours))
    if chart.y_range:
        ax.set_ylim(chart.y_range)
    ax.spines[["top", "right"]].set_visible(False)
    ax.grid(axis="x" if sideways else "y", color="#E5E5E5", linewidth=0.5)
    ax.set_axisbelow(True)
    named = [
        (handle, words(series.label, language, 30))
        for handle, series in zip(handles, chart.series, strict=True)
    ]
    named = [(handle, label) for handle, label in named if label]
    if len(named) > 1:
        columns = max(min(len(named), 70 // (max(len(label) for _, label in named) + 8)), 1)
        legend_below(ax, [handle for handle, _ in named], [label for _, label in named], columns)
    return ax
