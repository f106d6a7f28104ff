"""Questions on the words that the quiz chooses: the surest gaps first, then what is left."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace

from engine.cloze import notes
from engine.cloze.asking import GAPS_PER_STEP, Asked, Progress, ask
from engine.cloze.choice import choose_spread, conflict, shortlist
from engine.cloze.gaps import Opening, measured, widened
from engine.cloze.openings import find_openings
from engine.cloze.order import Focus, Order
from engine.cloze.sentences import Sentence
from engine.distractors.generator import Generator
from engine.items import Question
from engine.models.inflected import model_for

_LEAST_CERTAINTY = 0.03
# Each round looks at more words, and settles for less: the least certainty and the least worth.
_ROUNDS = (
    (0.75, -0.8), (0.6, -1.5), (0.45, -1.5), (0.3, -1.5), (0.15, -1.5), (0.15, -3.0),
    (0.08, -3.0), *[(0.08, -math.inf)] * 4, *[(_LEAST_CERTAINTY, -math.inf)] * 8,
)  # fmt: skip
# Below this, a short sentence takes almost any word: "Tom is ____, but he is happy."
_LEAST_IN_A_SHORT_SENTENCE = 0.25
_LOOKED_AT_PER_QUESTION = 3
_MEASURED_PER_STEP = 32
# A longer stem is a price worth paying only once the single sentences run out. In a short text
# it costs a question as well.
_NEIGHBOURS_BELOW, _NEIGHBOURS_BELOW_IN_A_SHORT_TEXT = 0.3, 0.08
# While good gaps last, this share more are made than were ordered, and the weakest are dropped.
_SURPLUS, _SURPLUS_ABOVE = 0.6, 0.3
_WORTH_OF_MERIT = 2.5
_MOST_RETRIED, _OTHER_WORDS_TRIED = 4, 2


def ask_chosen(
    sentences: Sequence[Sentence], generator: Generator, order: Order, report: Progress
) -> tuple[list[Question], list[str]]:
    """The questions in text order, and a note if they are fewer than were ordered."""
    questions, count = _Search(sentences, generator, order, report).run(), order.count
    if len(questions) == count:
        return questions, []
    whole = sum(sentence.is_prose for sentence in sentences)
    if whole < count:
        return questions, [notes.too_few_sentences(len(questions), count, whole)]
    return questions, [notes.too_few_fair_gaps(len(questions), count)]


class _Search:
    def __init__(
        self, sentences: Sequence[Sentence], generator: Generator, order: Order, report: Progress
    ) -> None:
        self._sentences, self._generator, self._order = sentences, generator, order
        self._report, self._model = report, model_for(sentences[0].language)
        self._has_merit = not order.typed and order.focus is not Focus.GRAMMAR
        self._asked: dict[Opening, Asked] = {}
        self._tell()
        self._unseen = find_openings(sentences, order)
        self._measured: list[Opening] = []
        self._displaced: list[Opening] = []  # By a gap that was asked.

    def run(self) -> list[Question]:
        count, length = self._order.count, len(self._sentences)
        is_short = length < 2 * count
        for certainty, worth in _ROUNDS:
            has_surplus = self._has_merit and certainty > _SURPLUS_ABOVE
            aim = count + math.ceil(_SURPLUS * count * has_surplus)
            wanted = aim - len(self._asked)
            if wanted <= 0:
                break
            self._measure_more(worth, wanted)
            if certainty <= (_NEIGHBOURS_BELOW_IN_A_SHORT_TEXT if is_short else _NEIGHBOURS_BELOW):
                self._widen(certainty, wanted)
            decided = [opening for opening in self._measured if self._reaches(opening, certainty)]
            is_last = (certainty, worth) == _ROUNDS[-1]
            self._ask(choose_spread(decided, [*self._asked], aim, length, last_chance=is_last))
        if self._has_merit and is_short:
            self._retry_the_weakest()
        self._tell()

        judged = {_judged(opening, asked): asked.question for opening, asked in self._asked.items()}
        best = choose_spread([*judged], [], count, length, last_chance=True)
        return [judged[opening] for opening in sorted(best, key=lambda opening: opening.at)]

    def _tell(self) -> None:
        self._report(min(len(self._asked), self._order.count), self._order.count)

    def _reaches(self, opening: Opening, certainty: float) -> bool:
        if self._has_merit and opening.is_in_a_short_sentence and opening.gap.language == "en":
            certainty = max(certainty, _LEAST_IN_A_SHORT_SENTENCE)
        return opening.certainty >= certainty

    def _measure_more(self, worth: float, wanted: int) -> None:
        worthy = [opening for opening in self._unseen if opening.worth >= worth]
        fresh = shortlist(worthy, _LOOKED_AT_PER_QUESTION * (wanted + 1), self._order.count)
        self._unseen = _without(self._unseen, fresh)
        for start in range(0, len(fresh), _MEASURED_PER_STEP):
            self._tell()
            self._measured += measured(fresh[start : start + _MEASURED_PER_STEP], self._model)

    def _widen(self, certainty: float, wanted: int) -> None:
        short = [o for o in self._measured if not (o.tried_wider or self._reaches(o, certainty))]
        best = sorted(short, key=lambda opening: -opening.score)[:wanted]
        self._measured = _without(self._measured, best) + widened(
            best, self._sentences, self._model
        )

    def _ask(self, picks: Sequence[Opening]) -> None:
        self._measured = _without(self._measured, picks)
        for start in range(0, len(picks), GAPS_PER_STEP):
            self._tell()
            self._asked |= self._made(picks[start : start + GAPS_PER_STEP])
        taken = [opening for opening in picks if opening in self._asked]
        displaced = [o for o in (*self._unseen, *self._measured) if _meets_any(o, taken)]
        self._unseen = _without(self._unseen, displaced)
        self._measured = _without(self._measured, displaced)
        self._displaced += displaced

    def _made(self, openings: Sequence[Opening]) -> dict[Opening, Asked]:
        made = ask(openings, self._generator, self._order, chosen_by_teacher=False)
        return {opening: asked for opening, asked in zip(openings, made, strict=True) if asked}

    def _retry_the_weakest(self) -> None:
        """A short text has no questions to spare, so a weak one tries its other words."""
        weak = [opening for opening, asked in self._asked.items() if asked.merit < 0]
        for old in sorted(weak, key=lambda opening: self._asked[opening].merit)[:_MOST_RETRIED]:
            self._tell()
            versions = {old: self._asked.pop(old)}
            free = [
                opening
                for opening in self._displaced
                if opening.at in old.shown and not _meets_any(opening, self._asked)
            ]
            free = measured(shortlist(free, 2 * _OTHER_WORDS_TRIED, 1), self._model)
            free = [opening for opening in free if self._reaches(opening, _LEAST_CERTAINTY)]
            versions |= self._made(sorted(free, key=lambda o: -o.score)[:_OTHER_WORDS_TRIED])
            best, asked = max(versions.items(), key=lambda version: _judged(*version).score)
            self._asked[best] = asked


def _judged(opening: Opening, asked: Asked) -> Opening:
    return replace(opening, worth=opening.worth + _WORTH_OF_MERIT * asked.merit)


def _meets_any(opening: Opening, others: Iterable[Opening]) -> bool:
    return any(conflict(opening, other) for other in others)


def _without(openings: Sequence[Opening], unwanted: Sequence[Opening]) -> list[Opening]:
    places = {opening.place for opening in unwanted}
    return [opening for opening in openings if opening.place not in places]
