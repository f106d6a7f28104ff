"""The words of a German, French or Spanish sentence that are fit to be gaps."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from engine.cloze.paradigms import grammar_kind
from engine.cloze.sentences import Sentence, Span
from engine.language.english.lexicon import Pos
from engine.language.morphology import WORD, Reading, listed, morphology

# No part of a hyphenated word or an address, and nothing after "l'", which the models misjudge.
_FREE_WORD = re.compile(r"(?<= )[^\W\d_]+(?=[ ,;:!?)»“”\"]|\.(?!\w))")
_LAST_OF_A_CLAUSE = re.compile(r"(\w+)(?:[,.;:!?“]| und | oder )")
_NAME_BEFORE = re.compile(r" [A-ZÄÖÜ]\w+ $")  # die Vereinigten Staaten
_FIGURE_BEFORE = re.compile(r"\d $")  # A unit can only be remembered.
_LEAST_SHARE = 0.3


class Found(NamedTuple):
    span: Span
    reading: Reading


def content_words(sentence: Sentence) -> Iterator[Found]:
    words = morphology(sentence.language)
    # Beside such a word, any option can make an offensive phrase.
    if any(
        words.is_listed(w, "touchy") or words.is_indecent(w) for w in WORD.findall(sentence.text)
    ):
        return
    for match in _FREE_WORD.finditer(sentence.text):
        readings = words.as_written(word := match[0])
        if (
            len(word) > 2
            and sum(reading.share for reading in readings) >= _LEAST_SHARE
            and word.lower() not in words.function_words
            and not words.is_listed(word, "not_asked")
            and not (word.istitle() and _NAME_BEFORE.search(sentence.text, 1, match.start()))
            # The model often takes the "municipal" of "conseil municipal" for a noun.
            and not {Pos.NOUN, Pos.ADJECTIVE} <= {reading.pos for reading in readings}
            and not _FIGURE_BEFORE.search(sentence.text, 0, match.start())
            and not _has_a_particle(readings[0], sentence, match.end())
        ):
            yield Found(match.span(), readings[0])


def grammar_words(sentence: Sentence) -> Iterator[tuple[Span, str]]:
    """Each word that a grammar question can ask, with its kind."""
    for match in _FREE_WORD.finditer(sentence.text):
        kind = grammar_kind(match[0], sentence.language) if match[0].islower() else ""
        if kind == "verb":
            is_fit = not morphology(sentence.language).is_indecent(match[0])
        else:  # At the end of a clause, "ein" and "auf" are parts of verbs.
            is_fit = bool(kind and re.match(r" \w", sentence.text[match.end() :]))
        if is_fit:
            yield match.span(), kind


def _has_a_particle(reading: Reading, sentence: Sentence, end: int) -> bool:
    """The "fängt" of "fängt an" is half a word."""
    last = _LAST_OF_A_CLAUSE.search(sentence.text, end) if reading.pos is Pos.VERB else None
    return last is not None and last[1] in listed(sentence.language, "particles")
