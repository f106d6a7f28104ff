import click


@click.group()
def export() -> None:
    """Write what the bot has recorded as CSV. The bot may keep running."""


@export.command()
def answers() -> None:
    """One row for each answer."""
    _write("answers")


@export.command()
def options() -> None:
    """One row for each option, with its picks and distracting rate."""
    _write("options")


def _write(table: str) -> None:
    import asyncio
    import io
    import sys

    from bot.classroom.exports import answer_rows, option_rows
    from bot.settings import load_settings
    from bot.store.schema import open_database
    from engine.formats.spreadsheet import write_rows

    rows_of = answer_rows if table == "answers" else option_rows
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", newline="")

    async def write() -> None:
        url = load_settings().database_url
        async with open_database(url, create=False) as database, database.read() as session:
            async for rows in rows_of(session):
                write_rows(sys.stdout, rows)

    asyncio.run(write())
