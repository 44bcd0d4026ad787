"""A second table of places, beside a problem's main one."""

from __future__ import annotations

from collections.abc import Collection
from typing import Any

from locopt.core.errors import InputError
from locopt.geo.distances import Metric
from locopt.geo.places import Places
from locopt.geo.roads import Roads
from locopt.geo.systems import Frame
from locopt.readers.places import PlaceSource


def read_beside(
    source: PlaceSource,
    key: str,
    main: Places,
    frame: Frame,
    metric: Metric,
    quantities: Collection[str] = (),
    **options: Any,
) -> Places:
    """Read a table and line it up with `main`. Row numbers get a prefix where they could pass for its ids."""
    places = source.read(key, quantities, isinstance(metric, Roads), assumed=frame.user, **options)
    units = {table.units["x"] for table in (main, places) if "x" in table.units}
    if len(units) > 1:
        raise InputError(
            f"{main.label} and {places.label} give x in different units: {' and '.join(sorted(units))}."
        )
    if places.numbered and (main.numbered or not main.row_of.keys().isdisjoint(places.ids)):
        places = places.prefixed(key[0].upper())
    return metric.locate(places.within(frame))
