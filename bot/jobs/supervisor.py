"""Keep the worker process running beside the bot."""

import asyncio
import logging
import os
import sys

RESTART_SECONDS = 2.0

log = logging.getLogger(__name__)


async def keep_worker_running(database_url: str) -> None:
    environment = {
        "OPENBLAS_NUM_THREADS": "1",  # Its idle threads spin, and slow the models' own.
        **os.environ,
        "CLOZEBOT_DATABASE_URL": database_url,
        "CLOZEBOT_TOKEN": "",
    }
    while True:
        # -P keeps a folder named `bot` in the working directory from being imported.
        worker = await asyncio.create_subprocess_exec(
            *(sys.executable, "-P", "-m", "bot.jobs.worker"),
            stdin=asyncio.subprocess.PIPE,
            stdout=sys.stderr,
            env=environment,
            start_new_session=True,  # Ctrl-C is for the bot, which then stops the worker.
        )
        try:
            status = await worker.wait()
        finally:
            if worker.returncode is None:
                worker.kill()
                await worker.wait()
        log.error("The worker ended with status %s; starting another", status)
        await asyncio.sleep(RESTART_SECONDS)
