"""Drawing a Map. Each role has its look, so a new kind of problem needs no drawing code."""

from __future__ import annotations

import math
from typing import Any

import numpy as np
import shapely
from matplotlib import ticker
from matplotlib.axes import Axes
from matplotlib.colors import LightSource, LinearSegmentedColormap
from matplotlib_scalebar.scalebar import ScaleBar

from locopt.core.report_data import Map, Surface
from locopt.core.scores import Array
from locopt.core.text import Language, Text
from locopt.geo.embedding import central_meridian, unwrapped
from locopt.geo.systems import METRES
from locopt.report.labels import place_labels
from locopt.report.layers import MANY, draw_layer, group_colours, legend_key
from locopt.report.looks import LOOKS
from locopt.report.style import INK, PAGE, legend_below, words

RELIEF = LinearSegmentedColormap.from_list("relief", ["#9CC3A0", "#E6E0B5", "#C7A57B", "#F7F3EE"])


def in_one_piece(drawn: Map) -> Map:
    """With longitudes counted on past the date line, where the data straddles it."""
    points = [shapely.get_coordinates(layer.shapes) for layer in drawn.layers]
    if not drawn.geographic or np.ptp(longitudes := np.concatenate(points)[:, 0]) <= 180:
        return drawn
    meridian = central_meridian(longitudes)
    shapes = [shapely.transform(layer.shapes, lambda xy: unwrapped(xy, meridian)) for layer in drawn.layers]
    layers = [
        layer.model_copy(update={"shapes": moved}) for layer, moved in zip(drawn.layers, shapes, strict=True)
    ]
    return drawn.model_copy(update={"layers": layers})


def _view(drawn: Map) -> tuple[Array, Array, float]:
    """The corners of the view, and how much longer a unit of y is than a unit of x."""
    if drawn.view:
        low, high = np.reshape(drawn.view, (2, 2))
    else:
        shapes = np.concatenate([layer.shapes for layer in drawn.layers if LOOKS[layer.role].in_view])
        for layer in drawn.layers:  # of a region, the pieces that matter, unless they dwarf the places
            if layer.role == "region":
                pieces, core = shapely.get_parts(layer.shapes), shapely.box(*shapely.total_bounds(shapes))
                near = shapely.intersects(pieces, core.buffer(1e-9))
                fits = len(shapes) < 30 or not core.area or shapely.area(pieces[near]).sum() < 9 * core.area
                shapes = np.r_[shapes, pieces[near & fits]]
        low, high = shapely.total_bounds(shapes).reshape(2, 2)
    stretch = 1 / max(math.cos(math.radians((low[1] + high[1]) / 2)), 0.1) if drawn.geographic else 1.0
    if drawn.axes:
        return low, high, 0.8 * (high[0] - low[0]) / (high[1] - low[1])
    if drawn.view:
        margin = 0 if drawn.surface else 0.015 * (high - low).max()
        return low - margin, high + margin, stretch
    span = (high - low) * (1, stretch)
    longest = span.max() or (0.01 if drawn.geographic else 1.0)
    half = (np.maximum(span, 0.3 * longest) / 2 + 0.05 * longest) / (1, stretch)
    return (low + high) / 2 - half, (low + high) / 2 + half, stretch


def size_of(drawn: Map) -> tuple[float, float]:
    low, high, stretch = _view(in_one_piece(drawn))
    width, height = (high - low) * (1, stretch)
    return PAGE, float(min((PAGE - 0.7 - 0.9 * bool(drawn.surface)) * height / width, 4.6) + 0.9)


def _draw_surface(ax: Axes, surface: Surface, language: Language) -> None:
    z = np.ma.masked_invalid(surface.z)
    if not z.count() or z.min() == z.max():
        return
    if surface.relief:
        spacing = [abs(axis[1] - axis[0]) for axis in (surface.x, surface.y)]
        filled = z.filled(z.min())
        steep = 0.3 * len(surface.x) * spacing[0] / np.ptp(filled)
        shade = LightSource(225, 50).hillshade(filled, vert_exag=steep, dx=spacing[0], dy=spacing[1])
        painted: Any = ax.pcolormesh(surface.x, surface.y, z, cmap=RELIEF, shading="nearest", rasterized=True)
        ax.pcolormesh(
            surface.x,
            surface.y,
            np.ma.array(shade, mask=z.mask),
            cmap="gray",
            alpha=0.22,
            shading="nearest",
            rasterized=True,
        )
        ax.contour(surface.x, surface.y, z, 8, colors=INK, linewidths=0.2, alpha=0.5)
    else:  # equal areas between levels show a narrow valley as well as a wide bowl
        levels = np.unique(np.quantile(z.compressed(), np.linspace(0, 1, 13) ** 1.5))
        shades = LinearSegmentedColormap.from_list("depth", ["#4F8FC0", "#F5F9FC"])(
            np.linspace(0, 1, len(levels) - 1)
        )
        painted = ax.contourf(surface.x, surface.y, z, levels, colors=shades)
        ax.contour(surface.x, surface.y, z, levels, colors="white", linewidths=0.3)
    bar = ax.figure.colorbar(
        painted, cax=ax.inset_axes((1.03, 0, 0.03, 1)), format=ticker.StrMethodFormatter("{x:,.4g}")
    )
    bar.set_label(words(surface.label, language))


def _degrees(positive: str, negative: str) -> Any:
    def label(value: float, _: object) -> str:
        value = round(value if abs(value) <= 180 else (value + 180) % 360 - 180, 8)
        return f"{abs(value):.10g}°{'' if value in (0, 180, -180) else positive if value > 0 else negative}"

    return label


def _emptiest_corner(ax: Axes, drawn: Map) -> str:
    shapes = np.concatenate([layer.shapes for layer in drawn.layers if LOOKS[layer.role].in_view])
    x, y = ax.transLimits.transform(shapely.get_coordinates(shapes)).T
    sides, ends = {"right": x > 0.75, "left": x < 0.25}, {"lower": y < 0.12, "upper": y > 0.88}
    crowds = {f"{end} {side}": (ends[end] & sides[side]).sum() for end in ends for side in sides}
    return min(crowds, key=crowds.__getitem__)


def _dress(ax: Axes, drawn: Map, language: Language, stretch: float) -> None:
    """Axes with their units, and the scale bar."""
    if drawn.schematic:
        ax.set_axis_off()
        return
    plain = Text("x", "x").with_unit(drawn.unit), Text("y", "y").with_unit(drawn.unit)
    names = (Text("Longitude", "经度"), Text("Latitude", "纬度")) if drawn.geographic else drawn.axes or plain
    for axis, name, sides in zip((ax.xaxis, ax.yaxis), names, ("EW", "NS"), strict=True):
        axis.set_label_text(words(name, language))
        axis.set_major_locator(ticker.MaxNLocator("auto", steps=[1, 2, 5, 10]))
        if drawn.geographic:
            axis.set_major_formatter(_degrees(*sides))
    metres = 111_195 / stretch if drawn.geographic else METRES.get(drawn.unit)
    if metres and not (drawn.geographic and np.ptp(ax.get_ylim()) > 50):  # no one scale holds for a continent
        bar = ScaleBar(
            metres,
            "m",
            location=_emptiest_corner(ax, drawn),
            box_alpha=0.7,
            width_fraction=0.008,
            color=INK,
            rotation="horizontal-only",
        )
        bar.set_zorder(40)
        ax.add_artist(bar)


def _credit(ax: Axes, credit: str) -> None:
    """Just above the frame, where it hides nothing and is part of every saved figure."""
    corner = {"xycoords": "axes fraction", "textcoords": "offset points", "ha": "right", "va": "bottom"}
    ax.annotate(credit, (1, 1), (0, 2), fontsize=6, color=INK, annotation_clip=False, **corner)


def draw_map(drawn: Map, ax: Axes, language: Language) -> Axes:
    drawn = in_one_piece(drawn)
    low, high, stretch = _view(drawn)
    ax.set(xlim=(low[0], high[0]), ylim=(low[1], high[1]), aspect=stretch)
    if drawn.surface:
        _draw_surface(ax, drawn.surface, language)
    layers = [layer for layer in drawn.layers if len(layer.shapes)]
    layers = [layer for layer in layers if layer.role != "assignment" or len(layer.shapes) <= MANY]
    colours = group_colours(drawn)
    for layer in layers:
        draw_layer(ax, layer, colours, stretch)
    _dress(ax, drawn, language, stretch)
    if drawn.credit:
        _credit(ax, words(drawn.credit, language))
    keys = [legend_key(layer, language) for layer in reversed(layers)]
    legend_below(
        ax,
        [handle for handle, _ in keys],
        [label for _, label in keys],
        len(keys) if len(keys) < 5 else 3 + (len(keys) > 6),
    )
    place_labels(ax, layers, language)
    return ax
