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

SYNONYMS = {
    "千米": "km", "公里": "km", "米": "m", "千克": "kg", "公斤": "kg", "吨": "t", "ton": "t", "tons": "t",
    "tonne": "t", "tonnes": "t", "人": "people", "person": "people", "persons": "people",
}  # fmt: skip


def same_unit(first: Places, quantity: str, second: Places, other: str) -> None:
    """Refuse two quantities that are compared with each other, if their tables state different units."""
    one, two = first.units.get(quantity), second.units.get(other)
    if one and two and SYNONYMS.get(one, one) != SYNONYMS.get(two, two):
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
