"""Walk a typed answer along a card's routes, and keep the kindest reading."""

from collections.abc import Iterator, Sequence

from engine.grading import reasons
from engine.grading.slips import compare
from engine.grading.variants import Route, Step
from engine.grading.verdict import Judgement, Verdict
from engine.language.tables import Language
from engine.language.writing import Words

MAX_LISTED = 8  # Answers in one list
MAX_READINGS = 10  # At one place. More arise only where a card repeats an optional word.
_COST = {Verdict.CORRECT: 0, Verdict.SYNONYM: 1, Verdict.TYPO: 100, Verdict.WRONG: 100_000}
_TWO_WRONG = 2 * _COST[Verdict.WRONG]

Reading = tuple[int, Judgement]
"""The summed cost of the faults so far, and the worst of them."""


def severity(judgement: Judgement) -> int:
    # Of two wrong verdicts, the one that explains itself is the kinder.
    return _COST[judgement.verdict] + (0 if judgement.settled else 10_000)


def match(
    typed: Words, routes: Sequence[Route], language: Language, listed: int = MAX_LISTED
) -> Judgement:
    """Judge `typed` as one answer, or as several in a row of which each must be right."""
    best: dict[int, Reading] = {}
    starts: dict[int, Reading] = {0: (0, reasons.RIGHT)}
    for _ in range(min(len(routes) + 1, listed)):
        ends: dict[int, Reading] = {}
        for steps in routes:
            for end, reading in _walk(typed, starts, steps, language).items():
                _keep(ends, end, reading)
        starts = {
            end: reading
            for end, reading in ends.items()
            if _keep(best, end, reading) and 0 < end < len(typed)
        }
        if not starts:
            break
    return best.get(len(typed), (0, reasons.UNRECOGNISED))[1]


def _walk(
    typed: Words, starts: dict[int, Reading], route: Route, language: Language
) -> dict[int, Reading]:
    """For each word of `typed` at which the route can end, the kindest reading."""
    reached: list[dict[int, Reading]] = [starts, *({} for _ in route)]
    for place, steps in enumerate(route):
        for at, so_far in sorted(reached[place].items())[-MAX_READINGS:]:
            for step in steps:
                for end, reading in _take(step, typed, at, so_far, language):
                    _keep(reached[place + step.length], end, reading)
    return reached[-1]


def _take(
    step: Step, typed: Words, at: int, reading: Reading, language: Language
) -> Iterator[tuple[int, Reading]]:
    halves, word = typed[at : at + 2], "".join(step.words).replace("'", "")
    if step.own and len(halves) == 2 and "".join(halves) == word and not word.isdigit():
        yield at + 2, _add(reading, reasons.SPACING)
    if at + len(step.words) > len(typed):
        return
    for given, wanted in zip(typed[at:], step.words, strict=False):
        if given == wanted:
            continue
        # Only the card's own words explain a wrong one, and a short stand-in must be exact.
        short = len(wanted) < 4 and "'" not in wanted
        if not step.own and (short or step.mark is reasons.SPACING):
            return
        mark = compare(given, wanted, language)
        if mark.verdict is Verdict.WRONG and not step.own:
            return
        reading = _add(reading, mark)
    yield at + len(step.words), _add(reading, step.mark)


def _add(reading: Reading, mark: Judgement) -> Reading:
    cost, worst = reading
    return cost + severity(mark), max(worst, mark, key=severity)


def _keep(readings: dict[int, Reading], end: int, reading: Reading) -> bool:
    kinder = reading[0] < readings.get(end, (_TWO_WRONG,))[0]
    if kinder:
        readings[end] = reading
    return kinder
