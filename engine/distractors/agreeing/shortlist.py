"""The shortlist of a German, French or Spanish gap."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np
from wordfreq import zipf_frequency

from engine.distractors.agreeing.candidates import agreeing, are_kin, by_appeal, key_reading
from engine.distractors.agreeing.slot import fillers
from engine.distractors.agreeing.stock import stock
from engine.distractors.clues import blanks
from engine.distractors.features import Features
from engine.distractors.screen.rules import SERVED, stands_out_by_length
from engine.distractors.shortlist import Words
from engine.items import BLANK, Gap
from engine.language.morphology import WORD, Reading, listed
from engine.language.tables import language_of
from engine.models.encoder import Floats
from engine.models.masked import at_columns

# Likeness in meaning, from which a word may be the key's synonym, or two options each other's.
_TOO_ALIKE = 0.8
_FIRST_CHANCE = 0.005  # A guess: there are no teachers' questions to measure it on.


class AgreeingShortlist:
    """Options that have the key's word class, gender, number, person and first sound."""

    def __init__(self, gap: Gap, blank: Floats, contrast: Floats) -> None:
        """`blank` and `contrast` are the masked model's outputs for the gap's `blanks`."""
        self.gap, self._lead = _unframed(gap), _split(gap)[0]
        self._blank, self._contrast = blank, contrast
        self._stock = stock(gap.language)
        self._fillers = fillers(blank, self._stock.model, self._stock.morphology)
        self._key = key_reading(self.gap, self._fillers, self._stock)
        self._topic: Floats = self._stock.vectors([self.gap.stem.replace(BLANK, " ")])[0]

    @cached_property
    def _agreeing(self) -> dict[str, Reading]:
        words = agreeing(self._key, self.gap, self._stock) if self._key else []
        return {word.form.lower(): word for word in words}

    def unscreened(self) -> list[str]:
        """The words that agree, most tempting first, synonyms included."""
        if self._key is None:
            return []
        words = [*self._agreeing.values()]
        ranked = by_appeal(words, self._key, self._topic, self._stock, self._blank, self._contrast)
        return [self._written(word.form) for word in ranked]

    def ranked(self) -> Iterator[tuple[str, float]]:
        options = filter(None, map(self.shape, self.unscreened()))
        return ((option, _FIRST_CHANCE / (1 + place / 3)) for place, option in enumerate(options))

    def shape(self, candidate: str) -> str | None:
        word = self._agreeing.get(self.word_of(candidate).lower())
        if word is None or self._key is None or self._are_alike(word, self._key):
            return None
        return self._written(word.form)

    def clashes(self, option: str, chosen: Sequence[str]) -> bool:
        word, *others = (self._agreeing[self.word_of(o).lower()] for o in (option, *chosen))
        if any(are_kin(word, other) or self._are_alike(word, other) for other in others):
            return True
        forms = [each.form for each in (word, *others)]
        return len(forms) == SERVED and stands_out_by_length(self.gap.key, forms)

    def word_of(self, option: str) -> str:
        return option.removeprefix(self._lead)

    def rivals(self) -> list[str]:
        words = self._stock.morphology
        own = words.variants(self.gap.key)
        return [
            filler.readings[0].form
            for filler in self._fillers
            if filler.readings and own.isdisjoint(words.variants(filler.word))
        ]

    def describe(self, words: Sequence[str]) -> Words:
        columns = self._stock.model.columns(words)
        blank, contrast = (at_columns(row, columns) for row in (self._blank, self._contrast))
        readings = map(self._stock.morphology.readings, words)
        lemmas = [found[0].lemma if found else w for w, found in zip(words, readings, strict=True)]
        zipf = np.array([zipf_frequency(word, self.gap.language) for word in words])
        return Words(self._stock.vectors(lemmas), zipf, blank, contrast)

    def topic(self) -> Floats:
        return self._topic

    def kinship(self, words: Sequence[str]) -> Features:
        return {}

    def _are_alike(self, first: Reading, second: Reading) -> bool:
        one, other = self._stock.vectors([first.lemma, second.lemma])
        return bool(one @ other > _TOO_ALIKE)

    def _written(self, form: str) -> str:
        key = self.gap.key
        cased = form.upper() if key.isupper() else form.capitalize() if key.istitle() else form
        return self._lead + cased


def agreeing_shortlists(gaps: Sequence[Gap]) -> list[AgreeingShortlist]:
    """All `gaps` are in one language."""
    either, model = language_of(gaps[0].language).either, stock(gaps[0].language).model
    rows = model.fill([blank for gap in gaps for blank in blanks(_unframed(gap), either)])
    return [AgreeingShortlist(gap, *rows[2 * at : 2 * at + 2]) for at, gap in enumerate(gaps)]


def _split(gap: Gap) -> tuple[str, str]:
    """The article or auxiliary of "l'arbre" or "hat gekauft", which every option gets too."""
    words = list(WORD.finditer(gap.key))
    is_framed = all(w[0].lower() in listed(gap.language, "function_words") for w in words[:-1])
    start = words[-1].start() if words and is_framed else 0
    return gap.key[:start], gap.key[start:].strip()


def _unframed(gap: Gap) -> Gap:
    lead, word = _split(gap)
    stem = gap.stem if BLANK in gap.stem else f"{gap.stem} {BLANK}"
    return replace(gap, stem=stem.replace(BLANK, lead + BLANK, 1), key=word)
