"""Tell the picks of learners who read the question from those that were tapped at random."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from math import exp, lgamma, log
from statistics import fmean
from typing import NamedTuple

# The most that a learner who taps at random can hope to be taken for one who reads.
LUCK = 0.001
# A stretch of a reader's picks is left out if tapping explains it so many times better.
LAPSE_ODDS = 100
SUREST = 0.95  # Anyone can slip, so no single miss makes a lapse.


class Pick(NamedTuple):
    """A learner's first meeting with a question, in any of its versions."""

    learner: int
    item: int
    option: str
    right: bool
    options: int


def by_readers(picks: Sequence[Pick]) -> list[Pick]:
    """Of `picks`, in the order given, those that are not luck: all told, or for a stretch."""
    histories = defaultdict(list)
    for pick in picks:
        histories[pick.learner].append(pick)
    readers = [history for history in histories.values() if _beats_chance(history)]
    answered = Counter(pick.item for history in readers for pick in history)
    right = Counter(pick.item for history in readers for pick in history if pick.right)
    kept: set[Pick] = set()
    for history in readers:
        own = min(fmean(pick.right for pick in history), SUREST)
        # A question that the others missed too says nothing against this learner.
        expected = (min(own, (right[p.item] - p.right + own) / answered[p.item]) for p in history)
        lapsed = set(_lapses([*map(_odds_of_tapping, history, expected)]))
        kept.update(pick for at, pick in enumerate(history) if at not in lapsed)
    return [pick for pick in picks if pick in kept]


def _beats_chance(history: Sequence[Pick]) -> bool:
    """Whether the binomial tail from the number of right picks on is under LUCK.

    At the mean chance: where the questions' chances differ, the real tail is thinner still.
    It is summed here, as the bot process loads no scipy.
    """
    right, answered = sum(pick.right for pick in history), len(history)
    chance = fmean(1 / pick.options for pick in history)
    if right <= answered * chance + 1:
        return False
    ways = lgamma(answered + 1) - lgamma(right + 1) - lgamma(answered - right + 1)
    term, tail = exp(ways + right * log(chance) + (answered - right) * log(1 - chance)), 0.0
    for count in range(right, answered + 1):
        tail += term
        term *= (answered - count) / (count + 1) * chance / (1 - chance)
    return tail < LUCK


def _odds_of_tapping(pick: Pick, expected: float) -> float:
    """The log-likelihood ratio against a reader who is right with the `expected` chance."""
    chance = 1 / pick.options
    if expected <= chance:
        return 0.0
    return log(chance / expected) if pick.right else log((1 - chance) / (1 - expected))


def _lapses(odds: Sequence[float]) -> Iterator[int]:
    """The places in each stretch whose log-odds sum to LAPSE_ODDS or more: Page's CUSUM."""
    enough = log(LAPSE_ODDS)
    start, end, total, peak = 0, 0, 0.0, 0.0
    for after, each in enumerate(odds, 1):
        total += each
        if total > peak:
            peak, end = total, after
        if total <= 0 or peak - total >= enough or after == len(odds):
            if peak >= enough:
                yield from range(start, end)
            start, total, peak = after, 0.0, 0.0
