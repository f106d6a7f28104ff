"""All that the models say about one gap, gathered once for the ranker and the gate."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import sparse

from engine.distractors.bank import Bank, Votes, stem_vectors
from engine.distractors.lexicon import Rows, Terms
from engine.distractors.thesaurus import thesaurus
from engine.items import Gap
from engine.models.encoder import Floats
from engine.models.masked import Blank, around_blank, masked_model

BATCH = 64
NEARBY_WORDS = 5


def best(scores: np.ndarray, count: int) -> Rows:
    """The positions of the `count` highest scores, highest first."""
    chosen = np.argpartition(-scores, min(count, len(scores)) - 1)[:count]
    return chosen[np.argsort(-scores[chosen], kind="stable")]


def nearby(gap: Gap, words: int) -> Blank:
    """The blank with at most `words` on each side."""
    before, after = around_blank(gap)
    return " ".join(before.split(" ")[-words - 1 :]), " ".join(after.split(" ")[: words + 1])


@dataclass(frozen=True)
class Clues:
    gap: Gap
    bank: Bank
    key: Terms  # One row.
    stem: Floats
    likeness: Floats  # Of the key to each row of the lexicon.
    topic: Floats  # Of the stem to each row of the lexicon.
    blank: Floats  # Log-probabilities of the masked model's words in the blank,
    contrast: Floats  # and in "KEY or ____".
    votes: Votes

    @cached_property
    def reach(self) -> sparse.csr_array:
        return thesaurus().reach(self.key.senses)

    def fillers(self, log_probabilities: Floats, count: int) -> Rows:
        """The lexicon's rows that the masked model finds likeliest."""
        lexicon = self.bank.lexicon
        rows = lexicon.in_masked_model
        return rows[best(log_probabilities[lexicon.terms.column[rows]], count)]

    @cached_property
    def form(self) -> Floats:
        """The key's shares of FORMS in this sentence, judged by the words that fit there."""
        terms = self.bank.lexicon.terms
        rows = self.fillers(self.blank, 50)
        fitting = np.exp(self.blank[terms.column[rows]] / 2) @ terms.forms[rows]
        shares: Floats = np.sqrt(self.key.forms[0]) * (fitting / fitting.sum() + 0.02)
        return shares / np.sum(shares)


def gather(gaps: Sequence[Gap], bank: Bank, *, leave_out: bool = False) -> Iterator[list[Clues]]:
    """The clues for `gaps`, a batch at a time so that memory does not grow with their number."""
    for start in range(0, len(gaps), BATCH):
        batch = gaps[start : start + BATCH]
        keys = bank.lexicon.find([gap.key for gap in batch])
        stems = stem_vectors(batch)
        contrasts = []
        for gap in batch:
            before, after = nearby(gap, NEARBY_WORDS)
            contrasts.append((f"{before}{gap.key} or", after))
        filled = masked_model().fill([*map(around_blank, batch), *contrasts])
        alike = np.vstack([keys.vectors, stems]) @ bank.lexicon.terms.vectors.T
        clues = []
        for n, gap in enumerate(batch):
            key, second = keys[[n]], n + len(batch)
            votes = bank.votes(key, alike[n], stems[n], leave_out=leave_out)
            clues.append(
                Clues(
                    gap,
                    bank,
                    key,
                    stems[n],
                    alike[n],
                    alike[second],
                    filled[n],
                    filled[second],
                    votes,
                )
            )
        yield clues
