"""Which of a question's options have had their chance, and which spares take their places."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum, auto

from engine.items import Distractor, Question
from engine.statistics.flags import ENOUGH_ATTEMPTS

MISTAKE_ORIGIN = "mistake"
# The usual line between an option that works and one that does not.
LEAST_RATE = 0.05


class Fault(StrEnum):
    """In the order in which they claim a spare."""

    RIGHT = auto()  # by a teacher's word
    SUSPECT = auto()  # the strongest learners pick it
    UNPICKED = auto()


@dataclass(frozen=True)
class Record:
    """How a generated option has fared, in every version of its question."""

    text: str
    picks: int = 0
    shown: int = 0
    is_right: bool = False
    is_suspect: bool = False

    @property
    def fault(self) -> Fault | None:
        if self.is_right:
            return Fault.RIGHT
        if self.is_suspect:
            return Fault.SUSPECT
        is_unpicked = self.shown >= ENOUGH_ATTEMPTS and self.picks < LEAST_RATE * self.shown
        return Fault.UNPICKED if is_unpicked else None


Change = tuple[Record, Distractor]


def changes(records: Sequence[Record], spares: Sequence[Distractor]) -> list[Change]:
    """As far as the spares go. Learners' own mistakes come first: they are known to tempt."""
    faulty = [
        record
        for fault in Fault
        for record in sorted(records, key=lambda record: record.picks / max(record.shown, 1))
        if record.fault is fault
    ]
    best_first = sorted(spares, key=lambda spare: spare.origin != MISTAKE_ORIGIN)
    return list(zip(faulty, best_first, strict=False))


def renewed(question: Question, made: Collection[Change]) -> Question:
    new = {old.text: spare for old, spare in made}
    return replace(
        question,
        distractors=tuple(new.get(wrong.text, wrong) for wrong in question.distractors),
        spares=tuple(spare for spare in question.spares if spare not in new.values()),
    )
