"""`clozebot distractors`: wrong options for questions that are already written."""

import json
from pathlib import Path
from typing import BinaryIO

import click

from bot.cli.paper import config_options, load_generator

MOST_MEGABYTES = 50
LINES_AT_ONCE = 256


@click.command()
@click.argument("file", type=click.File("rb"))
@click.option(
    "--top",
    type=click.IntRange(1, 100),
    default=3,
    show_default=True,
    help="Distractors for each line.",
)
@click.option(
    "--no-gate", is_flag=True, help="The ranker alone: unscreened, and some may be right too."
)
@click.option(
    "--model",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="A folder that `clozebot train` wrote, in place of the shipped model.",
)
@config_options
def distractors(
    file: BinaryIO,
    top: int,
    no_gate: bool,
    model: Path | None,
    config: str,
    ranker: str | None,
    searxng: str | None,
) -> None:
    """Add distractors, best first, to each line of a JSON Lines FILE (- for standard input).

    Each line has "stem" and "key". The stem's blank is ____; a stem without one is a question.
    "language" may be "en" (the default), "de", "fr" or "es".
    A line gets fewer than --top distractors if no more are safe.
    """
    from engine.errors import InputError
    from engine.formats.text import decode
    from engine.training.datasets import parse_gaps

    content = file.read(MOST_MEGABYTES * 2**20 + 1)
    if len(content) > MOST_MEGABYTES * 2**20:
        raise InputError(f"The file is over {MOST_MEGABYTES} MB: split it into smaller ones.")
    lines = list(parse_gaps(decode(content)))
    if not lines:
        raise InputError('The file is empty: give each line a "stem" and a "key".')

    generator = load_generator(model, config, ranker, searxng)
    generate = generator.rank if no_gate else generator.offer
    short = 0
    for start in range(0, len(lines), LINES_AT_ONCE):
        gaps, rows = zip(*lines[start : start + LINES_AT_ONCE], strict=True)
        for row, options in zip(rows, generate(gaps, top), strict=True):
            line = json.dumps(row | {"distractors": [o.text for o in options]}, ensure_ascii=False)
            click.echo(line.encode(errors="replace"))
            short += len(options) < top
    if short:
        click.echo(f"{short} of {len(lines)} lines have fewer than {top} safe options.", err=True)
