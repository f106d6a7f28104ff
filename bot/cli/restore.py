from pathlib import Path

import click


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
def restore(file: Path) -> None:
    """Fill an empty database from a backup.

    The database is the one that CLOZEBOT_DATABASE_URL names. If it holds any table, it is refused.
    """
    import asyncio

    from bot.settings import load_settings
    from bot.store import backups

    rows = asyncio.run(backups.restore(file, load_settings().database_url))
    click.echo(f"Restored {rows:,} rows.", err=True)
