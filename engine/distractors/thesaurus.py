"""WordNet as sparse matrices, so that a key is compared with hundreds of words in one product."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from marisa_trie import Trie
from scipy import sparse

from engine.cache import built_once
from engine.language.english.forms import lemmas
from engine.language.english.lexicon import CONTENT, Pos, entry, zipf
from engine.progress import progress

# How a word can stand to the key. `Thesaurus.reach` returns a row for each, in this order.
RELATIONS = (
    "synonym", "broader", "narrower", "two_broader", "two_narrower", "sibling", "cousin",
    "antonym", "near_antonym", "similar", "co_similar", "derived", "co_part", "defines",
    "defined_by", "co_defined",
)  # fmt: skip
LINKS = ("broader", "antonym", "similar", "derived", "part_of", "defined_with")
SENSE_KEY_PARTS = dict(zip("12345", "nvara", strict=True))
COMMON_IN_DEFINITIONS = 5.6  # Zipf frequency above which a word says nothing about a sense.


class Thesaurus:
    """`entries` maps "lemma/part of speech" to a row of `counts`, whose columns are senses."""

    def __init__(self, folder: Path) -> None:
        self.entries = Trie().mmap(str(folder / "entries.marisa"))
        self.counts = sparse.load_npz(folder / "counts.npz")
        self.fields = sparse.load_npz(folder / "fields.npz")
        self._links = {name: sparse.load_npz(folder / f"{name}.npz") for name in LINKS}
        self._back = {name: links.T.tocsr() for name, links in self._links.items()}
        # A word that occurs in many definitions ties two senses together only weakly.
        uses = np.maximum(self._links["defined_with"].sum(axis=0), 1)
        self._sharing = (sparse.diags_array(1 / uses) @ self._back["defined_with"]).tocsr()

    def senses_of(self, lemma: str, pos: Pos) -> Iterable[tuple[int, float]]:
        """Each sense of a headword, with how often it was met."""
        row = self.entries.get(_entry_name(lemma, pos))
        span = slice(0) if row is None else slice(*self.counts.indptr[row : row + 2])
        return zip(self.counts.indices[span].tolist(), self.counts.data[span].tolist(), strict=True)

    def reach(self, senses: sparse.csr_array) -> sparse.csr_array:
        """Follow each of `RELATIONS` from each row of weighted senses, a relation at a time."""
        link, back = self._links, self._back
        broader, narrower = senses @ link["broader"], senses @ back["broader"]
        two_broader = broader @ link["broader"]
        similar = senses @ link["similar"]
        opposite = (senses + similar) @ link["antonym"]
        defines = senses @ link["defined_with"]
        rows = [
            senses,
            broader,
            narrower,
            two_broader,
            narrower @ back["broader"],
            broader @ back["broader"],
            two_broader @ back["broader"] @ back["broader"],
            senses @ link["antonym"],
            opposite + opposite @ link["similar"],
            similar,
            similar @ link["similar"],
            senses @ link["derived"],
            senses @ link["part_of"] @ back["part_of"],
            defines,
            senses @ back["defined_with"],
            defines @ self._sharing,
        ]
        return sparse.vstack(rows, format="csr")


def headwords(text: str) -> list[tuple[str, Pos]]:
    """Each way to find a lower-case word or phrase in the dictionary."""
    words = text.split() or [text]
    found = [(text, Pos.NAME)]
    for pos in CONTENT:
        at = 0 if pos is Pos.VERB else len(words) - 1
        heads = lemmas(words[at], pos) if len(words) == 1 else (words[at], *lemmas(words[at], pos))
        found += [(" ".join([*words[:at], head, *words[at + 1 :]]), pos) for head in heads]
    return [headword for headword in dict.fromkeys(found) if entry(*headword)]


def _entry_name(lemma: str, pos: Pos) -> str:
    return f"{lemma}/{Pos.NOUN if pos is Pos.NAME else pos}"


def matrix(cells: Iterable[tuple[int, int, float]], shape: Sequence[int]) -> sparse.csr_array:
    """A sparse matrix of (row, column, value) cells. Cells that repeat add up."""
    rows, columns, values = np.array(list(cells), np.float32).reshape(-1, 3).T
    return sparse.csr_array((values, (rows.astype(np.int32), columns.astype(np.int32))), shape)


def _sense_counts(root: Path) -> dict[str, dict[int, float]]:
    """Each entry's senses by offset, with their tagged counts smoothed by WordNet's order."""
    counts: dict[str, dict[int, float]] = defaultdict(dict)
    for line in (root / "index.sense").read_text("utf-8").splitlines():
        key, offset, rank, count = line.split()
        lemma, _, kind = key.replace("_", " ").partition("%")
        counts[f"{lemma}/{SENSE_KEY_PARTS[kind[0]]}"][int(offset)] = int(count) + 1 / int(rank)
    return counts


def _neighbours(sense: Any) -> dict[str, list[Any]]:
    words = sense.lemmas()
    return {
        "broader": sense.hypernyms() + sense.instance_hypernyms(),
        "antonym": [other.synset() for word in words for other in word.antonyms()],
        "similar": sense.similar_tos() + sense.also_sees() + sense.verb_groups(),
        "derived": [
            other.synset()
            for word in words
            for other in word.derivationally_related_forms() + word.pertainyms()
        ],
        "part_of": sense.part_holonyms() + sense.member_holonyms() + sense.substance_holonyms(),
    }


def _build(folder: Path) -> None:
    from engine.language.wordnet import wordnet  # NLTK is slow to import, and needed only here.

    senses = [*progress("Reading WordNet", wordnet().all_synsets(), unit="senses", total=117_659)]
    number = {(sense.pos().replace("s", "a"), sense.offset()): n for n, sense in enumerate(senses)}
    counts = _sense_counts(Path(wordnet().root))
    entries = Trie(counts)
    entries.save(str(folder / "entries.marisa"))
    cells = [
        (entries[name], number[name[-1], offset], count)
        for name in counts
        for offset, count in counts[name].items()
    ]
    sparse.save_npz(folder / "counts.npz", matrix(cells, (len(counts), len(senses))))
    field_names, fields = np.unique([sense.lexname() for sense in senses], return_inverse=True)
    in_field = matrix(((n, f, 1) for n, f in enumerate(fields)), (len(senses), len(field_names)))
    sparse.save_npz(folder / "fields.npz", in_field)

    @cache
    def usual_senses(word: str) -> list[int]:
        if zipf(word) > COMMON_IN_DEFINITIONS:
            return []
        names = {_entry_name(*headword) for headword in headwords(word)}
        return [
            number[name[-1], max(counts[name], key=counts[name].__getitem__)]
            for name in names
            if name in counts
        ]

    links: dict[str, set[tuple[int, int, float]]] = {name: set() for name in LINKS}
    for n, sense in enumerate(progress("Linking senses", senses, unit="senses")):
        for name, others in _neighbours(sense).items():
            links[name].update(
                (n, number[o.pos().replace("s", "a"), o.offset()], 1) for o in others
            )
        for word in re.findall("[a-z]+", sense.definition().lower()):
            links["defined_with"].update((n, other, 1) for other in usual_senses(word))
    for name in LINKS:
        sparse.save_npz(folder / f"{name}.npz", matrix(links[name], (len(senses), len(senses))))


@cache
def thesaurus() -> Thesaurus:
    return Thesaurus(built_once("thesaurus-3", _build))
