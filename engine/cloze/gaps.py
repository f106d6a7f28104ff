"""Which words of a text could be gaps, how much each is worth, and how well its stem decides it."""

import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Self

from engine.cloze.sentences import Sentence, Span
from engine.cloze.stems import ROOM, cut_gap, wider_views
from engine.distractors.screen import figure_options
from engine.distractors.screen.decency import is_indecent
from engine.items import Gap
from engine.language.english import function_words as closed
from engine.language.english.forms import readings, variants
from engine.language.english.lexicon import CONTENT, Pos, entry, zipf
from engine.language.english.tagging import Word, plain_words, tag
from engine.models.masked import MaskedModel

_MIN_STEM_WORDS = 6
_COMFORTABLE_STEM_WORDS = 30
# Zipf frequencies: learners already know the words above the band, and seldom need those below.
_WORTH_LEARNING = (3.3, 5.0)
# Other words of these kinds fit wherever one does, so the gap would test memory of the text.
_ONLY_REMEMBERED = closed.words("""
    north south east west northern southern eastern western left right red orange yellow green blue
    purple pink brown black white grey gray spring summer autumn winter morning afternoon evening
    night second minute hour day week month year decade century percent half quarter mother father
    brother sister son daughter husband wife uncle aunt man woman boy girl
""")
_EMPTY_OF_MEANING = closed.words("say go get thing lot plenty able according such own other same")
# What a key that the model does not have as one token is taken to be worth, as a probability.
_UNSCORED = 0.01
# A neighbouring sentence is worth reading if it makes the key this many times likelier.
_NEIGHBOUR_GAIN = 2.5


@dataclass(frozen=True)
class Opening:
    """A word that could be a gap. `shown` numbers the sentences that make up its stem."""

    at: int
    span: Span
    shown: range
    gap: Gap
    words: frozenset[str]  # The `word_family` of those sentences.
    worth: float = 0.0
    certainty: float = 0.0  # The probability of the key in the blank, once it is measured.
    tried_wider: bool = False

    @classmethod
    def cut(
        cls, sentences: Sequence[Sentence], at: int, span: Span, shown: range | None = None
    ) -> Self:
        shown = shown or range(at, at + 1)
        first, *more = (word_family(sentences[number].text) for number in shown)
        words = first.union(*more) if more else first
        return cls(at, span, shown, cut_gap(sentences, at, span, shown), words)

    @property
    def score(self) -> float:
        extra_reading = 0.7 * (len(self.shown) - 1)
        return self.worth + math.log(self.certainty + 1e-4) - extra_reading


@lru_cache(maxsize=4096)
def word_family(text: str) -> frozenset[str]:
    """The words of `text` in all their spellings and inflections, to look a key up in."""
    return frozenset().union(*map(variants, plain_words(text)))


def find_openings(sentences: Sequence[Sentence], most_sentences: int) -> list[Opening]:
    """The words that are fit to be gaps, in up to `most_sentences` spread over the text."""
    families = [word_family(sentence.text) for sentence in sentences]
    sentences_with = Counter(word for family in families for word in family)
    usable = [
        at
        for at, sentence in enumerate(sentences)
        if len(sentence.text.split()) >= _MIN_STEM_WORDS
        and len(sentence.text) <= ROOM
        and sentence.is_prose
    ]
    openings = []
    for at in usable[:: max(math.ceil(len(usable) / most_sentences), 1)]:
        length = len(sentences[at].text.split())
        for word in _teachable_words(sentences[at].text):
            opening = Opening.cut(sentences, at, (word.start, word.end))
            gap = opening.gap
            if gives_away(gap.stem, gap.key) or figure_options(gap) is not None:
                continue
            # Each other sentence with this word in it is lost to the quiz.
            blocked = max(sentences_with[base] for base in variants(word.plain)) - 1
            worth = (
                _worth(word)
                - 8 * blocked / len(sentences)
                - 0.04 * max(length - _COMFORTABLE_STEM_WORDS, 0)
            )
            openings.append(replace(opening, worth=worth))
    return openings


def gives_away(stem: str, key: str) -> bool:
    """Whether `stem` shows all that matters of `key`, in any inflection."""
    words = [word for word in plain_words(key) if word not in closed.FUNCTION_WORDS]
    return bool(words) and not any(variants(word).isdisjoint(word_family(stem)) for word in words)


def measured(openings: Sequence[Opening], model: MaskedModel) -> list[Opening]:
    """The openings with their `certainty` filled in."""
    rows = model.log_probabilities([opening.gap for opening in openings])
    columns = [model.index.get(opening.gap.key.lower()) for opening in openings]
    return [
        replace(opening, certainty=_UNSCORED if column is None else math.exp(row[column]))
        for opening, row, column in zip(openings, rows, columns, strict=True)
    ]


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
        replace(Opening.cut(sentences, opening.at, opening.span, shown), worth=opening.worth)
        for opening in openings
        for other, shown in wider_views(sentences, opening.at)
        if not any(gives_away(sentences[other].text, key) for key in (opening.gap.key, *hidden))
    ]
    views = measured(views, model)
    best = []
    for opening in openings:
        helpful = [
            view
            for view in views
            if (view.at, view.span) == (opening.at, opening.span)
            and view.certainty >= max(_NEIGHBOUR_GAIN * opening.certainty, _UNSCORED)
        ]
        view = max(helpful, key=lambda view: view.certainty, default=opening)
        best.append(replace(view, tried_wider=True))
    return best


def _teachable_words(sentence: str) -> Iterator[Word]:
    words = tag(sentence)
    for word in words:
        known = entry(word.lemma, word.pos) if word.pos in CONTENT else None
        if (
            known is not None
            and re.fullmatch(r"[a-z]{3,}", word.text)
            # Not part of an address or a contraction, and not a word that is only mentioned.
            and re.fullmatch(r"[ —]", sentence[word.start - 1 : word.start])
            and re.match(r"[ ,;:!?—)”\"]|\.(?!\w)", sentence[word.end : word.end + 2])
            and word.plain not in closed.FUNCTION_WORDS
            and word.lemma not in _ONLY_REMEMBERED | _EMPTY_OF_MEANING
            and (word.pos is not Pos.ADVERB or word.plain.endswith("ly"))
            and known.topic != "quantity"
            and not is_indecent(word.text)
        ):
            yield word


def _worth(word: Word) -> float:
    """0 for a word that is well worth learning, less for others, on the scale of log odds."""
    lowest, highest = _WORTH_LEARNING
    frequency = max(zipf(word.lemma), zipf(word.plain))
    worth = -2.5 * max(frequency - highest, 0) - 1.5 * max(lowest - frequency, 0)
    # Most adverbs can be swapped for many others; and a rare reading is often the tagger's slip.
    if word.pos is Pos.ADVERB:
        worth -= 1.5
    if readings(word.plain).get(word.pos, 0) < 0.25:
        worth -= 1
    return worth
