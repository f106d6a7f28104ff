"""Names and abbreviations as options, with the capitals that uncased models leave off."""

import re

from engine.distractors.screen.inflected import MIN_UNLISTED_ZIPF, is_in_use
from engine.language.english import function_words as closed
from engine.language.english.forms import readings
from engine.language.english.lexicon import Pos, entry, zipf
from engine.language.english.tagging import is_known_name, plain

_ABBREVIATED = re.compile(r"(?=.{2,8}$)[a-z]?[A-Z][a-z]?(?:[A-Z\d][a-z]?)+|(?:[A-Z]\.){2,}")
_SHORT_DATES = closed.words("""
    mon tue tues wed thu thur fri sat jan feb mar apr jun jul aug sep sept oct nov dec
""")


def name_like(key: str, candidate: str) -> str | None:
    """The candidate as a name of the key's kind."""
    key = plain(key)
    if key.endswith("s") and _as_people(key) and not entry(key, Pos.NAME):
        return _as_people(plain(candidate))
    # Rivers and seas take "the", and countries and towns do not.
    topics = {known.topic for name in (key, plain(candidate)) if (known := entry(name, Pos.NAME))}
    return None if topics == {"object", "location"} else _as_name(candidate)


def is_abbreviation(text: str) -> bool:
    if not _ABBREVIATED.fullmatch(text):
        return False
    listed = entry(text.lower(), Pos.NAME)
    is_listed_so = listed is not None and listed.spelling == text
    return (
        is_listed_so
        or not (readings(text.lower()) or text.lower() in closed.FUNCTION_WORDS)
        or (len(text) <= 3 and zipf(text) < 4 and readings(text.lower()).get(Pos.NAME, 0) > 0)
    )


def as_abbreviation(candidate: str) -> str | None:
    listed = entry(plain(candidate), Pos.NAME)
    if is_abbreviation(candidate):
        return candidate if listed or zipf(candidate) >= 1.5 else None
    if listed and is_abbreviation(listed.spelling) and readings(plain(candidate))[Pos.NAME] > 0.4:
        return None if plain(candidate) in closed.FUNCTION_WORDS else listed.spelling
    # Uncased models write "co2" and "bbc"; no word is spelled like that.
    unspeakable = re.fullmatch(r"(?=.{2,6}$)(?:[^\Waeiouy]+|\w+\d\w*)", candidate)
    return (
        candidate.upper()
        if unspeakable and not readings(candidate) and zipf(candidate) >= 2.5
        else None
    )


def _as_name(candidate: str) -> str | None:
    word = plain(candidate)
    listed = entry(word, Pos.NAME)
    written_as_name = candidate[0].isupper()
    if len(word) < 3 or word in closed.FUNCTION_WORDS or word in _SHORT_DATES:
        return None
    if listed and not is_abbreviation(listed.spelling):
        if readings(word)[Pos.NAME] >= (0.02 if written_as_name else 0.2):
            return listed.spelling[0].upper() + listed.spelling[1:]
        return None
    if is_known_name(word) and not listed:
        return candidate.title()
    if readings(word) or "'" in word:
        return None
    if written_as_name and all(map(is_in_use, word.split())) and not candidate.isupper():
        return candidate
    return None


def _as_people(word: str) -> str | None:
    """The plural of a name that many bear: "Hindus", "Romans"."""
    listed = entry(word.removesuffix("s"), Pos.NAME)
    if listed is None or listed.topic not in ("person", "pert", "communication"):
        return None
    return f"{listed.spelling}s" if zipf(f"{listed.spelling}s") >= MIN_UNLISTED_ZIPF else None
