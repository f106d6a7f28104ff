"""A word that could be a gap, and how firmly its stem decides it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Self

from engine.cloze.sentences import Sentence, Span
from engine.cloze.stems import cut_gap, wider_views
from engine.items import Gap
from engine.language.english.tagging import plain_words
from engine.language.words import function_words, variants
from engine.models.masked import MaskedModel

# A neighbouring sentence is worth reading if it makes the key this many times likelier.
_NEIGHBOUR_GAIN = 2.5
_EXTRA_READING = 0.7
_SHORT_SENTENCE_WORDS = 10


@dataclass(frozen=True)
class Opening:
    """`span` of the sentence `at`. `shown` numbers the sentences that make up the stem."""

    at: int
    span: Span
    shown: range
    gap: Gap
    words: frozenset[str]  # The `word_family` of those sentences.
    is_in_a_short_sentence: bool
    worth: float = 0.0  # 0 for a word that is well worth asking, less for others, in log odds.
    kind: str = ""  # Gaps of one named kind are kept from filling the quiz.
    rivals: tuple[str, ...] = ()  # If given, the key need only be told from these.
    # The probability of the key in the blank: at least this much, until it is measured.
    certainty: float = 0.01
    tried_wider: bool = False

    @classmethod
    def cut(cls, sentences: Sequence[Sentence], at: int, span: Span) -> Self:
        shown = range(at, at + 1)
        gap = cut_gap(sentences, at, span, shown)
        text = sentences[at].text
        is_short = len(text.split()) <= _SHORT_SENTENCE_WORDS
        return cls(at, span, shown, gap, word_family(text, gap.language), is_short)

    @property
    def place(self) -> tuple[int, Span]:
        return self.at, self.span

    @property
    def score(self) -> float:
        # By the odds, since 0.95 leaves far less room for another answer than 0.7 does.
        odds = self.certainty / (1.05 - self.certainty)
        return self.worth + math.log(odds) - _EXTRA_READING * (len(self.shown) - 1)


@lru_cache(maxsize=4096)
def word_family(text: str, language: str = "en") -> frozenset[str]:
    """The words of `text` in all their spellings and inflections, to look a key up in."""
    return frozenset().union(*(variants(word, language) for word in plain_words(text)))


@lru_cache(maxsize=4096)
def telling_words(key: str, language: str) -> tuple[frozenset[str], ...]:
    """The variants of each word of `key` that a stem could give away: "the" is everywhere."""
    words = (word for word in plain_words(key) if word not in function_words(language))
    return tuple(variants(word, language) for word in words)


def shows(family: frozenset[str], key: str, language: str) -> bool:
    """Whether a `word_family` has all that matters of `key`."""
    words = telling_words(key, language)
    return bool(words) and not any(word.isdisjoint(family) for word in words)


def gives_away(stem: str, key: str, language: str = "en") -> bool:
    return shows(word_family(stem, language), key, language)


def measured(openings: Sequence[Opening], model: MaskedModel) -> list[Opening]:
    """The openings with their `certainty` filled in."""
    known = [opening for opening in openings if opening.gap.key.lower() in model.index]
    certainties = {}
    for opening, row in zip(known, model.log_probabilities([o.gap for o in known]), strict=True):
        columns = (model.index.get(word.lower()) for word in (opening.gap.key, *opening.rivals))
        key, *rivals = (0 if column is None else math.exp(row[column]) for column in columns)
        # Far down the model's list, the odds between two words are noise.
        certainties[opening] = key / (key + sum(rivals) + 0.002) if rivals else key
    return [replace(o, certainty=max(certainties.get(o, 0), o.certainty)) for o in openings]


def widened(
    openings: Sequence[Opening],
    sentences: Sequence[Sentence],
    model: MaskedModel,
    hidden: Sequence[str] = (),
) -> list[Opening]:
    """Each measured opening, with the sentence before or after it if that decides it far better.

    A neighbour that shows the key, or one of the `hidden` words, is not added.
    """
    views = [
        replace(
            opening,
            shown=shown,
            gap=cut_gap(sentences, opening.at, opening.span, shown),
            words=opening.words | word_family(sentences[other].text, opening.gap.language),
        )
        for opening in openings
        for other, shown in wider_views(sentences, opening.at)
        if not any(
            gives_away(sentences[other].text, key, opening.gap.language)
            for key in (opening.gap.key, *hidden)
        )
    ]
    views = measured(views, model)
    best = []
    for opening in openings:
        helpful = [
            view
            for view in views
            if view.place == opening.place and view.certainty >= _NEIGHBOUR_GAIN * opening.certainty
        ]
        view = max(helpful, key=lambda view: view.certainty, default=opening)
        best.append(replace(view, tried_wider=True))
    return best
