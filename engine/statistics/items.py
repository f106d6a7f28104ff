"""Marks, scores and each option's distracting rate."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from engine.grading.verdict import Verdict

MARKS = {Verdict.CORRECT: 1.0, Verdict.SYNONYM: 1.0, Verdict.TYPO: 0.5, Verdict.WRONG: 0.0}


def is_right(verdict: Verdict) -> bool:
    return MARKS[verdict] == 1


def score(counts: Mapping[Verdict, int]) -> float:
    return sum(MARKS[verdict] * count for verdict, count in counts.items())


@dataclass(frozen=True)
class Response:
    """An option or a typed answer, and how many learners gave it."""

    text: str
    verdict: Verdict
    picks: int


@dataclass(frozen=True)
class ItemFigures:
    """The first attempts at one item."""

    responses: tuple[Response, ...]

    @classmethod
    def of(cls, responses: Iterable[Response]) -> "ItemFigures":
        """Right responses come first, then those that drew the most learners."""
        return cls(
            tuple(sorted(responses, key=lambda r: (not is_right(r.verdict), -r.picks, r.text)))
        )

    @property
    def shown(self) -> int:
        return sum(response.picks for response in self.responses)

    @property
    def right(self) -> int:
        return sum(response.picks for response in self.responses if is_right(response.verdict))

    @property
    def facility(self) -> float | None:
        """The mean mark, from 0 to 1."""
        marks = sum(MARKS[response.verdict] * response.picks for response in self.responses)
        return marks / self.shown if self.shown else None

    def rate(self, response: Response) -> float | None:
        """Picks ÷ shown: a wrong option's distracting rate, or the key's share."""
        return response.picks / self.shown if self.shown else None
