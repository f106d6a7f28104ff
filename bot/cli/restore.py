from pathlib import Path

import click

from bot.cli.options import FILE


@click.command()
@click.argument("file", type=FILE)
@click.option(
    "--replace", is_flag=True, help="Take the place of the SQLite database, which is kept aside."
)
def restore(file: Path, replace: bool) -> None:
    """Fill an empty database from a backup.

    The database is the one that CLOZEBOT_DATABASE_URL names. Stop the bot and its workers first.
    """
    import asyncio

    from bot.clock import utc_now
    from bot.settings import load_settings
    from bot.store import backups

    url = load_settings().database_url
    if replace:
        rows, kept = asyncio.run(backups.replace(file, url, utc_now()))
    else:
        rows, kept = asyncio.run(backups.restore(file, url)), None
    click.echo(f"Restored {rows:,} rows.", err=True)
    if kept:
        click.echo(f"The database as it was before is kept in {kept}", err=True)
