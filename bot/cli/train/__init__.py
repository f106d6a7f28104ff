"""`clozebot train`: fit a model to other data."""

import click

from bot.cli.train.gate import train_gate, train_proofreader
from bot.cli.train.grader import train_grader, train_meaning
from bot.cli.train.paper import train_paper
from bot.cli.train.ranker import train_ranker


@click.group(
    commands=[train_ranker, train_gate, train_proofreader, train_paper, train_grader, train_meaning]
)
def train() -> None:
    """Fit a model to your own data."""
