import click


@click.command()
@click.option("--no-worker", is_flag=True, help="Leave the jobs to workers that run elsewhere.")
def run(no_worker: bool) -> None:
    """Start the bot and its worker.

    Settings come from the environment or from .env: CLOZEBOT_TOKEN, CLOZEBOT_TEACHERS,
    CLOZEBOT_DATABASE_URL and CLOZEBOT_API_URL. The database is migrated first.
    """
    import asyncio
    import signal
    from contextlib import suppress
    from random import SystemRandom

    from bot.clock import utc_now
    from bot.logs import start_logging
    from bot.service import serve
    from bot.settings import load_settings

    async def serve_until_stopped() -> None:
        serving = asyncio.create_task(
            serve(load_settings(), utc_now, SystemRandom(), click.echo, worker=not no_worker)
        )
        with suppress(NotImplementedError):  # Windows has only Ctrl-C.
            asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, serving.cancel)
        await serving

    start_logging()
    with suppress(KeyboardInterrupt, asyncio.CancelledError):
        asyncio.run(serve_until_stopped())
