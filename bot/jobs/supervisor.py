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

WORKER = "bot.jobs.worker"
FIRST_PAUSE_SECONDS, LONGEST_PAUSE_SECONDS = 1.0, 30.0
STOP_SECONDS = 5

log = logging.getLogger(__name__)


async def run_child(module: str, database_url: str, *arguments: str) -> int:
    """Run a module in a process of its own, without the token. Returns its exit status."""
    environment = {
        "OPENBLAS_NUM_THREADS": "1",  # Its idle threads spin, and slow the models' own.
        "MALLOC_ARENA_MAX": "1",  # glibc would keep freed memory apart for each thread.
        **os.environ,
        "CLOZEBOT_DATABASE_URL": database_url,
        "CLOZEBOT_TOKEN": "",
    }
    # -P keeps a folder named `bot` in the working directory from being imported.
    child = await asyncio.create_subprocess_exec(
        *(sys.executable, "-P", "-m", module, *arguments),
        stdin=asyncio.subprocess.PIPE,
        stdout=sys.stderr,
        env=environment,
        # Ctrl-C is for the bot, which then stops the worker. A session of its own would do that
        # too, but Linux shares the cores evenly between sessions, whatever their niceness.
        process_group=0,
    )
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
        # The parent holds the other end of this pipe, which closes however the parent ends.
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
