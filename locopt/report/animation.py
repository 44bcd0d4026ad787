"""The search as a GIF over the plan's map, and its trace as CSV."""

from __future__ import annotations

from pathlib import Path

import numpy as np
import shapely
from PIL import Image

from locopt.core.errors import InputError
from locopt.core.text import Language, Text
from locopt.report import figures
from locopt.report.blocks import Document
from locopt.report.exports import write_csv
from locopt.report.layers import draw_layer
from locopt.report.style import styled, words

ANSWERS = ("assignment", "route", "waypoint", "facility", "particle", "best")  # what the frames show instead
DPI = 110


def write_animation(document: Document, folder: Path, language: Language) -> None:
    if document.map is None or not document.frames:
        raise InputError("animation: this run has no trace of a search to draw.")
    kept = [
        layer.model_copy(update={"group": None}) for layer in document.map.layers if layer.role not in ANSWERS
    ]
    stage = document.map.model_copy(update={"layers": [*kept, *document.frames[0][1]]})
    pictures = []
    with styled():
        ax = figures.blank_axes(stage, language)
        ax.set_title(" ")
        ax.figure.set_dpi(DPI)
        figures.plot(stage, ax, language)
        moving = [artist for artist in (*ax.collections, *ax.texts) if artist.get_gid() in ANSWERS]
        for iteration, layers in document.frames:
            for artist in moving:
                artist.remove()
            moving = [artist for layer in layers for artist in draw_layer(ax, layer, {})]
            ax.set_title(words(Text("Iteration {}", "第 {} 次迭代").format(iteration), language), fontsize=8)
            ax.figure.canvas.draw()
            ax.figure.set_layout_engine("none")
            pictures.append(Image.fromarray(np.array(ax.figure.canvas.buffer_rgba())).convert("RGB"))
    pauses = [150] * (len(pictures) - 1) + [1500]
    pictures[0].save(
        folder / "search.gif", save_all=True, append_images=pictures[1:], duration=pauses, loop=0
    )
    rows = (
        [iteration, layer.role, shape + 1, *xy]
        for iteration, layers in document.frames
        for layer in layers
        for xy, shape in zip(
            *(part.tolist() for part in shapely.get_coordinates(layer.shapes, return_index=True)), strict=True
        )
    )
    write_csv(folder / "search.csv", [["iteration", "role", "shape", "x", "y"], *rows])
