"""Whole routing problems in one file: VRPLIB's format, and Solomon's."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from locopt.core.errors import InputError
from locopt.core.report_data import Source
from locopt.core.text import listed
from locopt.geo.places import Places
from locopt.readers import tsplib
from locopt.readers.files import read_text
from locopt.readers.sheet import Sheet
from locopt.readers.tsplib import FLEET_KEYWORDS, FLEET_TYPES, SOLOMON

SOLOMON_COLUMNS = ["id", "x", "y", "load", "earliest", "latest", "service"]


@dataclass(frozen=True)
class Instance:
    """`content` gives a VRPLIB file's own distances."""

    nodes: Places
    depots: list[int]
    vehicles: dict[str, float]
    content: tsplib.Tsplib | None = None


def is_instance(file: Path) -> bool:
    if file.suffix.lower() in tsplib.SUFFIXES:
        return file.suffix.lower() == ".vrp"
    return tsplib.is_tsplib(file) and not re.search(r"TYPE\s*:\s*A?TSP\b", tsplib.head(file))


def read_instance(file: Path) -> Instance:
    text = read_text(file)
    if not SOLOMON.search(text[:2000]) and "DIMENSION" not in text[:2000].upper():
        raise InputError(
            f"{file.name} is neither a VRPLIB nor a Solomon file. A table of stops goes under `stops`."
        )
    instance = (
        _solomon(text, file.name) if SOLOMON.search(text[:2000]) else _vrplib(tsplib.parse(text, file.name))
    )
    for name in ("load", "service"):
        if instance.nodes.get(name)[instance.depots].any():
            raise InputError(
                f"{file.name}: a depot has a {name} of its own, which a fleet cannot take. Make it 0."
            )
    return instance


def _solomon(text: str, label: str) -> Instance:
    lines = [(number, line.split()) for number, line in enumerate(text.split("\n"), 1)]
    header = next(number for number, words in lines if words[:1] and re.match("CUST(?!OMER)", words[0]))
    fleet = re.search(r"NUMBER\s+CAPACITY\s+(\d{1,9})\s+(\d{1,15}(?:\.\d*)?)\s+CUSTOMER", text[:2000])
    rows = [(number, words) for number, words in lines[header:] if words]
    if not fleet or not rows:
        raise InputError(f"{label}: a Solomon file needs just NUMBER and CAPACITY, and then its customers.")
    for number, words in rows:
        if len(words) != len(SOLOMON_COLUMNS):
            raise InputError(
                f"{label}, row {number}: it has {len(words)} numbers, not {len(SOLOMON_COLUMNS)}."
            )
    columns = [list(column) for column in zip(*(words for _, words in rows), strict=True)]
    sheet = Sheet(label, SOLOMON_COLUMNS, columns, [number for number, _ in rows], decimal=".")
    ids = sheet.labels(0)
    sheet.require(np.isin(np.arange(len(ids)), np.unique(ids, return_index=True)[1]), 0, "stands twice")
    xy = np.c_[sheet.values(1), sheet.values(2)]
    sheet.require(np.isfinite(xy).all(axis=1), 1, "is not at a finite position")
    amounts = {name: sheet.amounts(column) for column, name in enumerate(SOLOMON_COLUMNS) if column > 2}
    nodes = Places(ids, ids, xy, quantities=amounts, source=sheet.source("instance"))
    return Instance(nodes, [0], {"count": int(fleet[1]), "capacity": float(fleet[2])})


def _vrplib(content: tsplib.Tsplib) -> Instance:
    label = content.label
    header = content.header
    sections = content.sections
    if unknown := content.beyond(FLEET_TYPES, FLEET_KEYWORDS):
        hint = " A file with no limits goes under `stops`." * (not content.beyond(tsplib.TOUR_TYPES))
        raise InputError(f"{label}: {listed(unknown)} is no part of the problems that a fleet solves.{hint}")
    if "SERVICE_TIME" in sections and "SERVICE_TIME" in header:
        raise InputError(f"{label}: SERVICE_TIME stands twice, as one number and as a section.")
    numbers = content.numbering
    named = sections.get("DEPOT", numbers[:1])
    is_depot = np.isin(numbers, named)
    depots = np.flatnonzero(is_depot)
    if not len(depots) or len(depots) != (named != -1).sum():
        raise InputError(f"{label}: DEPOT_SECTION must list nodes of the file, each once.")
    amounts = {"load": content.per_node("DEMAND", 1)[:, 0]}
    if "TIME_WINDOW" in sections:
        amounts["earliest"], amounts["latest"] = content.per_node("TIME_WINDOW", 2).T
    if "SERVICE_TIME" in sections:
        amounts["service"] = content.per_node("SERVICE_TIME", 1)[:, 0]
    elif "SERVICE_TIME" in header:
        amounts["service"] = np.where(is_depot, 0.0, content.number("SERVICE_TIME"))
    if "PRIZE" in sections:
        prizes = content.per_node("PRIZE", 1)[:, 0]
        amounts["prize"] = np.where(prizes == 0, np.inf, prizes)  # a stop with no prize is required
    for name in (name for name, values in amounts.items() if (values < 0).any()):
        raise InputError(f"{label}: a node's {name} is negative.")
    vehicles = {"capacity": content.number("CAPACITY")}
    vehicles |= {"count": int(content.number("VEHICLES"))} if "VEHICLES" in header else {}
    if "VEHICLES_MAX_DISTANCE" in header:
        vehicles["max_distance"] = content.number("VEHICLES_MAX_DISTANCE")
    if "DISTANCE" in header and not amounts.get("service", np.zeros(1)).any():
        vehicles["max_distance"] = min(content.number("DISTANCE"), vehicles.get("max_distance", np.inf))
    elif "DISTANCE" in header:  # it limits a route's length together with its service times
        if "latest" in amounts:
            raise InputError(f"{label}: DISTANCE with service times cannot go with a TIME_WINDOW_SECTION.")
        amounts["latest"] = np.where(is_depot, content.number("DISTANCE"), np.inf)
    source = Source(key="instance", file=label, rows=content.size)
    nodes = replace(
        Places.labelled(map(str, numbers), content.coordinates()), quantities=amounts, source=source
    )
    return Instance(
        nodes if nodes.xy is None else replace(nodes, xy=nodes.xy[:, :2]), depots.tolist(), vehicles, content
    )
