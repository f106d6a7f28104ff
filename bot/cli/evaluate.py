"""`clozebot evaluate`: measure a model on labelled data."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import Any

import click

from bot.cli.generating import Generation
from bot.cli.options import FILE, FOLDER, generator_options

json_option = click.option(
    "--json", "as_json", is_flag=True, help="Write one JSON object, not a table."
)


@click.group()
def evaluate() -> None:
    """Measure a model on labelled data."""


@evaluate.command(short_help="Score wrong options against an author's.")
@click.argument("file", type=FILE)
@generator_options
@click.option(
    "--predictions",
    type=FILE,
    help='Score this file and run no generator. Line by line as FILE, with "generations" or '
    '"distractors", best first.',
)
@click.option(
    "--top",
    type=click.IntRange(3, 10),
    default=10,
    show_default=True,
    help="Options to score for each item. 3 is faster, and lowers only MRR and NDCG.",
)
@click.option("--importance", is_flag=True, help="Add each feature's share in the ranker.")
@json_option
def distractors(
    file: Path, predictions: Path | None, top: int, importance: bool, as_json: bool, **choices: Any
) -> None:
    """Score distractors against a JSON Lines FILE, with 95% bootstrap intervals.

    Each line has "stem" and "key", and the author's "distractors", or the "valid" words that
    would be a second right answer, or both.
    """
    generation = Generation(**choices)
    if predictions and (importance or not generation.is_default):
        raise click.UsageError(
            "--predictions runs no generator: leave out the generator's options."
        )

    from engine.progress import progress
    from engine.training import evaluation

    examples = evaluation.read_labelled(file)
    shares = generation.generator.importance() if importance else {}
    if predictions:
        rankings = [ranked[:top] for ranked in evaluation.read_predictions(predictions, examples)]
    else:
        made = generation.options([example.gap for example in examples], top)
        rankings = list(progress("Writing options", made, unit="items", total=len(examples)))
    results = evaluation.evaluate(examples, rankings)

    if as_json:
        report = {"measures": {name: asdict(result) for name, result in results.items()}}
        click.echo(json.dumps(report | ({"importance": shares} if importance else {})))
        return
    click.echo(f"{'Measure':<24}{'Mean':>7}{'95% interval':>19}{'Items':>8}")
    for name, result in results.items():
        interval = f"{result.low:.2f} to {result.high:.2f}"
        click.echo(f"{name:<24}{result.mean:>7.2f}{interval:>19}{result.items:>8}")
    if importance:
        click.echo(f"\n{'Feature':<32}{'Share':>7}")
        for name, share in shares.items():
            click.echo(f"{name:<32}{share:>7.1%}")


@evaluate.command()
@click.argument("file", type=FILE)
@click.option(
    "--model", type=FOLDER, help="Measure this fine-tuned model alone, as the paper does."
)
@json_option
def grader(file: Path, model: Path | None, as_json: bool) -> None:
    """Report accuracy and F2 by language on a MuLVE-format FILE.

    Without --model this measures the bot's judge, for which correct and synonym count as True.
    """
    from engine.training.mulve import predictions, read_mulve, scores_by_language

    rows = read_mulve(file)
    scores = scores_by_language(rows, predictions(rows, model))
    if as_json:
        click.echo(json.dumps({language: score._asdict() for language, score in scores.items()}))
        return
    click.echo(f"{'Language':<10}{'Rows':>10}{'Accuracy':>10}{'F2':>8}{'Wrong accepted':>16}")
    for language, (count, accuracy, f2, passed) in scores.items():
        click.echo(f"{language:<10}{count:>10}{accuracy:>10.1f}{f2:>8.1f}{passed:>16.1f}")
