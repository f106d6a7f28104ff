"""Which words exist, how common they are, and which word each is a form of."""

import subprocess
import sys
from functools import cache
from pathlib import Path
from typing import NamedTuple

from marisa_trie import BytesTrie

from engine.cache import built_once
from engine.errors import SetupError
from engine.language import LANGUAGES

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
        # The sources take hundreds of megabytes, which a process never quite gives back.
        module = "engine.language.lexicon_build"
        if subprocess.call([sys.executable, "-P", "-m", module, language, folder / INDEX_FILE]):
            raise SetupError("Could not build a word index: free 1 GB of memory and try again.")

    return Lexicon(built_once(f"lexicon-{language}-4", build) / INDEX_FILE)
