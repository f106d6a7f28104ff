"""The functions that docs/library.md documents. Each imports its parts when it is first called."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from enum import StrEnum
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from engine.errors import InputError
from engine.items import Card, Question

if TYPE_CHECKING:
    from engine.cloze.quiz import Quiz
    from engine.formats.material import Material, Written
    from engine.grading.verdict import Judgement
    from engine.statistics.figures import ItemFigures

Choice = TypeVar("Choice", bound=StrEnum)


def make_quiz(
    text: str,
    count: int = 10,
    *,
    language: str | None = None,
    focus: str = "vocabulary",
    level: str = "medium",
    typed: bool = False,
    words: Iterable[str] = (),
    progress: Callable[[int, int], object] | None = None,
) -> "Quiz":
    """Up to `count` cloze questions. If there are `words` or [brackets], those are the gaps.

    `progress` is told the questions done and the questions wanted.
    """
    from engine.cloze.order import Focus, Level, Order
    from engine.cloze.reading import read_text
    from engine.language.tables import code_of

    listed = words.split(",") if isinstance(words, str) else words
    targets = tuple(filter(str.strip, listed))
    code = code_of(language) or language
    order = Order(count, code, _chosen(Focus, focus), _chosen(Level, level), typed, targets)
    read_text(text, order)  # Refuse an unusable text before the models load.

    from engine.cloze import quiz
    from engine.distractors.serving import serving_generator
    from engine.models.threads import one_numpy_thread

    def report(done: int, wanted: int) -> None:
        if progress:
            progress(done, wanted)

    with one_numpy_thread():
        return quiz.make_quiz(text, serving_generator(), order, progress=report)


def wrong_options(stem: str, key: str, top: int = 3, *, language: str = "en") -> list[str]:
    """What learners would be offered beside `key`, best first. Fewer if no more are safe."""
    from engine.formats.examples import gap_of

    gap = gap_of({"stem": stem, "key": key, "language": language})

    from engine.distractors.serving import serving_generator
    from engine.models.threads import one_numpy_thread

    with one_numpy_thread():
        (options,) = serving_generator().offer([gap], top)
    return [option.text for option in options]


def judge(
    card: Card,
    typed: str,
    *,
    language: str | None,
    articles_optional: bool = False,
    capitals: bool = False,
    rules_only: bool = False,
) -> "Judgement":
    """The verdict on a typed answer. `language` is that of the card's answer."""
    from engine.grading.judge import judge as by_rules
    from engine.grading.verdict import Strictness

    strictness = Strictness(articles=not articles_optional, capitals=capitals)
    judgement = by_rules(card, typed, language=language, strictness=strictness)
    if judgement.settled or rules_only:
        return judgement

    from engine.grading.meaning import MeaningJudge
    from engine.models.threads import one_numpy_thread

    with one_numpy_thread():
        return MeaningJudge.load().judge(card, typed, language=language, strictness=strictness)


def read_items(file: str | PathLike[str] | bytes) -> "Material":
    """The cards and questions in a file, given its path or its content."""
    from engine.formats.material import MAX_FILE_BYTES
    from engine.formats.reading import read_material

    if not isinstance(file, bytes):
        with Path(file).open("rb") as stream:
            file = stream.read(MAX_FILE_BYTES + 1)
    return read_material(file, join_cards=False)


def write_items(items: Iterable[Card | Question], format: str, title: str = "Quiz") -> "Written":
    """A file's content, and notes on what its format cannot hold."""
    from engine.formats.material import Format
    from engine.formats.writing import write_material

    return write_material(list(items), _chosen(Format, format), title)


def item_figures(
    questions: Sequence[Question], picks: Iterable[tuple[Hashable, int, str]]
) -> "list[ItemFigures]":
    """Figures for each question. A pick is a learner, a question's index and an option's text."""
    from engine.statistics.figures import AskedItem, GivenAnswer, analyse

    options = {
        at: {wrong.text: False for wrong in question.distractors} | {question.key: True}
        for at, question in enumerate(questions)
    }
    learners: dict[Hashable, int] = {}
    answers = []
    for learner, at, text in picks:
        if text not in options.get(at, ()):
            raise InputError(f"“{text}” is no option of the question at index {at}.")
        number = learners.setdefault(learner, len(learners))
        answers.append(GivenAnswer(number, at, text, float(options[at][text])))
    items = [
        AskedItem(at, at + 1, question.stem, question.key, tuple(options[at].items()))
        for at, question in enumerate(questions)
    ]
    return analyse(items, answers).items


def _chosen(choices: type[Choice], name: str) -> Choice:
    try:
        return choices(name.lower())
    except ValueError:
        kind = choices.__name__.lower()
        raise InputError(f"“{name}” is no {kind}: choose from {', '.join(choices)}.") from None
