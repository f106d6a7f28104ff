"""`clozebot evaluate`: measure a model on labelled data."""

import json
from dataclasses import asdict
from pathlib import Path

import click

from bot.cli.grader import evaluate_grader
from bot.cli.paper import config_options, load_generator

FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
ITEMS_AT_ONCE = 64


@click.group()
def evaluate() -> None:
    """Measure a model on labelled data."""


@evaluate.command()
@click.argument("file", type=FILE)
@click.option("--no-gate", is_flag=True, help="The ranker alone, not what learners are offered.")
@click.option(
    "--model",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="A folder that `clozebot train` wrote, in place of the shipped model.",
)
@config_options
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
@click.option("--json", "as_json", is_flag=True, help="Write one JSON object, not a table.")
def distractors(
    file: Path,
    no_gate: bool,
    model: Path | None,
    config: str,
    ranker: str | None,
    searxng: str | None,
    predictions: Path | None,
    top: int,
    importance: bool,
    as_json: bool,
) -> None:
    """Score distractors against a JSON Lines FILE, with 95% bootstrap intervals.

    Each line has "stem" and "key", and the author's "distractors", or the "valid" words that
    would be a second right answer, or both.
    """
    if predictions and (no_gate or model or ranker or importance or config != "default"):
        raise click.UsageError(
            "--predictions runs no generator: leave out the generator's options."
        )

    from tqdm import tqdm

    from engine.training import evaluation

    examples = evaluation.read_labelled(file)
    shares: dict[str, float] = {}
    if predictions:
        rankings = [ranked[:top] for ranked in evaluation.read_predictions(predictions, examples)]
    else:
        generator = load_generator(model, config, ranker, searxng)
        shares = generator.importance() if importance else {}
        generate = generator.rank if no_gate else generator.offer
        gaps = [example.gap for example in examples]
        rankings = [
            [option.text for option in options]
            for start in tqdm(range(0, len(gaps), ITEMS_AT_ONCE), "Generating", disable=None)
            for options in generate(gaps[start : start + ITEMS_AT_ONCE], top)
        ]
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


evaluate.add_command(evaluate_grader)
