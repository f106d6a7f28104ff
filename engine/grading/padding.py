"""What learners type around an answer, and a teacher reads past."""

import re
from collections.abc import Iterator

from engine.grading.key import Key
from engine.grading.prompts import core
from engine.language.writing import Words, split_words

# In any of the languages, as learners hedge in their own.
_CHATTER = [
    tuple(phrase.split())
    for phrase in re.split(
        r",\s*",
        """i think, i guess, maybe, idk, the answer is, lol, xd, haha, hahaha, hmm, uhm,
        ich glaube, ich glaub, glaube ich, glaub ich, vielleicht, oder so, ähm, äh,
        je pense, je crois, peut être, mdr, euh, creo, creo que, quizás, jaja, jajaja""",
    )
]
_AND = frozenset({"and", "und", "et", "y", "&", "+"})
_NUMBERED = re.compile(r"\d{1,2}[.)] (.+)")
_TWO_SIDES = re.compile(r" ?(?:=|->|:) ?| - ")
_ELLIPSIS = "..."


def unpadded(key: Key, answer: str, words: Words) -> Iterator[Words]:
    """Other readings of an answer, each without something that is no part of it."""
    language = key.language
    readings = [_without_chatter(words), *_without_filling(key, words)]
    if numbered := _NUMBERED.fullmatch(answer):
        readings.append(language.words(numbered[1]))
    if len(sides := _TWO_SIDES.split(answer)) == 2:  # der Hund = the dog
        readings += [
            language.words(other)
            for one, other in (sides, sides[::-1])
            if core(split_words(one, ("l'", "s'"))) in key.prompt.phrases
        ]
    joins = {language.either, *(_AND if len(key.forms) > 1 else ())}
    if not joins.isdisjoint(words[1:-1]):
        readings.append(tuple(word for word in words if word not in joins))
    return (reading for reading in readings if reading and reading != words)


def _without_chatter(words: Words) -> Words:
    start = max((len(phrase) for phrase in _CHATTER if words[: len(phrase)] == phrase), default=0)
    end = max((len(phrase) for phrase in _CHATTER if words[-len(phrase) :] == phrase), default=0)
    return words[start : len(words) - end]


def _without_filling(key: Key, words: Words) -> Iterator[Words]:
    """Without one word where the card leaves room for it: the Tom of "My name is …"."""
    *parts, _ = key.text.split(_ELLIPSIS)
    language = key.language
    leads = {word for part in parts for word in language.words(part)[-1:]}
    for at, word in enumerate(words[1:], 1):
        is_grammar = language.is_small(word) or word in language.negations
        if words[at - 1] in leads and not is_grammar:
            yield words[:at] + words[at + 1 :]
