"""Which words exist, how common they are, and which word each is a form of."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

from marisa_trie import BytesTrie

from engine.cache import built_once
from engine.language import LANGUAGES
from engine.language.building import build_apart

INDEX_FILE = "words.marisa"


class Entry(NamedTuple):
    """`zipf` is log10 of uses per billion words. Only a `vouched` word is surely spelt right."""

    lemma: str
    zipf: float
    vouched: bool


class Lexicon:
    """A memory-mapped index of folded words. With no file, it knows no word."""

    def __init__(self, path: Path | None = None) -> None:
        self._index = BytesTrie().mmap(str(path)) if path else None

    def __bool__(self) -> bool:
        return self._index is not None

    def __contains__(self, word: str) -> bool:
        return bool(self[word].lemma)

    def __getitem__(self, word: str) -> Entry:
        found = self._index.get(word.encode(errors="replace").decode()) if self._index else None
        if not found:
            return Entry("", 0.0, vouched=False)
        lemma, zipf, vouched = found[0].decode().split("\t")
        return Entry(lemma, float(zipf), vouched == "1")

    def lemma(self, word: str) -> str:
        return self[word].lemma or word


@cache
def lexicon(language: str | None) -> Lexicon:
    if language not in LANGUAGES:
        return Lexicon()

    def build(folder: Path) -> None:
        build_apart("engine.language.lexicon_build", language, folder / INDEX_FILE)

    return Lexicon(built_once(f"lexicon-{language}-4", build) / INDEX_FILE)
