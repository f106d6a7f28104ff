"""An interpolated Kneser-Ney language model, for the RevUP and EmbSim+CF baselines.

NLTK's scans every n-gram for each probability. Here n-grams are hashes in sorted arrays.
"""

from collections.abc import Iterable, Sequence
from itertools import islice
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from engine.distractors.paper.corpus import words

Hashes = NDArray[np.uint64]

ORDER = 5
DISCOUNT = 0.75
MOST_WORDS = 10_000_000
EDGE = "\n"
MIXER = np.uint64(0x9E3779B97F4A7C15)


def _ids(tokens: Iterable[str]) -> Hashes:
    return np.fromiter((crc32(token.encode()) for token in tokens), np.uint64)


def _hashes(rows: Hashes) -> Hashes:
    hashes = np.zeros(len(rows), np.uint64)
    for column in rows.T:
        hashes = (hashes + column) * MIXER
    return hashes


def _windows(ids: Hashes) -> Hashes:
    return np.lib.stride_tricks.sliding_window_view(ids, ORDER)


class _Table:
    """For each distinct row of word ids, the sum of its weights."""

    def __init__(self, rows: Hashes, weights: NDArray[np.float64] | None = None) -> None:
        self._hashes, self.first, group = np.unique(
            _hashes(rows), return_index=True, return_inverse=True
        )
        self.sums = np.bincount(group, weights).astype(np.float64)

    def __call__(self, rows: Hashes) -> NDArray[np.float64]:
        hashes = _hashes(rows)
        at = np.minimum(np.searchsorted(self._hashes, hashes), len(self._hashes) - 1)
        return np.where(self._hashes[at] == hashes, self.sums[at], 0.0)


class KneserNey:
    def __init__(self, passages: Iterable[str]) -> None:
        tokens = (t for passage in passages for t in [*[EDGE] * (ORDER - 1), *words(passage)])
        rows = _windows(_ids(islice(tokens, MOST_WORDS)))
        self._orders: dict[int, tuple[_Table, _Table, _Table]] = {}
        for order in range(ORDER, 0, -1):
            counts = _Table(rows)
            distinct = rows[counts.first]
            contexts = distinct[:, :-1]
            self._orders[order] = counts, _Table(contexts, counts.sums), _Table(contexts)
            rows = distinct[:, 1:]  # A lower order counts the different words before it.
        self._vocabulary = len(distinct) + 1  # One more for every unknown word.

    def log_probability(self, tokens: Sequence[str]) -> float:
        """The log probability that a passage begins with these words."""
        rows = _windows(_ids([*[EDGE] * (ORDER - 1), *tokens]))
        probability = np.full(len(rows), 1 / self._vocabulary)
        for order in range(1, ORDER + 1):
            counts, totals, followers = self._orders[order]
            grams = rows[:, -order:]
            total = totals(grams[:, :-1])
            mass = np.maximum(counts(grams) - DISCOUNT, 0)
            mass += DISCOUNT * followers(grams[:, :-1]) * probability
            probability = np.where(total > 0, mass / np.maximum(total, 1), probability)
        return float(np.log(probability).sum())

    def has_seen(self, tokens: Sequence[str]) -> bool:
        """Whether the corpus has these one to five words in a row."""
        counts, _, _ = self._orders[len(tokens)]
        return bool(counts(_ids(tokens)[np.newaxis])[0])
