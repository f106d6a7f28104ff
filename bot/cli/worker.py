import click


@click.command()
def worker() -> None:
    """Start a worker without a bot.

    It writes questions, reads files and judges answers for the bot at CLOZEBOT_DATABASE_URL, and
    needs no token. With PostgreSQL, any number may run, on any machines.
    """
    from bot.cli.stopping import run_until_stopped
    from bot.jobs.supervisor import keep_worker_running
    from bot.settings import load_settings
    from bot.store.schema import open_database

    async def work() -> None:
        url = load_settings().database_url
        async with open_database(url, create=False):
            pass  # A wrong URL or release is told at once, and not retried for ever.
        await keep_worker_running(url)

    run_until_stopped(work())
