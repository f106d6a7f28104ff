"""Turn gaps into questions of the kind that was ordered."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from engine.cloze.gaps import Opening
from engine.cloze.grammar import Point, point_of
from engine.cloze.limits import DISTRACTORS_PER_QUESTION
from engine.cloze.order import Focus, Order
from engine.cloze.serving import faults, served, spares, subject_first
from engine.cloze.typed import typed_question
from engine.distractors.generator import Generator
from engine.distractors.options import Option, Standard
from engine.items import Distractor, Gap, Question
from engine.models.inflected import model_for

Progress = Callable[[int, int], None]

# Between steps the caller hears of progress, and can give another teacher's job a turn.
GAPS_PER_STEP = 6
# Another gap can take the place of one that the quiz chose, so its options meet a higher bar.
# In prose, appeal says more of what tempts than the ranker does.
_BY_CHOICE = Standard(most_risk=0.1, worth_of_chance=3.5, price_of_risk=0.3)
# Where a sentence says little, an unlikely word is still a right one: "they read a sign".
_WHERE_OPEN = _BY_CHOICE._replace(most_risk=0.07, price_of_risk=0.4)
_OPEN_BELOW = 0.3
_BY_CHOICE_ABROAD = Standard(most_risk=0.025)  # Their proofreader is less sure.
_PRICE_OF_RISK = 0.375  # For as much as is allowed.
_PRICE_OF_A_FAULT = 0.2
_OPTIONS_WEIGHED = 12


class Asked(NamedTuple):
    question: Question
    merit: float = 0.0  # Higher for options that tempt more and risk less.


def ask(
    openings: Sequence[Opening], generator: Generator, order: Order, *, chosen_by_teacher: bool
) -> list[Asked | None]:
    """None for a gap that would be unfair: too few safe options, or other answers to type."""
    if not openings:
        return []
    gaps = {opening.gap: opening for opening in openings}
    model = model_for(openings[0].gap.language)
    points = {gap: point for gap in gaps if (point := _point(gap, order))}
    read = [*(gaps if order.typed else points)]
    asked: dict[Gap, Asked | None] = {}
    for gap, row in zip(read, model.log_probabilities(read), strict=True):
        if order.typed:
            question, is_sure = typed_question(gaps[gap], points.get(gap), row, model)
            asked[gap] = Asked(question) if is_sure or chosen_by_teacher else None
        else:
            texts = points[gap].options(gap, row, model, chosen_by_teacher=chosen_by_teacher)
            picked = _picked(gap, texts, f"grammar-{generator.version}", grammar=True)
            asked[gap] = Asked(picked) if picked else None

    by_standard: defaultdict[Standard, list[Gap]] = defaultdict(list)
    for opening in openings:
        if opening.gap not in asked:
            standard = Standard() if chosen_by_teacher else _standard(opening, order)
            by_standard[standard].append(opening.gap)
    for standard, group in by_standard.items():
        enough = DISTRACTORS_PER_QUESTION + 1
        weighed = generator.weigh(group, _OPTIONS_WEIGHED, standard, enough=enough)
        for gap, options in zip(group, weighed, strict=True):
            # A subject's terms are rightly rare or long, and a teacher's gap may be one.
            if order.focus is Focus.VOCABULARY and not chosen_by_teacher:
                options.sort(key=partial(faults, gap))
            elif order.focus is Focus.TERMS and gap.language == "en":
                options = subject_first(gap, options)
            asked[gap] = _vocabulary(gap, options, standard, generator.version)
    return [asked[opening.gap] for opening in openings]


def _point(gap: Gap, order: Order) -> Point | None:
    """A preposition or an article is grammar in any quiz; a verb only in a grammar quiz."""
    point = point_of(gap)
    return None if point and point.is_vocabulary_too and order.focus is not Focus.GRAMMAR else point


def _standard(opening: Opening, order: Order) -> Standard:
    if opening.gap.language != "en":
        return _BY_CHOICE_ABROAD
    says_little = opening.is_in_a_short_sentence and order.focus is Focus.VOCABULARY
    return _WHERE_OPEN if says_little or opening.certainty < _OPEN_BELOW else _BY_CHOICE


def _vocabulary(
    gap: Gap, options: Sequence[Option], standard: Standard, origin: str
) -> Asked | None:
    three = served(gap, options)
    texts = [option.text for option in dict.fromkeys([*three, *options]) if three]
    merit = sum(
        o.appeal - _PRICE_OF_RISK * o.risk / standard.most_risk - _PRICE_OF_A_FAULT * faults(gap, o)
        for o in three
    )
    picked = _picked(gap, texts, origin, grammar=False)
    return Asked(picked, merit) if picked else None


def _picked(gap: Gap, texts: Sequence[str], origin: str, *, grammar: bool) -> Question | None:
    if len(texts) < DISTRACTORS_PER_QUESTION:
        return None
    options = tuple(Distractor(text, origin) for text in texts)
    shown, rest = options[:DISTRACTORS_PER_QUESTION], options[DISTRACTORS_PER_QUESTION:]
    return Question(gap.stem, gap.key, shown, spares(gap.key, rest), grammar=grammar)
