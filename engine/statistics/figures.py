"""From first attempts to figures for a set, its items and their options."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from engine.statistics.flags import Flag, strongest_picks, unpicked
from engine.statistics.measures import correlation, cronbach_alpha, wilson_interval

SMALL_SAMPLE = 20


@dataclass(frozen=True)
class AskedItem:
    """`options` holds each text and whether it counts as right; a typed item has none.

    The versions of an item share its `number`, and `variant` tells them apart.
    """

    id: int
    number: int
    prompt: str
    answer: str
    options: tuple[tuple[str, bool], ...] = ()
    variant: str = ""

    @property
    def label(self) -> str:
        return f"{self.number}{self.variant}"


class GivenAnswer(NamedTuple):
    """A learner's first attempt at an item, marked from 0 to 1. No response is giving up."""

    learner: int
    item: int
    response: str
    mark: float


class ResponseFigures(NamedTuple):
    """An option or a typed answer."""

    text: str
    mark: float
    picks: int
    shown: int
    flag: Flag | None = None

    @property
    def rate(self) -> float | None:
        """A wrong option's distracting rate, or the key's share."""
        return self.picks / self.shown if self.shown else None

    @property
    def interval(self) -> tuple[float, float] | None:
        return wilson_interval(self.picks, self.shown) if self.shown else None


@dataclass(frozen=True)
class ItemFigures:
    """Right responses come first, then those that drew the most learners."""

    item: AskedItem
    shown: int
    right: int
    facility: float | None
    discrimination: float | None
    responses: list[ResponseFigures]
    gave_up: int

    @property
    def asked(self) -> int:
        return self.shown + self.gave_up

    @property
    def small(self) -> bool:
        return self.asked < SMALL_SAMPLE

    @property
    def most_misleading(self) -> ResponseFigures | None:
        return next((each for each in self.responses if each.mark < 1 and each.picks), None)


@dataclass(frozen=True)
class SetFigures:
    """`finished` counts the learners who answered every item, on whom `alpha` rests."""

    items: list[ItemFigures]
    learners: int
    finished: int
    alpha: float | None

    @property
    def small(self) -> bool:
        return self.learners < SMALL_SAMPLE

    @property
    def small_alpha(self) -> bool:
        return self.finished < SMALL_SAMPLE

    @property
    def hardest(self) -> list[ItemFigures]:
        """Items that few have reached come last, or one early mistake would top the list."""
        answered = [item for item in self.items if item.asked]
        few = max((item.asked for item in answered), default=0) / 4
        return sorted(answered, key=lambda item: (item.asked < few, item.facility, -item.asked))


def analyse(items: Sequence[AskedItem], answers: Iterable[GivenAnswer]) -> SetFigures:
    """Answers to other items are left out, and a learner counts once on each item."""
    given: dict[int, dict[int, GivenAnswer]] = {item.id: {} for item in items}
    for answer in answers:
        if answer.item in given:
            given[answer.item].setdefault(answer.learner, answer)
    facilities = {
        item: sum(answer.mark for answer in column.values()) / len(column)
        for item, column in given.items()
        if column
    }
    counts: dict[int, int] = defaultdict(int)
    leads: dict[int, float] = defaultdict(float)
    for item, facility in facilities.items():
        for learner, _, _, mark in given[item].values():
            counts[learner] += 1
            leads[learner] += mark - facility

    def strengths(item: int) -> list[tuple[float, GivenAnswer]]:
        # The mean lead over the class on the other items. It is Moodle's "rest of the test" up to
        # scale when all have finished, and takes nobody for weak because they have not.
        return [
            ((leads[learner] - answer.mark + facilities[item]) / others, answer)
            for learner, answer in given[item].items()
            if (others := counts[learner] - 1)
        ]

    figures = [
        _item(item, list(given[item.id].values()), facilities.get(item.id), strengths(item.id))
        for item in items
    ]
    finished = _complete_rows(items, given)
    return SetFigures(figures, len(counts), len(finished), cronbach_alpha(finished))


def _complete_rows(
    items: Sequence[AskedItem], given: dict[int, dict[int, GivenAnswer]]
) -> list[list[float]]:
    """The marks of those who answered some version of every item that anyone answered."""
    columns: dict[int, dict[int, GivenAnswer]] = {}
    for item in items:
        if column := given[item.id]:
            columns[item.number] = column | columns.get(item.number, {})
    first = next(iter(columns.values()), {})
    finished = set(first).intersection(*columns.values())
    return [[column[learner].mark for column in columns.values()] for learner in sorted(finished)]


def _item(
    item: AskedItem,
    answers: list[GivenAnswer],
    facility: float | None,
    strengths: list[tuple[float, GivenAnswer]],
) -> ItemFigures:
    gave_up = sum(not answer.response for answer in answers)
    answers = [answer for answer in answers if answer.response]
    shown = len(answers)
    options = dict(item.options)
    picked: dict[str, list[float]] = {text: [] for text in options}
    for answer in answers:
        picked.setdefault(answer.response, []).append(answer.mark)
    suspects = strongest_picks([(strength, answer.response) for strength, answer in strengths])
    responses = []
    for text, marks in picked.items():
        mark = sum(marks) / len(marks) if marks else float(options[text])
        flag = None
        if mark == 0 and text in suspects:
            flag = Flag.STRONGEST
        elif mark == 0 and unpicked(len(marks), shown):
            flag = Flag.UNPICKED
        responses.append(ResponseFigures(text, mark, len(marks), shown, flag))
    responses.sort(key=lambda each: (each.mark < 1, -each.picks, each.text))
    right = sum(answer.mark == 1 for answer in answers)
    discrimination = correlation([(strength, answer.mark) for strength, answer in strengths])
    return ItemFigures(item, shown, right, facility, discrimination, responses, gave_up)
