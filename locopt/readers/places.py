"""The one reader of tables of places."""

from __future__ import annotations

import re
from collections.abc import Collection, Mapping
from typing import Annotated, Any

import numpy as np
from pydantic import BeforeValidator, Discriminator, Field, StrictStr, Tag

from locopt.core.errors import InputError, check_size
from locopt.core.scores import Array
from locopt.geo.places import DEFAULTS, Places
from locopt.geo.systems import System
from locopt.readers import cells
from locopt.readers.coordinates import read_coordinates
from locopt.readers.sheet import Sheet
from locopt.readers.sources import DataSource, Id

MOST_PLACES = 2_000_000
QUANTITIES = ("weight", "load", "capacity", "cost", "service", "earliest", "latest", "prize")
UNLIMITED = ("capacity", "latest", "prize")
TIMES = ("service", "earliest", "latest")  # an empty cell here means no wait and no limit
FACILITY_ROLES = ("facility", "existing", "depot")

Quantity = Annotated[float, Field(ge=0, strict=True)] | StrictStr | None


class PlaceSource(DataSource):
    """A table of places. Each key names a column; a quantity may also be one number for all rows."""

    id: str | None = None
    name: str | None = None
    lon: str | None = None
    lat: str | None = None
    x: str | None = None
    y: str | None = None
    node: str | None = None
    weight: Quantity = None
    load: Quantity = None
    capacity: Quantity = None
    cost: Quantity = None
    service: Quantity = None
    earliest: Quantity = None
    latest: Quantity = None
    window: str | None = None
    prize: Quantity = None

    def read(
        self,
        key: str,
        quantities: Collection[str] | Mapping[str, str] = (),
        on_roads: bool = False,
        may_be_blank: Collection[str] = (),
        blanks: Mapping[str, float] | None = None,
        most: int = MOST_PLACES,
        assumed: System | None = None,
    ) -> Places:
        """Read the places and the `quantities` that their kind uses, each perhaps under another meaning.

        The places with an id in `may_be_blank` need no quantities: a depot has no load. `blanks` gives the
        value of an empty cell, where any row may have one. An x and y that
        could be degrees are taken to be in the `assumed` system, which is that of the problem's main table.
        """
        for quantity in QUANTITIES:
            if quantity not in quantities and getattr(self, quantity) is not None:
                raise InputError(f"{key}.{quantity} has no meaning in this problem.")
        sheet = self.open(key)
        sheet.assumed = assumed
        _keep_facilities_of_a_plan(sheet, self.where)
        check_size(f"{sheet.label}, rows", len(sheet), most)
        for name in ("id", "name", "node", *quantities):  # named columns first, so that no guess takes one
            if isinstance(getattr(self, name), str) and cells.minutes(getattr(self, name)) is None:
                sheet.choose(name, getattr(self, name))
        ids, names, numbered = self._identities(sheet, on_roads)
        xy, system = read_coordinates(sheet, {axis: getattr(self, axis) for axis in ("lon", "lat", "x", "y")})
        if xy is None and on_roads and "node" not in sheet.chosen:
            sheet.choose("node")
        spare = np.isin(ids, list(may_be_blank)) | np.isin(names, list(may_be_blank))
        meanings = quantities if isinstance(quantities, Mapping) else {name: name for name in quantities}
        if "latest" in meanings and self.earliest is None and self.latest is None:
            _split_window(sheet, self.window)
        else:
            self.only_with(False, "a fleet's stops or depots, in place of earliest and latest", "window")
        found = {}
        for name, meaning in meanings.items():
            blank = np.where(spare | (name in TIMES), DEFAULTS.get(name, 0.0), np.nan)
            found[name] = self._quantity(sheet, name, meaning, (blanks or {}).get(name, blank))
        amounts = {name: values for name, values in found.items() if values is not None}
        axes = (
            {} if xy is None else dict(zip(("lon", "lat") if system.geographic else "xy", xy.T, strict=True))
        )
        return Places(
            ids=ids,
            names=names,
            xy=xy,
            system=system,
            nodes=sheet.labels(sheet.chosen["node"]) if "node" in sheet.chosen else None,
            quantities=amounts,
            units={name: unit for name, column in sheet.chosen.items() if (unit := sheet.units.get(column))}
            | {name: "clock" for name in TIMES if cells.minutes(getattr(self, name)) is not None},
            numbered=numbered,
            source=sheet.source(key, axes | amounts),
        )

    def _identities(self, sheet: Sheet, on_roads: bool) -> tuple[Array, Array, bool]:
        for named in (key for key in ("id", "node") if key in sheet.chosen):
            at = sheet.chosen[named]
            sheet.keep((cell != "" for cell in sheet.columns[at]), f"with a {sheet.headers[at]!r}")
        if self.id is None and self.node is not None:
            sheet.chosen["id"] = sheet.chosen["node"]
        if on_roads and self.node is None:
            for at, header in enumerate(sheet.headers):
                if cells.plain(header) in ("node", "节点"):
                    sheet.chosen["node"] = at
        column = sheet.chosen["id"] if "id" in sheet.chosen else sheet.choose("id")
        column = sheet.chosen.get("node") if column is None else column
        if "name" not in sheet.chosen:
            worded = [c for c in sheet.candidates("name") if not cells.is_number(sheet.columns[c][0])]
            exact = [c for c in sheet.candidates("name") if cells.plain(sheet.headers[c]) == "name"]
            if exact or worded:  # any will do, as a label changes no result
                sheet.chosen["name"] = max(exact or worded, key=lambda c: len(set(sheet.labels(c))))
        names = sheet.labels(sheet.chosen["name"]) if "name" in sheet.chosen else None
        if column is not None:
            ids = sheet.labels(column)
            first_row = {place: row for row, place in reversed(list(enumerate(ids)))}
            unique = np.array([first_row[place] == row and place != "" for row, place in enumerate(ids)])
            sheet.require(unique, column, "is the id of an earlier row too")
            return ids, ids if names is None else np.where(names == "", ids, names), False
        if names is not None and all(names) and len(set(names)) == len(names):
            return names, names, False
        ids = np.arange(1, len(sheet) + 1).astype(str).astype(object)
        return ids, ids if names is None else np.where(names == "", ids, names), True

    def _quantity(self, sheet: Sheet, name: str, meaning: str, blank: Any) -> Array | None:
        given = getattr(self, name)
        if isinstance(given, str) and name not in sheet.chosen:
            given = cells.minutes(given)
        if isinstance(given, int | float):
            if np.isinf(given) and name not in UNLIMITED:
                raise InputError(f"{name} cannot be infinite.")
            return np.full(len(sheet), float(given))
        column = sheet.chosen[name] if name in sheet.chosen else sheet.choose(name, meaning=meaning)
        if column is None:
            return None
        values = sheet.amounts(column, blank, name in UNLIMITED)
        if sheet.units[column] == "clock" and name not in TIMES:
            raise sheet.error(0, column, "is a time, not an amount")
        return values


def _keep_facilities_of_a_plan(sheet: Sheet, where: Mapping[str, Any]) -> None:
    """A solution.geojson, read as places, stands for its facilities."""
    if sheet.shapes is not None and "role" in sheet.headers and "role" not in where:
        roles = sheet.labels(sheet.headers.index("role"))
        if any(role in FACILITY_ROLES for role in roles):
            sheet.keep((role in FACILITY_ROLES for role in roles), "that is a facility")
            kept = [any(cell != "" for cell in column) for column in sheet.columns]
            sheet.headers = [header for header, keep in zip(sheet.headers, kept, strict=True) if keep]
            sheet.columns = [column for column, keep in zip(sheet.columns, kept, strict=True) if keep]


def _split_window(sheet: Sheet, name: str | None) -> None:
    """Turn one column such as "08:00-12:00" or "[0, 90]" into `earliest` and `latest`."""
    if name is None and (sheet.candidates("earliest") or sheet.candidates("latest")):
        return
    column = sheet.choose("window", name)
    if column is None:
        return
    ends = [
        re.split(r" ?(?:-+|~|,|至|到|to) ?", cells.plain(cell).strip("[]() "))
        for cell in sheet.columns[column]
    ]
    ends = [pair if any(pair) else ["", ""] for pair in ends]
    sheet.require(np.array([len(pair) == 2 for pair in ends]), column, "is not a window such as 08:00-12:00")
    for pair in ends:
        opens, closes = map(cells.minutes, pair)
        if opens is not None and closes is not None and closes < opens:  # it ends on the next day
            pair[1] = f"{closes // 60 + 24:.0f}:{closes % 60:02.0f}"
    for key, values in zip(("earliest", "latest"), zip(*ends, strict=True), strict=True):
        sheet.chosen[key] = len(sheet.headers)
        sheet.headers.append(sheet.headers[column])
        sheet.columns.append(list(values))
    del sheet.chosen["window"]


def _are_ids(given: Any) -> bool:
    listing = isinstance(given, list | tuple | range) or (isinstance(given, np.ndarray) and given.ndim == 1)
    return listing and all(isinstance(item, str | int | float | np.number) for item in given)


def _one_id(given: Any) -> Any:
    """A lone number, or a word that is no file's name."""
    is_word = isinstance(given, str) and not re.search(r"\.[A-Za-z]\w*$|[/\\]", given)
    return (
        [given] if is_word or (isinstance(given, int | np.integer) and not isinstance(given, bool)) else given
    )


PlacesOrIds = Annotated[
    Annotated[tuple[Id, ...], Tag("ids")] | Annotated[PlaceSource, Tag("table")],
    Discriminator(lambda given: "ids" if _are_ids(given) else "table"),
    BeforeValidator(_one_id),
]
