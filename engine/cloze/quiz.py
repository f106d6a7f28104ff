"""Make a quiz from a reading text."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from engine.cloze.choice import choose, conflict, shortlist
from engine.cloze.gaps import Opening, find_openings, gives_away, measured, widened
from engine.cloze.limits import DISTRACTORS_PER_QUESTION, MAX_KEY_CHARACTERS, MAX_QUESTIONS
from engine.cloze.order import Order
from engine.cloze.sentences import Sentence, read_text
from engine.distractors.generator import Generator
from engine.errors import InputError
from engine.items import Gap, Question

Progress = Callable[[int, int], None]

# Each round looks at more words, and settles for gaps that the context decides less firmly.
_CERTAINTY_BY_ROUND = (0.5, 0.35, 0.2, 0.1, 0.05, 0.03, 0.03, 0.03)
_LOOKED_AT_PER_QUESTION = 4
_SENTENCES_READ_PER_QUESTION = 15
# A bracketed word that its sentence makes less likely than this may get a neighbour.
_DECIDED = 0.2
_GAPS_PER_STEP = 10
_WORDS_NAMED = 10


@dataclass(frozen=True)
class Quiz:
    """Questions in text order, and sentences that tell the teacher what was left out and why."""

    questions: list[Question]
    notes: list[str]
    language: str = "en"


def make_quiz(
    text: str, generator: Generator, order: Order = Order(), *, progress: Progress | None = None
) -> Quiz:
    """Ask the words in [brackets] or, if there are none, choose `count` gaps.

    `progress` is told the questions done and the questions wanted.
    """
    count = order.count
    if not 1 <= count <= MAX_QUESTIONS:
        raise InputError(f"Ask for 1 to {MAX_QUESTIONS} questions, not {count}.")
    sentences = read_text(text)
    report = progress or (lambda done, wanted: None)
    if any(sentence.marked for sentence in sentences):
        return _from_brackets(sentences, generator, report)
    return _from_prose(sentences, generator, count, report)


def _from_prose(
    sentences: Sequence[Sentence], generator: Generator, count: int, report: Progress
) -> Quiz:
    report(0, count)
    unseen = find_openings(sentences, _SENTENCES_READ_PER_QUESTION * (count + 2))
    pool: list[Opening] = []
    asked: dict[Opening, Question] = {}
    unsafe = 0
    for number, certainty in enumerate(_CERTAINTY_BY_ROUND):
        wanted = count - len(asked)
        if not wanted:
            break
        fresh = shortlist(unseen, _LOOKED_AT_PER_QUESTION * (wanted + 1), count)
        unseen = _without(unseen, fresh)
        pool += measured(fresh, generator.masked_model)
        if number:
            pool = _with_neighbours(pool, sentences, generator, certainty, wanted)

        decided = [opening for opening in pool if opening.certainty >= certainty]
        picks = choose(decided, list(asked), wanted, spacing=max(len(sentences) / count, 1))
        pool = _without(pool, picks)
        for opening, question in zip(picks, _ask([o.gap for o in picks], generator), strict=True):
            if question is None:
                unsafe += 1
                continue
            asked[opening] = question
            pool = [other for other in pool if not conflict(opening, other)]
            unseen = [other for other in unseen if not conflict(opening, other)]
        report(len(asked), count)

    questions = [asked[opening] for opening in sorted(asked, key=lambda opening: opening.at)]
    notes = [_why_fewer(sentences, len(asked), count, unsafe)] if len(asked) < count else []
    return Quiz(questions, notes)


def _with_neighbours(
    pool: list[Opening],
    sentences: Sequence[Sentence],
    generator: Generator,
    certainty: float,
    most: int,
) -> list[Opening]:
    """Give the `most` promising of the undecided gaps a try with a sentence more."""
    undecided = [o for o in pool if o.certainty < certainty and not o.tried_wider]
    tried = sorted(undecided, key=lambda opening: -opening.score)[:most]
    return _without(pool, tried) + widened(tried, sentences, generator.masked_model)


def _without(openings: Sequence[Opening], unwanted: Sequence[Opening]) -> list[Opening]:
    places = {(opening.at, opening.span) for opening in unwanted}
    return [opening for opening in openings if (opening.at, opening.span) not in places]


def _why_fewer(sentences: Sequence[Sentence], made: int, count: int, unsafe: int) -> str:
    whole = sum(sentence.is_prose for sentence in sentences)
    outcome = f"Only {made} of {count} questions could be made" if made else "No question was made"
    if whole < count:
        cause = (
            f"the text has {_counted(whole, 'full sentence')}, and each gives one question at most"
        )
    else:
        cause = "the other words would have several right answers, or give another answer away"
    dropped = f" {_counted(unsafe, 'gap')} had no three safely wrong options." if unsafe else ""
    return f"{outcome}: {cause}.{dropped} Use a longer text, or put the words to ask in [brackets]."


def _from_brackets(sentences: Sequence[Sentence], generator: Generator, report: Progress) -> Quiz:
    marked = [
        Opening.cut(sentences, at, span)
        for at, sentence in enumerate(sentences)
        for span in sentence.marked
    ]
    too_long = [o.gap.key for o in marked if len(o.gap.key) > MAX_KEY_CHARACTERS]
    alone = [o.gap.key for o in marked if not any(map(str.isalpha, o.gap.stem))]
    marked = [opening for opening in marked if opening.gap.key not in too_long + alone]
    keys = [opening.gap.key for opening in marked]

    questions: list[Question] = []
    unsafe: list[str] = []
    report(0, len(marked))
    for start in range(0, len(marked), _GAPS_PER_STEP):
        step = marked[start : start + _GAPS_PER_STEP]
        gaps = _with_enough_context(step, sentences, generator, keys)
        for gap, question in zip(gaps, _ask(gaps, generator), strict=True):
            if question is None:
                unsafe.append(gap.key)
            else:
                questions.append(question)
        report(start + len(step), len(marked))

    shown = [
        question.key
        for question in questions
        if any(gives_away(other.stem, question.key) for other in questions)
    ]
    notes = [
        sentence.format(_listed(words))
        for words, sentence in (
            (too_long, f"Left out {{}}: a gap can hold {MAX_KEY_CHARACTERS} characters at most."),
            (alone, "Left out {}: a gap needs a sentence around it."),
            (
                unsafe,
                "Left out {}: three options that are surely wrong there could not be found. "
                "A sentence that says more about the word would help.",
            ),
            (shown, "Learners can read {} in a question's sentence, which gives the answer away."),
        )
        if words
    ]
    return Quiz(questions, notes)


def _with_enough_context(
    openings: Sequence[Opening],
    sentences: Sequence[Sentence],
    generator: Generator,
    keys: Sequence[str],
) -> list[Gap]:
    openings = measured(openings, generator.masked_model)
    undecided = [opening for opening in openings if opening.certainty < _DECIDED]
    wider = widened(undecided, sentences, generator.masked_model, hidden=keys)
    better = dict(zip(undecided, wider, strict=True))
    return [better.get(opening, opening).gap for opening in openings]


def _ask(gaps: Sequence[Gap], generator: Generator) -> list[Question | None]:
    offers = generator.offer(gaps, DISTRACTORS_PER_QUESTION) if gaps else []
    return [
        Question(gap.stem, gap.key, tuple(offer))
        if len(offer) == DISTRACTORS_PER_QUESTION
        else None
        for gap, offer in zip(gaps, offers, strict=True)
    ]


def _counted(number: int, noun: str) -> str:
    return f"{number or 'no'} {noun}{'' if number == 1 else 's'}"


def _listed(words: Sequence[str]) -> str:
    words = list(dict.fromkeys(words))
    named = ", ".join(
        f"“{word if len(word) <= MAX_KEY_CHARACTERS else word[:30] + '…'}”"
        for word in words[:_WORDS_NAMED]
    )
    return named + (f" and {len(words) - _WORDS_NAMED} more" if len(words) > _WORDS_NAMED else "")
