"""`clozebot run` in a process that is forked with its imports done, so that a restart is quick."""

import asyncio
import multiprocessing
import os

from benchmarks.school import BotProcess
from bot.cli import main

_FORKS = multiprocessing.get_context("forkserver")
_FORKS.set_forkserver_preload(["bot.service", __name__, "asyncpg"])


def _run(arguments, environment, folder, log):
    os.environ.clear()
    os.environ.update(environment)
    os.chdir(folder)
    os.dup2(os.open(log, os.O_WRONLY | os.O_APPEND), 2)
    main(arguments)


class _Fork(_FORKS.Process):
    """As much of asyncio's `Process` as is needed."""

    @property
    def returncode(self):
        return self.exitcode

    async def wait(self):
        await asyncio.to_thread(self.join)


class ForkedBot(BotProcess):
    async def start(self):
        settings = (self.arguments, self.environment, self.folder.name, self.log.name)
        self.process = _Fork(target=_run, args=settings)
        await asyncio.to_thread(self.process.start)
