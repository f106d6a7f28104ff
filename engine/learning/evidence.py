"""What the log teaches, with no trace of who answered."""

import zlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from engine.items import Card, Gap
from engine.learning.readers import Pick, by_readers
from engine.statistics.flags import STRONG_SHARE

HELD_OUT_EVERY = 4
# No question is learned from until so many have answered it: one learner must never decide.
FEWEST_LEARNERS = 5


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


def tally(picks: Sequence[Pick], items: Mapping[int, tuple[Gap, Iterable[str]]]) -> list[Shown]:
    """`items` holds the gap and the wrong options of each version that is to be learned from.

    `picks` are in the order in which they were made.
    """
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
