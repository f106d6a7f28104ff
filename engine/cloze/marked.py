"""Questions on the words that a teacher chose, by brackets or as a list of targets."""

import re
from collections.abc import Iterator, Sequence

from engine.cloze import notes
from engine.cloze.asking import GAPS_PER_STEP, Progress, ask
from engine.cloze.gaps import Opening, gives_away, measured, shows, widened, word_family
from engine.cloze.limits import MAX_KEY_CHARACTERS
from engine.cloze.order import Order
from engine.cloze.sentences import Sentence, Span
from engine.distractors.generator import Generator
from engine.items import Question
from engine.language.english.tagging import plain_words
from engine.language.words import leads, variants
from engine.models.inflected import model_for
from engine.models.masked import MaskedModel

# Below the first, a gap may get a neighbouring sentence; below the second, the teacher is warned.
_DECIDED = 0.2
_WIDE_OPEN = 0.03
_PLACES_TRIED_PER_TARGET = 5


def ask_marked(
    sentences: Sequence[Sentence],
    generator: Generator,
    order: Order,
    report: Progress,
) -> tuple[list[Question], list[str]]:
    """The questions in text order, and notes on those that were left out or need a look."""
    language = sentences[0].language
    model = model_for(language)
    marked = [
        Opening.cut(sentences, at, span)
        for at, sentence in enumerate(sentences)
        for span in sentence.marked
    ]
    missing = _add_targets(marked, order.targets, sentences, model)
    too_long = [o for o in marked if len(o.gap.key) > MAX_KEY_CHARACTERS]
    alone = [o for o in marked if o not in too_long and not any(map(str.isalpha, o.gap.stem))]
    marked = sorted(set(marked) - {*too_long, *alone}, key=lambda opening: opening.place)
    keys = [opening.gap.key for opening in marked]

    asked: dict[Opening, Question | None] = {}
    report(0, len(marked))
    for start in range(0, len(marked), GAPS_PER_STEP):
        step = measured(marked[start : start + GAPS_PER_STEP], model)
        undecided = [opening for opening in step if opening.certainty < _DECIDED]
        wider = dict(zip(undecided, widened(undecided, sentences, model, keys), strict=True))
        step = [wider.get(opening, opening) for opening in step]
        made = ask(step, generator, order, chosen_by_teacher=True)
        asked.update(zip(step, (each and each.question for each in made), strict=True))
        report(len(asked), len(marked))

    questions = [question for question in asked.values() if question]
    doubtful = [
        opening.gap.key
        for opening, question in asked.items()
        if question
        and not question.grammar
        and opening.certainty < _WIDE_OPEN
        and opening.gap.key.lower() in model.index
        and (
            opening.gap.key.islower() or language == "de"
        )  # Nothing is known of names, figures and rare words.
        and opening.gap.key.isalpha()
    ]
    shown = [
        q.key
        for q in questions
        if any(gives_away(other.stem, q.key, language) for other in questions)
    ]
    remarks = (
        (notes.not_found, missing),
        (notes.too_long, [opening.gap.key for opening in too_long]),
        (notes.no_sentence, [opening.gap.key for opening in alone]),
        (notes.no_safe_options, [o.gap.key for o, question in asked.items() if not question]),
        (notes.open_context, doubtful),
        (notes.given_away, shown),
    )
    return questions, [note(words) for note, words in remarks if words]


def _add_targets(
    marked: list[Opening], targets: Sequence[str], sentences: Sequence[Sentence], model: MaskedModel
) -> list[str]:
    """Add the best place for each target to `marked`, and return the targets that have none."""
    missing = []
    for target in dict.fromkeys(" ".join(target.split()) for target in targets if target.strip()):
        places = [
            Opening.cut(sentences, at, span)
            for at, span in _places(target, sentences)[:_PLACES_TRIED_PER_TARGET]
        ]
        taken = {opening.place for opening in marked}
        if not places:
            missing.append(target)
        elif taken.isdisjoint(opening.place for opening in places):
            leaks = {opening.place: _leaks(opening, marked) for opening in places}
            marked.append(
                min(measured(places, model), key=lambda o: (leaks[o.place], -o.certainty))
            )
    return missing


def _leaks(opening: Opening, others: Sequence[Opening]) -> int:
    gap = opening.gap
    return gives_away(gap.stem, gap.key, gap.language) + sum(
        shows(opening.words, other.gap.key, gap.language) for other in others
    )


def _places(target: str, sentences: Sequence[Sentence]) -> list[tuple[int, Span]]:
    """Where the target stands, in any inflection; full sentences before headings."""
    words, language = plain_words(target), sentences[0].language
    # A word list says "to borrow" and "the harbour".
    shorter = [words[1:]] if len(words) > 1 and words[0] in leads(language) else []
    for phrase in (*shorter, words):
        wanted = [variants(word, language) for word in phrase]
        found = [
            (at, span)
            for at, sentence in enumerate(sentences)
            if wanted and all(word & word_family(sentence.text, language) for word in wanted)
            for span in _spans(wanted, sentence)
        ]
        if found:
            return [place for place in found if sentences[place[0]].is_prose] or found
    return []


def _spans(wanted: Sequence[frozenset[str]], sentence: Sentence) -> Iterator[Span]:
    tokens = list(re.finditer(r"[^\W_]+", sentence.text))
    for start in range(len(tokens) - len(wanted) + 1):
        run = tokens[start : start + len(wanted)]
        if all(
            variants(token[0], sentence.language) & word
            for token, word in zip(run, wanted, strict=True)
        ):
            yield run[0].start(), run[-1].end()
