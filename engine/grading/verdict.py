"""What the judge says about a typed answer, and what a teacher can ask of it."""

from dataclasses import dataclass
from enum import StrEnum


class Verdict(StrEnum):
    """From best to worst."""

    CORRECT = "correct"
    SYNONYM = "synonym"
    TYPO = "typo"
    WRONG = "wrong"


@dataclass(frozen=True)
class Judgement:
    """`reason` is a short sentence for the learner, in plain text."""

    verdict: Verdict
    reason: str


@dataclass(frozen=True)
class Strictness:
    """Whether a missing article, or a German noun without its capital, is a typo."""

    articles: bool = True
    capitals: bool = False
