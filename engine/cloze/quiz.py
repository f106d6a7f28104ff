"""Make a quiz from a reading text."""

from dataclasses import dataclass

from engine.cloze import notes
from engine.cloze.asking import Progress
from engine.cloze.brackets import unclosed_brackets
from engine.cloze.marked import ask_marked
from engine.cloze.order import Order
from engine.cloze.reading import read_text
from engine.cloze.search import ask_chosen
from engine.distractors.generator import Generator
from engine.items import Question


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
    questions, remarks = (ask_marked if is_marked else ask_chosen)(
        sentences, generator, order, progress or (lambda done, wanted: None)
    )
    if unclosed := [word for sentence in sentences for word in unclosed_brackets(sentence.text)]:
        remarks.append(notes.unclosed_bracket(unclosed))
    return Quiz(questions, remarks, sentences[0].language)
