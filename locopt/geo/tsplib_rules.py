"""The distance rules of TSPLIB files, to the letter of Reinelt's definitions."""

from __future__ import annotations

import numpy as np

from locopt.core.errors import InputError
from locopt.core.scores import Array
from locopt.core.text import listed
from locopt.geo import wording
from locopt.geo.distances import BLOCK, Metric, Units
from locopt.geo.places import Places

RULES = (
    "EUC_2D",
    "EUC_3D",
    "MAN_2D",
    "MAN_3D",
    "MAX_2D",
    "MAX_3D",
    "CEIL_2D",
    "FLOOR_2D",
    "EXACT_2D",
    "ATT",
    "GEO",
)
EARTH = 6378.388


def radians(xy: Array) -> Array:
    """GEO writes DDD.MM, and has its own π."""
    whole = np.trunc(xy)
    return 3.141592 * (whole + 5 * (xy - whole) / 3) / 180


def lengths(rule: str, a: Array, b: Array) -> Array:
    if rule == "GEO":
        (lat, lon), (to_lat, to_lon) = np.moveaxis(radians(a), -1, 0), np.moveaxis(radians(b), -1, 0)
        turn, near, far = np.cos(lon - to_lon), np.cos(lat - to_lat), np.cos(lat + to_lat)
        return np.floor(EARTH * np.arccos((((1 + turn) * near - (1 - turn) * far) / 2).clip(-1, 1)) + 1)
    offset = np.abs(a - b)
    if rule.startswith(("MAN", "MAX")):
        return np.floor((offset.sum(axis=-1) if rule.startswith("MAN") else offset.max(axis=-1)) + 0.5)
    straight = np.sqrt((offset**2).sum(axis=-1) / (10 if rule == "ATT" else 1))
    if rule == "EXACT_2D":
        return straight
    return (
        np.ceil(straight) if rule in ("ATT", "CEIL_2D") else np.floor(straight + 0.5 * (rule != "FLOOR_2D"))
    )


class TsplibRule(Metric):
    """A file's own rule over its own nodes, whose `coordinates` may have three axes."""

    def __init__(self, rule: str, nodes: Places, coordinates: Array, units: Units) -> None:
        self.rule, self.nodes, self.coordinates, self.units = rule, nodes, coordinates, units
        self.name = wording.TSPLIB_RULE.format(rule)

    def coordinates_of(self, places: Places) -> Array:
        """Places from another table, such as candidate sites, are in the file's own coordinates."""
        if self.coordinates.shape[1] == 2:
            return places.points
        if absent := [place for place in places.ids if place not in self.nodes.row_of]:
            raise InputError(f"{self.nodes.label} has no node {listed(absent)}, and {self.rule} needs its z.")
        return self.coordinates[[self.nodes.row_of[place] for place in places.ids]]

    def raw_pairs(self, origins: Places, targets: Places) -> Array:
        a, b = self.coordinates_of(origins), self.coordinates_of(targets)
        return lengths(self.rule, a, b) * ((origins.ids != targets.ids) | (a != b).any(axis=1))

    def raw_matrix(self, origins: Places, targets: Places) -> Array:
        a, b = self.coordinates_of(origins), self.coordinates_of(targets)
        blocks = np.array_split(a, len(a) * len(b) // BLOCK + 1)
        matrix = np.concatenate([lengths(self.rule, block[:, None], b) for block in blocks])
        if self.rule == "GEO":  # its formula puts a node at 1 from itself
            matrix[(origins.ids[:, None] == targets.ids) & (matrix == 1)] = 0
        return matrix
