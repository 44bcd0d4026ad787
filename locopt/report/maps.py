"""Drawing a Map. Each role has its look, so a new kind of problem needs no drawing code."""

from __future__ import annotations

import math
from typing import Any

import numpy as np
import shapely
from matplotlib import ticker
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection, PathCollection
from matplotlib.colors import LightSource, LinearSegmentedColormap, to_rgba_array
from matplotlib.lines import Line2D
from matplotlib.patches import Patch
from matplotlib.path import Path
from matplotlib_scalebar.scalebar import ScaleBar
from scipy.spatial import KDTree

from locopt.core.exhibits import Layer, Map, Surface
from locopt.core.scores import Array
from locopt.core.text import Language, Text
from locopt.geo.embedding import central_meridian, unwrapped
from locopt.geo.systems import METRES
from locopt.report.labels import place_labels
from locopt.report.looks import LOOKS, Look
from locopt.report.style import COLOURS, INK, PAGE, legend_below, words

MANY = 3000  # shapes beyond which a layer is embedded as pixels, and assignment lines are left out
NUMBERED_ROUTES = 25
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


def _group_colours(drawn: Map) -> dict[Any, str]:
    """A colour for each group. Where colours run out, each takes the one whose nearest use is farthest."""
    grouped = [layer for layer in drawn.layers if layer.group and len(layer.shapes)]
    if not grouped:
        return {}
    groups, which = np.unique(np.concatenate([layer.group or [] for layer in grouped]), return_inverse=True)
    boxes = shapely.bounds(np.concatenate([layer.shapes for layer in grouped]))
    middles = np.nan_to_num(boxes[:, :2] + boxes[:, 2:])
    centres = np.column_stack([np.bincount(which, axis) for axis in middles.T]) / np.bincount(which)[:, None]
    chosen = np.arange(len(groups)) % len(COLOURS)
    tree = KDTree(centres)
    for index in range(len(COLOURS), len(groups)):
        near = [other for other in tree.query(centres[index], min(len(groups), 60))[1] if other < index]
        used = list(dict.fromkeys(chosen[near]))
        chosen[index] = next(
            (colour for colour in range(len(COLOURS)) if colour not in used), used[-1] if used else 0
        )
    return {group: COLOURS[colour] for group, colour in zip(groups.tolist(), chosen, strict=True)}


def _outline(polygon: shapely.Polygon) -> Path:
    rings = shapely.get_rings(shapely.orient_polygons(polygon))
    return Path.make_compound_path(*(Path(shapely.get_coordinates(ring), closed=True) for ring in rings))


def _arrows(ax: Axes, lines: list[Array], colours: Array, stretch: float, zorder: int) -> None:
    """Heads on the longer legs of each route, to show its direction."""
    reach = np.ptp(ax.get_xlim())
    for line, colour in zip(lines, colours, strict=True):
        steps = np.diff(line, axis=0)
        lengths = np.hypot(steps[:, 0], steps[:, 1] * stretch)
        driven = np.cumsum(lengths)
        count = (
            int(min(driven[-1] / (0.3 * reach) + 1, 150 / len(lines), 20)) if driven[-1] > 0.03 * reach else 0
        )
        for leg in np.unique(np.searchsorted(driven, (np.arange(count) + 0.4) / max(count, 1) * driven[-1])):
            middle, nudge = line[leg] + steps[leg] / 2, steps[leg] / lengths[leg] * reach * 0.006
            head = {
                "arrowstyle": "-|>",
                "color": colour,
                "lw": 0,
                "mutation_scale": 13,
                "shrinkA": 0,
                "shrinkB": 0,
            }
            ax.annotate("", middle + nudge, middle - nudge, arrowprops=head, zorder=zorder)


def _areas(layer: Layer, look: Look, count: int) -> Array | float:
    """Marker areas, by weight where there is one, and smaller as the places grow many."""
    size = look.size * min(max((look.roomy / count) ** 0.7, 0.03), 1)
    weight = np.array(layer.weight or [], float)
    if not len(weight) or not np.ptp(weight):
        return size
    return size * (
        0.3
        + 6 * np.minimum(weight / (np.quantile(weight, 1 - 1 / (2 + 2e5 / count)) or weight.max()), 1) ** 0.7
    )


def _draw_lines(
    ax: Axes, layer: Layer, shapes: Array, colours: Array, stretch: float, common: dict[str, Any]
) -> Any:
    """Lines grow thinner as they grow many."""
    look, (xy, index) = LOOKS[layer.role], shapely.get_coordinates(shapes, return_index=True)
    breaks = np.flatnonzero(np.diff(index)) + 1
    roomy = {"road": 5000, "route": np.inf if len(layer.id or ()) == 1 else 300}.get(layer.role, np.inf)
    thinning = min(max((roomy / len(xy)) ** 0.3, 0.2), 1)
    style = {"linewidth": look.width * thinning, "linestyle": look.dashes} | common
    if layer.role == "road":  # as one path with gaps, which draws far faster than many
        return ax.plot(*np.insert(xy, breaks, np.nan, axis=0).T, color=look.colour, **style)[0]
    if layer.role == "route" and thinning > 0.4:
        _arrows(ax, np.split(xy, breaks), colours, stretch, common["zorder"])
    if layer.role == "route" and layer.group and 1 < len(shapes) <= NUMBERED_ROUTES:
        for line, number, colour in zip(np.split(xy, breaks), layer.group, colours, strict=True):
            leg = np.hypot(*np.diff(line, axis=0).T).argmax()
            disc = {
                "boxstyle": "circle,pad=0.15",
                "facecolor": "white",
                "edgecolor": colour,
                "linewidth": 0.8,
            }
            if np.ptp(line, axis=0).max() > 0.05 * np.ptp(ax.get_xlim()):
                spot = line[leg] + 0.3 * (line[leg + 1] - line[leg])
                ax.text(
                    *spot,
                    str(number),
                    size=6,
                    ha="center",
                    va="center",
                    bbox=disc,
                    zorder=common["zorder"] + 0.5,
                )
    return ax.add_collection(LineCollection(np.split(xy, breaks), colors=colours, **style), autolim=False)


def draw_layer(ax: Axes, layer: Layer, colours: dict[Any, str], stretch: float = 1.0) -> list[Any]:
    """Draw one layer, and return its artists."""
    look, zorder = LOOKS[layer.role], list(LOOKS).index(layer.role) + 2
    parts, owner = shapely.get_parts(layer.shapes, return_index=True)
    parts, inner = shapely.get_parts(parts, return_index=True)
    owner = owner[inner][~shapely.is_empty(parts)]
    parts = parts[~shapely.is_empty(parts)]
    palette = [colours[group] for group in layer.group] if layer.group and colours else [look.colour]
    colour = to_rgba_array(palette)[owner % len(palette)]
    common = {"zorder": zorder, "rasterized": len(parts) > MANY}
    dimension, artists = shapely.get_dimensions(parts), []
    if (chosen := dimension == 2).any():
        faces = colour[chosen] * (1, 1, 1, look.fill)
        outlines = [_outline(polygon) for polygon in parts[chosen]]
        areas = PathCollection(
            outlines, facecolors=faces, edgecolors=look.edge, linewidths=0.5, linestyles=look.dashes
        )
        areas.set(transform=ax.transData, hatch=look.hatch, **common)
        artists.append(ax.add_collection(areas, autolim=False))
    if (chosen := dimension == 1).any():
        artists.append(_draw_lines(ax, layer, parts[chosen], colour[chosen], stretch, common))
    if (chosen := dimension == 0).any():
        sizes = np.broadcast_to(_areas(layer, look, len(parts)), len(layer.shapes))[owner[chosen]]
        order = np.argsort(-sizes, kind="stable")  # small places stay visible on large ones
        xy, rim = shapely.get_coordinates(parts[chosen])[order], 0.4 if len(parts) < 1000 else 0
        artists.append(
            ax.scatter(
                *xy.T,
                sizes[order],
                colour[chosen][order],
                marker=look.marker,
                edgecolors=look.edge,
                linewidths=rim,
                **common,
            )
        )
    for artist in artists:
        artist.set_gid(layer.role)
    return artists


def _key(layer: Layer, language: Language) -> tuple[Any, str]:
    look, dimension = LOOKS[layer.role], shapely.get_dimensions(layer.shapes).max()
    colour = "#888888" if len(set(layer.group or ())) > 1 else look.colour
    label = look.label
    if dimension == 2:
        face = to_rgba_array(colour, look.fill)[0]
        return Patch(
            facecolor=face, edgecolor=look.edge, hatch=look.hatch, linewidth=0.5, linestyle=look.dashes
        ), words(label, language)
    if dimension == 1:
        return Line2D([], [], color=colour, linestyle=look.dashes, linewidth=max(look.width, 0.8)), words(
            label, language
        )
    if len(set(layer.weight or ())) > 1:
        label = Text("{}, sized by weight", "{}（大小表示权重）").format(label)
    style = {"markerfacecolor": colour, "markeredgecolor": look.edge, "markeredgewidth": 0.4, "linestyle": ""}
    return Line2D([], [], marker=look.marker, markersize=min(look.size**0.5 + 1, 10), **style), words(
        label, language
    )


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


def draw_map(drawn: Map, ax: Axes, language: Language) -> Axes:
    drawn = in_one_piece(drawn)
    low, high, stretch = _view(drawn)
    ax.set(xlim=(low[0], high[0]), ylim=(low[1], high[1]), aspect=stretch)
    if drawn.surface:
        _draw_surface(ax, drawn.surface, language)
    layers = [layer for layer in drawn.layers if len(layer.shapes)]
    layers = [layer for layer in layers if layer.role != "assignment" or len(layer.shapes) <= MANY]
    colours = _group_colours(drawn)
    for layer in layers:
        draw_layer(ax, layer, colours, stretch)
    _dress(ax, drawn, language, stretch)
    keys = [_key(layer, language) for layer in reversed(layers)]
    legend_below(
        ax,
        [handle for handle, _ in keys],
        [label for _, label in keys],
        len(keys) if len(keys) < 5 else 3 + (len(keys) > 6),
    )
    place_labels(ax, layers, language)
    return ax
