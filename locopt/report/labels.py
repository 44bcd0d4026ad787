"""Names on a map, placed so that they do not collide."""

from __future__ import annotations

import numpy as np
import shapely
from matplotlib import patheffects
from matplotlib.axes import Axes

from locopt.core.report_data import Layer
from locopt.core.scores import Array
from locopt.core.text import Language
from locopt.report.looks import LOOKS
from locopt.report.style import GREY, INK, words

HEAVIEST = 10  # places named on a map that is too full to name them all
ANGLES = np.radians([45, 135, 315, 225, 0, 180, 90, 270, 22, 158, 338, 202, 68, 112, 292, 248])
REACHES = (0.0, 5.0, 11.0, 18.0)  # points between a marker and its label; from the third, a line joins them


def _named(layer: Layer) -> list[int]:
    if not layer.name or not LOOKS[layer.role].labels:
        return []
    if len(layer.name) <= LOOKS[layer.role].labels:
        return list(range(len(layer.name)))
    if layer.role != "demand" or len(set(layer.weight or ())) < 2:
        return []
    heaviest = np.argsort(-np.array(layer.weight, float), kind="stable")[:HEAVIEST]
    return [row for row in heaviest if not str(layer.name[row]).isdigit()]


def _overlaps(middles: Array, half: Array, boxes: Array) -> Array:
    """For each position of a label, the number of boxes (x, y, half width, half height) that it meets."""
    return (np.abs(middles[:, None] - boxes[:, :2]) < half + boxes[:, 2:]).all(axis=2).sum(axis=1)


def place_labels(ax: Axes, layers: list[Layer], language: Language) -> None:
    """Facilities come first. A label never covers a facility or another label, and hides few places."""
    if engine := ax.figure.get_layout_engine():  # labels are measured against the axes' final size
        engine.execute(ax.get_figure(root=True))
    ax.apply_aspect()
    points = 72 / ax.figure.dpi
    marked = [layer for layer in reversed(layers) if shapely.get_dimensions(layer.shapes).max() == 0]
    firm, soft = np.empty((0, 4)), np.empty((0, 4))
    wanted: dict[tuple[tuple[float, ...], str], tuple[Array, float]] = {}
    for layer in marked:
        xy, look = shapely.get_coordinates(layer.shapes), LOOKS[layer.role]
        radius = 0.45 * (look.size * min(look.roomy / len(xy), 1) ** 0.7) ** 0.5
        boxes = np.c_[ax.transData.transform(xy) * points, np.full((len(xy), 2), radius)]
        firm, soft = (np.r_[firm, boxes], soft) if look.size > 40 else (firm, np.r_[soft, boxes[:3000]])
        for row in _named(layer):
            name = words((layer.name or [])[row], language, 24)
            wanted.setdefault((tuple(xy[row]), name), (boxes[row], 7.5 if look.size > 40 else 6))
    low, high = ax.bbox.get_points() * points
    reach = np.repeat(REACHES, len(ANGLES))
    heading = np.tile(np.c_[np.cos(ANGLES), np.sin(ANGLES)], (len(REACHES), 1))
    halo = [patheffects.withStroke(linewidth=1.6, foreground="white")]
    for (spot, name), (box, size) in wanted.items():
        label = ax.annotate(name, spot, (0, 0), textcoords="offset points", ha="center", va="center")
        label.set(fontsize=size, color=INK, path_effects=halo, zorder=50, in_layout=False)
        half = label.get_window_extent().size * points / 2 + 0.5
        to_edge = np.min((half + box[2] + 0.5) / np.maximum(np.abs(heading), 1e-9), axis=1)
        offsets = heading * (to_edge + reach)[:, None]
        middles = box[:2] + offsets
        free = ((middles - half > low) & (middles + half < high)).all(axis=1) & ~_overlaps(
            middles, half, firm
        ).astype(bool)
        if not free.any():
            label.remove()
            continue
        best = np.where(free, np.minimum(_overlaps(middles, half, soft), 4) + reach / 5, np.inf).argmin()
        label.xyann = tuple(offsets[best])
        firm = np.r_[firm, [[*middles[best], *half]]]
        if reach[best] > REACHES[1]:
            line = {"arrowstyle": "-", "color": GREY, "lw": 0.4, "shrinkA": 0, "shrinkB": box[2]}
            end = tuple(heading[best] * (reach[best] + box[2]))
            ax.annotate("", spot, end, textcoords="offset points", arrowprops=line, zorder=49)
