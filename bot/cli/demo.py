import click


@click.command()
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=0,
    metavar="PORT",
    help="The page's port on 127.0.0.1. By default, a free one.",
)
def demo(port: int) -> None:
    """Try the bot in a browser, with no Telegram account.

    Serves a teacher's and two learners' phones. Behind them runs the real bot, on a database
    that is deleted when the demo stops.
    """
    import asyncio

    from bot.demo.launch import run_demo

    def announce(address: str) -> None:
        click.echo(f"Open {address} in your browser. Ctrl-C stops the demo.")

    asyncio.run(run_demo(port, announce))
