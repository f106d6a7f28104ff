"""The shortlist of an English gap: the ranker's order, under the screen's rules."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property

from scipy.special import expit

from engine.distractors.clues import Clues, gather
from engine.distractors.features import Features
from engine.distractors.ranker import Ranker
from engine.distractors.screen import Screen
from engine.distractors.screen.shapes import KeyShape
from engine.distractors.shortlist import RIVALS, Words
from engine.distractors.thesaurus import RELATIONS
from engine.items import BLANK, Gap
from engine.models.encoder import Floats
from engine.models.masked import at_columns

# From the ranker's score to the share of such options that were the teacher's, on held-out sets.
_SLOPE, _OFFSET = 0.9, -3.3


class EnglishShortlist:
    def __init__(self, gap: Gap, clues: Clues, ranker: Ranker) -> None:
        """`clues` are those of the `unframed` gap."""
        self.gap = clues.gap
        self._asked, self._clues, self._ranker = gap, clues, ranker
        self._frame = KeyShape(gap).frame

    @cached_property
    def _screen(self) -> Screen:
        return Screen(self._asked)

    def ranked(self) -> Iterator[tuple[str, float]]:
        seen = set()
        for candidate, score in self._ranker.scored(self._clues):
            if (option := self.shape(candidate)) and option not in seen:
                seen.add(option)
                yield option, float(expit(_SLOPE * score + _OFFSET))

    def shape(self, candidate: str) -> str | None:
        return self._screen.shape(candidate)

    def clashes(self, option: str, chosen: Sequence[str]) -> bool:
        return self._screen.clashes(option, chosen)

    def word_of(self, option: str) -> str:
        return self._frame.off(option)

    def rivals(self) -> list[str]:
        terms, rows = (
            self._ranker.bank.lexicon.terms,
            self._clues.fillers(self._clues.blank, RIVALS),
        )
        return list(terms.texts[rows[terms.lemma[rows] != self._clues.key.lemma[0]]])

    def describe(self, words: Sequence[str]) -> Words:
        terms = self._ranker.bank.lexicon.find(words)
        rows = self._clues.blank, self._clues.contrast
        blank, contrast = (at_columns(row, terms.column) for row in rows)
        return Words(terms.vectors, terms.zipf, blank, contrast)

    def topic(self) -> Floats:
        return self._clues.stem

    def kinship(self, words: Sequence[str]) -> Features:
        senses = self._ranker.bank.lexicon.find(words).senses
        return dict(zip(RELATIONS, (senses @ self._clues.reach.T).toarray().T, strict=True))


def unframed(gap: Gap) -> Gap:
    """The gap as the models should see it, with the "has" of "has lived" moved into the stem."""
    frame = KeyShape(gap).frame
    # After "an", the masked model would find every word with a consonant wrong.
    lead = "the " if frame.has_indefinite_article else frame.lead
    blank = lead + BLANK + ("'s" if frame.apostrophe else "")
    return replace(gap, stem=gap.stem.replace(BLANK, blank, 1), key=frame.core or gap.key)


def english_shortlists(gaps: Sequence[Gap], ranker: Ranker) -> list[EnglishShortlist]:
    each = gather([*map(unframed, gaps)], ranker.bank)
    return [EnglishShortlist(gap, clues, ranker) for gap, clues in zip(gaps, each, strict=True)]
