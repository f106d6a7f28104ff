"""What the judge says about a typed answer, and what a teacher can ask of it."""

from dataclasses import dataclass
from enum import StrEnum


class Verdict(StrEnum):
    """From best to worst."""

    CORRECT = "correct"
    SYNONYM = "synonym"
    TYPO = "typo"
    WRONG = "wrong"


ACCEPTED = (Verdict.CORRECT, Verdict.SYNONYM)


@dataclass(frozen=True)
class Judgement:
    """`reason` is a short sentence for the learner, in plain text.

    An answer is not `settled` if the rules can neither accept it nor name its fault. It is wrong
    by them, but its meaning could still make it right.
    """

    verdict: Verdict
    reason: str
    settled: bool = True


@dataclass(frozen=True)
class Strictness:
    """Whether a missing article, or a German noun without its capital, is a typo."""

    articles: bool = True
    capitals: bool = False
