"""The words and terms that can be offered, with all that is known of each before any question."""

import hashlib
import re
import zlib
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from engine.cache import built_once
from engine.distractors.thesaurus import headwords, matrix, thesaurus
from engine.language.english.forms import FORMS as INFLECTIONS
from engine.language.english.forms import forms_of, readings
from engine.language.english.function_words import FUNCTION_WORDS
from engine.language.english.lexicon import Pos, zipf
from engine.models.embedder import embedder
from engine.models.encoder import Floats
from engine.models.masked import masked_model
from engine.models.packed import Packed
from engine.progress import progress

Rows = NDArray[np.intp]

FORMS = (*(tag for tags in INFLECTIONS.values() for tag in tags), "name", "function", "unknown")
ARRAYS = ("zipf", "forms", "lemma", "column")
EDITION = 3  # Raise this when `describe` or the choice of words changes.
WORDS_CONSIDERED = 130_000
WORDS_AT_ONCE = 2000
FREQUENT_WORDS = 3000  # Taken even if WordNet lacks them, as it does "because" and "won't".
RAREST_WORD_OF_TERM = 4.2


def tidy(text: str) -> str:
    return " ".join(text.replace("’", "'").split()).strip(" .,;:")


def plain(text: str) -> str:
    """The spelling under which a term is looked up."""
    return tidy(text).lower()


@dataclass(frozen=True)
class Terms:
    """A table with a row for each word or phrase."""

    texts: NDArray[np.object_]
    packed: Packed
    zipf: Floats
    forms: Floats  # How its uses divide among FORMS.
    lemma: NDArray[np.int64]  # Equal for inflections of one word.
    column: Rows  # In the masked model's output, or -1.
    senses: sparse.csr_array  # How its uses divide among WordNet's senses.

    @cached_property
    def vectors(self) -> Floats:
        """For a few terms. Those of the whole lexicon would take 150 MB: use `packed`."""
        return self.packed[:]

    @cached_property
    def fields(self) -> Floats:
        """How each term's uses divide among WordNet's broad fields, such as animals or motion."""
        shares: Floats = (self.senses @ thesaurus().fields).toarray()
        return shares

    def __len__(self) -> int:
        return len(self.texts)

    def __getitem__(self, rows: Rows | list[int]) -> Self:
        arrays = {name: getattr(self, name)[rows] for name in ("texts", *ARRAYS)}
        return type(self)(**arrays, packed=self.packed.take(rows), senses=self.senses[rows])

    def __add__(self, other: Self) -> Self:
        arrays = {
            name: np.concatenate([getattr(self, name), getattr(other, name)])
            for name in ("texts", *ARRAYS)
        }
        senses = sparse.vstack([self.senses, other.senses], "csr")
        return type(self)(**arrays, packed=self.packed + other.packed, senses=senses)


def _forms(text: str) -> Floats:
    """How the uses of a word or phrase divide among FORMS."""
    shares = np.zeros(len(FORMS), np.float32)
    words = text.split() or [text]
    if len(words) > 1:
        if listed := {pos: 1.0 for _, pos in headwords(text)}:
            uses = {pos: words[0 if pos is Pos.VERB else -1] for pos in listed}
        else:
            return _forms(words[-1])
    else:
        listed = dict(readings(text))
        uses = dict.fromkeys(listed, text)
    for pos, share in listed.items():
        tags = ("name",) if pos is Pos.NAME else forms_of(uses[pos], pos) or INFLECTIONS[pos][:1]
        for tag in tags:
            shares[FORMS.index(tag)] += share / len(tags)
    # WordNet knows "in" only as an inch.
    shares[FORMS.index("function")] = 4 * (text in FUNCTION_WORDS)
    shares[FORMS.index("unknown")] = not shares.any()
    return shares / np.sum(shares)


def _senses(text: str) -> tuple[str, dict[int, float]]:
    """A term's likeliest lemma, and how its uses divide among WordNet's senses."""
    known = thesaurus()
    senses: dict[int, float] = defaultdict(float)
    by_lemma: dict[str, float] = defaultdict(float, {text: 0})
    for lemma, pos in headwords(text):
        for sense, count in known.senses_of(lemma, pos):
            senses[sense] += count**0.5
            by_lemma[lemma] += count
    total = sum(senses.values())
    shares = {sense: weight / total for sense, weight in senses.items()}
    return max(by_lemma, key=by_lemma.__getitem__), shares


def describe(texts: Sequence[str]) -> Terms:
    """Work out the rows of `texts`, which are in `plain` spelling."""
    meanings = [_senses(text) for text in texts]
    cells = ((row, *cell) for row, (_, senses) in enumerate(meanings) for cell in senses.items())
    return Terms(
        texts=np.array(texts, object),
        packed=Packed.of(embedder().embed(texts), np.int8),
        zipf=np.array([zipf(text) for text in texts], np.float32),
        forms=np.array([_forms(text) for text in texts], np.float32).reshape(-1, len(FORMS)),
        lemma=np.array([zlib.crc32(lemma.encode()) for lemma, _ in meanings], np.int64),
        column=masked_model().columns(texts),
        senses=matrix(cells, (len(texts), thesaurus().counts.shape[1])),
    )


def _general_terms() -> list[str]:
    from wordfreq import top_n_list

    words = [
        word
        for rank, word in enumerate(top_n_list("en", WORDS_CONSIDERED))
        if re.fullmatch("[a-z]{2,}(n't)?", word) and (rank < FREQUENT_WORDS or readings(word))
    ]
    phrases = (entry[:-2].split() for entry in thesaurus().entries)
    return words + sorted(
        {
            " ".join(phrase)
            for phrase in phrases
            if len(phrase) in (2, 3)
            and all(w.isalpha() and zipf(w) > RAREST_WORD_OF_TERM for w in phrase)
        }
    )


def _cached(name: str, texts: Callable[[], list[str]]) -> Terms:
    def build(folder: Path) -> None:
        chosen = texts()
        terms = describe([])
        starts = range(0, len(chosen), WORDS_AT_ONCE)
        for start in progress("Indexing words", starts, unit="batches"):
            terms += describe(chosen[start : start + WORDS_AT_ONCE])
        (folder / "texts.txt").write_text("".join(f"{text}\n" for text in chosen), "utf-8")
        sparse.save_npz(folder / "senses.npz", terms.senses)
        arrays = {name: getattr(terms, name) for name in ARRAYS}
        np.savez(folder / "terms.npz", terms.packed.numbers, terms.packed.scales, **arrays)

    folder = built_once(f"lexicon-{EDITION}-{name}", build)
    spelled = np.array((folder / "texts.txt").read_text("utf-8").split("\n")[:-1], object)
    with np.load(folder / "terms.npz") as arrays:
        packed = Packed(arrays["arr_0"], arrays["arr_1"])
        columns = {name: arrays[name] for name in ARRAYS}
    return Terms(spelled, packed, senses=sparse.load_npz(folder / "senses.npz"), **columns)


class Lexicon:
    """English words and WordNet's everyday phrases, then the `extra` terms that they lack."""

    def __init__(self, extra: Sequence[str]) -> None:
        general = _cached("en", _general_terms)
        new = sorted(set(extra) - set(general.texts))
        digest = hashlib.sha256("\n".join(new).encode()).hexdigest()[:12]
        self.general = len(general)
        self.terms = general + _cached(digest, lambda: new)
        self.row = {text: row for row, text in enumerate(self.terms.texts)}
        self.in_masked_model = np.flatnonzero(self.terms.column >= 0)
        self.masked_columns = self.terms.column[self.in_masked_model]

    def find(self, texts: Sequence[str]) -> Terms:
        """The rows of `texts`, in order, whether or not they are in the lexicon."""
        spelled = [plain(text) or text for text in texts]
        found = self.terms[[self.row[text] for text in spelled if text in self.row]]
        if len(found) == len(spelled):
            return found
        both = found + describe([text for text in spelled if text not in self.row])
        place = {text: row for row, text in enumerate(both.texts)}
        return both[[place[text] for text in spelled]]
