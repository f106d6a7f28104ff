"""`clozebot train ranker`: the order of candidates, and the bank that they come from."""

from pathlib import Path

import click

from bot.cli.options import FILE, FOLDER, Files, unlike_option
from bot.cli.train.from_answers import from_answers_option, train_from_answers


@click.command("ranker", short_help="Learn which wrong options to prefer.")
@click.argument("files", nargs=-1, type=FILE)
@from_answers_option
@click.option("--out", type=FOLDER, help="The model's folder, for --model.")
@click.option(
    "--also",
    type=FILE,
    multiple=True,
    help="Questions of another kind: the bank takes them all, and the trees only a few. "
    "May be repeated.",
)
@unlike_option
@click.option(
    "--most",
    type=click.IntRange(1),
    default=2500,
    show_default=True,
    help="Questions from each file to fit the trees to. The bank of options takes them all.",
)
def train_ranker(
    files: Files, from_answers: bool, out: Path | None, also: Files, unlike: Files, most: int
) -> None:
    """Train the ranker on JSON Lines FILES with "stem", "key" and "distractors".

    Or, with --from-answers, on learners' picks and teachers' swaps. "Also right" marks then train
    the gate.
    """
    if from_answers:
        train_from_answers("ranker")
        return
    if not files or out is None:
        raise click.UsageError("Give FILES and --out, or else --from-answers.")

    from engine.training import ranker
    from engine.training.datasets import read_examples

    tests = [example for file in unlike for example in read_examples(file)]
    sets = [ranker.without_copies(read_examples(file), tests) for file in (*files, *also)]
    ranker.train_ranker(sets[: len(files)], sets[len(files) :], out, most)
    click.echo(f"Use it with --model {out}.", err=True)
