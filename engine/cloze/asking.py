"""Turn gaps into questions of the kind that was ordered."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

import numpy as np

from engine.cloze import grammar as english
from engine.cloze import paradigms
from engine.cloze.gaps import probability
from engine.cloze.limits import DISTRACTORS_PER_QUESTION, SPARES_PER_QUESTION
from engine.cloze.order import Focus, Order
from engine.distractors.generator import Generator
from engine.distractors.options import Standard
from engine.items import Distractor, Gap, Question
from engine.language.english.lexicon import Pos
from engine.language.english.tagging import Word
from engine.language.words import variants
from engine.models.encoder import Floats
from engine.models.inflected import model_for
from engine.models.masked import MaskedModel, around_blank

# Between steps the caller hears of progress, and can give another teacher's job a turn.
GAPS_PER_STEP = 6
# The key's share among the words that a typed gap's hint leaves open.
_SURE_WHEN_TYPED = 0.95
# Another gap can take the place of one that the quiz chose, so its options meet a higher bar.
# In prose, appeal says more of what tempts than the ranker does.
_BY_CHOICE = Standard(most_risk=0.1, worth_of_chance=3.5, price_of_risk=0.3)
_BY_CHOICE_ABROAD = Standard(most_risk=0.025)  # Their proofreader is less sure.
_PRICE_OF_RISK = 0.375  # For as much as is allowed.
_OPTIONS = DISTRACTORS_PER_QUESTION + SPARES_PER_QUESTION


class Asked(NamedTuple):
    question: Question
    merit: float = 0.0  # Higher for options that tempt more and risk less.


class _Rules(Protocol):
    def grammar_word(self, gap: Gap) -> Word | None: ...
    def other_forms(self, gap: Gap, *, typed: bool) -> tuple[str, ...]: ...
    def grammar_options(self, gap: Gap, row: Floats, model: MaskedModel) -> list[str]: ...


def _rules(gap: Gap) -> _Rules:
    if gap.language == "en":
        return english
    return paradigms


def ask(
    gaps: Sequence[Gap], generator: Generator, order: Order, *, chosen_by_teacher: bool
) -> list[Asked | None]:
    """None for a gap that would be unfair: too few safe options, or other answers to type."""
    if not gaps:
        return []
    model = model_for(gaps[0].language)
    grammar = [gap for gap in gaps if _asks_grammar(gap, order)]
    read = gaps if order.typed else grammar
    rows = dict(zip(read, model.log_probabilities(read), strict=True))
    if order.typed:
        typed = [(gap, _typed(gap, grammar=gap in grammar)) for gap in gaps]
        return [
            Asked(q) if chosen_by_teacher or _is_sure(gap, q, rows[gap], model) else None
            for gap, q in typed
        ]

    origin = f"grammar-{generator.version}"
    asked = {
        gap: _picked(gap, _rules(gap).grammar_options(gap, rows[gap], model), origin, grammar=True)
        for gap in grammar
    }
    vocabulary = [gap for gap in gaps if gap not in asked]
    by_choice = _BY_CHOICE if gaps[0].language == "en" else _BY_CHOICE_ABROAD
    standard = Standard() if chosen_by_teacher else by_choice
    weighed = generator.weigh(vocabulary, _OPTIONS, standard, enough=DISTRACTORS_PER_QUESTION + 1)
    for gap, options in zip(vocabulary, weighed, strict=True):
        picked = _picked(gap, [option.text for option in options], generator.version, grammar=False)
        served = options[:DISTRACTORS_PER_QUESTION]
        merit = sum(o.appeal - _PRICE_OF_RISK * o.risk / standard.most_risk for o in served)
        asked[gap] = picked and picked._replace(merit=merit)
    return [asked[gap] for gap in gaps]


def _asks_grammar(gap: Gap, order: Order) -> bool:
    """A preposition or an article is grammar in any quiz; a verb only in a grammar quiz."""
    word = _rules(gap).grammar_word(gap)
    return word is not None and (word.pos is not Pos.VERB or order.focus is Focus.GRAMMAR)


def _picked(gap: Gap, texts: Sequence[str], origin: str, *, grammar: bool) -> Asked | None:
    if len(texts) < DISTRACTORS_PER_QUESTION:
        return None
    options = tuple(Distractor(text, origin) for text in texts[:_OPTIONS])
    served, spares = options[:DISTRACTORS_PER_QUESTION], options[DISTRACTORS_PER_QUESTION:]
    return Asked(Question(gap.stem, gap.key, served, spares, grammar=grammar))


def _typed(gap: Gap, *, grammar: bool) -> Question:
    word = _rules(gap).grammar_word(gap) if grammar else None
    if word is None:
        hint = f"{gap.key[0]}…" if gap.key[0].isalpha() and len(gap.key) > 2 else ""
    else:
        # The first letter of a preposition or an article is most of the answer.
        hint = word.lemma if word.pos is Pos.VERB else ""
    return Question(gap.stem, gap.key, (), hint=hint, grammar=grammar)


def _is_sure(gap: Gap, question: Question, row: Floats, model: MaskedModel) -> bool:
    key = probability(gap.key, row, model)
    if key is None:
        return not question.grammar  # A term that the model lacks.
    if question.grammar and question.hint:
        forms = _rules(gap).other_forms(gap, typed=True)
        rivals = model.chances(around_blank(gap), row, forms)
    else:
        start = question.hint[:1].lower()
        likeliest = np.argpartition(row, -200)[-200:]
        own = variants(gap.key, gap.language)
        columns = [
            column
            for column in likeliest
            if (word := model.words[column]).startswith(start)
            and word != gap.key.lower()
            and (question.grammar or variants(word, gap.language).isdisjoint(own))
        ]
        rivals = row[columns]
    return key >= _SURE_WHEN_TYPED * (key + float(np.nansum(np.exp(rivals))))
