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
from engine.models.masked import Blank, around_blank, in_passage, masked_model

BATCH = 32
NEARBY_WORDS = 5
SAMPLE_EVERY = 12


def best(scores: np.ndarray, count: int) -> Rows:
    """The positions of the `count` highest scores, highest first."""
    if 0 < count < len(sample := scores[::SAMPLE_EVERY]) // 2:
        # What a sample's best reach, the best of all reach too. Few are then left to sort.
        floor = np.partition(sample, -count)[-count]
        if len(above := np.flatnonzero(scores >= floor)) in range(count, len(sample)):
            among: Rows = above[best(scores[above], count)]
            return among
    chosen = np.argpartition(-scores, min(count, len(scores)) - 1)[:count]
    return chosen[np.argsort(-scores[chosen], kind="stable")]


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
    reach: sparse.csr_array  # The senses in each of WordNet's relations to the key.

    def fillers(self, log_probabilities: Floats, count: int) -> Rows:
        """The lexicon's rows that the masked model finds likeliest."""
        lexicon = self.bank.lexicon
        rows = lexicon.in_masked_model
        return rows[best(log_probabilities.take(lexicon.masked_columns), count)]

    @cached_property
    def form(self) -> Floats:
        """The key's shares of FORMS in this sentence, judged by the words that fit there."""
        terms = self.bank.lexicon.terms
        rows = self.fillers(self.blank, 50)
        fitting = np.exp(self.blank[terms.column[rows]] / 2) @ terms.forms[rows]
        shares: Floats = np.sqrt(self.key.forms[0]) * (fitting / fitting.sum() + 0.02)
        return shares / np.sum(shares)

    @cached_property
    def same_form(self) -> Floats:
        """How far each row of the lexicon is in that form."""
        return self.bank.lexicon.terms.forms @ self.form


def blanks(gap: Gap, either: str = "or") -> list[Blank]:
    """The stem's own blank, and "KEY or ____" among the words nearest to it."""
    before, after = around_blank(gap)
    near_before = " ".join(before.split(" ")[-NEARBY_WORDS - 1 :])
    near_after = " ".join(after.split(" ")[: NEARBY_WORDS + 1])
    return [in_passage(gap), (f"{near_before}{gap.key} {either}", near_after)]


def gather(gaps: Sequence[Gap], bank: Bank, *, leave_out: bool = False) -> Iterator[Clues]:
    """The clues for `gaps`, worked out in batches so that memory does not grow with them."""
    for start in range(0, len(gaps), BATCH):
        batch = gaps[start : start + BATCH]
        keys, stems = bank.lexicon.find([gap.key for gap in batch]), stem_vectors(batch)
        filled = masked_model().fill([blank for gap in batch for blank in blanks(gap)])
        alike = bank.lexicon.terms.packed.products(np.vstack([keys.vectors, stems]))
        likeness, topic = np.split(alike, 2)
        like_stems, reach = bank.stems.products(stems), thesaurus().reach(keys.senses)
        for n, (blank, contrast) in enumerate(np.split(filled, len(batch))):
            yield Clues(
                gap=batch[n],
                bank=bank,
                key=keys[[n]],
                stem=stems[n],
                likeness=likeness[n],
                topic=topic[n],
                blank=blank,
                contrast=contrast,
                votes=bank.votes(keys.lemma[n], likeness[n], like_stems[n], leave_out=leave_out),
                reach=reach[n :: len(batch)],
            )
