"""Keep a worker process running, beside the bot or on a machine of its own."""

import asyncio
import logging
import os
import secrets
import socket
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress

from bot.processes import start_child

WORKER = "bot.jobs.worker"
FIRST_PAUSE_SECONDS, LONGEST_PAUSE_SECONDS = 1.0, 30.0
STOP_SECONDS = 5

log = logging.getLogger(__name__)


async def run_child(module: str, database_url: str, *arguments: str) -> int:
    """Returns its exit status. If this is cancelled, the child first gets time to end."""
    child = await start_child(module, database_url, *arguments, stdout=sys.stderr)
    assert child.stdin
    try:
        return await child.wait()
    finally:
        child.stdin.close()
        with suppress(TimeoutError):
            await asyncio.wait_for(child.wait(), STOP_SECONDS)
        if child.returncode is None:
            child.kill()
            await child.wait()


def end_with_parent(stop: Callable[[], object] | None = None) -> None:
    """For a process that `run_child` started. With `stop`, it first gets time to end by itself."""

    def wait() -> None:
        os.read(sys.stdin.fileno(), 1)
        if stop:
            stop()
            time.sleep(STOP_SECONDS)
        os._exit(0)

    threading.Thread(target=wait, daemon=True).start()


async def keep_worker_running(database_url: str) -> None:
    name, pause = f"{socket.gethostname()}-{secrets.token_hex(4)}", FIRST_PAUSE_SECONDS
    while True:
        started = time.monotonic()
        status = await run_child(WORKER, database_url, name)
        if time.monotonic() - started > LONGEST_PAUSE_SECONDS:
            pause = FIRST_PAUSE_SECONDS
        if status:
            log.error("The worker ended with status %s; another starts in %.0f s", status, pause)
        await asyncio.sleep(pause)
        pause = min(2 * pause, LONGEST_PAUSE_SECONDS)
