"""`clozebot convert`: a teacher's file in, the same items in another format out."""

import sys
from pathlib import Path
from typing import BinaryIO

import click

from engine.formats.material import MAX_FILE_BYTES, AllSkippedError, Format, ProseError, Skipped
from engine.library import read_items, write_items


@click.command()
@click.argument("file", type=click.File("rb"))
@click.option(
    "--to",
    "format",
    type=click.Choice(Format, case_sensitive=False),
    required=True,
    help="The format to write.",
)
@click.option(
    "--output",
    "-o",
    type=click.File("wb", lazy=True),
    default="-",
    help="Write to this file, not to standard output.",
)
@click.option("--title", help="The name of the deck or worksheet.  [default: the file's name]")
def convert(file: BinaryIO, format: Format, output: BinaryIO, title: str | None) -> None:
    """Convert a word list or question bank to another format.

    FILE may be a typed list, CSV, Excel, Kahoot's template, a Quizlet or Anki export, GIFT, Aiken,
    Moodle XML, MuLVE's TSV, JSON Lines, or a list in Word or PDF; - reads standard input.
    Skipped entries and notes go to standard error.
    """
    if format in (Format.XLSX, Format.APKG) and output.name == "-" and sys.stdout.isatty():
        raise click.UsageError(f"This format is not text. Add: --output FILE{format.suffix}")
    try:
        material = read_items(file.read(MAX_FILE_BYTES + 1))
    except AllSkippedError as fault:
        _report(fault.skipped, [])
        raise click.ClickException("None of this file's entries can be used.") from fault
    except ProseError as fault:
        message = "This is a reading text, not a list. `clozebot quiz` makes questions from it."
        raise click.ClickException(message) from fault
    name = getattr(file, "name", "<stdin>")
    title = title or ("Quiz" if name == "<stdin>" else Path(name).stem)
    written = write_items(material.items, format, title)
    output.write(written.content)
    output.flush()
    _report(material.skipped, [*material.notes, *written.notes])


def _report(skipped: list[Skipped], notes: list[str]) -> None:
    for line in (*(f"Line {entry.line}: {entry.reason}" for entry in skipped), *notes):
        click.echo(line, err=True)
