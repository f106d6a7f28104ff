"""Words before a figure that make every smaller one, or every larger one, true as well."""

import re
from enum import Enum, auto


class Bound(Enum):
    LOWER = auto()
    UPPER = auto()


_SMALL = "less fewer younger lower smaller shorter lighter cheaper slower colder thinner earlier"
_KLEIN = "weniger jünger kleiner kürzer niedriger leichter billiger langsamer kälter früher"
# For each language: upper bounds, lower bounds, and the denial that turns one into the other.
_WORDS = {
    "en": (
        rf"(?:{_SMALL.replace(' ', '|')}) than|under|below|at most|up to|within|maximum of|before",
        r"(?:more|\w+er) than|over|above|at least|minimum of|exceed\w*|beyond|after",
        r"\b(?:no|not|never|cannot)\b|n['’]t\b",
    ),
    "de": (
        rf"(?:{_KLEIN.replace(' ', '|')}) als|unter|höchstens|bis zu|maximal|innerhalb von",
        r"(?:mehr|\w+er) als|über|mindestens|wenigstens",
        r"\b(?:nicht|nie|kein\w*)\b",
    ),
    "fr": (
        r"moins (?:de|que)|au plus|jusqu['’]à|au-dessous de|inférieure?s? à|maximum|avant",
        r"plus (?:de|que)|au moins|au-dessus de|au-delà de|supérieure?s? à|minimum|après",
        r"\b(?:pas|jamais)\b",
    ),
    "es": (
        r"menos (?:de|que)|menor(?:es)? de|hasta|como máximo|debajo de|inferior(?:es)? a|antes de",
        r"más (?:de|que)|mayor(?:es)? de|al menos|lo menos|como mínimo|encima de|después de"
        r"|superior(?:es)? a",
        r"\b(?:no|nunca)\b",
    ),
}
_WORDS_OF_DENIAL = 4


def bound(said: str, language: str) -> Bound | None:
    """What the lower-case text `said` makes of a figure that follows it."""
    upper, lower, denial = _WORDS[language]
    for words, kind, denied in (upper, Bound.UPPER, Bound.LOWER), (lower, Bound.LOWER, Bound.UPPER):
        if found := re.search(rf"\b(?:{words})\W*$", said):
            clause = re.split(r"[,.;:]", said[: found.start()])[-1]
            return (
                denied if re.search(denial, " ".join(clause.split()[-_WORDS_OF_DENIAL:])) else kind
            )
    return None
