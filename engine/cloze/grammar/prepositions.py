"""The prepositions that an English sentence rules out."""

import re

from engine.cloze.grammar.point import Kind, Point
from engine.language.english import function_words as closed
from engine.language.english.lexicon import Pos
from engine.language.english.tagging import TaggedGap

PREPOSITIONS = ("about", "at", "by", "for", "from", "in", "into", "of", "on", "to", "with")

_ODDS = 5000
# These have a meaning of their own, and can make an unusual but good sentence almost anywhere:
# "he lives in town for his mother". Only the word before them can rule them out more easily.
_MEANINGFUL = closed.words("about by for from in on with")
_MEANINGFUL_ODDS = 60_000
# And these so often make sense in the key's place ("by six", "at six") that they are never offered.
_NEAR = {
    "about": "of on", "at": "about by from", "by": "from with", "for": "about", "from": "at in of",
    "in": "by from with", "into": "from in on to", "of": "about for from with",
    "on": "about by from", "to": "for from into", "with": "by for",
}  # fmt: skip
_MONTHS = "January February March April May June July August September October November December"
_END = r"(?: [^\w']| [a-z]+|$)"
# The times that take one of "in", "on" and "at", and what can never stand before them.
_TIMES = {
    "in": (rf"(?:{_MONTHS.replace(' ', '|')}|1\d{{3}}|20\d\d){_END}", ("on", "at", "into")),
    "on": (r"(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day", ("in", "at", "into")),
    "at": (r"\S+ (?:o['’]clock|[ap] ?\.? ?m\b)|noon|midnight", ("in", "on", "into")),
}


def preposition_point(gap: TaggedGap) -> Point:
    key, following = gap.key[0].plain, " ".join(word.text for word in gap.after[:4])
    if key in _TIMES and re.match(_TIMES[key][0], following):
        return Point(Kind.PREPOSITION, {}, _TIMES[key][1], "in / on / at", _TIMES[key][1])
    is_infinitive = key == "to" and any(
        word.forms == ("VB",) or word.plain in ("be", "have", "do") for word in gap.after[:1]
    )
    is_governed = is_infinitive or any(word.pos is Pos.ADJECTIVE for word in gap.before[-1:])
    near = [] if is_infinitive else _NEAR[key].split()
    suspects = {
        other: _MEANINGFUL_ODDS if other in _MEANINGFUL and not is_governed else _ODDS
        for other in PREPOSITIONS
        if other not in (key, *near)
    }
    return Point(Kind.INFINITIVE if is_infinitive else Kind.PREPOSITION, suspects)
