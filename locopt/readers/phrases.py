"""A header as a phrase: its head word, the words that modify it, and its unit."""

from __future__ import annotations

import re
from dataclasses import dataclass
from functools import lru_cache

from locopt.readers import units
from locopt.readers.cells import UNIT_WORDS, plain
from locopt.readers.vocabulary import CONCEPT_OF, NO_PLURAL

UNKNOWN = "unknown"
DIGIT = "digit"
UNIT = re.compile(rf"(?:单位:|in )?([万千百亿]?(?:{UNIT_WORDS})|[万千亿]|thousands?|millions?)\.?")
UNIT_CONCEPTS = {"time": "minutes", "length": "km", "speed": "speed"}
MONEY = re.compile(r"元|usd|eur|rmb|cny|gbp|[$€£¥]")
NO_AMOUNT = re.compile(r"[万千亿度°]|thousands?|millions?|deg.*")
CAMEL_CASE = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})")
PER_PERIOD = re.compile(r"(?:/ ?|[ _]per[ _])(?:day|d|week|month|year|yr|a|天|日|周|月|年)(?![a-z])")
CHINESE_WORDS = sorted((word for word in CONCEPT_OF if not word.isascii()), key=len, reverse=True)
TOKEN = re.compile("|".join([*CHINESE_WORDS, r"[a-z]+", r"\d+", "#", r"[^\W_]"]))
LAST_UNIT = re.compile(r"/ ?(.+)$|([万千]?[吨元]|千克|公斤|公里|千米|分钟|小时)$")
MEASURES = ("kg", "km", "minutes", "money")  # the kinds of unit, each named by one of its own
SYNONYMS = {
    "kg": "kgs kilo kilos kilogram kilograms 千克 公斤",
    "t": "ton tons tonne tonnes 吨",
    "lb": "lbs",
    "m3": "立方米 方",
    "l": "litre litres liter liters 升",
    "people": "person persons 人",
    "units": "unit pcs 个 件",
    "元": "rmb cny ¥",
    "$": "usd",
    "€": "eur",
    "£": "gbp",
    "°": "deg degree degrees 度",
}
USUAL_SPELLINGS = {word: usual for usual, words in SYNONYMS.items() for word in words.split()}
REMARKS = (UNKNOWN, DIGIT, "area", "other", "serial")
SYMBOL_AFTER_CHINESE = re.compile(r"(?<=[\u4e00-\u9fff]) ?[a-z]{1,2}_?[ij]$")  # as in 需求量qi
AXES = {"lon", "lat", "east", "north"}
SAYS_ANGLE = re.compile(r"(?<![a-z])(?:lat|lon|lng)|[经纬]度")
HEMISPHERE = re.compile(r"(?<![a-z])(?:[nsew]|north|south|east|west)(?![a-z])")
CLOCK_FORMAT = re.compile(r"h{1,2}[:.]?mm(?::ss)?|m{1,2}:ss|时:分(?::秒)?|分:秒")
FORMAT_UNITS = {
    "hhmm": "hhmm",
    "hh.mm": "hh.mm",
    "h.mm": "hh.mm",
    "mm:ss": "mm:ss",
    "m:ss": "mm:ss",
    "分:秒": "mm:ss",
}


@dataclass(frozen=True)
class Phrase:
    """The concepts of a header. `head` is that of its last word, which says what the column is."""

    head: str
    modifiers: frozenset[str]
    bare: bool  # it has no word to spare

    def has(self, concepts: str) -> bool:
        """Whether it holds any of these concepts, which spaces separate."""
        return any(concept == self.head or concept in self.modifiers for concept in concepts.split())


def _spelt_out(header: str) -> str:
    """In lower case, without what says nothing of its meaning: a period, a clock's format, a hemisphere."""
    text = CLOCK_FORMAT.sub("", PER_PERIOD.sub("", plain(CAMEL_CASE.sub(" ", header))))
    return HEMISPHERE.sub("", text) if hemisphere_of(header) else text


def words_of(header: str) -> str:
    """A header as lower-case words with spaces between them.

    >>> words_of("isOneWay"), words_of("max_height")
    ('is one way', 'max height')
    """
    return re.sub(r"[_\-]+", " ", plain(CAMEL_CASE.sub(" ", header)))


def hemisphere_of(header: str) -> str:
    """The initial of the one hemisphere that a header of longitudes or latitudes names, or "".

    >>> [hemisphere_of(header) for header in ("Longitude W", "纬度(°S)", "南纬", "lat (N/S)")]
    ['w', 's', 's', '']
    """
    text = words_of(header)
    if found := re.search("西经|南纬", text):
        return "w" if found[0] == "西经" else "s"
    named = HEMISPHERE.findall(text) if SAYS_ANGLE.search(text) else []
    sides = "ns" if re.search("lat|纬度", text) else "ew"
    return named[0][0] if len(named) == 1 and named[0][0] in sides else ""


def clock_format_of(header: str) -> str:
    """How a header says that its times are typed, where that is not the usual 08:30, or "".

    >>> clock_format_of("Open (HHMM)"), clock_format_of("Stay (mm:ss)"), clock_format_of("Open (hh:mm:ss)")
    ('hhmm', 'mm:ss', '')
    """
    found = CLOCK_FORMAT.search(plain(header))
    return FORMAT_UNITS.get(found[0], "") if found else ""


def letters_of(header: str) -> str:
    """The header's letters, without its unit."""
    return re.sub(r"[\W_]", "", units.BRACKETS.sub("", plain(header)).split("/")[0])


def unit_of(header: str) -> str:
    """The unit in a header, or "".

    >>> unit_of("人口数（万人）"), unit_of("x/km"), unit_of("demand_kg"), unit_of("name")
    ('万人', 'km', 'kg', '')
    """
    text = _spelt_out(header)
    measure = "" if hemisphere_of(header) or CLOCK_FORMAT.search(plain(header)) else units.in_header(header)
    if units.dimension(measure) == "speed":
        return measure
    for part in (*units.BRACKETS.findall(text), *re.split(r"[/_ ]", text)[1:][-1:]):
        if found := UNIT.fullmatch(part.strip()):
            return found[1]
    return measure


def usual_spelling(unit: str) -> str:
    """One spelling for each unit, so that units can be compared.

    >>> usual_spelling("公斤"), usual_spelling("hrs")
    ('kg', 'h')
    """
    return units.symbol(unit) or USUAL_SPELLINGS.get(unit, unit)


def _unit_concept(spelling: str) -> str | None:
    """What kind of unit this is, or None if it is no unit."""
    found = UNIT.fullmatch(spelling)
    if dimension := units.dimension(found[1] if found else spelling):
        return UNIT_CONCEPTS[dimension]
    if not found:
        return "flag" if spelling == "%" else None
    if MONEY.search(found[1]):
        return "money"
    return "filler" if NO_AMOUNT.fullmatch(found[1]) else "kg"


def _concepts_of(word: str) -> list[str]:
    """A known word, its plural, a unit, or two known words run together, as in `readytime`."""
    if word in CONCEPT_OF:
        return [CONCEPT_OF[word]]
    if word == "#":
        return ["serial"]
    if word.isdigit():
        return [DIGIT if len(word) == 1 else "filler"]  # a year or a datum, as in pop2020 and wgs84
    if word.isascii() and len(word) == 1:
        return ["filler"]  # a symbol, as in "demand q_i"
    if unit := _unit_concept(word) if word.isascii() else None:
        return [unit]
    if (singular := CONCEPT_OF.get(word.removesuffix("s"), "filler")) not in NO_PLURAL:
        return [singular]
    for cut in range(1, len(word)):
        halves = [CONCEPT_OF.get(word[:cut], "filler"), CONCEPT_OF.get(word[cut:], "filler")]
        if "filler" not in halves and (len(word) > 4 or {"x", "y", "id"} & set(halves)):
            return halves
    return [UNKNOWN]


def _concepts(text: str) -> list[str]:
    text = re.sub(r"\b(pick|drop|cut|one|set)[ _-](up|off|way)\b", r"\1\2", text.replace("_", " "))
    text = re.sub(r"^(?:number|num|no\.?|#) of (.+)", r"\1 count", text)
    text = re.sub(r"(.+) of (.+)", r"\2 \1", text)
    return [concept for word in TOKEN.findall(text) for concept in _concepts_of(word)]


def _aside(text: str) -> list[str]:
    """The concepts in brackets or after a slash. What is not understood there is a remark."""
    if unit := _unit_concept(text):
        return [unit]
    if "/" in text and _unit_concept(text.partition("/")[0]):
        return ["rate"]
    return [concept for concept in _concepts(text) if concept not in REMARKS]


@lru_cache(maxsize=4096)
def parse(header: str) -> Phrase:
    """Take a header apart.

    >>> phrase = parse("Return weight (kg)")
    >>> phrase.head, sorted(phrase.modifiers)
    ('weight', ['kg', 'return'])
    >>> parse("需求点").head, parse("最晚服务时间").head, parse("Gross kg").head
    ('place', 'time', 'kg')
    """
    text = _spelt_out(header)
    asides = [concept for part in units.BRACKETS.findall(text) for concept in _aside(part.strip())]
    text = units.BRACKETS.sub(" ", text).strip()
    ending = LAST_UNIT.search(text)
    if ending and (unit := _unit_concept(ending[1] or ending[2])):
        asides.append(unit)
        text = text[: ending.start()]
    words = _concepts(SYMBOL_AFTER_CHINESE.sub("", text))
    if AXES & set(words):  # in 横坐标X, the letter is only a symbol
        words = [word for word in words if word not in ("x", "y")]
    telling = [word for word in words if word not in ("filler", "bound", DIGIT, *MEASURES)]
    telling = telling or [word for word in (*words, *asides) if word in MEASURES] or [UNKNOWN]
    modifiers = [*words, *asides]
    if telling[-1] in modifiers:
        modifiers.remove(telling[-1])
    return Phrase(
        head=telling[-1],
        modifiers=frozenset(modifiers) - {"filler", "bound"},
        bare=sum(word not in MEASURES for word in words) == 1,
    )
