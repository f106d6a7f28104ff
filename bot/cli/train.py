"""`clozebot train`: fit the distractor models to other data."""

from pathlib import Path

import click

from bot.cli.gate import Files, train_gate, train_proofreader, unlike_option
from bot.cli.grader import FILE, FOLDER, train_grader, train_meaning
from bot.cli.models import from_answers_option, train_from_answers
from bot.cli.paper import paper

OUT_HELP = "The model's folder. Pass it to other commands as --model."


@click.group()
def train() -> None:
    """Fit a model to your own data."""


@train.command()
@click.argument("files", nargs=-1, type=FILE)
@from_answers_option
@click.option("--out", type=FOLDER, help=OUT_HELP)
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
def ranker(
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

    from engine.training.datasets import read_examples
    from engine.training.ranker import train_ranker, without_copies

    tests = [example for file in unlike for example in read_examples(file)]
    sets = [without_copies(read_examples(file), tests) for file in (*files, *also)]
    train_ranker(sets[: len(files)], sets[len(files) :], out, most)
    click.echo(f"Use it with --model {out}.", err=True)


train.add_command(train_gate)
train.add_command(train_proofreader)
train.add_command(paper)
train.add_command(train_grader)
train.add_command(train_meaning)
