"""Options for numbers, years, quantities and unit symbols, which come from rules, not models."""

import random
import re
from collections.abc import Callable, Iterable, Sequence
from decimal import Decimal

from engine.distractors.screen.grammar import article_before_blank
from engine.items import BLANK, Gap
from engine.language.english.articles import indefinite_article
from engine.language.english.tagging import plain_words

_NUMBER = r"\d{1,3}(?:,\d{3})+(?:\.\d+)?|\d+(?:\.\d+)?"
_QUANTITY = re.compile(
    rf"(?P<before>(?:[^\d]*[^\w])?|[A-Z]{{2,3}}(?=\d{{3}}))(?P<number>{_NUMBER})(?P<after>.*)"
)
_MONTHS = "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec"
# After these, every smaller (or larger) figure would be true as well.
_LOWER_BOUND = re.compile(r"\b(?:(?:more|greater|older|longer) than|over|above|at least)\W*$")
_UPPER_BOUND = re.compile(r"\b(?:(?:less|fewer|younger) than|under|below|at most|up to|within)\W*$")

_SERIES = tuple(
    series.split()
    for series in (
        "two three four five six seven eight nine ten eleven twelve",
        "thirteen fourteen fifteen sixteen seventeen eighteen nineteen",
        "twenty thirty forty fifty sixty seventy eighty ninety",
        "hundred thousand million billion trillion",
        "dozens hundreds thousands millions billions",
        "third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth",
    )
)
_UNITS = tuple(
    family.split()
    for family in (
        "nm mm cm m km", "mg g kg t", "mL cL dL L", "ml cl dl l", "ms s min h", "Hz kHz MHz GHz",
        "kB MB GB TB", "mW W kW MW GW", "J kJ MJ kcal", "Pa kPa MPa atm", "mV V kV MV",
        "°C °F K °R", "km/h m/s mph km/s", "oz lb st cwt", "ft yd mi nmi",
    )
)  # fmt: skip
_WANTED = 6


def figure_options(gap: Gap) -> list[str] | None:
    """Wrong figures written like the key, best first; None if the key is not a figure."""
    key = " ".join(gap.key.split())
    before = gap.stem.partition(BLANK)[0].lower() if BLANK in gap.stem else ""
    found = _in_figures(key, before) or _in_words(key, before)
    if found is None:
        return None
    article = article_before_blank(gap)
    in_stem = {*plain_words(gap.stem), *re.findall(_NUMBER, gap.stem)}

    def usable(options: Iterable[str]) -> list[str]:
        return [
            option
            for option in dict.fromkeys(options)
            if option.lower() != key.lower()
            and option.lower() not in in_stem
            and not re.search(rf"(?<![\w.,]){re.escape(option)}(?!\w)", gap.stem, re.IGNORECASE)
            and article in ("", indefinite_article(option))
        ]

    smaller, larger = map(usable, found)
    said = before + re.split(r"\d", key)[0].lower()
    if _LOWER_BOUND.search(said):
        smaller = []
    elif _UPPER_BOUND.search(said):
        larger = []
    # The key must be the smallest, the largest or in between equally often.
    below = random.Random(gap.stem + key).randint(0, 3)
    ordered = [*smaller[:below], *larger[: 3 - below], *smaller[below:], *larger[3 - below :]]
    return ordered[:_WANTED]


_Neighbours = tuple[Sequence[str], Sequence[str]]  # Below and above the key, nearest first.


def _in_words(key: str, before: str) -> _Neighbours | None:
    first, _, rest = key.partition(" ")
    for family in _UNITS:
        if key in family and (len(key) > 1 or re.search(r"\d\W*$", before)):
            return _either_side(family, family.index(key), str)
    for series in _SERIES:
        if first.lower() in series:
            case = str.upper if first.isupper() else str.title if first.istitle() else str.lower
            return _either_side(
                series, series.index(first.lower()), lambda word: f"{case(word)} {rest}".strip()
            )  # noqa: B023
    return None


def _either_side(series: Sequence[str], at: int, written: Callable[[str], str]) -> _Neighbours:
    return [*map(written, reversed(series[:at]))], [*map(written, series[at + 1 :])]


def _in_figures(key: str, before: str) -> _Neighbours | None:
    match = _QUANTITY.fullmatch(key)
    if match is None or len(match["number"]) > 20:
        return None
    prefix, digits, suffix = match["before"], match["number"], match["after"]
    value = Decimal(digits.replace(",", ""))
    is_ordinal = re.match(r"(?:st|nd|rd|th)\b", suffix)
    step, highest = _scale(digits, prefix, suffix, before)
    # Beside a singular or a plural, "1" is the only figure of its kind.
    lowest = 2 if value > 1 and re.search(r"[a-z]s$", suffix) else step / 2

    def written(number: Decimal) -> str:
        decimals = len(digits.partition(".")[2])
        figure = f"{number:{',' if ',' in digits else ''}.{decimals}f}"
        if is_ordinal:
            return f"{prefix}{figure}{_ordinal_ending(int(number))}{suffix[2:]}"
        plural = "s" if value == 1 and re.fullmatch(r" [a-z]{3,}(?<![s])", suffix) else ""
        return f"{prefix}{figure}{suffix}{plural if suffix != ' percent' and not suffix.endswith('illion') else ''}"

    steps = range(1, _WANTED + 1)
    return (
        [written(value - n * step) for n in steps if value - n * step >= lowest],
        [written(value + n * step) for n in steps if value + n * step <= highest],
    )


def _scale(digits: str, prefix: str, suffix: str, before: str) -> tuple[Decimal, Decimal]:
    """The distance between options, and the largest figure that makes sense."""
    value = Decimal(digits.replace(",", ""))
    unbounded = Decimal("Infinity")
    is_money = re.search(r"[$£€]$", prefix or before)
    if re.fullmatch(r"1\d{3}|20\d\d", digits) and not is_money and not re.match(r" [a-z]", suffix):
        step = 100 if value % 100 == 0 and suffix else 10 if value % 10 == 0 else 3
        # A past event gets no year that has yet to come.
        return Decimal(step), max(value, Decimal(2025)) if value <= 2025 else unbounded
    if value <= 31 and re.search(
        rf"\b(?:{_MONTHS})[a-z]*\W*$", f"{prefix or before} {suffix}".lower()
    ):
        return Decimal(3), Decimal(28)
    if value <= 24 and re.match(r"[:.]\d\d\b| ?[ap]\.?m\b| o.clock", suffix):
        return Decimal(1), Decimal(12 if value <= 12 else 23)
    # Options are as round as the key, and far enough from it to be wrong after "about".
    decimals = len(digits.partition(".")[2])
    unit = Decimal(10) ** (-decimals if decimals else int(value.normalize().as_tuple().exponent))
    if unit > 1 and value / unit < 4:
        unit /= 10 if value / unit < 2 else 2
    step = unit * max(1, round(value / unit / 5))
    if unit == 1 and value % 5 == 0 and value >= 15:
        step = Decimal(5) * max(1, round(step / 5))
    is_share = value <= 100 and re.match(r" ?(?:%|per ?cent)", suffix)
    return step, Decimal(100) if is_share else unbounded


def _ordinal_ending(number: int) -> str:
    return (
        "th" if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    )
