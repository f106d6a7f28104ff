"""The word forms of German, French and Spanish.

A language is a TOML file of word lists and a module whose `rows` lists its forms. A form's *cells*
are its places in a paradigm: "fp" is feminine plural, "n.dat" neuter dative, "I3s" the imperfect's
third person singular. Two words that share a cell can stand in the same sentence.
"""

import re
import tomllib
from collections.abc import Iterator
from functools import cache, lru_cache
from importlib.resources import files
from pathlib import Path
from typing import Any, NamedTuple

from marisa_trie import BytesTrie

from engine.cache import built_once
from engine.language.building import build_apart
from engine.language.english.lexicon import Pos

MODULES = {"de": "german", "fr": "french", "es": "spanish"}
EDITION = 1  # Raise this when a language's `rows` change.
WORD = re.compile(r"[^\W_]+")


class Reading(NamedTuple):
    """One way to understand a form, with the share of the form's uses that it has."""

    form: str
    lemma: str
    pos: Pos
    cells: frozenset[str]
    share: float
    zipf: float  # Of the form in all its readings.


@cache
def table(language: str) -> dict[str, Any]:
    return tomllib.loads(files(__name__).joinpath(f"{language}.toml").read_text("utf-8"))


@cache
def listed(language: str, name: str) -> frozenset[str]:
    """One of the language's word lists; empty if it has none of that name."""
    return frozenset(table(language).get(name, "").split())


class Morphology:
    def __init__(self, language: str, folder: Path) -> None:
        self.language = language
        self.function_words = listed(language, "function_words")
        self._by_form = BytesTrie().mmap(str(folder / "forms.marisa"))
        self._by_lemma = BytesTrie().mmap(str(folder / "lemmas.marisa"))
        self.readings = lru_cache(maxsize=30_000)(self._readings)

    def _readings(self, word: str) -> tuple[Reading, ...]:
        """Likeliest first, whatever the capitals."""
        rows = self._by_form.get(word.lower().encode(errors="replace").decode(), ())
        return tuple(sorted(map(_parsed, rows), key=lambda r: (-r.share, r.lemma, r.pos)))

    def as_written(self, word: str) -> tuple[Reading, ...]:
        """The readings that a word's capitals allow in mid-sentence: Essen is no verb."""
        return tuple(reading for reading in self.readings(word) if reading.form == word)

    def paradigm(self, lemma: str, pos: Pos) -> list[Reading]:
        forms = sorted({form.decode() for form in self._by_lemma.get(lemma, ())})
        return [
            r for form in forms for r in self.as_written(form) if (r.lemma, r.pos) == (lemma, pos)
        ]

    def variants(self, word: str) -> frozenset[str]:
        """Two words are forms of one if their variants meet."""
        return frozenset(
            {word.lower(), *(reading.lemma.lower() for reading in self.readings(word))}
        )

    def is_listed(self, word: str, name: str) -> bool:
        """Whether the list `name` has the word or one of its lemmas."""
        return not self.variants(word).isdisjoint(listed(self.language, name))

    def is_indecent(self, word: str) -> bool:
        return self.is_listed(word, "indecent") or bool(
            re.search(table(self.language)["indecent_parts"], word.lower())
        )

    def __iter__(self) -> Iterator[Reading]:
        return (_parsed(row) for _, row in self._by_form.iteritems())


def _parsed(row: bytes) -> Reading:
    form, lemma, pos, cells, share, zipf = row.decode().split("\t")
    return Reading(form, lemma, Pos(pos), frozenset(cells.split()), float(share), float(zipf))


@cache
def morphology(language: str) -> Morphology:
    def build(folder: Path) -> None:
        build_apart(f"{__name__}.build", language, folder)

    return Morphology(language, built_once(f"morphology-{language}-{EDITION}", build))
