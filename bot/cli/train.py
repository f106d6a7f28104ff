"""`clozebot train`: fit the distractor models to other data."""

from pathlib import Path

import click

from bot.cli.paper import paper

FILE = click.Path(exists=True, dir_okay=False, path_type=Path)

out_option = click.option(
    "--out",
    required=True,
    type=click.Path(file_okay=False, path_type=Path),
    help="The model's folder. Pass it to other commands as --model.",
)


@click.group()
def train() -> None:
    """Fit a model to your own data."""


@train.command()
@click.argument("files", nargs=-1, required=True, type=FILE)
@out_option
@click.option(
    "--unlike",
    type=FILE,
    multiple=True,
    help="A test set. Its questions are left out of training, even if reworded. May be repeated.",
)
@click.option(
    "--most",
    type=click.IntRange(1),
    default=2500,
    show_default=True,
    help="Questions from each file to fit the trees to. The bank of options takes them all.",
)
def ranker(files: tuple[Path, ...], out: Path, unlike: tuple[Path, ...], most: int) -> None:
    """Train the ranker on JSON Lines FILES with "stem", "key" and "distractors"."""
    from engine.training.datasets import read_examples
    from engine.training.ranker import train_ranker, without_copies

    tests = [example for file in unlike for example in read_examples(file)]
    train_ranker([without_copies(read_examples(file), tests) for file in files], out, most)
    click.echo(f"Use it with --model {out}", err=True)


train.add_command(paper)
