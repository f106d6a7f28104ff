"""The passages behind the topic model, the word vectors, the n-grams and the search index."""

import hashlib
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path

from nltk.corpus.reader.wordnet import Synset
from nltk.stem.snowball import EnglishStemmer
from wordfreq import top_n_list

from engine.cache import built_once
from engine.errors import InputError
from engine.formats.text import decode
from engine.language.wordnet import wordnet

WORD = re.compile(r"[^\W_]{1,50}")
COMMONEST = 60
PASSAGE_WORDS = 200
LARGEST_FILE = 500_000_000

_stem = lru_cache(maxsize=200_000)(EnglishStemmer().stem)


@cache
def _commonest() -> frozenset[str]:
    return frozenset(top_n_list("en", COMMONEST)) | {"s", "t"}  # What an apostrophe leaves.


def words(text: str) -> list[str]:
    return WORD.findall(text.lower())


def terms(text: str) -> list[str]:
    """The stems of a text's words, without the commonest words unless there are no others."""
    found = words(text)
    return [_stem(word) for word in [w for w in found if w not in _commonest()] or found]


@dataclass(frozen=True)
class Corpus:
    """A folder in the cache with a passage on each line of one file, and its terms in another.

    What is learned from a corpus is cached under its `name`.
    """

    folder: Path

    @property
    def name(self) -> str:
        return self.folder.name

    @property
    def terms_file(self) -> Path:
        return self.folder / "terms.txt"

    def passages(self) -> Iterator[str]:
        with (self.folder / "passages.txt").open(encoding="utf-8") as lines:
            yield from map(str.rstrip, lines)

    def term_lists(self) -> Iterator[list[str]]:
        with self.terms_file.open(encoding="utf-8") as lines:
            yield from map(str.split, lines)


def open_corpus(source: Path | None) -> Corpus:
    """A text file or a folder of .txt files, with a paragraph a line; None is WordNet's glosses."""
    if source is None:
        glosses = map(gloss, wordnet().all_synsets())
        return Corpus(built_once("paper-glosses", lambda folder: _write(glosses, folder)))
    files = sorted(source.rglob("*.txt")) if source.is_dir() else [source]
    name = f"paper-corpus-{fingerprint(files)}"
    return Corpus(built_once(name, lambda folder: _write(_passages(files), folder)))


def fingerprint(files: Iterable[Path]) -> str:
    """Changes when a file does, without reading gigabytes to find out."""
    try:
        stamps = [(file.resolve(), file.stat().st_size, file.stat().st_mtime_ns) for file in files]
    except OSError as error:
        raise InputError(
            f"Cannot read {error.filename} ({error.strerror}): check the path."
        ) from error
    return hashlib.sha256(repr(stamps).encode()).hexdigest()[:16]


def names(synset: Synset) -> list[str]:
    return [name.replace("_", " ") for name in synset.lemma_names()]


def gloss(synset: Synset) -> str:
    """A synset as sentences. Naming its parents puts siblings in like contexts."""
    subject = " or ".join(names(synset))
    parents = sorted(synset.hypernyms() + synset.instance_hypernyms() + synset.similar_tos())
    kinds = [f"{names(synset)[0]} is {names(parent)[0]}" for parent in parents[:2]]
    return ". ".join([f"{subject} is {synset.definition()}", *kinds, *synset.examples()]) + "."


def _passages(files: list[Path]) -> Iterator[str]:
    for file in files:
        if file.stat().st_size > LARGEST_FILE:
            raise InputError(f"{file} is over 500 MB: split it into a folder of .txt files.")
        try:
            text = decode(file.read_bytes())
        except InputError as error:
            raise InputError(f"{file}: {error}") from error
        for line in text.splitlines():
            tokens = line.split()
            for start in range(0, len(tokens), PASSAGE_WORDS):
                yield " ".join(tokens[start : start + PASSAGE_WORDS])


def _write(passages: Iterable[str], folder: Path) -> None:
    with (
        (folder / "passages.txt").open("w", encoding="utf-8") as passages_file,
        (folder / "terms.txt").open("w", encoding="utf-8") as terms_file,
    ):
        for passage in passages:
            if found := terms(passage):
                print(passage, file=passages_file)
                print(" ".join(found), file=terms_file)
        if not terms_file.tell():
            raise InputError("The corpus has no words: name a text file or a folder of .txt files.")
