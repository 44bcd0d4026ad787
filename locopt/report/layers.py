"""Drawing one layer of a map, in the look of its role."""

from __future__ import annotations

from typing import Any

import numpy as np
import shapely
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection, PathCollection
from matplotlib.colors import to_rgba_array
from matplotlib.lines import Line2D
from matplotlib.patches import Patch
from matplotlib.path import Path
from scipy.spatial import KDTree

from locopt.core.report_data import Layer, Map
from locopt.core.scores import Array
from locopt.core.text import Language, Text
from locopt.report.looks import LOOKS, Look
from locopt.report.style import COLOURS, words

MANY = 3000  # shapes beyond which a layer is embedded as pixels, and assignment lines are left out
NUMBERED_ROUTES = 25


def group_colours(drawn: Map) -> dict[Any, str]:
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


def legend_key(layer: Layer, language: Language) -> tuple[Any, str]:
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
