"""Which options go together in questions that teachers wrote.

The bank keeps each question's options and a vector of its stem, never the stem itself.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from engine.distractors.lexicon import Lexicon, Terms, plain, tidy
from engine.distractors.thesaurus import matrix
from engine.errors import InputError
from engine.items import BLANK, Gap
from engine.models.embedder import embedder
from engine.models.encoder import Floats, unit

MOST_WORDS = 3
SAME_STEM, REWORDED_STEM = 0.99, 0.85
# The questions that vote for their options. The first four vote for their distractors only.
VOTERS = (
    "same_key", "like_key", "like_key_and_stem", "any_key",
    "same_option", "like_option", "loosely_like_option", "like_stem", "like_option_and_stem",
    "same_option_like_stem", "any_option",
)  # fmt: skip
BY_KEY = 4


def stem_vectors(gaps: Sequence[Gap]) -> Floats:
    return embedder().embed([gap.stem.replace(BLANK, " ") for gap in gaps])


def differing_words(options: Sequence[str]) -> list[str]:
    """Options without the words that all share: "kinetic energy", "heat energy" lose "energy"."""
    words = [option.split() for option in options]
    for _end in range(2):
        while all(len(option) > 1 and option[0] == words[0][0] for option in words):
            words = [option[1:] for option in words]
        words = [option[::-1] for option in words]
    return [" ".join(option) for option in words]


@dataclass(frozen=True)
class Questions:
    """For each question, its key and then its distractors, and a vector of its stem."""

    options: list[list[str]]
    stems: Floats

    @classmethod
    def of(cls, gaps: Sequence[Gap], distractors: Sequence[Sequence[str]]) -> Self:
        options, sources = [], []
        for source, (gap, wrong) in enumerate(zip(gaps, distractors, strict=True)):
            if not tidy(gap.key):
                continue
            whole = [tidy(option) for option in (gap.key, *wrong) if tidy(option)]
            for version in dict.fromkeys([tuple(whole), tuple(differing_words(whole))]):
                short = [option for option in version if len(option.split()) <= MOST_WORDS]
                if len(short) > 1 and short[0] == version[0]:
                    options.append(short)
                    sources.append(source)
        if not options:
            raise InputError(f'No line has a key and "distractors" of up to {MOST_WORDS} words.')
        return cls(options, stem_vectors(gaps)[sources])

    def save(self, path: Path) -> None:
        table = "\n".join("\t".join(options) for options in self.options).encode()
        stems = np.round(self.stems * 127 / np.abs(self.stems).max()).astype(np.int8)
        np.savez_compressed(path, options=np.frombuffer(table, np.uint8), stems=stems)

    @classmethod
    def load(cls, path: Path) -> Self:
        with np.load(path) as saved:
            options = [row.split("\t") for row in saved["options"].tobytes().decode().split("\n")]
            return cls(options, unit(saved["stems"].astype(np.float32)))


@dataclass(frozen=True)
class Votes:
    """Votes from each of VOTERS for each of the bank's terms, and for each lemma among them."""

    terms: Floats
    lemmas: Floats
    closest_stem: float
    leaves_out: bool


class Bank:
    def __init__(self, questions: Questions) -> None:
        written = Counter(option for options in questions.options for option in options)
        # The commonest way to write each term, for the capitals of "CO2" and "Kyushu".
        self.spelling = {plain(option): option for option, _ in reversed(written.most_common())}
        texts = sorted(self.spelling)
        self.lexicon = Lexicon(texts)
        self.rows = np.array([self.lexicon.row[text] for text in texts])
        self._place = {text: place for place, text in enumerate(texts)}
        self._stems = questions.stems
        self._options = np.array([self._place[plain(o)] for row in questions.options for o in row])
        sizes = [len(options) for options in questions.options]
        self._starts = np.cumsum([0, *sizes[:-1]])
        question = np.repeat(range(len(sizes)), sizes)
        cells = zip(self._options, question, np.ones(len(question)), strict=True)
        self._is_option = matrix(cells, (len(texts), len(sizes)))
        keys = ((key, question, 1) for question, key in enumerate(self._options[self._starts]))
        self._is_distractor = self._is_option - matrix(keys, (len(texts), len(sizes)))
        self._lemma_of = self.lexicon.terms.lemma[self.rows]
        self._lemmas, lemma = np.unique(self._lemma_of, return_inverse=True)
        self._by_lemma = sparse.csr_array(
            (np.ones(len(texts), np.float32), (lemma, range(len(texts))))
        )

    def votes(self, key: Terms, likeness: Floats, stem: Floats, *, leave_out: bool) -> Votes:
        """`likeness` is that of the key to each row of the lexicon.

        With `leave_out`, copies of this question do not vote, as training needs.
        """
        like = np.where(self._lemma_of == key.lemma[0], 1, likeness[self.rows])[self._options] - 1
        to_key, to_option = like[self._starts], np.maximum.reduceat(like, self._starts)
        to_stem = self._stems @ stem - 1
        everyone = np.ones_like(to_stem)
        weights = np.stack(
            [
                to_key == 0,
                np.exp(to_key / 0.1),
                np.exp((to_key + to_stem) / 0.15),
                everyone,
                to_option == 0,
                np.exp(to_option / 0.06),
                np.exp(to_option / 0.14),
                np.exp(to_stem / 0.08),
                np.exp((to_option + to_stem) / 0.12),
                (to_option == 0) * np.exp(to_stem / 0.3),
                everyone,
            ],
            axis=1,
        )
        if leave_out:
            copies = is_copy(to_stem + 1, to_option == 0)
            weights[copies], to_stem[copies] = 0, -1
        terms = np.hstack(
            [self._is_distractor @ weights[:, :BY_KEY], self._is_option @ weights[:, BY_KEY:]]
        )
        return Votes(terms, self._by_lemma @ terms, float(to_stem.max()) + 1, leave_out)

    def partners(self, lemma: int, stem: Floats, *, leave_out: bool) -> Floats:
        """For each of the bank's terms, how many questions offer it beside this lemma."""
        questions = (self._lemma_of == lemma) @ self._is_option > 0
        if leave_out:
            questions &= ~is_copy(self._stems @ stem, questions)
        counts: Floats = self._is_option @ questions.astype(np.float32)
        return counts

    def count(self, votes: Votes, terms: Terms) -> tuple[Floats, Floats]:
        """The votes for each of `terms` as it is spelled, and for all its inflections."""
        place = np.array([self._place.get(text, -1) for text in terms.texts])
        lemma = np.searchsorted(self._lemmas, terms.lemma) % len(self._lemmas)
        return (
            votes.terms[place] * (place >= 0)[:, None],
            votes.lemmas[lemma] * (self._lemmas[lemma] == terms.lemma)[:, None],
        )


def is_copy(stem_likeness: Floats, shares_option: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """Whether two questions are one, perhaps reworded, as is common among the data sets."""
    return stem_likeness > np.where(shares_option, REWORDED_STEM, SAME_STEM)
