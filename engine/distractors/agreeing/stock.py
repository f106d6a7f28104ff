"""The word forms of a language that may be offered, with a vector of each one's meaning."""

import math
import re
from collections.abc import Sequence
from functools import cache, lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from engine.cache import built_once
from engine.language.english.lexicon import Pos
from engine.language.lexicon import lexicon
from engine.language.morphology import EDITION, Reading, morphology, table
from engine.language.writing import fold
from engine.models.embedder import multilingual_embedder
from engine.models.encoder import Floats, unit
from engine.models.inflected import piece_model
from engine.progress import progress

RAREST = 3.2
_RAREST_OFFERED = 3.45
_MOST_ABOVE_LEMMA = 1.2
_MOST_RARER_THAN_IN_ENGLISH = 0.3
_EVERYDAY = 4.7
_LEAST_SHARE = 0.5
_LEAST_NOTICED_SHARE = 0.15
_MOST_PIECES = 2
_LEMMAS_AT_ONCE = 1000
_NEVER_OFFERED = ("touchy", "demeaning", "double_meanings", "not_asked", "odd_article")


def familiarity(reading: Reading) -> float:
    """The Zipf frequency of a form in this reading."""
    return reading.zipf + math.log10(max(reading.share, 0.01))


class Stock:
    def __init__(self, language: str) -> None:
        self.language = language
        self.morphology = morphology(language)
        self.model = piece_model(language)
        known = sorted(
            (r for r in self.morphology if r.zipf >= RAREST and r.share >= _LEAST_NOTICED_SHARE),
            key=lambda reading: (-reading.zipf, reading.form, reading.lemma, reading.pos),
        )
        folder = built_once(f"stock-{language}-{EDITION}", lambda folder: _embed(known, folder))
        lemmas = (folder / "lemmas.txt").read_text("utf-8").split("\n")
        raw = np.load(folder / "vectors.npy").astype(np.float32)
        # Single words all point much the same way. What is left tells them apart better.
        self._centre = raw.mean(axis=0)
        self._vectors = unit(raw - self._centre)
        self._row = {lemma: row for row, lemma in enumerate(lemmas)}
        self._offered = [reading for reading in known if self._may_be_offered(reading)]
        self.with_cells = lru_cache(maxsize=512)(self._with_cells)

    def vectors(self, texts: Sequence[str]) -> Floats:
        vectors = self._vectors[[self._row.get(text, 0) for text in texts]]
        if new := [at for at, text in enumerate(texts) if text not in self._row]:
            embedded = multilingual_embedder().embed([texts[at] for at in new])
            vectors[new] = unit(embedded - self._centre)
        return vectors

    def is_mostly_a_name(self, form: str) -> bool:
        """Whether the model's tokens, which are numbered by frequency, favour a capital."""
        as_name, as_word = self.model.tokens_of(form.capitalize()), self.model.tokens_of(form)
        return (len(as_name), as_name) < (len(as_word), as_word if len(as_word) == 1 else [])

    def _with_cells(self, pos: Pos, cells: frozenset[str]) -> NDArray[np.object_]:
        found = [r for r in self._offered if r.pos is pos and cells <= r.cells]
        return np.fromiter(found, object, len(found))

    def _may_be_offered(self, reading: Reading) -> bool:
        form, words = reading.form, self.morphology
        return (
            reading.share >= _LEAST_SHARE
            and familiarity(reading) >= _RAREST_OFFERED
            and len(form) > (2 if reading.zipf >= _EVERYDAY else 3)
            and not re.match(table(self.language)["peoples"], form.lower())
            and form.lower() not in words.function_words
            and not words.is_indecent(form)
            and not any(words.is_listed(form, name) for name in _NEVER_OFFERED)
            and self._is_surely_read(reading)
            and len(self.model.tokens_of(form)) <= _MOST_PIECES
        )

    def _is_surely_read(self, reading: Reading) -> bool:
        """Not a form that owes its frequency to a name, to English or to another word."""
        form, own = reading.form, lexicon(self.language)
        as_word = self.model.tokens_of(form)
        classes = {other.pos for other in self.morphology.as_written(form)}
        genders = {cell[0] for cell in reading.cells if reading.pos is Pos.NOUN} - {"p"}
        return (
            own[fold(form)].vouched
            and own[fold(reading.lemma)].zipf >= reading.zipf - _MOST_ABOVE_LEMMA
            and lexicon("en")[fold(form)].zipf <= reading.zipf + _MOST_RARER_THAN_IN_ENGLISH
            and not self.is_mostly_a_name(form)
            and len(genders) < 2
            and (reading.pos is not Pos.NOUN or classes.isdisjoint({Pos.ADJECTIVE, Pos.ADVERB}))
            # The frequencies do not tell "Fluss" from the old "Fluß".
            and len(as_word) <= len(self.model.tokens_of(form.replace("ß", "ss")))
            and len(as_word) <= len(self.model.tokens_of(form.replace("ss", "ß")))
            and (reading.pos is not Pos.ADVERB or form.endswith(("ment", "mente")))
        )


def _embed(readings: Sequence[Reading], folder: Path) -> None:
    lemmas = sorted({reading.lemma for reading in readings})
    (folder / "lemmas.txt").write_text("\n".join(lemmas), "utf-8")
    starts = range(0, len(lemmas), _LEMMAS_AT_ONCE)
    parts = [
        multilingual_embedder().embed(lemmas[start : start + _LEMMAS_AT_ONCE])
        for start in progress("Indexing words", starts, unit="batches")
    ]
    np.save(folder / "vectors.npy", np.concatenate(parts).astype(np.float16))


@cache
def stock(language: str) -> Stock:
    return Stock(language)
