"""What the commands that read a file and print JSON Lines share."""

import json
import sys
from collections.abc import Iterable, Mapping
from typing import BinaryIO

import click

from engine.errors import InputError
from engine.formats.material import MEGABYTE

MOST_MEGABYTES = 50


def text_of(file: BinaryIO) -> str:
    from engine.formats.text import decode

    content = file.read(MOST_MEGABYTES * MEGABYTE + 1)
    if len(content) > MOST_MEGABYTES * MEGABYTE:
        raise InputError(f"The file is over {MOST_MEGABYTES} MB: split it into smaller ones.")
    return decode(content)


def print_rows(label: str, rows: Iterable[Mapping[str, object]], total: int) -> None:
    """Print each as it is made. On a terminal, that shows the progress too."""
    from engine.progress import progress

    for row in rows if sys.stdout.isatty() else progress(label, rows, unit="lines", total=total):
        click.echo(json.dumps(row, ensure_ascii=False))
