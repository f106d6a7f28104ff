"""The bot's helpers: each a module in a process of its own, which has none of the bot's secrets."""

import asyncio
import os
import sys
from asyncio.subprocess import PIPE, Process
from typing import Any

from bot.logs import start_logging


async def start_child(module: str, database_url: str, *arguments: str, **pipes: Any) -> Process:
    """Its input closes however this process ends, which tells it to end too."""
    environment = {
        "OPENBLAS_NUM_THREADS": "1",  # Its idle threads spin, and slow the models' own.
        "MALLOC_ARENA_MAX": "1",  # glibc would keep freed memory apart for each thread.
        **os.environ,
        **dict.fromkeys(["CLOZEBOT_TOKEN", "CLOZEBOT_WEBHOOK_URL", "CLOZEBOT_WEBHOOK_SECRET"], ""),
        "CLOZEBOT_DATABASE_URL": database_url,
    }
    # -P keeps a folder named `bot` in the working directory from being imported.
    return await asyncio.create_subprocess_exec(
        *(sys.executable, "-P", "-m", module, *arguments),
        stdin=PIPE,
        env=environment,
        # Ctrl-C is for the bot, which then stops the child. A session of its own would do that
        # too, but Linux shares the cores evenly between sessions, whatever their niceness.
        process_group=0,
        **pipes,
    )


def begin_as_child(niceness: int) -> None:
    start_logging()
    if sys.platform != "win32":
        os.nice(niceness)  # On two cores, learners' answers come first.
