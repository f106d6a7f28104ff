"""`clozebot quiz`: a reading text in, cloze questions out."""

import json
import random
from typing import BinaryIO

import click

from engine.cloze.limits import MAX_QUESTIONS
from engine.cloze.order import Order
from engine.items import Question


@click.command()
@click.argument("file", type=click.File("rb"))
@click.option(
    "--count",
    type=click.IntRange(1, MAX_QUESTIONS),
    default=10,
    show_default=True,
    help="How many questions to make.",
)
@click.option("--json", "as_json", is_flag=True, help="Print one JSON line per question.")
def quiz(file: BinaryIO, count: int, as_json: bool) -> None:
    """Make cloze questions from an English text.

    FILE is plain text or Markdown; - reads standard input. If words are in [brackets], those
    are the gaps, whatever the count.
    """
    from engine.cloze.sentences import read_text
    from engine.formats.text import decode

    text = decode(file.read())
    read_text(text)  # Refuse an unusable text before the models load.

    from engine.cloze.quiz import make_quiz
    from engine.distractors.generator import Generator

    made = make_quiz(text, Generator.load(), Order(count))
    if not made.questions:
        raise click.ClickException(" ".join(made.notes))
    for number, question in enumerate(made.questions, 1):
        click.echo(_as_json(question) if as_json else _as_text(number, question))
    for note in made.notes:
        click.echo(note, err=True)


def _as_json(question: Question) -> str:
    distractors = [distractor.text for distractor in question.distractors]
    row = {"stem": question.stem, "key": question.key, "distractors": distractors}
    return json.dumps(row, ensure_ascii=False)


def _as_text(number: int, question: Question) -> str:
    options = [question.key, *(distractor.text for distractor in question.distractors)]
    random.Random(question.stem).shuffle(options)
    letters = dict(zip(options, "abcd", strict=True))
    listed = "   ".join(f"{letter}) {option}" for option, letter in letters.items())
    return f"{number}. {question.stem}\n   {listed}\n   Answer: {letters[question.key]}\n"
