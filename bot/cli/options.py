"""The options that several commands take."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
FOLDER = click.Path(file_okay=False, path_type=Path)

Files = tuple[Path, ...]

unlike_option = click.option(
    "--unlike",
    type=FILE,
    multiple=True,
    help="A test set. Its questions are left out of training, even if reworded. May be repeated.",
)
searxng_option = click.option(
    "--searxng",
    metavar="URL",
    envvar="CLOZEBOT_SEARXNG_URL",
    show_envvar=True,
    help="Paper configuration: send each filled sentence to this SearXNG server, in place of "
    "searching the local index.",
)


def generator_options(command: Callable[..., Any]) -> Callable[..., Any]:
    """Add the fields of `bot.cli.generating.Generation`."""
    no_gate = click.option(
        "--no-gate", is_flag=True, help="The ranker alone: unscreened, and some may be right too."
    )
    model = click.option(
        "--model",
        type=click.Path(exists=True, file_okay=False, path_type=Path),
        help="A folder that `clozebot train` wrote, in place of the shipped model.",
    )
    config = click.option(
        "--config",
        type=click.Choice(["default", "paper"]),
        default="default",
        show_default=True,
        help="paper is Ren and Zhu's generator: English only, and with no gate.",
    )
    ranker = click.option(
        "--ranker",
        metavar="NAME",
        help="Paper configuration: listwise (the default), pairwise, pointwise, none, or a "
        "baseline: tm, ed, revup, embsim+cf, bert, lr+rf, lr+lm.",
    )
    return no_gate(model(config(ranker(searxng_option(command)))))
