"""The `distance` key, and the metric that it stands for."""

from __future__ import annotations

import re
import warnings
from typing import Annotated, Any, Literal, Self

import numpy as np
from pydantic import AfterValidator, StrictStr, model_validator

from locopt.core.errors import InputError
from locopt.core.options import NonNegative, Options, Positive
from locopt.core.text import Text
from locopt.geo.distances import ON_GLOBE, Direct, Lookup, Metric, Rounding, Units
from locopt.geo.places import Places
from locopt.geo.roads import Roads
from locopt.geo.systems import METRES, PLANAR, Frame
from locopt.readers.coordinates import layer_system
from locopt.readers.matrix import read_matrix
from locopt.readers.places import PlaceSource
from locopt.readers.roads import EdgeSource
from locopt.readers.sheet import Sheet
from locopt.readers.sources import Crs, located

SCALED_UNITS = {("km", 1000): "m", ("m", 0.001): "km"}
IN_KM = re.compile(r"km|kph|公里|千米")
CRAWL = 500  # metres an hour. A speed below this was meant in km/h


def check_speed(speed: float, unit: str) -> None:
    if METRES.get(unit, 1000) < 1000 and speed < CRAWL:
        raise InputError(
            f"Distances are in {unit}, so a speed of {speed:g} would be {speed:g} {unit} an hour. "
            f"For km/h, add scale = {METRES[unit] / 1000:g} to `distance`. If it is meant, say unit = "
            f"{unit!r} there."
        )


class Distance(Options):
    """How distances are measured. A word stands for `kind`.

    >>> Distance.parse("haversine").kind
    'haversine'
    """

    kind: Literal["geodesic", "haversine", "euclidean", "manhattan", "matrix", "roads"] | None = None
    scale: Positive = 1.0
    round: Rounding | None = None
    unit: str | None = None
    speed: Positive | StrictStr | None = None
    file: Annotated[Any, AfterValidator(located)] = None
    sheet: str | None = None
    decimal: Literal[".", ","] | None = None
    zeros: Literal["free", "missing"] | None = None
    crs: Crs = None
    edges: EdgeSource | None = None
    nodes: PlaceSource | None = None
    access: NonNegative | None = None
    crossings: Literal["bridges", "junctions"] | None = None
    shorthand = "kind"

    @model_validator(mode="after")
    def _keys_suit_kind(self) -> Self:
        self.only_with(not self.is_direct, 'kind = "matrix" or "roads"', "file")
        self.only_with(self.file is not None, "a file", "sheet", "decimal")
        self.only_with(self.kind == "roads", 'kind = "roads"', "edges", "nodes", "access", "crossings")
        self.only_with(self.kind == "roads" and self.file is not None, "a file of roads", "crs")
        self.only_with(self.kind == "matrix", 'kind = "matrix"', "zeros")
        if isinstance(self.speed, str) and self.kind != "roads":
            raise InputError(
                f"speed should be a number, not {self.speed!r}. Only roads take a column of speeds."
            )
        if self.kind == "roads" and (self.file is None) == (self.edges is None):
            raise InputError("roads need either `edges` or `file`.")
        if self.kind == "matrix" and self.file is None:
            raise InputError("a matrix needs its `file`.")
        return self

    @property
    def is_direct(self) -> bool:
        return self.kind not in ("matrix", "roads")

    def units(self, natural: str, factor: float = 1.0) -> Units:
        """For lengths that are in the `natural` unit once multiplied by `factor`."""
        label = natural if self.scale == 1 else SCALED_UNITS.get((natural, self.scale), "")
        if isinstance(self.speed, str):  # the edges are already timed
            return Units("min", self.scale * factor, self.round)
        if self.speed and self.unit is None:
            check_speed(self.speed, label)
        return Units(self.unit or label, self.scale * factor, self.round, self.speed)

    def direct(self, places: Places) -> tuple[Direct, Frame]:
        """The formula for these places, and the frame to work in."""
        system, points = places.system, places.points
        if self.kind is None and system.distorts(points):  # true lengths, in the projection's own unit
            return Direct("geodesic", self.units(system.unit, 1000 / METRES[system.unit])), Frame.of(
                system, True
            )
        kind = self.kind or ("geodesic" if system.geographic else "euclidean")
        if kind in ON_GLOBE and system == PLANAR:
            raise InputError(f"distance: {kind} needs lon/lat, but {places.label} is planar. Give its `crs`.")
        if kind not in ON_GLOBE and system.geographic and self.scale == 1 and self.unit is None:
            warnings.warn(
                f"{kind} distances on lon/lat are in degrees. For kilometres, use geodesic.", stacklevel=2
            )
        frame = Frame.of(system, on_globe=kind in ON_GLOBE)
        natural = "km" if kind in ON_GLOBE else frame.working.unit or places.units.get("x", "")
        return Direct(kind, self.units(natural)), frame

    def _road_units(self, edges: EdgeSource, sheet: Sheet, frame: Frame, junctions: Places) -> Units:
        natural, factor = (
            "km" if frame.geographic else frame.working.unit or junctions.units.get("x", ""),
            1.0,
        )
        if "length" in sheet.chosen:
            natural = sheet.units[sheet.chosen["length"]]
        elif frame.geographic and not frame.user.geographic:
            natural, factor = frame.user.unit, 1000 / METRES[frame.user.unit]
        if "speed" in sheet.chosen and self.scale == 1:
            column = sheet.chosen["speed"]
            if natural in METRES and (edges.is_extract or IN_KM.search(sheet.headers[column].lower())):
                factor *= METRES[natural] / 1000
            elif self.unit is None:
                check_speed(float(np.median(sheet.amounts(column))), natural)
        return self.units(natural, factor)

    def _roads(self, places: Places | None) -> tuple[Roads, Frame]:
        keys = {
            key: value for key, value in self.given().items() if key in ("file", "sheet", "decimal", "crs")
        }
        edges = self.edges or EdgeSource.parse(keys)
        sheet, speed = edges.sheet_of_roads(), self.speed if isinstance(self.speed, str) else None
        drawn = sheet.shapes is not None and "from" not in sheet.chosen
        self.only_with(not drawn, "a table of edges", "nodes")
        self.only_with(drawn and not edges.is_extract, "a line layer", "crossings")
        sheet.assumed = own = places.system if places and places.xy is not None else None
        nodes = self.nodes.read("nodes", assumed=own) if self.nodes else None
        system = own or (layer_system(sheet) if drawn else nodes.system if nodes else PLANAR)
        located = places if own else nodes
        frame = Frame.of(system, bool(located and located.xy is not None and system.distorts(located.xy)))
        if drawn:
            network = edges.from_lines(sheet, frame, speed, self.crossings == "junctions")
            junctions = Places.labelled((), system=frame.working)
        else:
            network, junctions = edges.from_table(sheet, nodes and nodes.within(frame), speed)
        if (pieces := len(np.unique(network.pieces("weak")[network.ends]))) > 1:
            sheet.notes.append(
                Text("The network is in {:,} pieces.", "路网包含 {:,} 个连通分量。").format(pieces)
            )
        sources = (sheet.source("roads"), *([nodes.source] if nodes and nodes.source else []))
        units = self._road_units(edges, sheet, frame, junctions)
        return Roads(network, junctions, units, sources, drawn, self.access), frame

    def measure(self, places: Places | None, key: str) -> tuple[Metric, Frame, Places]:
        """The metric, the frame, and the places in it. With no places, every label or node is one."""
        if self.kind == "matrix":
            lookup = Lookup(*read_matrix(self.file, self.sheet, self.decimal, self.zeros), self.units(""))
            places = lookup.rows if places is None else places
            frame = Frame.of(places.system)
            return lookup, frame, places.within(frame)
        if self.kind == "roads":
            roads, frame = self._roads(places)
            if places is None and not len(roads.junctions):
                raise InputError(f"{key} is required, as the junctions of a line layer have no names.")
            return roads, frame, roads.every_node() if places is None else roads.locate(places.within(frame))
        if places is None:
            raise InputError(f"{key} is required, unless `distance` is a matrix or roads.")
        metric, frame = self.direct(places)
        return metric, frame, places.within(frame)
