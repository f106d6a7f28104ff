"""What the commands that run until they are stopped share."""

import asyncio
import signal
from collections.abc import Coroutine
from contextlib import suppress
from typing import Any

from bot.logs import start_logging


def run_until_stopped(service: Coroutine[Any, Any, None]) -> None:
    """Ctrl-C and SIGTERM cancel `service`, and are no fault."""

    async def run() -> None:
        serving = asyncio.create_task(service)
        with suppress(NotImplementedError):  # Windows has only Ctrl-C.
            asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, serving.cancel)
        await serving

    start_logging()
    with suppress(KeyboardInterrupt, asyncio.CancelledError):
        asyncio.run(run())
