"""The special words of an English subject text."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from engine.cloze.gaps import Opening
from engine.cloze.openings.levels import EVERYDAY_ZIPF, fit_as_a_term
from engine.cloze.openings.words import is_teachable, stands_free
from engine.cloze.order import Level, Order
from engine.cloze.sentences import Sentence
from engine.language.english.forms import readings
from engine.language.english.lexicon import Pos, entry, zipf
from engine.language.english.tagging import Word, tag

_NAMES_A_TERM = re.compile(
    r"\b(?:called|known as|termed|named|call(?: this| these| it| them)?) (?:an? |the )?$"
)
_OPENS_A_DEFINITION = re.compile(r"(?:An? |The )?")
_DEFINES_A_TERM = re.compile(
    r" (?:(?:is|was|are|were) (?:an?|the|when|how)|(?:are|were) (?:\w+ ){1,2}(?:that|which|who)"
    r"|means|refers to|(?:happens|occurs) when) "
)
# The model seldom has a term as one word, and it is knowledge of the subject that decides it.
_CERTAINTY_OF_A_TERM = 0.3
_CERTAINTY_OF_A_DEFINED_TERM = 0.8


def openings(sentences: Sequence[Sentence], at: int, order: Order) -> Iterator[Opening]:
    sentence = sentences[at].text
    words = tag(sentence)
    for first, word, after in zip([None, *words], words, words[1:], strict=False):
        # A term is asked whole: "carbon dioxide", never "carbon ____" or "____ dioxide".
        if word.pos is not Pos.NOUN or after.pos is Pos.NOUN or _is_a_compound(word, after):
            continue
        start, frequency = word.start, zipf(word.lemma)
        if first and _is_a_compound(first, word):
            if not (stands_free(first, sentence) and stands_free(word, sentence)):
                continue
            start, frequency = first.start, min(frequency, zipf(first.plain)) - 0.5
        elif not is_teachable(word, sentence, listed=False):
            continue
        is_defined = bool(
            _NAMES_A_TERM.search(sentence, 0, start)
            or (
                _OPENS_A_DEFINITION.fullmatch(sentence, 0, start)
                and _DEFINES_A_TERM.match(sentence, word.end)
            )
        )
        is_a_noun = readings(word.plain).get(Pos.NOUN, 1) > 0.6 or start < word.start
        if is_defined or (frequency < EVERYDAY_ZIPF and is_a_noun):
            opening = Opening.cut(sentences, at, (start, word.end))
            worth = fit_as_a_term(frequency, order.level)
            if is_defined:
                yield replace(
                    opening, worth=1.5 + worth / 2, certainty=_CERTAINTY_OF_A_DEFINED_TERM
                )
            elif fit_as_a_term(frequency, Level.MEDIUM) == 0:
                yield replace(opening, worth=worth, certainty=_CERTAINTY_OF_A_TERM)
            else:
                yield replace(opening, worth=worth)


def _is_a_compound(first: Word, second: Word) -> bool:
    return entry(f"{first.plain} {second.lemma}", Pos.NOUN) is not None
