"""Make a quiz from a reading text."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from engine.cloze import notes
from engine.cloze.asking import GAPS_PER_STEP, Asked, ask
from engine.cloze.brackets import unclosed_brackets
from engine.cloze.choice import choose_spread, conflict, shortlist
from engine.cloze.gaps import Opening, measured, widened
from engine.cloze.marked import ask_marked
from engine.cloze.openings import find_openings
from engine.cloze.order import Focus, Order
from engine.cloze.reading import read_text
from engine.cloze.sentences import Sentence
from engine.distractors.generator import Generator
from engine.items import Question
from engine.models.inflected import model_for

Progress = Callable[[int, int], None]

# Each round looks at more words, and settles for less: the least certainty and the least worth.
_ROUNDS = (
    (0.75, -0.8), (0.6, -1.5), (0.45, -1.5), (0.3, -1.5), (0.15, -1.5), (0.15, -3.0),
    (0.08, -3.0), *[(0.08, -math.inf)] * 4, *[(0.03, -math.inf)] * 8,
)  # fmt: skip
_LOOKED_AT_PER_QUESTION = 3
_MEASURED_PER_STEP = 32
# A longer stem is a price worth paying only once the single sentences run out.
_NEIGHBOURS_BELOW = 0.3
# While good gaps last, this share more are made than were ordered, and the weakest are dropped.
_SURPLUS, _SURPLUS_ABOVE = 0.6, 0.3
_WORTH_OF_MERIT = 2.5


@dataclass(frozen=True)
class Quiz:
    """Questions in text order, and sentences that tell the teacher what was left out and why."""

    questions: list[Question]
    notes: list[str]
    language: str = "en"


def make_quiz(
    text: str,
    generator: Generator,
    order: Order = Order(),  # noqa: B008  (frozen)
    *,
    progress: Progress | None = None,
) -> Quiz:
    """Ask the order's targets and the words in [brackets] or, with neither, choose the gaps.

    `progress` is told the questions done and the questions wanted.
    """
    sentences = read_text(text, order)
    is_marked = any(map(str.strip, order.targets)) or any(s.marked for s in sentences)
    questions, remarks = (ask_marked if is_marked else _ask_chosen)(
        sentences, generator, order, progress or (lambda done, wanted: None)
    )
    if unclosed := [word for sentence in sentences for word in unclosed_brackets(sentence.text)]:
        remarks.append(notes.unclosed_bracket(unclosed))
    return Quiz(questions, remarks, sentences[0].language)


def _ask_chosen(
    sentences: Sequence[Sentence], generator: Generator, order: Order, report: Progress
) -> tuple[list[Question], list[str]]:
    model, count = model_for(sentences[0].language), order.count
    report(0, count)
    unseen = find_openings(sentences, order)
    pool: list[Opening] = []
    asked: dict[Opening, Asked] = {}
    has_merit = not order.typed and order.focus is not Focus.GRAMMAR
    for certainty, worth in _ROUNDS:
        aim = count + math.ceil(_SURPLUS * count * (has_merit and certainty > _SURPLUS_ABOVE))
        wanted = aim - len(asked)
        if wanted <= 0:
            break
        worthy = [opening for opening in unseen if opening.worth >= worth]
        fresh = shortlist(worthy, _LOOKED_AT_PER_QUESTION * (wanted + 1), count)
        unseen = _without(unseen, fresh)
        for start in range(0, len(fresh), _MEASURED_PER_STEP):
            report(min(len(asked), count), count)
            pool += measured(fresh[start : start + _MEASURED_PER_STEP], model)
        if certainty <= _NEIGHBOURS_BELOW:
            undecided = [o for o in pool if o.certainty < certainty and not o.tried_wider]
            undecided = sorted(undecided, key=lambda opening: -opening.score)[:wanted]
            pool = _without(pool, undecided) + widened(undecided, sentences, model)

        decided = [opening for opening in pool if opening.certainty >= certainty]
        last_chance = (certainty, worth) == _ROUNDS[-1]
        picks = choose_spread(decided, list(asked), aim, len(sentences), last_chance=last_chance)
        pool = _without(pool, picks)
        for start in range(0, len(picks), GAPS_PER_STEP):
            report(min(len(asked), count), count)
            step = picks[start : start + GAPS_PER_STEP]
            made = ask([opening.gap for opening in step], generator, order, chosen_by_teacher=False)
            asked |= {opening: each for opening, each in zip(step, made, strict=True) if each}
        for opening in filter(asked.__contains__, picks):
            pool = [other for other in pool if not conflict(opening, other)]
            unseen = [other for other in unseen if not conflict(opening, other)]
    report(min(len(asked), count), count)

    judged = {
        replace(opening, worth=opening.worth + _WORTH_OF_MERIT * merit): question
        for opening, (question, merit) in asked.items()
    }
    best = choose_spread([*judged], [], count, len(sentences), last_chance=True)
    questions = [judged[opening] for opening in sorted(best, key=lambda opening: opening.at)]
    if len(questions) == count:
        return questions, []
    whole = sum(sentence.is_prose for sentence in sentences)
    if whole < count:
        return questions, [notes.too_few_sentences(len(questions), count, whole)]
    return questions, [notes.too_few_fair_gaps(len(questions), count)]


def _without(openings: Sequence[Opening], unwanted: Sequence[Opening]) -> list[Opening]:
    places = {opening.place for opening in unwanted}
    return [opening for opening in openings if opening.place not in places]
