"""What OpenStreetMap's tags mean for a car: where it may drive, which way, and how fast."""

from __future__ import annotations

import math
import re
from collections.abc import Mapping
from functools import lru_cache

from locopt.readers import units

Tags = Mapping[str, str]

# In km/h, where a road states no limit.
USUAL_SPEEDS = {
    "motorway": 100, "trunk": 80, "primary": 60, "secondary": 50, "tertiary": 40, "unclassified": 30,
    "residential": 30, "road": 30, "service": 20, "living_street": 10,
}  # fmt: skip
ROADS = USUAL_SPEEDS | {f"{name}_link": speed for name, speed in USUAL_SPEEDS.items()}
ONLY_IF_SIGNED = {"track": 15, "pedestrian": 10}  # closed to cars unless a tag lets them in
FERRY_SPEED = 15
NAMED_LIMITS = {"walk": 5, "living_street": 10, "urban": 50, "rural": 90, "nsl_single": 96, "nsl_dual": 112}

MODES = ("motorcar", "motor_vehicle", "vehicle", "access")  # the most specific tag decides
PERMITS = {
    "yes", "permissive", "designated", "public", "destination", "delivery", "customers", "discouraged",
    "unknown",
}  # fmt: skip
PASSABLE_BARRIERS = {
    "no", "entrance", "gate", "lift_gate", "swing_gate", "sliding_gate", "bump_gate", "hampshire_gate",
    "toll_booth", "border_control", "checkpoint", "cattle_grid", "height_restrictor", "sally_port", "arch",
    "kerb",
}  # fmt: skip
DIRECTIONS = ("forward", "backward")
ONE_WAY = {"yes": "forward", "true": "forward", "1": "forward", "-1": "backward", "reverse": "backward"}
TWO_WAY = ("no", "false", "0", "alternating")


# Every key of a way that is read here. Ways that agree in these are alike to a car.
WAY_KEYS = {
    "highway", "route", "ferry", "foot", "bicycle", "duration", "tunnel", "impassable", "smoothness", "service",
    "junction", "oneway", *(f"oneway:{mode}" for mode in MODES),
    *(key + side for key in (*MODES, "maxspeed") for side in ("", ":forward", ":backward")),
}  # fmt: skip


def _permission(tags: Tags, modes: tuple[str, ...] = MODES, direction: str = "") -> bool | None:
    """Whether the most specific access tag lets a car in, or None if there is no such tag."""
    for mode in modes:
        if value := tags.get(f"{mode}:{direction}") or tags.get(mode):
            return any(part.strip() in PERMITS for part in value.split(";"))
    return None


def blocks_cars(node: Tags) -> bool:
    """Whether a car cannot pass a node.

    >>> blocks_cars({"barrier": "bollard"}), blocks_cars({"barrier": "gate"})
    (True, False)
    """
    if (permitted := _permission(node)) is not None:
        return not permitted
    is_shut = node.get("locked") == "yes" or node.get("kerb") == "raised"
    return is_shut or node.get("barrier", "no") not in PASSABLE_BARRIERS


def is_ferry(way: Tags) -> bool:
    return way.get("route") in ("ferry", "shuttle_train") and way.get("highway") not in ROADS


def is_joinable(way: Tags) -> bool:
    """Whether a place beside the way can be reached from it."""
    in_tunnel = way.get("tunnel", "no") not in ("no", "building_passage")
    return not (is_ferry(way) or in_tunnel or way.get("highway", "").startswith("motorway"))


def _is_open(way: Tags, direction: str) -> bool:
    if way.get("impassable") == "yes" or way.get("smoothness") == "impassable":
        return False
    if way.get("highway") in ONLY_IF_SIGNED and not is_ferry(way):
        return bool(_permission(way, MODES[:-1], direction))
    if (permitted := _permission(way, MODES, direction)) is not None:
        return permitted
    if is_ferry(way):  # one that names only walkers or cyclists carries no cars
        return way.get("ferry") in ROADS or not way.keys() & {"foot", "bicycle", "ferry"}
    return way.get("service") != "emergency_access"


def _runs(way: Tags, direction: str) -> bool:
    keys = [f"oneway:{mode}" for mode in MODES[:-1]] + ["oneway"]
    oneway = next((way[key] for key in keys if key in way), "")
    if oneway in ONE_WAY:
        return ONE_WAY[oneway] == direction
    if oneway == "reversible":  # its direction depends on the hour, so no plan can count on it
        return False
    is_implied = way.get("highway") == "motorway" or way.get("junction") in ("roundabout", "circular")
    return direction == "forward" or oneway in TWO_WAY or not is_implied


@lru_cache(maxsize=1024)
def speed_limit(maxspeed: str) -> float | None:
    """A `maxspeed` in km/h: the lowest of several, or None if it names no speed.

    >>> speed_limit("60;50"), speed_limit("10 knots"), speed_limit("DE:zone30"), speed_limit("signals")
    (50.0, 18.52, 30.0, None)
    """
    limits = []
    for part in re.split(r"[;|]", maxspeed.lower()):
        country, _, limit = part.strip().rpartition(":")
        if found := re.fullmatch(r"(?:zone)?(\d+(?:\.\d+)?) ?(\D*)", limit):
            unit = found[2] or ("mph" if country.startswith(("gb", "uk", "us")) else "km/h")
            if units.dimension(unit) == "speed":
                limits.append(float(found[1]) * units.factor(unit, "km/h"))
        elif limit in NAMED_LIMITS:
            limits.append(float(NAMED_LIMITS[limit]))
    return min(filter(None, limits), default=None)


def speeds(way: Tags) -> list[float]:
    """In km/h, forward and backward. It is 0 where a car may not drive.

    >>> speeds({"highway": "primary", "oneway": "-1"}), speeds({"highway": "service", "vehicle": "no"})
    ([0, 60], [0, 0])
    """
    usual = FERRY_SPEED if is_ferry(way) else ROADS.get(way["highway"]) or ONLY_IF_SIGNED[way["highway"]]
    either_way = speed_limit(way.get("maxspeed", "")) or usual
    return [
        (speed_limit(way.get(f"maxspeed:{direction}", "")) or either_way)
        if _is_open(way, direction) and _runs(way, direction)
        else 0
        for direction in DIRECTIONS
    ]


def crossing_hours(way: Tags) -> float:
    """A ferry's `duration`, which is mm, hh:mm, hh:mm:ss or ISO 8601. It is NaN if there is none.

    >>> [crossing_hours({"route": "ferry", "duration": text}) for text in ("45", "1:30", "PT2H15M")]
    [0.75, 1.5, 2.25]
    """
    text = way.get("duration", "").strip() if is_ferry(way) else ""
    for form in (r"()(\d+)()(?: ?min)?", r"(\d+):(\d+)(?::(\d+))?", r"PT(?:(\d+)H)?(?:(\d+)M)?(?:(\d+)S)?"):
        if found := re.fullmatch(form, text):
            hours, minutes, seconds = (int(part or 0) for part in found.groups())
            return hours + minutes / 60 + seconds / 3600 or math.nan
    return math.nan
