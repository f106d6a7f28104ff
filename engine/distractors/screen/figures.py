"""Options for numbers, years, quantities and unit symbols, which come from rules, not models."""

import random
import re
from collections.abc import Sequence
from decimal import Decimal

from engine.distractors.screen.bounds import Bound, bound
from engine.distractors.screen.grammar import article_before_blank
from engine.items import BLANK, Gap
from engine.language.english.articles import indefinite_article
from engine.language.english.forms import forms_of, inflect, readings
from engine.language.english.lexicon import Pos

_Neighbours = tuple[Sequence[str], Sequence[str]]  # Below and above the key, nearest first.

_NUMBER = r"\d{1,3}(?:,\d{3})+(?:\.\d+)?|\d{1,15}(?:\.\d{1,9})?"
# Digits that cling to letters are part of a name: "CO2", "COVID-19", "3D".
_QUANTITY = re.compile(
    rf"(?P<prefix>(?:\D* )?(?:[A-Z]*[$£€¥]|[-−+~<>#])?)(?P<digits>{_NUMBER})(?![DG]$|\d)"
    rf"(?:(?P<link> ?[-–] ?| to | and )(?P<end>\d{{1,9}})(?![.,]\d))?(?P<suffix>.*)"
)
_MONTH = (
    r"(?:(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(?:[a-z]*(?:ary|ber)|ch|il|e|y|ust)?"
    r"|januar|februar|märz|mai|ju[nl]io?|oktober|dezember|janvier|février|mars|a[vb]ril|juin"
    r"|juillet|août|enero|febrero|marzo|mayo|agosto|\w+[mou]bre)\b"
)
_SECOND_OF_TIME = re.compile(r"\b(?:(?:one|per|every|each) second|a second ?\W(?<! )|units?)", re.I)
# An event before this year is past, and gets no year after it as an option.
_RECENT_YEAR = 2025

_SERIES = tuple(
    series.split()
    for series in (
        "two three four five six seven eight nine ten eleven twelve",
        "one two three four five six seven",
        "zero two three four five",
        "thirteen fourteen fifteen sixteen seventeen eighteen nineteen",
        "twenty thirty forty fifty sixty seventy eighty ninety",
        "hundred thousand million billion trillion",
        "dozens hundreds thousands millions billions",
        "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth",
        "thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth",
        "1/10 1/8 1/6 1/5 1/4 1/3 1/2 2/3 3/4 4/5 9/10",
    )
)
_UNITS = tuple(
    family.split()
    for family in (
        "nm mm cm m km", "µg mg g kg t", "µL mL cL dL L", "ml cl dl l", "ns ms s min h",
        "Hz kHz MHz GHz", "kB MB GB TB", "mW W kW MW GW", "mJ J kJ MJ", "Pa kPa MPa atm",
        "mV V kV MV", "°C °F K °R", "km/h m/s mph km/s", "oz lb kg mg", "ft yd mi cm",
    )
)  # fmt: skip
_WANTED = 6


def figure_options(gap: Gap) -> list[str] | None:
    """Wrong figures written like the key, best first; None if the key is not a figure."""
    key = " ".join(gap.key.split())
    before, _, after = gap.stem.lower().partition(BLANK) if BLANK in gap.stem else ("", "", "")
    before, after = before[-40:], after[:40]
    found = _units(key, before) or _in_series(key, gap) or _in_digits(key, before, after)
    if found is None:
        return None
    if key.lower() in ("1", "one") and _is_singular_noun(after):
        return []  # Grammar would rule out every other number.

    article = article_before_blank(gap) if gap.language == "en" else ""
    smaller, larger = (
        [
            option
            for option in side
            if not re.search(rf"(?<!\w)(?<!\d[.,]){re.escape(option)}(?!\w)", gap.stem, re.I)
            and article in ("", indefinite_article(option))
        ]
        for side in found
    )
    said = before + re.split(r"\d", key)[0].lower() if re.search(r"\d", key) else before
    match bound(said, gap.language):
        case Bound.LOWER:
            smaller = []
        case Bound.UPPER:
            larger = []
    # The key must be the smallest, the largest or in between equally often.
    below = random.Random(gap.stem + key).randint(0, 3)
    return [*smaller[:below], *larger[: 3 - below], *smaller[below:], *larger[3 - below :]][
        :_WANTED
    ]


def _either_side(options: Sequence[str], at: int) -> _Neighbours:
    return options[:at][::-1], options[at + 1 :]


def _units(key: str, before: str) -> _Neighbours | None:
    # One letter is a unit only after a figure.
    if len(key) == 1 and not re.search(r"\d\W*$", before):
        return None
    return next((_either_side(units, units.index(key)) for units in _UNITS if key in units), None)


def _in_series(key: str, gap: Gap) -> _Neighbours | None:
    article, first, rest = (
        re.split(r"([^ -]+)", key, maxsplit=1) if key.strip("-") else ("", "", "")
    )
    if first.lower() in ("a", "the"):
        article, (first, _, tail) = f"{first} ", rest[1:].partition(" ")
        rest = f" {tail}".rstrip()
    series = next((series for series in _SERIES if first.lower() in series), None)
    # "First aid" and "one-sided" are terms.
    if series is None or (rest and readings(key.lower()) and "ty-" not in key.lower()):
        return None
    if first.lower() == "second" and _SECOND_OF_TIME.search(gap.filled("second")):
        return None
    if first.lower() == "one":
        rest = _plural(rest)
    case = str.upper if first.isupper() else str.title if first.istitle() else str.lower
    return _either_side(
        [f"{article}{case(word)}{rest}" for word in series], series.index(first.lower())
    )


def _in_digits(key: str, before: str, after: str) -> _Neighbours | None:
    match = _QUANTITY.fullmatch(key)
    if match is None:
        return None
    prefix, digits, suffix = match["prefix"], match["digits"], match["suffix"]
    value = Decimal(digits.replace(",", ""))
    step, highest = _scale(digits, (before + prefix).lower(), (suffix + after).lower())
    style = f"{',' if ',' in digits else ''}.{len(digits.partition('.')[2])}f"
    is_ordinal = re.match(r"(?:st|nd|rd|th)\b", suffix)
    counts_plurals = re.match(r" [a-z]+s\b", suffix + after) and value > 1

    def written(number: Decimal) -> str:
        figure = format(number, style)
        if match["end"]:
            end = int(match["end"]) + int(number - value)
            width = len(match["end"])
            figure += f"{match['link']}{f'{end % 100:02}' if len(digits) == 4 > width else end}"
        if is_ordinal:
            return f"{prefix}{figure}{_ordinal_ending(int(number))}{suffix[2:]}"
        return f"{prefix}{figure}{_plural(suffix) if value == 1 else suffix}"

    distances = [step * n for n in range(1, _WANTED + 1)]
    return (
        [written(value - d) for d in distances if value - d > (1 if counts_plurals else 0)],
        [written(value + d) for d in distances if value + d <= highest],
    )


def _scale(digits: str, before: str, after: str) -> tuple[Decimal, Decimal]:
    """The distance between options, and the largest figure that makes sense."""
    value = Decimal(digits.replace(",", ""))
    unbounded = Decimal("Infinity")
    is_year = re.fullmatch(r"1\d{3}|20\d\d", digits) and not re.search(r"[$£€¥]$", before)
    if is_year and (value % 50 or re.search(r"\b(?:in|by|since|year|until|the) $|^$", before)):
        is_century = value % 100 == 0 and after.startswith("s")
        step = 100 if is_century else 10 if value % 10 == 0 else 3
        return Decimal(step), Decimal(_RECENT_YEAR) if value <= _RECENT_YEAR else unbounded
    beside_a_month = re.search(rf"\b{_MONTH}\.? $", before) or re.match(
        rf"(?:[a-z]{{2}}|\.)? (?:of |de )?{_MONTH}", after
    )
    if value <= 31 and beside_a_month:
        return Decimal(3), Decimal(28)
    if value <= 24 and re.match(r":\d\d\b| ?[ap]\.?m\b| o.clock", after):
        return Decimal(1), Decimal(12 if value <= 12 else 23)
    if re.match(r"(?:st|nd|rd|th)[ -]century", after):
        return Decimal(1), Decimal(21)
    # Options are as round as the key, and far enough from it to be wrong after "about".
    decimals = len(digits.partition(".")[2])
    unit = Decimal(10) ** (-decimals if decimals else int(value.normalize().as_tuple().exponent))
    if unit > 1 and value / unit < 4:
        unit /= 10 if value / unit < 2 else 2
    if unit == 1 and value % 5 == 0 and value != 5 and value != 10:
        unit = Decimal(5)
    is_share = value <= 100 and re.match(r" ?(?:%|per ?cent|prozent|pour cent|por ciento)", after)
    return unit * max(1, round(value / unit / 5)), Decimal(100) if is_share else unbounded


def _is_singular_noun(after: str) -> bool:
    word = re.match(r" ([a-z]{3,})\b", after)
    return (
        word is not None
        and word[1] not in ("million", "billion", "percent", "thousand", "hundred")
        and readings(word[1]).get(Pos.NOUN, 0) > 0.5
        and forms_of(word[1], Pos.NOUN) == ("NN",)
    )


def _plural(unit: str) -> str:
    """What follows "1", as it would follow "2"."""
    if not _is_singular_noun(unit):
        return unit
    noun, _, rest = unit[1:].partition(" ")
    return f" {inflect(noun, 'NNS') or noun} {rest}".rstrip()


def _ordinal_ending(number: int) -> str:
    if number % 100 in (11, 12, 13):
        return "th"
    return {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
