"""The commands that train what keeps second right answers out."""

from pathlib import Path

import click

from bot.cli.options import FILE, FOLDER, Files, unlike_option
from engine.extras import require

files_argument = click.argument("files", nargs=-1, required=True, type=FILE)


@click.command("gate", short_help="Learn which options would be right too.")
@files_argument
@click.option("--out", required=True, type=FOLDER, help="The model's folder, for --model.")
@click.option(
    "--part",
    type=FILE,
    multiple=True,
    help="A file of which to take only the part that `train proofreader` leaves out. "
    "May be repeated.",
)
@unlike_option
@click.option(
    "--folds",
    type=click.IntRange(2, 20),
    default=5,
    show_default=True,
    help="Folds for the cross-validated figures.",
)
def train_gate(files: Files, out: Path, part: Files, unlike: Files, folds: int) -> None:
    """Train the gate on labelled options, and print cross-validated figures.

    FILES are JSON Lines with "stem", "key", and lists of "valid" words and wrong "distractors".
    Lines that list "dull" options too also teach which options tempt. Lines with "votes" on
    substitutes, as in SWORDS, teach which mean the same as the key.
    """
    from engine.distractors.generator import Generator
    from engine.distractors.options import APPEAL_FILE
    from engine.training.datasets import read_examples
    from engine.training.gate import cross_validate, fit, fit_appeal, lessons
    from engine.training.labels import is_for_the_gate
    from engine.training.ranker import without_copies

    examples = [example for file in files for example in read_examples(file)]
    examples += [e for file in part for e in read_examples(file) if is_for_the_gate(e)]
    tests = [example for file in unlike for example in read_examples(file)]
    generator = Generator.load()
    taught = lessons(without_copies(examples, tests), generator)
    gate = fit(taught)
    out.mkdir(parents=True, exist_ok=True)
    gate.save(out)
    if appeal := fit_appeal(taught):
        appeal.save(out / APPEAL_FILE)
    for name, figure in cross_validate(
        taught, generator, appeal or generator.appeal, folds
    ).items():
        click.echo(f"{name}, % of {figure.items}: {figure}")


@click.command("proofreader", short_help="Rebuild the network that the gate consults.")
@files_argument
@click.option(
    "--out",
    required=True,
    type=click.Path(dir_okay=False, path_type=Path),
    help="The .safetensors file to write.",
)
@click.option("--multilingual", is_flag=True, help="Train the one for German, French and Spanish.")
@click.option("--epochs", type=click.IntRange(1), default=8, show_default=True)
def train_proofreader(files: Files, out: Path, multilingual: bool, epochs: int) -> None:
    """Rebuild a shipped proofreader's adapter from FILES like those of `train gate`.

    This takes minutes on a graphics card, and hours without one.
    """
    require("train", "Training a proofreader")

    from engine.models.proofreader import ENGLISH, MULTILINGUAL
    from engine.training.datasets import read_examples
    from engine.training.labels import is_for_the_gate
    from engine.training.proofreader import train_adapter

    examples = [e for file in files for e in read_examples(file) if not is_for_the_gate(e)]
    with (MULTILINGUAL if multilingual else ENGLISH).downloaded() as checkpoint:
        train_adapter(checkpoint, examples, epochs, out)
