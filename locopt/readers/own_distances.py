"""The distances that a TSPLIB file states for itself, which hold unless the scenario names others."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path

from locopt.core.errors import InputError
from locopt.geo.distances import Metric
from locopt.geo.places import Places
from locopt.geo.systems import Frame
from locopt.readers import tsplib
from locopt.readers.distance import Distance
from locopt.readers.sources import DataSource

EUCLIDEAN = ("EUC_2D", "EXACT_2D", "CEIL_2D", "FLOOR_2D")


def _content(source: DataSource | None, distance: Distance) -> tsplib.Tsplib | None:
    file = source.file if source else None
    if distance.kind is None and isinstance(file, Path) and tsplib.is_tsplib(file):
        return tsplib.read(file)
    return None


def measure(
    source: DataSource | None, places: Places | None, distance: Distance, key: str
) -> tuple[Metric, Frame, Places]:
    """The metric, the frame and the `places` that were read from `source`."""
    content = _content(source, distance)
    # Studies of facility location take TSPLIB's points without its rounding.
    if content is None or places is None or (key == "demand" and content.rule == "EUC_2D"):
        return distance.measure(places, key)
    nodes = Places.labelled(map(str, content.numbering))
    metric = content.metric(replace(nodes, source=places.source), distance.units(""))
    return metric, Frame.of(places.system), places


def require_plane(source: DataSource, distance: Distance) -> None:
    """Refuse a file that gives no distance to a point between its nodes."""
    content = _content(source, distance)
    if content and content.rule not in EUCLIDEAN:
        raise InputError(
            f"{content.label}: its distances are {content.rule}, and hold only between its own nodes. "
            'Use kind = "sites", or say distance = "euclidean" to take its coordinates as a plane.'
        )
