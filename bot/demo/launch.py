"""Runs the local Bot API, the page and the real bot together."""

import asyncio
import contextlib
import os
import signal
import sys
from collections.abc import AsyncIterator, Callable
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.demo.api import LocalBotApi
from bot.demo.page import TEACHER_ID, Page
from bot.demo.serving import serving
from engine.cache import cache_folder
from engine.errors import SetupError

_STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)
_SECONDS_TO_STOP = 10


async def run_demo(port: int, announce: Callable[[str], None]) -> None:
    """Serve until told to stop. `announce` is given the page's address."""
    stop = asyncio.Event()
    for number in _STOP_SIGNALS:
        asyncio.get_running_loop().add_signal_handler(number, stop.set)
    async with contextlib.AsyncExitStack() as running:
        api = await running.enter_async_context(LocalBotApi())
        try:
            address = await running.enter_async_context(serving(Page(api).application(), port))
        except OSError as error:
            raise SetupError(
                f"Port {port} is taken or not allowed; choose another, or leave --port out."
            ) from error
        folder = Path(running.enter_context(TemporaryDirectory(prefix="clozebot-demo-")))
        bot = await running.enter_async_context(_running_bot(api, folder))
        announce(address)
        waits = [asyncio.create_task(stop.wait()), asyncio.create_task(bot.wait())]
        await asyncio.wait(waits, return_when=asyncio.FIRST_COMPLETED)
        if not stop.is_set():
            raise SetupError(
                f"The bot stopped with status {bot.returncode}, so the demo has stopped too; "
                "see the bot's own messages above."
            )


def bot_environment(api: LocalBotApi, folder: Path) -> dict[str, str]:
    """The user's environment with none of their own bot's settings, but the same models."""
    inherited = {
        name: value
        for name, value in os.environ.items()
        if not name.upper().startswith("CLOZEBOT_")
    }
    return inherited | {
        "CLOZEBOT_TOKEN": api.token,
        "CLOZEBOT_API_URL": api.url,
        "CLOZEBOT_TEACHERS": str(TEACHER_ID),
        "CLOZEBOT_DATABASE_URL": f"sqlite+aiosqlite:///{folder / 'demo.db'}",
        "CLOZEBOT_STATUS_PORT": "0",  # The usual one is for the user's own bot.
        "CLOZEBOT_CACHE_DIR": str(cache_folder().resolve()),
    }


@contextlib.asynccontextmanager
async def _running_bot(api: LocalBotApi, folder: Path) -> AsyncIterator[asyncio.subprocess.Process]:
    bot = await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", "bot", "run"),
        env=bot_environment(api, folder),
        # Away from the user's .env file.
        cwd=folder,
        stdin=asyncio.subprocess.DEVNULL,
        stdout=sys.stderr,
        # Ctrl-C then reaches only the demo, which stops the bot before its Bot API.
        start_new_session=True,
    )
    try:
        yield bot
    finally:
        with contextlib.suppress(ProcessLookupError, TimeoutError):
            bot.terminate()
            await asyncio.wait_for(bot.wait(), _SECONDS_TO_STOP)
        # The group holds the worker too, which a bot that crashed has not stopped.
        with contextlib.suppress(ProcessLookupError):
            os.killpg(bot.pid, signal.SIGKILL)
        await bot.wait()
