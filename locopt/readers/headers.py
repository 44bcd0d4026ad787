"""What a column means, by its usual English or Chinese header.

A header *fits* a meaning if its last word says so and no other word says otherwise. It *resembles* a
meaning if it might have it. A column that fits is read, and one that only resembles a limit is asked about.
"""

from __future__ import annotations

import re
from dataclasses import dataclass
from functools import lru_cache

from locopt.readers import units
from locopt.readers.cells import plain
from locopt.readers.phrases import UNIT, UNKNOWN, Phrase, parse

NOT_FIT = (0, 0)
WEAK, STRONG, EXACT = 1, 2, 3
ANY = "*"  # its words may come in any order
LONGEST_HEADER = 40


@dataclass(frozen=True)
class Form:
    """Headers that end in one of `heads`, hold one of `needs` and one of `also`, and otherwise only `allows`.

    Each field lists concepts of the vocabulary. The words for a place are always allowed.
    """

    tier: int
    heads: str
    needs: str = ""
    allows: str = ""
    also: str = ""

    def fits(self, phrase: Phrase) -> bool:
        allowed = {"place", "node", *self.needs.split(), *self.allows.split(), *self.also.split()}
        heads = allowed if self.heads == ANY else self.heads.split()
        has_needs = all(phrase.has(words) for words in (self.needs, self.also) if words)
        return phrase.head in heads and has_needs and phrase.modifiers <= allowed


@dataclass(frozen=True)
class Hint:
    """Headers that hold one of `any_of`, one of `and_of` if given, and none of `unless`."""

    any_of: str
    and_of: str = ""
    unless: str = ""

    def suits(self, phrase: Phrase) -> bool:
        has_needs = all(phrase.has(words) for words in (self.any_of, self.and_of) if words)
        return has_needs and not phrase.has(self.unless)


SUBJECT = "unknown demand delivery service handling pickup people position goods load business"
LOCATED = f"{SUBJECT} coordinate km digit other order"
GOODS = "kg delivery order goods quantity count"
VISIT = "time date minutes window arrival delivery service business order"

FORMS: dict[str, tuple[Form, ...]] = {
    "id": (
        Form(STRONG, "id", allows=f"{SUBJECT} serial"),
        Form(STRONG, "serial number", needs="place node", allows=SUBJECT),
        Form(STRONG, "place", needs="id"),
        Form(WEAK, "id serial number", allows="order"),
        Form(WEAK, "serial", needs=UNKNOWN),
        Form(WEAK, "node", allows=SUBJECT),
    ),
    "name": (
        Form(STRONG, ANY, needs="name", allows=f"{SUBJECT} order"),
        Form(WEAK, "name", allows="other"),
        Form(WEAK, "place", allows=SUBJECT),
    ),
    "lon": (Form(STRONG, ANY, needs="lon", allows=LOCATED),),
    "lat": (Form(STRONG, ANY, needs="lat", allows=LOCATED),),
    "x": (Form(STRONG, ANY, needs="x east", allows=LOCATED),),
    "y": (Form(STRONG, ANY, needs="y north", allows=LOCATED),),
    "point": (
        Form(STRONG, "coordinate", allows=f"{LOCATED} lon lat x y"),
        Form(STRONG, "lon", needs="lat", allows=LOCATED),
        Form(STRONG, "lat", needs="lon", allows=LOCATED),
        Form(WEAK, "position", allows=f"{LOCATED} lon lat x y"),
        Form(WEAK, "y", needs="x", allows=LOCATED),
    ),
    "node": (Form(STRONG, "node id serial number", needs="node", allows="unknown road position"),),
    "weight": (
        Form(STRONG, "people importance demand", allows=f"{GOODS} bulk demand people service unknown"),
        Form(STRONG, "quantity count", needs="people demand", allows=f"{GOODS} service unknown"),
        Form(STRONG, "weight", allows=f"{GOODS} demand people"),
        Form(WEAK, "households", allows="kg count unknown"),
    ),
    "load": (Form(STRONG, "load quantity", needs="load", allows=f"{GOODS} unknown"),),
    "delivery": (
        Form(STRONG, "load demand cargo", allows=f"{GOODS} bulk unknown"),
        Form(STRONG, "quantity count weight mass", needs="load demand", allows=f"{GOODS} unknown"),
        Form(WEAK, "weight mass quantity", allows=GOODS),
        Form(WEAK, "delivery", needs="kg"),
    ),
    "pickup": (
        Form(STRONG, "pickup", allows="kg"),
        Form(STRONG, "return", needs="kg"),
        Form(STRONG, "weight mass quantity load demand", needs="pickup return", allows=f"{GOODS} demand"),
    ),
    "capacity": (
        Form(STRONG, "capacity upper", needs="capacity", allows="kg upper service goods unknown"),
        Form(WEAK, "throughput", allows="kg upper service handling delivery goods unknown"),
    ),
    "cost": (Form(STRONG, "cost fixed", needs="cost", allows="money fixed open business unknown"),),
    "prize": (Form(STRONG, "prize", allows="money service unknown"),),
    "service": (
        Form(STRONG, "time duration service handling", needs="service handling", allows="minutes demand"),
        Form(WEAK, "duration", allows="minutes delivery arrival"),
    ),
    "earliest": (
        Form(STRONG, "earliest time date arrival delivery service start", "earliest", f"{VISIT} start"),
        Form(STRONG, ANY, needs="start open from lower early", allows=VISIT, also="window"),
        Form(STRONG, ANY, needs="lower", allows=f"{VISIT} start", also="start arrival"),
        Form(WEAK, ANY, needs="start open from early", allows=VISIT, also="time arrival delivery service"),
        Form(WEAK, "open early start", allows="minutes"),
        Form(WEAK, "from", needs="open"),
    ),
    "latest": (
        Form(STRONG, "latest time date arrival delivery service start to", "latest", f"{VISIT} start to"),
        Form(STRONG, ANY, needs="end close to upper late", allows=VISIT, also="window"),
        Form(STRONG, ANY, needs="upper", allows=f"{VISIT} start", also="start arrival"),
        Form(WEAK, ANY, needs="end close to late", allows=VISIT, also="time arrival delivery service"),
        Form(WEAK, "close late end", allows="minutes"),
        Form(WEAK, "to", needs="open"),
    ),
    "window": (
        Form(STRONG, "window", allows=f"{VISIT} open unknown"),
        Form(WEAK, "time", allows=f"{VISIT} open handling"),
        Form(WEAK, "open business delivery service minutes", needs="minutes"),
    ),
    "release": (Form(STRONG, "release time date", needs="release", allows="minutes order goods"),),
    "from": (
        Form(STRONG, ANY, needs="from origin", allows="id serial number name road unknown"),
        Form(WEAK, ANY, needs="start", allows="id serial number name road"),
    ),
    "to": (
        Form(STRONG, ANY, needs="to destination", allows="id serial number name road unknown"),
        Form(WEAK, ANY, needs="end", allows="id serial number name road"),
    ),
    "length": (
        Form(STRONG, "length", allows="km road unknown"),
        Form(WEAK, "km minutes weight importance cost time duration", allows="km minutes money road"),
    ),
    "radius": (Form(STRONG, "radius", allows="km service range upper unknown"),),
    "base": (
        Form(STRONG, "base height lower", needs="base lower", allows="km height unknown", also="base height"),
    ),
    "height": (
        Form(STRONG, "height", allows="km top upper fixed unknown"),
        Form(WEAK, "top upper", allows="km height"),
    ),
    "oneway": (
        Form(STRONG, ANY, needs="oneway", allows="road derived unknown"),
        Form(WEAK, "direction", allows="road"),
    ),
}
# Whole headers that are the usual symbols of a meaning.
SYMBOLS = {
    "service": ("st",),
    "earliest": ("et",),
    "latest": ("lt",),
    "from": ("u", "node1", "节点1"),
    "to": ("v", "node2", "节点2"),
    "radius": ("r",),
    "base": ("下限",),
}

LABEL = "derived other id serial name lon lat x y east north coordinate"
NO_LIMIT = f"{LABEL} record"
TIMED = "time date duration minutes window earliest latest"
AMOUNT = "weight mass demand load cargo quantity bulk kg"
NO_AMOUNT = f"{NO_LIMIT} {TIMED} rate cost expense money capacity throughput payload vehicle upper lower"
HINTS: dict[str, tuple[Hint, ...]] = {
    "weight": (Hint(f"{AMOUNT} people households importance", unless=NO_AMOUNT),),
    "load": (Hint(f"{AMOUNT} delivery", unless=f"{NO_AMOUNT} pickup return length km"),),
    "pickup": (Hint("pickup return", unless=f"{NO_AMOUNT} length km"),),
    "capacity": (
        Hint("capacity throughput", unless=f"{LABEL} vehicle cost"),
        Hint("upper", AMOUNT, unless=f"{NO_LIMIT} vehicle"),
    ),
    "cost": (Hint("cost expense", unless=f"{NO_LIMIT} rate vehicle"),),
    "prize": (Hint("prize", unless=NO_LIMIT),),
    "service": (
        Hint(
            "service handling time duration minutes",
            unless=f"{NO_LIMIT} road cost money radius range length kg",
        ),
    ),
    "window": (
        Hint("window earliest latest early late", unless=f"{NO_LIMIT} cost money people {AMOUNT}"),
        Hint("open close start end from to arrival", unless=f"{NO_LIMIT} cost money km length road {AMOUNT}"),
        Hint("time", "upper lower delivery departure pickup return business", unless=f"{NO_LIMIT} road"),
    ),
    "date": (Hint("date", unless=f"{NO_LIMIT} order unknown"),),
    "release": (Hint("release", unless=NO_LIMIT),),
    "origin": (Hint("pickup origin", "id place node serial", unless="lon lat x y other"),),
    "needs": (
        Hint("skill", unless="record"),
        Hint("vehicle", "derived", unless="record capacity payload speed cost"),
    ),
    "radius": (
        Hint("radius range", unless=f"{NO_LIMIT} {TIMED} people"),
        Hint("upper", "length time", unless=NO_LIMIT),
    ),
    "vehicles.capacity": (
        Hint("payload", unless=NO_LIMIT),
        Hint("vehicle vehicles", "capacity throughput load weight mass kg", unless=NO_LIMIT),
    ),
    "vehicles.count": (
        Hint("vehicles", unless=f"{NO_LIMIT} capacity payload cost speed"),
        Hint("vehicle", "count quantity", unless=f"{NO_LIMIT} capacity payload"),
    ),
    "vehicles.max_distance": (Hint("vehicle upper", "length range", unless=NO_LIMIT),),
}


@lru_cache(maxsize=16384)
def fit(header: str, meaning: str) -> tuple[int, int]:
    """How well a header fits a meaning: its tier, then how little else it says. NOT_FIT is not at all.

    >>> fit("任务gps 纬度", "lat") > NOT_FIT == fit("需求点", "weight")
    True
    """
    phrase = parse(header)
    spelling = re.sub(r"[\W_]", "", units.BRACKETS.sub("", plain(header)).split("/")[0])
    tiers = [form.tier for form in FORMS.get(meaning, ()) if form.fits(phrase)]
    if spelling == meaning and (tiers or not phrase.modifiers):
        return EXACT, 0
    if spelling in SYMBOLS.get(meaning, ()):
        return WEAK, 2
    if not tiers:
        return NOT_FIT
    return max(tiers), 2 if phrase.bare else int(not phrase.has(UNKNOWN))


def resembles(header: str, meaning: str) -> bool:
    """Whether a column with this header might hold such a quantity, though it may not fit.

    >>> resembles("Gross kg", "load"), resembles("Return weight", "load"), resembles("Phone", "load")
    (True, False, False)
    """
    return any(hint.suits(parse(header)) for hint in HINTS.get(meaning, ()))


def is_unit(cell: object) -> bool:
    text = plain(cell).strip("()[] ")
    return bool(UNIT.fullmatch(text) or units.symbol(text))


def is_known(header: str) -> bool:
    """Whether this text looks like a header, and not like a title or the name of a place."""
    if len(header) >= LONGEST_HEADER:
        return False
    is_place = parse(header).head == "place" and parse(header).has(UNKNOWN)
    return not is_place and any(fit(header, meaning) > NOT_FIT for meaning in FORMS)
