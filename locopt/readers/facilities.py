"""A second table of places, beside a problem's main one."""

from __future__ import annotations

from collections.abc import Collection
from typing import Any

from locopt.core.errors import InputError
from locopt.geo.distances import Metric
from locopt.geo.places import Places
from locopt.geo.roads import Roads
from locopt.geo.systems import Frame
from locopt.readers.phrases import usual_spelling
from locopt.readers.places import PlaceSource


def same_unit(first: Places, quantity: str, second: Places, other: str) -> None:
    """Refuse two quantities that are compared with each other, if their tables state different units."""
    one = first.units.get(quantity)
    two = second.units.get(other)
    if one and two and usual_spelling(one) != usual_spelling(two):
        raise InputError(
            f"{first.label} gives {quantity} in {one}, but {second.label} gives {other} in {two}. Use one unit."
        )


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
    same_unit(main, "x", places, "x")
    same_unit(main, "load" if "load" in main.quantities else "weight", places, "capacity")
    if places.numbered and (main.numbered or not main.row_of.keys().isdisjoint(places.ids)):
        places = places.prefixed(key[0].upper())
    return metric.locate(places.within(frame))
