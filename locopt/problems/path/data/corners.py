"""The circles that a shortest path can bend round: one at each convex corner of an obstacle."""

from __future__ import annotations

import numpy as np
from numpy.lib.recfunctions import unstructured_to_structured

from locopt.core.scores import Array
from locopt.problems.path.data.obstacles import Obstacles
from locopt.problems.path.data.vectors import TINY, norms, records

STRAIGHT = 1e-12  # the sine of the angle by which a corner may be concave and still count

# The two edges that leave the corner are unit vectors, or 0 where there is none. They hide part of the circle.
CIRCLE = np.dtype(
    [(name, float) for name in ("x", "y", "radius", "edge1_x", "edge1_y", "edge2_x", "edge2_y")]
)


def bare_circles(centres: Array, radius: float = 0.0) -> Array:
    """Circles that belong to no obstacle. With no radius they are points."""
    return records(CIRCLE, len(centres), x=centres[:, 0], y=centres[:, 1], radius=radius)


def corners_of(obstacles: Obstacles) -> Array:
    """The circles at the convex corners of polygons, and at every vertex of lines, that reach into the bounds."""
    capsules = obstacles.capsules
    tails = obstacles.tails
    heads = obstacles.heads
    radii = capsules["radius"]
    of_polygon = capsules["of_polygon"]

    sizes = capsules[["radius", "base", "top", "of_polygon"]]
    continues = np.zeros(len(capsules), bool)  # the capsule before it
    continues[1:] = (heads[:-1] == tails[1:]).all(axis=1) & (sizes[:-1] == sizes[1:])
    forwards = (heads - tails) / np.maximum(norms(heads - tails), TINY)[:, None]
    backwards = np.where(continues[:, None], -np.roll(forwards, 1, axis=0), 0.0)

    is_convex = backwards[:, 0] * forwards[:, 1] - backwards[:, 1] * forwards[:, 0] < STRAIGHT
    ends_a_line = ~np.roll(continues, -1) & ~of_polygon
    at_tails = np.column_stack((tails, radii, forwards, backwards))[is_convex | ~of_polygon]
    at_heads = np.column_stack((heads, radii, -forwards, np.zeros_like(forwards)))[ends_a_line]
    circles = unstructured_to_structured(np.unique(np.concatenate((at_tails, at_heads)), axis=0), CIRCLE)

    bounds = obstacles.bounds
    x, y, radius = circles["x"], circles["y"], circles["radius"]
    reaches_in_x = (x + radius >= bounds.xmin) & (x - radius <= bounds.xmax)
    reaches_in_y = (y + radius >= bounds.ymin) & (y - radius <= bounds.ymax)
    return circles[reaches_in_x & reaches_in_y]
