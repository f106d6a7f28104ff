"""`clozebot quiz`: a reading text in, cloze questions out."""

import json
import random
from string import ascii_lowercase
from typing import Any, BinaryIO

import click

from engine.cloze.limits import MAX_QUESTIONS
from engine.cloze.order import Focus, Level
from engine.formats.material import MAX_FILE_BYTES
from engine.items import Question
from engine.language import LANGUAGES
from engine.library import make_quiz


@click.command(short_help="Make cloze questions from a text.")
@click.argument("file", type=click.File("rb"))
@click.option(
    "--count",
    type=click.IntRange(1, MAX_QUESTIONS),
    default=10,
    show_default=True,
    help="How many questions to make.",
)
@click.option(
    "--focus",
    type=click.Choice(Focus, case_sensitive=False),
    default=Focus.VOCABULARY,
    help="What to practise.  [default: vocabulary]",
)
@click.option(
    "--level",
    type=click.Choice(Level, case_sensitive=False),
    default=Level.MEDIUM,
    help="How rare the words should be.  [default: medium]",
)
@click.option(
    "--language",
    type=click.Choice(LANGUAGES, case_sensitive=False),
    help="The text's language.  [default: detected]",
)
@click.option("--typed", is_flag=True, help="Make gaps to type into, with a hint and no options.")
@click.option("--words", default="", help="Ask these words, separated by commas.")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON line per question.")
def quiz(file: BinaryIO, words: str, as_json: bool, **order: Any) -> None:
    """Make cloze questions from a text in English, German, French or Spanish.

    FILE is a .txt, .md, .docx or .pdf file; - reads standard input. If words are in [brackets]
    or given with --words, those are the gaps, whatever the count.
    """
    from engine.formats.documents import read_document
    from engine.progress import progress

    text = read_document(file.read(MAX_FILE_BYTES + 1))
    with progress("Writing questions", range(order["count"]), unit="questions") as bar:

        def show(done: int, wanted: int) -> None:
            bar.total = wanted
            bar.update(done - bar.n)

        made = make_quiz(text, words=words.split(","), progress=show, **order)
    if not made.questions:
        raise click.ClickException(" ".join(made.notes))
    for number, question in enumerate(made.questions, 1):
        click.echo(_as_json(question) if as_json else _as_text(number, question))
    for note in made.notes:
        click.echo(note, err=True)


def _as_json(question: Question) -> str:
    distractors = [distractor.text for distractor in question.distractors]
    row = {"stem": question.stem, "key": question.key, "distractors": distractors}
    return json.dumps(row if distractors else row | {"hint": question.hint}, ensure_ascii=False)


def _as_text(number: int, question: Question) -> str:
    if not question.distractors:
        hint = f" ({question.hint})" if question.hint else ""
        return f"{number}. {question.stem}{hint}\n   Answer: {question.key}\n"
    options = [question.key, *(distractor.text for distractor in question.distractors)]
    random.Random(question.stem).shuffle(options)
    letters = dict(zip(options, ascii_lowercase, strict=False))
    listed = "   ".join(f"{letter}) {option}" for option, letter in letters.items())
    return f"{number}. {question.stem}\n   {listed}\n   Answer: {letters[question.key]}\n"
