"""Which options go together in questions that teachers wrote.

The bank keeps each question's options and a vector of its stem, never the stem itself. Each
file of questions has a shelf of its own, so that the trees can learn how far to trust it.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from engine.distractors.lexicon import Lexicon, Rows, Terms, plain, tidy
from engine.errors import InputError
from engine.items import BLANK, Gap
from engine.models.embedder import embedder
from engine.models.encoder import Floats
from engine.models.packed import Packed

MOST_WORDS = 3
STEM_STEPS = 63  # A saved stem's likeness to another is then right to two digits.
SAME_STEM, REWORDED_STEM = 0.99, 0.85
# Ways to weigh the questions that vote for their options: `Bank.votes` defines them.
VOTERS = (
    "like_key", "like_key_and_stem", "same_option", "like_option", "loosely_like_option",
    "like_stem", "like_option_and_stem", "same_option_like_stem", "like_partners", "any_option",
)  # fmt: skip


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


def _of_unit_length(steps: NDArray[np.int8]) -> Packed:
    return Packed(steps, 1 / np.sqrt(np.einsum("ij,ij->i", steps, steps, dtype=np.float32)))


@dataclass(frozen=True)
class Questions:
    """For each question, its key and then its distractors, a vector of its stem, and its shelf."""

    options: list[list[str]]
    stems: Packed
    shelves: NDArray[np.int16]

    @classmethod
    def of(
        cls, gaps: Sequence[Gap], distractors: Sequence[Sequence[str]], shelves: Sequence[int]
    ) -> Self:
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
        stems = stem_vectors(gaps)[sources]
        steps = np.round(stems * STEM_STEPS / np.abs(stems).max()).astype(np.int8)
        return cls(options, _of_unit_length(steps), np.array(shelves, np.int16)[sources])

    def save(self, path: Path) -> None:
        table = "\n".join("\t".join(options) for options in self.options).encode()
        stems = self.stems.numbers
        np.savez_compressed(
            path, options=np.frombuffer(table, np.uint8), stems=stems, shelves=self.shelves
        )

    @classmethod
    def load(cls, path: Path) -> Self:
        with np.load(path) as saved:
            options = [row.split("\t") for row in saved["options"].tobytes().decode().split("\n")]
            return cls(options, _of_unit_length(saved["stems"]), saved["shelves"])


@dataclass(frozen=True)
class Votes:
    """How much each question's vote counts in one gap, by each of VOTERS."""

    weights: Floats  # A row for each question, a column for each voter.
    stems: Floats  # The likeness of each question's stem to the gap's.
    leaves_out: bool

    def of(self, voter: str) -> Floats:
        return self.weights[:, VOTERS.index(voter)]


class Bank:
    def __init__(self, questions: Questions) -> None:
        written = Counter(option for options in questions.options for option in options)
        plainly = {option: plain(option) for option in written}
        # The commonest way to write each term, for the capitals of "CO2" and "Kyushu".
        self.spelling = {plainly[option]: option for option, _ in reversed(written.most_common())}
        self.lexicon = lexicon = Lexicon(sorted(self.spelling))
        self.stems = questions.stems
        self.shelf_of = questions.shelves
        self.shelves = int(questions.shelves.max()) + 1

        # These have an element for each option of each question.
        row_of = {option: lexicon.row[text] for option, text in plainly.items()}
        self._options = np.array([row_of[o] for options in questions.options for o in options])
        self._lemma_of = lexicon.terms.lemma[self._options]
        self.sizes = np.array([len(options) for options in questions.options])
        question = np.repeat(range(len(self.sizes)), self.sizes)
        self._starts = np.cumsum(self.sizes) - self.sizes

        def offered_in(rows: Rows, count: int) -> sparse.csr_array:
            cells = np.ones(len(rows), np.float32), (rows, question)
            return sparse.csr_array(cells, (count + 1, len(self.sizes)))  # The last row is empty.

        self._lemmas, self._lemma_number = np.unique(self._lemma_of, return_inverse=True)
        self._by_spelling = offered_in(self._options, len(lexicon.terms))
        self._by_lemma = offered_in(self._lemma_number, len(self._lemmas))
        shelved = self._lemma_number * self.shelves + self.shelf_of[question]
        self._by_shelf = offered_in(shelved, len(self._lemmas) * self.shelves)
        # Every inflection that the lexicon has of the bank's terms.
        self.rows = np.flatnonzero(np.isin(lexicon.terms.lemma, self._lemmas))
        self._numbers_of_rows = np.searchsorted(self._lemmas, lexicon.terms.lemma[self.rows])

    def votes(self, lemma: int, likeness: Floats, stems: Floats, *, leave_out: bool) -> Votes:
        """`likeness` is the key's to the lexicon's rows, and `stems` the stem's to `self.stems`.

        With `leave_out`, copies of this question do not vote, as training needs.
        """
        is_key = self._lemma_of == lemma
        like = np.where(is_key, 1, likeness.take(self._options)) - 1
        to_key, to_option = like[self._starts], np.maximum.reduceat(like, self._starts)
        copies = is_copy(stems, to_option == 0) & leave_out
        to_stem, voting = stems - 1, (~copies).astype(np.float32)
        like_option = np.exp(to_option / 0.06) * voting
        weights = {
            "like_key": np.exp(to_key / 0.1),
            "like_key_and_stem": np.exp((to_key + to_stem) / 0.15),
            "same_option": to_option == 0,
            "like_option": like_option,
            "loosely_like_option": np.exp(to_option / 0.14),
            "like_stem": np.exp(to_stem / 0.08),
            "like_option_and_stem": np.exp((to_option + to_stem) / 0.12),
            "same_option_like_stem": (to_option == 0) * np.exp(to_stem / 0.3),
            "like_partners": self._through_partners(like_option, voting, is_key),
            "any_option": voting,
        }
        table = np.stack([weights[voter] * voting for voter in VOTERS], axis=1)
        return Votes(table, stems * voting, leave_out)

    def _through_partners(self, near: Floats, voting: Floats, is_key: NDArray[np.bool_]) -> Floats:
        """Weights for the questions that offer what the `near` ones offer beside the key."""
        lemmas = (self._by_lemma @ near) / np.sqrt(self._by_lemma @ voting + 1)
        partners = lemmas.take(self._lemma_number) * ~is_key
        shared: Floats = np.add.reduceat(partners / (partners.max() + 1e-12), self._starts)
        return np.maximum(shared, np.float32(1e-6)) ** 2

    def tally(self, weights: Floats) -> Floats:
        """For each of `rows`, the summed `weights` of the questions that offer its lemma."""
        summed: Floats = (self._by_lemma @ weights).take(self._numbers_of_rows)
        return summed

    def offering(self, lemma: int, votes: Votes) -> Floats:
        """1 for each question that offers this lemma, and 0 for the others."""
        offers = np.logical_or.reduceat(self._lemma_of == lemma, self._starts)
        if votes.leaves_out:
            offers &= ~is_copy(votes.stems, offers)
        voting: Floats = offers * votes.of("any_option")
        return voting

    def count_spellings(self, votes: Votes, texts: Iterable[str]) -> Floats:
        """The votes for each text as it is spelled, by text and voter."""
        rows = [self.lexicon.row.get(text, -1) for text in texts]
        counts: Floats = self._by_spelling[rows] @ votes.weights
        return counts

    def count_lemmas(self, votes: Votes, terms: Terms) -> Floats:
        """The votes for all inflections of each of `terms`, by term, shelf and voter."""
        at = np.searchsorted(self._lemmas, terms.lemma) % len(self._lemmas)
        rows = at[:, None] * self.shelves + np.arange(self.shelves)
        rows[self._lemmas[at] != terms.lemma] = -1
        counts: Floats = self._by_shelf[rows.ravel()] @ votes.weights
        return counts.reshape(*rows.shape, len(VOTERS))


def is_copy(stem_likeness: Floats, shares_option: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """Whether two questions are one, perhaps reworded, as is common among the data sets."""
    return stem_likeness > np.where(shares_option, REWORDED_STEM, SAME_STEM)
