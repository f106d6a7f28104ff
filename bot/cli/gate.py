"""The commands that train what keeps second right answers out."""

from pathlib import Path

import click

from bot.cli.grader import FILE, FOLDER

files_argument = click.argument("files", nargs=-1, required=True, type=FILE)
unlike_option = click.option(
    "--unlike",
    type=FILE,
    multiple=True,
    help="A test set. Its questions are left out of training, even if reworded. May be repeated.",
)


@click.command("gate")
@files_argument
@click.option("--out", required=True, type=FOLDER, help="The model's folder, for --model.")
@click.option(
    "--held-out",
    is_flag=True,
    help="Take only the lines that `train proofreader` leaves out. For files that it has read.",
)
@click.option(
    "--folds",
    type=click.IntRange(2, 20),
    default=5,
    show_default=True,
    help="Folds for the cross-validated figures.",
)
def train_gate(files: tuple[Path, ...], out: Path, held_out: bool, folds: int) -> None:
    """Train the gate on labelled options, and print cross-validated figures.

    FILES are JSON Lines with "stem", "key", and lists of "valid" words and wrong "distractors".
    Lines that list "dull" options too also teach which options tempt.
    """
    from engine.distractors.generator import Generator
    from engine.distractors.options import APPEAL_FILE
    from engine.training.datasets import read_examples
    from engine.training.gate import cross_validate, fit, fit_appeal, lessons
    from engine.training.labels import is_for_the_gate

    examples = [example for file in files for example in read_examples(file)]
    taught = lessons([e for e in examples if not held_out or is_for_the_gate(e)], Generator.load())
    gate = fit(taught)
    out.mkdir(parents=True, exist_ok=True)
    gate.save(out)
    if appeal := fit_appeal(taught):
        appeal.save(out / APPEAL_FILE)
    for name, figure in cross_validate(taught, folds).items():
        click.echo(f"{name}, % of {figure.items}: {figure}")


@click.command("proofreader")
@files_argument
@click.option("--out", required=True, type=click.Path(dir_okay=False, path_type=Path))
@click.option("--multilingual", is_flag=True, help="Train the one for German, French and Spanish.")
@unlike_option
def train_proofreader(
    files: tuple[Path, ...], out: Path, multilingual: bool, unlike: tuple[Path, ...]
) -> None:
    """Rebuild a shipped proofreader's adapter from FILES like those of `train gate`.

    This takes minutes on a graphics card, and days without one.
    """
    from engine.models.proofreader import ENGLISH, MULTILINGUAL
    from engine.training.datasets import read_examples
    from engine.training.labels import is_for_the_gate
    from engine.training.proofreader import ENGLISH_TUTOR, MULTILINGUAL_TUTOR, train_adapter
    from engine.training.ranker import without_copies

    tests = [example for file in unlike for example in read_examples(file)]
    sets = (without_copies(read_examples(file), tests) for file in files)
    examples = [example for each in sets for example in each if not is_for_the_gate(example)]
    pupil, tutor = (MULTILINGUAL, MULTILINGUAL_TUTOR) if multilingual else (ENGLISH, ENGLISH_TUTOR)
    train_adapter(pupil.download(), tutor.download(), examples, out)
