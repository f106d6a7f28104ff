"""What the commands that run until they are stopped share."""

import asyncio
import logging
import signal
from collections.abc import Coroutine
from contextlib import suppress
from typing import Any

from bot.logs import start_logging
from bot.settings import misspelt_settings

log = logging.getLogger(__name__)


def run_until_stopped(service: Coroutine[Any, Any, None]) -> None:
    """Ctrl-C and SIGTERM cancel `service`, and are no fault."""

    async def run() -> None:
        serving = asyncio.create_task(service)
        with suppress(NotImplementedError):  # Windows has only Ctrl-C.
            asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, serving.cancel)
        await serving

    start_logging()
    for name, meant in misspelt_settings().items():
        log.warning("%s is no setting and has no effect. Did you mean %s?", name, meant)
    with suppress(KeyboardInterrupt, asyncio.CancelledError):
        asyncio.run(run())
    log.info("Stopped")
