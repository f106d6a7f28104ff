"""What the log teaches, with no trace of who answered."""

import zlib
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from math import exp, lgamma, log
from typing import NamedTuple

from engine.items import Card, Gap
from engine.statistics.flags import STRONG_SHARE

HELD_OUT_EVERY = 4
# No question is learned from until so many have answered it: one learner must never decide.
FEWEST_LEARNERS = 5
# The most that a learner who taps at random can hope to be taken for one who reads.
LUCK = 0.001


class Pick(NamedTuple):
    """A learner's first meeting with a question, in any of its versions."""

    learner: int
    item: int
    option: str
    right: bool
    options: int


@dataclass(frozen=True)
class Shown:
    """Wrong options that were shown together, and how many learners picked each."""

    gap: Gap
    picks: Mapping[str, int]
    suspects: tuple[str, ...] = ()  # picked by the strongest learners, so perhaps right


@dataclass(frozen=True)
class Edited:
    """What a teacher did to a question's wrong options."""

    gap: Gap
    written: tuple[str, ...] = ()
    kept: tuple[str, ...] = ()
    swapped: tuple[str, ...] = ()
    also_right: tuple[str, ...] = ()


@dataclass(frozen=True)
class Decided:
    """A teacher's decision on a typed answer."""

    language: str
    card: Card
    typed: str
    right: bool


def is_held_out(key: str) -> bool:
    """The same side for ever, so that no version has learned from what another is tried on.

    By the answer, since a copied or reworded question keeps that.
    """
    return zlib.crc32(key.casefold().encode(errors="replace")) % HELD_OUT_EVERY == 0


def _beats_chance(right: int, answered: int, chance: float) -> bool:
    """Whether the binomial tail from `right` on is under LUCK.

    At the mean chance: where the questions' chances differ, the real tail is thinner still.
    """
    if right <= answered * chance + 1:
        return False
    ways = lgamma(answered + 1) - lgamma(right + 1) - lgamma(answered - right + 1)
    term, tail = exp(ways + right * log(chance) + (answered - right) * log(1 - chance)), 0.0
    for count in range(right, answered + 1):
        tail += term
        term *= (answered - count) / (count + 1) * chance / (1 - chance)
    return tail < LUCK


def by_readers(picks: Collection[Pick]) -> list[Pick]:
    """The picks of those learners whose answers, all told, cannot be luck."""
    answered, right, chances = Counter[int](), Counter[int](), defaultdict[int, float](float)
    for pick in picks:
        answered[pick.learner] += 1
        right[pick.learner] += pick.right
        chances[pick.learner] += 1 / pick.options
    readers = {
        learner
        for learner, count in answered.items()
        if _beats_chance(right[learner], count, chances[learner] / count)
    }
    return [pick for pick in picks if pick.learner in readers]


def tally(picks: Collection[Pick], items: Mapping[int, tuple[Gap, Iterable[str]]]) -> list[Shown]:
    """`items` holds the gap and the wrong options of each version that is to be learned from."""
    by_item, scores = defaultdict(list), defaultdict(list)
    for pick in by_readers(picks):
        by_item[pick.item].append(pick)
        scores[pick.learner].append(pick.right)
    totals = {learner: (sum(marks), len(marks)) for learner, marks in scores.items()}

    def strength(pick: Pick) -> float:
        right, answered = totals[pick.learner]
        return (right - pick.right) / (answered - 1)  # On the other questions.

    shown = []
    for item, (gap, wrong) in items.items():
        given = by_item[item]
        if len(given) < FEWEST_LEARNERS:
            continue
        cut = sorted(map(strength, given))[-(len(given) // 3)]
        strongest = Counter(pick.option for pick in given if strength(pick) >= cut)
        everyone = Counter(pick.option for pick in given)
        counts = {option: everyone[option] for option in wrong}
        suspects = (o for o in counts if strongest[o] >= STRONG_SHARE * strongest.total())
        shown.append(Shown(gap, counts, tuple(suspects)))
    return shown
