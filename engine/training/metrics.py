"""How well ranked options match those that an item's author wrote. docs/evaluation.md defines
each measure. Matches are lower-cased and exact, as in the published results."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from math import log2

import numpy as np

OFFERED = 3
DEPTH = 10
RESAMPLES = 2000


@dataclass(frozen=True)
class Estimate:
    """A mean over `items` items, with its 95% interval."""

    mean: float
    low: float
    high: float
    items: int

    def __str__(self) -> str:
        return f"{self.mean:.2f} ({self.low:.2f} to {self.high:.2f})"


def _hit_ranks(ranked: Sequence[str], wanted: set[str]) -> list[int]:
    """Ranks, from 1, at which a wanted option first appears: a repeat earns nothing."""
    options = [option.lower() for option in ranked[:DEPTH]]
    return sorted(options.index(option) + 1 for option in wanted if option in options)


def _textbook_gain(ranks: Iterable[int]) -> float:
    return sum(1 / log2(rank + 1) for rank in ranks)


def _papers_gain(ranks: Iterable[int]) -> float:
    return sum(1 / log2(max(rank, 2)) for rank in ranks)


def item_scores(ranked: Sequence[str], gold: Iterable[str]) -> dict[str, float]:
    """Every measure for one item, in per cent. Options that are missing count as misses."""
    wanted = {option.lower() for option in gold}
    if not wanted:
        raise ValueError("An item needs at least one gold distractor to be scored.")
    ranks = _hit_ranks(ranked, wanted)
    hits = sum(rank <= OFFERED for rank in ranks)
    own_best = _papers_gain(range(1, len(ranks) + 1))
    best = _textbook_gain(range(1, min(len(wanted), DEPTH) + 1))
    shares = {
        "P@1": float(1 in ranks),
        "P@3": hits / OFFERED,
        "R@3": hits / len(wanted),
        "F1@3": 2 * hits / (OFFERED + len(wanted)),
        "MRR": 1 / ranks[0] if ranks else 0.0,
        "NDCG@10 (papers)": _papers_gain(ranks) / own_best if ranks else 0.0,
        "NDCG@10 (textbook)": _textbook_gain(ranks) / best,
    }
    return {name: 100 * share for name, share in shares.items()}


def estimate(values: Sequence[float], seed: int = 0) -> Estimate:
    """The mean of one value per item, with a percentile bootstrap over items.

    Pass the item-by-item differences between two systems for a paired comparison.
    """
    sample = np.asarray(values, dtype=float)
    random = np.random.default_rng(seed)
    means = [random.choice(sample, len(sample)).mean() for _ in range(RESAMPLES)]
    low, high = np.percentile(means, [2.5, 97.5])
    return Estimate(float(sample.mean()), float(low), float(high), len(sample))


def by_measure(rows: Iterable[Mapping[str, float]]) -> dict[str, list[float]]:
    """Turn a row per item into a column per measure. A row may lack a measure."""
    columns: dict[str, list[float]] = {}
    for row in rows:
        for name, value in row.items():
            columns.setdefault(name, []).append(value)
    return columns


def mean_scores(
    rankings: Iterable[Sequence[str]], golds: Iterable[Iterable[str]]
) -> dict[str, float]:
    """Each measure's mean over the items, in per cent."""
    rows = (item_scores(ranked, gold) for ranked, gold in zip(rankings, golds, strict=True))
    return {name: float(np.mean(values)) for name, values in by_measure(rows).items()}
