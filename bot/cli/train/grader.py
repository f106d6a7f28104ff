"""The commands that train judges of typed answers."""

from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from bot.cli.options import FOLDER
from bot.cli.train.from_answers import from_answers_option, train_from_answers
from engine.extras import require


@click.command("grader", short_help="Train a judge of typed answers, as in MuLVE.")
@click.argument("file", required=False, type=click.Path(exists=True, path_type=Path))
@from_answers_option
@click.option("--out", type=FOLDER, help="The model's folder, for CLOZEBOT_GRADER_DIR.")
@click.option("--language", help="Train on this language's rows alone, such as en or French.")
@click.option("--checkpoint", help="A model on Hugging Face, or a folder.  [default: the paper's]")
@click.option("--epochs", type=click.IntRange(1), help="[default: 4]")
@click.option("--batch-size", type=click.IntRange(1), help="[default: 32; 16 for English]")
@click.option(
    "--learning-rate",
    type=click.FloatRange(0, 1, min_open=True),
    help="[default: 2e-5; 3e-5 for English or Spanish]",
)
@click.option("--most-rows", type=click.IntRange(2), help="Sample this many.  [default: 1000000]")
@click.option("--normalise", is_flag=True, help="Drop case, punctuation and what is in brackets.")
@click.option("--deduplicate", is_flag=True, help="Keep each answer once, and balance the labels.")
@click.option("--freeze-embeddings", is_flag=True, help="Leave the word vectors alone: quicker.")
@click.option("--seed", type=click.IntRange(0, 2**32), help="[default: 0]")
def train_grader(
    file: Path | None, from_answers: bool, out: Path | None, language: str | None, **choices: Any
) -> None:
    """Fine-tune a BERT checkpoint on a MuLVE-format FILE.

    FILE is tab-separated, with cardId, question, answer, userAnswer, Label and language. A tenth
    of the cards is held out. One language gets the paper's model for it, and several get
    multilingual BERT. FILE may be a folder that `clozebot export mulve` wrote.

    With --from-answers, the bot's own judge of meaning learns from teachers' decisions instead.
    """
    if from_answers:
        train_from_answers("grader")
        return
    if file is None or out is None:
        raise click.UsageError("Give FILE and --out, or else --from-answers.")
    require("train", "Fine-tuning a grader")

    from engine.language.tables import code_of
    from engine.training.mulve import file_name, read_mulve

    if file.is_dir():
        file /= file_name("train", normalise=False, deduplicate=False)
        if not file.is_file():
            raise click.UsageError(f"There is no {file}: write it with `clozebot export mulve`.")
    rows = read_mulve(file)
    if language:
        rows = [row for row in rows if row.language == (code_of(language) or language.lower())]
        if not rows:
            raise click.UsageError(f"{file} has no rows in the language {language}.")

    from engine.training import grader

    given = {name: value for name, value in choices.items() if value is not None}
    held_out = grader.train_grader(rows, replace(grader.papers_recipe(rows), **given), out)
    click.echo(
        f"On {held_out.rows} answers to held-out cards: accuracy {held_out.accuracy:.1f}, "
        f"F2 {held_out.f2:.1f}"
    )
    click.echo(f"Serve it with CLOZEBOT_GRADER_DIR={out}", err=True)


@click.command("meaning", short_help="Rebuild the shipped judge of meaning.")
@click.option("--out", required=True, type=FOLDER, help="Shipped: engine/grading/meaning/trained.")
def train_meaning(out: Path) -> None:
    """Rebuild the default judge of meaning from the project's own tables and examples."""
    from engine.training.meaning import train_classifier

    classifier, report = train_classifier()
    classifier.save(out)
    click.echo(report)
