from pathlib import Path

import click

from bot.cli.options import FOLDER


@click.group()
def export() -> None:
    """Write what the bot has recorded. The bot may keep running."""


@export.command()
def answers() -> None:
    """CSV, one row for each answer."""
    _write("answers")


@export.command(short_help="CSV, one row for each option, with its distracting rate.")
def options() -> None:
    """CSV, one row for each option, with its picks and distracting rate."""
    _write("options")


@export.command(short_help="CSV, one row for each generator of a set.")
def generators() -> None:
    """CSV, one row for each generator of a set: its distracting rate and teachers' ratings."""
    _write("generators")


@export.command()
def ratings() -> None:
    """CSV, one row for each teacher's rating of an option."""
    _write("ratings")


@export.command(short_help="Typed answers as MuLVE's files.")
@click.argument("folder", metavar="DIR", type=FOLDER)
def mulve(folder: Path) -> None:
    """Typed answers to cards, as MuLVE's four variations for training and for testing."""
    from bot.classroom.evidence import labelled_answers
    from bot.settings import load_settings
    from bot.store.schema import read_once
    from engine.learning.mulve import write_mulve

    given = read_once(load_settings().database_url, labelled_answers)
    for name, rows in write_mulve(given, folder).items():
        click.echo(f"{folder / name}\t{rows}")


def _write(table: str) -> None:
    import sys

    from sqlalchemy.ext.asyncio import AsyncSession

    from bot.classroom.exports import TABLES
    from bot.settings import load_settings
    from bot.store.schema import read_once
    from engine.formats.spreadsheet import write_rows

    async def write(session: AsyncSession) -> None:
        async for rows in TABLES[table](session):
            write_rows(sys.stdout, rows)

    read_once(load_settings().database_url, write)
