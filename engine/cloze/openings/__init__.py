"""The words of a text that are fit to be gaps, and how much each is worth asking."""

import math
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from engine.cloze.blemishes import blemish, is_an_instruction
from engine.cloze.gaps import Opening, gives_away, telling_words, word_family
from engine.cloze.openings import grammar, inflected, terms, vocabulary
from engine.cloze.order import Focus, Level, Order
from engine.cloze.sentences import Sentence
from engine.cloze.stems import ROOM
from engine.distractors.screen import figure_options
from engine.items import Gap

_Finder = Callable[[Sequence[Sentence], int, Order], Iterator[Opening]]
_ENGLISH: dict[Focus, _Finder] = {
    Focus.VOCABULARY: vocabulary.openings,
    Focus.GRAMMAR: grammar.english_openings,
    Focus.TERMS: terms.openings,
}
_INFLECTED: dict[Focus, _Finder] = {
    Focus.VOCABULARY: inflected.openings,
    Focus.GRAMMAR: grammar.inflected_openings,
    Focus.TERMS: inflected.openings,
}

_SENTENCES_READ_PER_QUESTION = 15
_MIN_STEM_WORDS = 4
_FULL_STEM_WORDS = 6
_COMFORTABLE_STEM_WORDS = {Level.EASY: 18, Level.MEDIUM: 26, Level.HARD: 32}


def find_openings(sentences: Sequence[Sentence], order: Order) -> list[Opening]:
    """In text order. Of a long text, only as many sentences are read as the order needs."""
    usable = [
        at
        for at, sentence in enumerate(sentences)
        if len(sentence.text.split()) >= _MIN_STEM_WORDS
        and len(sentence.text) <= ROOM
        and sentence.is_prose
        and not is_an_instruction(sentence)
    ]
    stride = math.ceil(len(usable) / (_SENTENCES_READ_PER_QUESTION * (order.count + 2)))
    sentences_with = Counter(word for s in sentences for word in word_family(s.text, s.language))
    find = (_ENGLISH if sentences[0].language == "en" else _INFLECTED)[order.focus]

    openings = []
    for at in usable[:: stride or 1]:
        length = len(sentences[at].text.split())
        flaws = (
            blemish(sentences[at])
            + 0.07 * max(length - _COMFORTABLE_STEM_WORDS[order.level], 0)
            + 0.8 * max(_FULL_STEM_WORDS - length, 0)
        )
        for opening in find(sentences, at, order):
            gap = opening.gap
            if gives_away(gap.stem, gap.key, gap.language):
                continue
            if gap.language == "en" and figure_options(gap) is not None:
                continue
            repeats = _repeats(gap, sentences_with)
            # A text repeats its terms; but each sentence with the key in it is lost to the quiz.
            gain = 0.6 * math.log2(1 + min(repeats, 3)) if order.focus is Focus.TERMS else 0
            loss = 8 * repeats / max(len(sentences), 20) + flaws
            openings.append(replace(opening, worth=opening.worth + gain - loss))
    return openings


def _repeats(gap: Gap, sentences_with: Counter[str]) -> int:
    words = telling_words(gap.key, gap.language)
    counts = (max(sentences_with[base] for base in word) for word in words)
    return min(counts, default=1) - 1
