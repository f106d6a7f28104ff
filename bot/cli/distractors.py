"""`clozebot distractors`: wrong options for questions that are already written."""

from collections.abc import Iterator
from typing import Any, BinaryIO

import click

from bot.cli.generating import Generation
from bot.cli.options import generator_options
from bot.cli.streams import print_rows, text_of
from engine.errors import InputError


@click.command(short_help="Add wrong options to your own questions.")
@click.argument("file", type=click.File("rb"))
@click.option(
    "--top",
    type=click.IntRange(1, 100),
    default=3,
    show_default=True,
    help="Distractors for each line.",
)
@generator_options
def distractors(file: BinaryIO, top: int, **choices: Any) -> None:
    """Add distractors, best first, to each line of a JSON Lines FILE (- for standard input).

    Each line has "stem" and "key". The stem's blank is ____; a stem without one is a question.
    "language" may be "en" (the default), "de", "fr" or "es". "prev" and "next" may hold the
    sentences around the stem. A line gets fewer than --top distractors if no more are safe.
    """
    from engine.formats.examples import parse_gaps

    lines = list(parse_gaps(text_of(file)))
    if not lines:
        raise InputError('The file is empty: give each line a "stem" and a "key".')
    gaps, rows = zip(*lines, strict=True)
    short = 0

    def completed() -> Iterator[dict[str, object]]:
        nonlocal short
        for row, options in zip(rows, Generation(**choices).options(gaps, top), strict=True):
            short += len(options) < top
            yield row | {"distractors": options}

    print_rows("Writing options", completed(), len(rows))
    if short:
        click.echo(f"{short} of {len(rows)} lines have fewer than {top} safe options.", err=True)
