"""All the rules for the options of one gap."""

import re
from collections.abc import Sequence

from engine.distractors.screen.decency import Decency
from engine.distractors.screen.frames import without_article
from engine.distractors.screen.grammar import Slot
from engine.distractors.screen.shapes import KeyShape, Kind
from engine.items import Gap
from engine.language.english import function_words as closed
from engine.language.english.forms import variants
from engine.language.english.lexicon import zipf
from engine.language.english.tagging import TOKEN, plain_words

MAX_OPTION_CHARACTERS = 60
# To a learner, all words below the one are unknown, and all above the other are everyday.
_RARE, _COMMON = 2.5, 5.3
# In Zipf points: how far any option may lie from the key, and how far the nearest one.
_MAX_RARITY_GAP = 1.8
_NEAREST_RARITY_GAP = 0.6
SERVED = 3


class Screen:
    def __init__(self, gap: Gap) -> None:
        self._shape = KeyShape(gap)
        self._slot = Slot(gap, self._shape)
        self._decency = Decency(gap)
        self._key = self._shape.bare_key
        self._stem = [variants(word) for word in plain_words(gap.stem)]
        self._in_stem = frozenset().union(*self._stem, *map(variants, TOKEN.findall(gap.stem)))

    def shape(self, candidate: str) -> str | None:
        """The candidate in the key's inflection and capitals, or None if it breaks a rule."""
        if len(candidate) > MAX_OPTION_CHARACTERS:
            return None
        option = self._shape.fit(candidate)
        if (
            option is None
            or not self._resembles_key(option)
            or are_variants(option, self._key)
            or self._stands_in_stem(option)
            or not self._slot.admits(option)
            or not self._decency.allows(option)
        ):
            return None
        framed = self._shape.frame.on(option)
        return framed if framed and len(framed) <= MAX_OPTION_CHARACTERS else None

    def clashes(self, option: str, chosen: Sequence[str]) -> bool:
        """Whether `option` repeats a chosen one or, as the third, leaves the key standing out."""
        if any(are_variants(option, other) for other in chosen):
            return True
        options = [self._shape.frame.off(text) for text in (*chosen, option)]
        return len(options) == SERVED and self._key_stands_out(options)

    def _resembles_key(self, option: str) -> bool:
        shorter, longer = sorted((len(option), len(self._key)))
        if longer > 2 * shorter + 4:
            return False
        if self._shape.kind is not Kind.WORD:
            return zipf(option) > 0
        return abs(_familiarity(option) - _familiarity(self._key)) <= _MAX_RARITY_GAP

    def _key_stands_out(self, options: Sequence[str]) -> bool:
        if stands_out_by_length(self._key, options):
            return True
        if self._shape.kind is not Kind.WORD:
            return False
        key, others = _familiarity(self._key), [_familiarity(option) for option in options]
        return not min(others) - _NEAREST_RARITY_GAP <= key <= max(others) + _NEAREST_RARITY_GAP

    def _stands_in_stem(self, option: str) -> bool:
        if not variants(option).isdisjoint(self._in_stem):
            return True
        words = [variants(word) for word in plain_words(option)]
        return len(words) > 1 and any(
            all(word & other for word, other in zip(words, self._stem[start:], strict=False))
            for start in range(len(self._stem) - len(words) + 1)
        )


def stands_out_by_length(key: str, options: Sequence[str]) -> bool:
    lengths = [len(option) for option in options]
    return len(key) > 1.3 * max(lengths) + 2 or min(lengths) > 1.3 * len(key) + 2


def are_variants(first: str, second: str) -> bool:
    """Whether two options are one word or phrase, but for case, spelling or inflection."""
    first, second = without_article(first), without_article(second)
    if variants(first) & variants(second):
        return True
    ours, theirs = plain_words(first), plain_words(second)
    return len(ours) == len(theirs) and all(
        variants(word) & variants(other) for word, other in zip(ours, theirs, strict=True)
    )


def _familiarity(phrase: str) -> float:
    """A phrase is as well known as its rarest word."""
    words = [word for word in re.split(r"[ -]", phrase.lower()) if word not in closed.ARTICLES]
    return min(max(min(map(zipf, words), default=_COMMON), _RARE), _COMMON)
