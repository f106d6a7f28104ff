from pathlib import Path

import click


@click.command()
@click.argument("place", metavar="[FILE|DIR]", type=click.Path(), required=False)
def backup(place: str | None) -> None:
    """Copy the database to one file, and print its path. The bot may keep running.

    In a folder, the file is named for the time. The default is `backups` in the user's data
    folder. `clozebot restore` reads it, into SQLite or PostgreSQL.
    """
    import asyncio

    from platformdirs import user_data_path

    from bot.clock import utc_now
    from bot.settings import load_settings
    from bot.store.backups import TIME_IN_NAMES, back_up

    file = Path(place) if place else user_data_path("clozebot") / "backups"
    if not place or place.endswith("/") or file.is_dir():
        file /= f"clozebot-{utc_now():{TIME_IN_NAMES}}.db"
    asyncio.run(back_up(load_settings().database_url, file))
    click.echo(file)
