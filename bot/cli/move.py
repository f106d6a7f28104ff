import click


@click.command()
@click.argument("url")
def move(url: str) -> None:
    """Copy the SQLite database into an empty PostgreSQL one.

    Stop the bot first. URL is such as postgresql://clozebot@localhost/clozebot, and its password
    can come from PGPASSWORD. The SQLite file is left as it is.
    """
    import asyncio

    from bot.settings import load_settings
    from bot.store import backups

    if not url.startswith(("postgresql", "postgres:")):
        raise click.BadParameter("it must begin with postgresql://", param_hint="URL")
    rows = asyncio.run(backups.move(load_settings().database_url, url))
    click.echo(f"Copied {rows:,} rows. Now set CLOZEBOT_DATABASE_URL to the new URL.", err=True)
