"""Numbers and times of day, in digits and in words."""

import re
from collections.abc import Mapping
from functools import cache, lru_cache

from unicode_rbnf import FormatPurpose, RbnfEngine

from engine.language.tables import Language
from engine.language.writing import Words, clean

_NUMBER = re.compile(r"(\d{1,3}(?:[.,]\d{3}){1,2}|0|[1-9]\d{0,8})(st|nd|rd|th)?", re.ASCII)
_engine = cache(RbnfEngine.for_language)


@lru_cache(maxsize=2048)
def spelled(digits: str, language: Language) -> tuple[Words, ...]:
    """The ways to write `digits` in words; none if it is no whole number."""
    match = _NUMBER.fullmatch(digits)
    if not match or not language.code:
        return ()
    decimal_point = "." if language.code == "en" else ","
    if decimal_point in digits:
        return ()
    number = int(re.sub(r"\D", "", match[1]))
    purpose = FormatPurpose.ORDINAL if match[2] else FormatPurpose.CARDINAL
    result = _engine(language.code).format_number(number, purpose)
    texts = [text for rules, text in result.text_by_ruleset.items() if rules[-2] != "-"]
    if language.code == "en":
        british = re.sub(r"(hundred|thousand(?!.*hundred)) (?!thousand)", r"\1 and ", texts[0])
        texts += [british, re.sub("^one ", "a ", british)]
    if language.code == "de":
        texts.append(re.sub("^ein(?=hundert|tausend)", "", clean(texts[0])))
    return tuple(dict.fromkeys(language.words(clean(text)) for text in texts))


@cache
def number_words(language: Language) -> Mapping[Words, str]:
    """The digits for the numbers that learners meet in words."""
    numbers = map(str, (*range(101), *range(200, 1001, 100)))
    return {words: digits for digits in numbers for words in spelled(digits, language)}


@cache
def times(language: Language) -> Mapping[Words, tuple[Words, ...]]:
    """For each way to tell a time, in digits or in words, the ways to tell it in words."""

    def name(number: int) -> str:
        return " ".join(spelled(str(number), language)[0])

    def agreed(phrase: str) -> Words:
        for counted, feminine in _ONE_O_CLOCK.items():
            phrase = re.sub(rf"^{counted}\b", feminine, phrase)
        return language.words(phrase)

    found: dict[Words, tuple[Words, ...]] = {}
    for minutes in range(0, 12 * 60, 5) if language.clock else ():
        hour, past = minutes // 60 + 1, minutes % 60
        patterns = language.clock.get(str(past)) or language.clock["early" if past < 30 else "late"]
        names = {"hour": hour, "next": hour % 12 + 1, "past": past, "to": 60 - past}
        filling = {field: name(number) for field, number in names.items()}
        phrases = tuple(agreed(pattern.format_map(filling)) for pattern in patterns)
        hours = (f"{hour}", f"{hour:02}", f"{(hour + 12) % 24}")
        digits = [(f"{h}{sign}{past:02}",) for h in hours for sign in ":.h"]
        digits += [(f"{h}h",) for h in hours if not past]
        found |= dict.fromkeys((*phrases, *digits), phrases)
    return found


@cache
def dates(language: Language) -> Mapping[Words, tuple[Words, ...]]:
    """For each English way to give a day of the year, all the ways: 3rd May, May the third."""
    found: dict[Words, tuple[Words, ...]] = {}
    for day in range(1, 32) if language.code == "en" else ():
        ordinal = f"{day}{_ORDINAL_ENDINGS.get(day % 10 if day // 10 != 1 else 0, 'th')}"
        names = (ordinal, " ".join(spelled(ordinal, language)[0]))
        for month in _MONTHS.split():
            ways = [way.format(day=name, month=month) for way in _DATES for name in names]
            ways += [f"{day} {month}", f"{month} {day}"]
            phrases = tuple(tuple(way.split()) for way in ways)
            found |= dict.fromkeys(phrases, phrases)
    return found


_DATES = (
    "{day} {month}",
    "{day} of {month}",
    "the {day} of {month}",
    "{month} {day}",
    "{month} the {day}",
)
_MONTHS = "january february march april may june july august september october november december"
_ORDINAL_ENDINGS = {1: "st", 2: "nd", 3: "rd"}
_ONE_O_CLOCK = {"un heures": "une heure", "uno": "una", "eins uhr": "ein uhr"}
