"""What an English clause demands of its verb."""

import re
from collections.abc import Sequence
from enum import IntEnum

from engine.language.english import function_words as closed
from engine.language.english.lexicon import Pos
from engine.language.english.tagging import TaggedGap, Word

_NEGATIONS = closed.words("not n't never")
_OPENS_A_CLAUSE = closed.words("because but if so when while yesterday")
_PAST = closed.words("ago did had last was were yesterday could")
_PRESENT = closed.words("always am are does every has is often sometimes usually")
_PAST_YEAR = re.compile(r"1\d{3}|20[01]\d")


class Number(IntEnum):
    UNKNOWN = 0
    SINGULAR = 1  # He, she or it.
    PLURAL = 2  # And "I" and "you", which take the same verb forms.


def governing(before: Sequence[Word]) -> Sequence[Word]:
    """The words before a verb, up to its subject or auxiliary: "she has (never)"."""
    end = len(before)
    while end and (before[end - 1].pos is Pos.ADVERB or before[end - 1].plain in _NEGATIONS):
        end -= 1
    return before[:end]


def subject_number(before: Sequence[Word]) -> Number:
    """Known only if a pronoun or a simple noun phrase opens the clause, right before the verb."""
    if not governing(before):
        return Number.UNKNOWN
    *rest, head = governing(before)
    if head.plain in closed.SUBJECTS - {"it", "you"} or (
        head.plain in closed.SUBJECTS and not rest
    ):
        return Number.SINGULAR if head.plain in ("he", "she", "it") else Number.PLURAL
    modifiers = closed.DETERMINERS | closed.POSSESSIVES
    while rest and (rest[-1].pos in (Pos.ADJECTIVE, Pos.NAME) or rest[-1].plain in modifiers):
        rest.pop()
    if head.pos not in (Pos.NOUN, Pos.NAME) or (rest and rest[-1].plain not in _OPENS_A_CLAUSE):
        return Number.UNKNOWN
    if head.pos is Pos.NAME:
        return Number.UNKNOWN if head.plain.endswith("s") else Number.SINGULAR
    return Number.PLURAL if head.forms == ("NNS",) else Number.SINGULAR


def fixes_the_tense(gap: TaggedGap) -> bool:
    """Whether a time or another verb of the sentence is in the tense of the finite key."""
    (key, *_), others = gap.key, (*gap.before, *gap.after)
    if "VBD" in key.forms or key.plain in _PAST:
        return any(
            word.plain in _PAST or word.forms == ("VBD",) or _PAST_YEAR.fullmatch(word.plain)
            for word in others
        )
    return any(word.plain in _PRESENT or word.forms == ("VBZ",) for word in others)
