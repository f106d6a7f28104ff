import click


@click.command()
@click.option("--no-worker", is_flag=True, help="Leave the jobs to workers that run elsewhere.")
def run(no_worker: bool) -> None:
    """Start the bot and its worker.

    Settings come from the environment or from .env: CLOZEBOT_TOKEN, CLOZEBOT_TEACHERS,
    CLOZEBOT_DATABASE_URL and CLOZEBOT_API_URL. The database is migrated first.
    """
    from random import SystemRandom

    from bot.cli.stopping import run_until_stopped
    from bot.clock import utc_now
    from bot.service import serve
    from bot.settings import load_settings

    settings = load_settings()
    run_until_stopped(serve(settings, utc_now, SystemRandom(), click.echo, worker=not no_worker))
