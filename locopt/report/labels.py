"""Names on a map, placed so that they do not collide."""

from __future__ import annotations

import numpy as np
import shapely
import textalloc
from matplotlib import patheffects
from matplotlib.axes import Axes

from locopt.core.exhibits import Layer
from locopt.core.text import Language
from locopt.report.looks import LOOKS
from locopt.report.style import GREY, INK, words

HEAVIEST = 10  # places named on a map that is too full to name them all
CROWD = 1500  # markers beyond which labels no longer try to avoid them


def _named(layer: Layer) -> list[int]:
    if not layer.name or not LOOKS[layer.role].labels:
        return []
    if len(layer.name) <= LOOKS[layer.role].labels:
        return list(range(len(layer.name)))
    if layer.role != "demand" or len(set(layer.weight or ())) < 2:
        return []
    heaviest = np.argsort(-np.array(layer.weight, float), kind="stable")[:HEAVIEST]
    return [row for row in heaviest if not str(layer.name[row]).isdigit()]


def place_labels(ax: Axes, layers: list[Layer], language: Language) -> None:
    marked = [layer for layer in reversed(layers) if shapely.get_dimensions(layer.shapes).max() == 0]
    wanted: dict[tuple[float, float, str], float] = {}
    for layer in marked:  # facilities first, so that they get the best spots
        xy = shapely.get_coordinates(layer.shapes)
        for row in _named(layer):
            name = words((layer.name or [])[row], language, 24)
            wanted.setdefault((xy[row, 0], xy[row, 1], name), 7.5 if LOOKS[layer.role].size > 50 else 6)
    if not wanted:
        return
    avoided = [layer for layer in marked if len(layer.shapes) <= CROWD and layer.role != "candidate"]
    spots = np.concatenate([shapely.get_coordinates(layer.shapes) for layer in avoided or marked[:1]])
    sizes = np.concatenate(
        [[LOOKS[layer.role].size * 0.5] * len(layer.shapes) for layer in avoided or marked[:1]]
    )
    if engine := ax.figure.get_layout_engine():  # labels are measured against the axes' final size
        engine.execute(ax.figure)
    ax.apply_aspect()
    x, y, names = zip(*wanted, strict=True)
    textalloc.allocate(
        ax, x, y, names, x_scatter=spots[:, 0], y_scatter=spots[:, 1], scatter_sizes=sizes,
        textsize=list(wanted.values()), textcolor=INK, linecolor=GREY, linewidth=0.4, margin=0.003,
        min_distance=0.008, max_distance=0.16, nbr_candidates=300, draw_all=False, zorder=50,
        path_effects=[patheffects.withStroke(linewidth=1.6, foreground="white")],
    )  # fmt: skip
