"""The words of a German, French or Spanish sentence that are worth learning."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from engine.cloze.gaps import Opening
from engine.cloze.openings.levels import EVERYDAY_ZIPF, fit_as_a_term, fit_as_a_word
from engine.cloze.order import Focus, Order
from engine.cloze.sentences import Sentence, Span
from engine.language.english.lexicon import Pos
from engine.language.morphology import WORD, Reading, listed, morphology

# No part of a hyphenated word or an address, and nothing after "l'", which the models misjudge.
FREE_WORD = re.compile(r"(?<= )[^\W\d_]+(?=[ ,;:!?)»“”\"]|\.(?!\w))")
_LAST_OF_A_CLAUSE = re.compile(r"(\w+)(?:[,.;:!?“]| und | oder )")
_NAME_BEFORE = re.compile(r" [A-ZÄÖÜ]\w+ $")  # die Vereinigten Staaten
_FIGURE_BEFORE = re.compile(r"\d $")  # A unit can only be remembered.
_LEAST_SHARE = 0.3


def openings(sentences: Sequence[Sentence], at: int, order: Order) -> Iterator[Opening]:
    for span, reading in _content_words(sentences[at]):
        if order.focus is Focus.VOCABULARY:
            is_open = reading.pos in (Pos.ADJECTIVE, Pos.ADVERB)  # Many others would make sense.
            worth = fit_as_a_word(reading.zipf, order.level) - 2 * is_open
        elif reading.pos is Pos.NOUN and reading.zipf < EVERYDAY_ZIPF:
            worth = fit_as_a_term(reading.zipf, order.level)
        else:
            continue
        yield replace(Opening.cut(sentences, at, span), worth=worth)


def _content_words(sentence: Sentence) -> Iterator[tuple[Span, Reading]]:
    words = morphology(sentence.language)
    # Beside such a word, any option can make an offensive phrase.
    if any(
        words.is_listed(w, "touchy") or words.is_indecent(w) for w in WORD.findall(sentence.text)
    ):
        return
    for match in FREE_WORD.finditer(sentence.text):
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
            yield match.span(), readings[0]


def _has_a_particle(reading: Reading, sentence: Sentence, end: int) -> bool:
    """The "fängt" of "fängt an" is half a word."""
    last = _LAST_OF_A_CLAUSE.search(sentence.text, end) if reading.pos is Pos.VERB else None
    return last is not None and last[1] in listed(sentence.language, "particles")
