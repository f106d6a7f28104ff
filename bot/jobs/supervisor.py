"""Keep a worker process running, beside the bot or on a machine of its own.

All that the two tell each other is in the database. A byte through a pipe says when to look.
"""

import asyncio
import logging
import os
import secrets
import socket
import sys
import threading
import time
from asyncio.subprocess import PIPE, Process
from collections.abc import Callable
from contextlib import suppress

from bot.processes import start_child

WORKER = "bot.jobs.worker"
FIRST_PAUSE_SECONDS, LONGEST_PAUSE_SECONDS = 1.0, 30.0
STOP_SECONDS = 5
RING, RINGS_AT_ONCE = b".", 1024

Signal = Callable[[], object]

log = logging.getLogger(__name__)


def _ignore() -> None:
    """Nobody listens."""


async def _until_ended(child: Process) -> int:
    """Returns its exit status. If this is cancelled, the child first gets time to end."""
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


async def run_child(module: str, database_url: str) -> int:
    return await _until_ended(await start_child(module, database_url, stdout=sys.stderr))


def end_with_parent(stop: Signal | None = None, on_ring: Signal = _ignore) -> None:
    """For a child. With `stop`, it first gets time to end by itself."""

    def wait() -> None:
        while os.read(sys.stdin.fileno(), RINGS_AT_ONCE):
            on_ring()
        if stop:
            stop()
            time.sleep(STOP_SECONDS)
        os._exit(0)

    threading.Thread(target=wait, daemon=True).start()


def bell_to_parent() -> Signal:
    """For the worker. What its libraries print goes to the log from now on."""
    pipe = os.dup(sys.stdout.fileno())
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())

    def ring() -> None:
        with suppress(BrokenPipeError):
            os.write(pipe, RING)

    return ring


async def _run_worker(url: str, name: str, new_jobs: asyncio.Event, on_news: Signal) -> int:
    child = await start_child(WORKER, url, name, stdout=PIPE)

    async def ring() -> None:
        while await new_jobs.wait() and child.stdin and not child.stdin.is_closing():
            new_jobs.clear()
            child.stdin.write(RING)

    async def listen() -> None:
        while child.stdout and await child.stdout.read(RINGS_AT_ONCE):
            on_news()

    async with asyncio.TaskGroup() as bells:
        ringing = bells.create_task(ring())
        bells.create_task(listen())
        status = await _until_ended(child)
        ringing.cancel()
    return status


async def keep_worker_running(
    database_url: str, new_jobs: asyncio.Event | None = None, on_news: Signal = _ignore
) -> None:
    name, pause = f"{socket.gethostname()}-{secrets.token_hex(4)}", FIRST_PAUSE_SECONDS
    while True:
        started = time.monotonic()
        status = await _run_worker(database_url, name, new_jobs or asyncio.Event(), on_news)
        if time.monotonic() - started > LONGEST_PAUSE_SECONDS:
            pause = FIRST_PAUSE_SECONDS
        if status:
            log.error("The worker ended with status %s; another starts in %.0f s", status, pause)
        await asyncio.sleep(pause)
        pause = min(2 * pause, LONGEST_PAUSE_SECONDS)
