"""Keep the worker process running beside the bot."""

import asyncio
import logging
import os
import sys
import threading

RESTART_SECONDS = 2.0

log = logging.getLogger(__name__)


async def run_child(module: str, database_url: str) -> int:
    """Run a module in a process of its own, without the token. Returns its exit status."""
    environment = {
        "OPENBLAS_NUM_THREADS": "1",  # Its idle threads spin, and slow the models' own.
        **os.environ,
        "CLOZEBOT_DATABASE_URL": database_url,
        "CLOZEBOT_TOKEN": "",
    }
    # -P keeps a folder named `bot` in the working directory from being imported.
    child = await asyncio.create_subprocess_exec(
        *(sys.executable, "-P", "-m", module),
        stdin=asyncio.subprocess.PIPE,
        stdout=sys.stderr,
        env=environment,
        start_new_session=True,  # Ctrl-C is for the bot, which then stops the worker.
    )
    try:
        return await child.wait()
    finally:
        if child.returncode is None:
            child.kill()
            await child.wait()


def end_with_parent() -> None:
    """For a process that `run_child` started."""

    def wait() -> None:
        # The parent holds the other end of this pipe, which closes however the parent ends.
        os.read(sys.stdin.fileno(), 1)
        os._exit(0)

    threading.Thread(target=wait, daemon=True).start()


async def keep_worker_running(database_url: str) -> None:
    while True:
        status = await run_child("bot.jobs.worker", database_url)
        log.error("The worker ended with status %s; starting another", status)
        await asyncio.sleep(RESTART_SECONDS)
