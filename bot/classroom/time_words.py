"""The English and German words for days and times, spelled as `plain` leaves them."""

import re
import unicodedata
from datetime import timedelta

from babel import Locale

END_OF_DAY = timedelta(hours=23, minutes=59)


def plain(text: str) -> str:
    """Lower case, with "März", "Maerz" and "Marz" alike."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    bare = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return re.sub(r"(?<=[aou])e", "", " ".join(bare.split()))


LOCALES = Locale("en"), Locale("de")


def _names(kind: str, others: dict[str, int]) -> dict[str, int]:
    return others | {
        plain(name).rstrip("."): number
        for locale in LOCALES
        for context in ("format", "stand-alone")
        for width in ("wide", "abbreviated")
        for number, name in getattr(locale, kind)[context][width].items()
    }


WEEKDAYS = _names("days", {"tus": 1, "weds": 2, "thur": 3, "thurs": 3, "sonnabend": 5})
MONTHS = _names("months", {"janner": 1, "mrz": 3})
DAYS_AHEAD = {"today": 0, "heute": 0, "tomorrow": 1, "tmrw": 1, "morgen": 1, "ubermorgen": 2}
PARTS_OF_DAY = {
    "morning|morgens|fruh|vormittags?": timedelta(hours=8),
    "noon|midday|mittags?": timedelta(hours=12),
    "afternoon|nachmittags?": timedelta(hours=15),
    "evening|abends?": timedelta(hours=18),
    "night|nacht|midnight|mitternacht|end of (?:the )?day": END_OF_DAY,
}
UNITS = {
    "minutes?|minuten|mins?|m": timedelta(minutes=1),
    "hours?|stunden?|std|hrs?|h": timedelta(hours=1),
    "days?|tag(?:en?)?|d": timedelta(days=1),
    "weeks?|wochen?|w": timedelta(weeks=1),
}
WEEKDAY, MONTH = "|".join(WEEKDAYS), "|".join(MONTHS)
FILLER = (
    r"at|on|by|in|the|of|this|coming|du|until|till|from|and|"
    r"um|am|an|bis|ab|zum|de[mnr]|diese[mnr]?|kommende[mnr]?|und"
)
_NUMBER_WORDS = {
    "1": "an?|one|eine[mnr]?",
    "2": "two|zwei",
    "3": "three|drei",
    "4": "four|vier",
    "5": "five|funf",
    "10": "ten|zehn",
}
# Other ways to say what `times` already reads.
_REPHRASINGS = {
    r"\b(?:half an hour|(?:eine[r]? )?halben? stunde)": "30 min",
    r"\b(?:the )?day after tomorrow": "ubermorgen",
    r"\btonight": "today night",
    r"\bthis (?=morning|afternoon|evening)": "today ",
    r"(?<=tag|och)(?=morgen|fruh|vormittag|mittag|nach|abend)": " ",
    r"(?<=tag|ute|och) morgen\b": " morgens",
    r"\bnachste[mnr]?": "next",
    r"(?<![a-z])([ap])\.m\b\.?": r"\1m",
    # The German "am Freitag" is no "a.m.".
    r"\bam (?=[a-z]+tag\b|mittwoch|\d+\.|nachmittag|abend)": "",
    r"((?<![\d:.])(?:1[3-9]|2\d)(?:[:.]\d\d)?) am\b": r"\1",
    r"(?<=-\d\d)t(?=\d)": " ",
    r"^(in )?(\d+) ?h ?(\d\d)$": r"\2 h \3 min",
} | {
    rf"\b(?:{words}) (?=(?:{'|'.join(UNITS)})\b)": f"{digits} "
    for digits, words in _NUMBER_WORDS.items()
}


def rephrased(text: str) -> str:
    text = plain(text)
    for pattern, wording in _REPHRASINGS.items():
        text = re.sub(pattern, wording, text)
    return text
